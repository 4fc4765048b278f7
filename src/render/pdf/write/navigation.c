/* Link annotations and the outline, and the places that they lead to. */
#include "render/pdf/write/navigation.h"

#include <math.h>
#include <string.h>

enum {
    LEVEL_COUNT = 7,
    LONGEST_URL = 4000
};

static const double HEADROOM = 8; /* points left above a target when a viewer scrolls to it */

void sheets_corners(const Sheets *sheets, Box box, double corners[4]) {
    double top = sheets->book->paper_height - box.top;
    corners[0] = box.left;
    corners[1] = top - box.height;
    corners[2] = box.left + box.width;
    corners[3] = top;
}

/* The nulls keep the reader's zoom, which libharu's own destinations cannot. */
static void add_destination(const Sheets *sheets, Verbatim *object, const Slab *slab) {
    double top = fmax(0, sheets->book->paper_height - slab->top + HEADROOM);
    verbatim_add_reference(object, "[", sheets->pages[slab->page]);
    verbatim_add_count(object, "/XYZ null ", (size_t)top);
    verbatim_add_word(object, "null", "]");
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

void link_annotate(const Sheets *sheets, const Link *link, Box area, Verbatim *annotation,
                   size_t key) {
    double corners[4];
    sheets_corners(sheets, area, corners);
    /* PDF/A wants the flag 4, which prints an annotation. */
    verbatim_add_text(annotation, "<</Type/Annot/Subtype/Link/Border[0 0 0]/F 4/Contents",
                      link->description);
    const Slab *target = book_find(sheets->book, link->target);
    if (target) {
        verbatim_add_word(annotation, "", "/Dest");
        add_destination(sheets, annotation, target);
    } else {
        const char *url = percent_encoded(sheets->file->arena, link->target);
        verbatim_add_text(annotation, "/A<</S/URI/URI", url);
        verbatim_add_word(annotation, "", ">>");
    }
    verbatim_add_corners(annotation, "/Rect", corners);
    verbatim_add_count(annotation, "/StructParent ", key);
    verbatim_add_word(annotation, "", ">>");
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
        Verbatim *destination = verbatim_new(file, "");
        add_destination(sheets, destination, heading->slab);
        pdf_set(file, item, "Dest", destination);
        latest[heading->level] = item;
    }
    if (galley->headings.count > 0) {
        HPDF_SetPageMode(file->doc, HPDF_PAGE_MODE_USE_OUTLINE);
    }
}
