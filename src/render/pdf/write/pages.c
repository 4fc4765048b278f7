/* Draws each page's slabs, and marks everything on it as tagged content or as an artifact. */
#include "render/pdf/write/navigation.h"
#include "render/pdf/write/parts.h"
#include "render/pdf/write/pen.h"
#include "render/pdf/write/structure.h"

static const double BAR_WIDTH = 1.8; /* points */

/* The area of a link, in ems. */
static const double LINK_ASCENT = 0.95;
static const double LINK_HEIGHT = 1.25;

typedef struct Painter {
    Sheets sheets;
    Structure *structure;
    Pen pen;
    HPDF_Page page;
    HPDF_Array annotations; /* NULL until the page has one */
    bool is_marking;        /* a sequence of marked content is open */
    const Tag *marked;      /* its tag; NULL for an artifact */
} Painter;

static void end_marking(Painter *painter) {
    if (painter->is_marking) {
        buffer_add_text(&painter->pen.out, "EMC\n");
    }
    painter->is_marking = false;
}

static void mark(Painter *painter, Tag *tag) {
    if (painter->is_marking && painter->marked == tag) {
        return;
    }
    end_marking(painter);
    if (tag) {
        Buffer *out = &painter->pen.out;
        buffer_add_char(out, '/');
        buffer_add_text(out, tag->type);
        buffer_add_text(out, " <</MCID ");
        pdf_write_count(out, structure_add_content(painter->structure, tag));
        buffer_add_text(out, ">> BDC\n");
    } else {
        buffer_add_text(&painter->pen.out, "/Artifact BMC\n");
    }
    painter->is_marking = true;
    painter->marked = tag;
}

static Point on_paper(const Painter *painter, double left, double top) {
    return (Point){left, painter->sheets.book->paper_height - top};
}

static void paint_box(Painter *painter, Box box, uint32_t colour) {
    Point corner = on_paper(painter, box.left, box.top + box.height);
    mark(painter, NULL);
    pen_set_fill(&painter->pen, colour);
    PEN_WRITE(&painter->pen, "re f", corner.x, corner.y, box.width, box.height);
}

static void mark_link(Painter *painter, const Style *style, Tag *parent, Box run) {
    PdfFile *file = painter->sheets.file;
    Link *link = style->link;
    if (!link->tag || link->tag->parent != parent) {
        link->tag = tag_new(file->arena, parent, "Link");
    }
    mark(painter, link->tag);
    run.top -= style->rise + LINK_ASCENT * style->size;
    run.height = LINK_HEIGHT * style->size;
    Verbatim *annotation = verbatim_new(file, "");
    size_t key = structure_add_annotation(painter->structure, link->tag, annotation);
    link_annotate(&painter->sheets, link, run, annotation, key);
    if (!painter->annotations) {
        painter->annotations = pdf_add_array(file, painter->page, "Annots");
    }
    pdf_push(file, painter->annotations, annotation);
}

static void paint_line(Painter *painter, const Item *item, Box run) {
    const Line *line = item->line;
    if (line->count == 0) {
        structure_add_empty(painter->structure, item->tag);
    }
    for (size_t at = 0; at < line->count;) {
        const Glyph *glyphs = line->glyphs + at;
        const Link *link = glyphs->style->link;
        size_t size = glyphs_in_style(glyphs, line->count - at);
        run.width = glyphs_width(glyphs, size);
        if (item->tag && link && link_is_live(&painter->sheets, link)) {
            mark_link(painter, glyphs->style, item->tag, run);
        } else {
            mark(painter, item->tag);
        }
        pen_show(&painter->pen, glyphs, size, on_paper(painter, run.left, run.top));
        run.left += run.width;
        at += size;
    }
}

/* A chart fills its slab's height, and is centred if that makes it smaller. */
static void paint_chart(Painter *painter, const Item *item, const Slab *slab) {
    const Drawing *drawing = &item->chart->drawing;
    double scale = drawing->height > 0 ? slab->height / drawing->height : 1;
    double width = scale * drawing->width;
    Box box = {item->box.left + (item->box.width - width) / 2, slab->top, width, slab->height};
    double corners[4];
    sheets_corners(&painter->sheets, box, corners);
    structure_add_figure(painter->structure, item->tag, corners);
    mark(painter, item->tag);
    pen_draw_chart(&painter->pen, item->chart, on_paper(painter, box.left, box.top), scale);
}

