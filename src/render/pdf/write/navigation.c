/* Link annotations and the outline, and the places that they lead to. */
#include "render/pdf/write/navigation.h"

#include <string.h>

enum {
    PRINT_FLAG = 4,
    LEVEL_COUNT = 7,
    LONGEST_URL = 4000
};

static const double HEADROOM = 8; /* points left above a target when a viewer scrolls to it */

void *sheets_rectangle(const Sheets *sheets, Box box) {
    double top = sheets->book->paper_height - box.top;
    const double corners[] = {box.left, top - box.height, box.left + box.width, top};
    return pdf_reals(sheets->file, corners, COUNT_OF(corners));
}

/* The nulls keep the reader's zoom, which libharu's own destinations cannot. */
static HPDF_Array destination(const Sheets *sheets, const Slab *slab) {
    PdfFile *file = sheets->file;
    HPDF_Array place = pdf_array(file);
    pdf_push(file, place, sheets->pages[slab->page]);
    pdf_push(file, place, pdf_name(file, "XYZ"));
    pdf_push(file, place, pdf_null(file));
    pdf_push(file, place,
             pdf_integer(file, (long)(sheets->book->paper_height - slab->top + HEADROOM)));
    pdf_push(file, place, pdf_null(file));
    return place;
}

/* A PDF's URLs are ASCII. */
static const char *percent_encoded(Arena *arena, const char *url) {
    Buffer encoded = buffer_new(arena);
    for (; *url; url++) {
        if (*url > ' ' && *url <= '~') {
            buffer_add_char(&encoded, *url);
        } else {
            buffer_format(&encoded, "%%%02X", (unsigned char)*url);
        }
    }
    return buffer_text(&encoded);
}

bool link_is_live(const Sheets *sheets, const Link *link) {
    if (link->target[0] == '#') {
        return book_find(sheets->book, link->target) != NULL;
    }
    return link->target[0] != '\0' && strlen(link->target) <= LONGEST_URL;
}

HPDF_Dict link_annotation(const Sheets *sheets, const Link *link, Box area) {
    static const double NO_BORDER[] = {0, 0, 0};
    PdfFile *file = sheets->file;
    HPDF_Dict annotation = pdf_new_object(file, "Annot");
    pdf_set_name(file, annotation, "Subtype", "Link");
    pdf_set(file, annotation, "Rect", sheets_rectangle(sheets, area));
    pdf_set(file, annotation, "Border", pdf_reals(file, NO_BORDER, COUNT_OF(NO_BORDER)));
    pdf_set_integer(file, annotation, "F", PRINT_FLAG);
    pdf_set_text(file, annotation, "Contents", link->description);
    const Slab *target = book_find(sheets->book, link->target);
    if (target) {
        pdf_set(file, annotation, "Dest", destination(sheets, target));
    } else {
        HPDF_Dict action = pdf_add_dict(file, annotation, "A");
        pdf_set_name(file, action, "S", "URI");
        pdf_set_text(file, action, "URI", percent_encoded(file->arena, link->target));
    }
    return annotation;
}

void write_outline(const Sheets *sheets) {
    PdfFile *file = sheets->file;
    const Galley *galley = &sheets->book->galley;
    HPDF_Outline latest[LEVEL_COUNT] = {0};
    for (size_t i = 0; i < galley->headings.count; i++) {
        const Heading *heading = &galley->headings.items[i];
        HPDF_Outline item = HPDF_CreateOutline(file->doc, latest[heading->level - 1], "", NULL);
        HPDF_Dict_RemoveElement(item, "Type"); /* only the outline's root has one */
        pdf_set_text(file, item, "Title", heading->text);
        pdf_set(file, item, "Dest", destination(sheets, heading->slab));
        latest[heading->level] = item;
    }
    if (galley->headings.count > 0) {
        HPDF_SetPageMode(file->doc, HPDF_PAGE_MODE_USE_OUTLINE);
    }
}