static void paint_slab(Painter *painter, const Slab *slab) {
    for (size_t i = 0; i < slab->items.count; i++) {
        const Item *item = &slab->items.items[i];
        Box box = item->box;
        box.top += slab->top;
        if (item->line) {
            paint_line(painter, item, box);
        } else if (item->chart) {
            paint_chart(painter, item, slab);
        } else {
            paint_box(painter, box, item->colour);
        }
    }
}

static bool is_within(const Slab *slab, const Frame *frame) {
    const Frame *each = slab->frame;
    while (each && each != frame) {
        each = each->outer;
    }
    return each != NULL;
}

/* Those of the frames around slab `first` that begin there on this page, outermost first. */
static void paint_frames(Painter *painter, const Slabs *slabs, size_t first, const Frame *frame) {
    if (!frame || (first > 0 && is_within(slabs->items[first - 1], frame))) {
        return;
    }
    paint_frames(painter, slabs, first, frame->outer);
    size_t last = first;
    while (last + 1 < slabs->count && is_within(slabs->items[last + 1], frame)) {
        last++;
    }
    double top = slabs->items[first]->top;
    double height = slabs->items[last]->top + slabs->items[last]->height - top;
    if (frame->is_tinted) {
        paint_box(painter, (Box){frame->left, top, frame->width, height}, COLOUR_TINT);
    }
    paint_box(painter, (Box){frame->left, top, BAR_WIDTH, height}, frame->bar_colour);
}

static void paint_furniture(Painter *painter, const Slab *slab, const char *subtype) {
    if (slab->items.count == 0) {
        return;
    }
    end_marking(painter);
    buffer_format(&painter->pen.out, "/Artifact <</Type /Pagination /Subtype /%s>> BDC\n", subtype);
    painter->is_marking = true;
    painter->marked = NULL;
    paint_slab(painter, slab);
    end_marking(painter);
}

static void paint_page(Painter *painter, const Page *page, HPDF_Page sheet) {
    painter->page = sheet;
    painter->annotations = NULL;
    buffer_truncate(&painter->pen.out, 0);
    pen_forget(&painter->pen);
    structure_begin_page(painter->structure, sheet);
    paint_furniture(painter, &page->header, "Header");
    for (size_t i = 0; i < page->slabs.count; i++) {
        paint_frames(painter, &page->slabs, i, page->slabs.items[i]->frame);
        paint_slab(painter, page->slabs.items[i]);
    }
    paint_furniture(painter, &page->footer, "Footer");
    HPDF_Dict contents = ((HPDF_PageAttr)sheet->attr)->contents;
    pdf_set_data(painter->sheets.file, contents, buffer_bytes(&painter->pen.out));
}

static Sheets add_sheets(PdfFile *file, const Book *book, HPDF_Dict resources) {
    Sheets sheets = {file, book, ARENA_ARRAY(file->arena, HPDF_Page, book->pages.count)};
    for (size_t i = 0; i < book->pages.count; i++) {
        sheets.pages[i] = HPDF_AddPage(file->doc);
        HPDF_Page_SetWidth(sheets.pages[i], (HPDF_REAL)book->paper_width);
        HPDF_Page_SetHeight(sheets.pages[i], (HPDF_REAL)book->paper_height);
        pdf_set(file, sheets.pages[i], "Resources", resources);
    }
    return sheets;
}

void write_pages(PdfFile *file, const Book *book, HPDF_Dict resources) {
    Painter painter = {.sheets = add_sheets(file, book, resources)};
    painter.pen.out = buffer_new(file->arena);
    file->packed_from = pdf_next_number(file);
    painter.structure = structure_new(file);
    for (size_t i = 0; i < book->pages.count; i++) {
        context_progress(arena_context(file->arena), "typesetting", i, book->pages.count);
        paint_page(&painter, &book->pages.items[i], painter.sheets.pages[i]);
    }
    structure_finish(painter.structure);
    write_outline(&painter.sheets);
    file->packed_to = pdf_next_number(file);
}
