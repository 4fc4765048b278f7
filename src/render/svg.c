/* A figure as SVG: bare for a page, or as a file that carries its caption, source and caveats. */
#include "render/svg.h"

#include "base/number.h"
#include "base/text.h"
#include "chart/wrap.h"
#include "render/svg_shapes.h"
#include "render/xml.h"

#include <math.h>

/* In CSS pixels. */
static const double DEFAULT_WIDTH = 720;
static const double LEAST_WIDTH = 260;
static const double MOST_WIDTH = 2400;
static const double NARROW_WIDTH = 480;
static const double FONT_SIZE = 13;
static const double SMALL_FONT_SIZE = 12;
static const double MARGIN = 14;
static const double PARAGRAPH_GAP = 6;

static const double LINE_HEIGHT = 1.4; /* in ems */

typedef struct Paragraph {
    const char *text;
    double size;
    Ink ink;
    TextList lines;
} Paragraph;

typedef LIST(Paragraph) Paragraphs;

static void open_svg(Buffer *out, const Node *figure, double width, double height, double size) {
    buffer_add_text(out, " viewBox=\"0 0 ");
    number_write_short(out, width, 1);
    buffer_add_char(out, ' ');
    number_write_short(out, height, 1);
    buffer_add_char(out, '"');
    svg_write_length(out, "width", width);
    svg_write_length(out, "height", height);
    buffer_add_text(out, " font-family=\"Roboto,Arial,Helvetica,sans-serif\"");
    svg_write_length(out, "font-size", size);
    buffer_add_text(out, " role=\"img\"");
    xml_write_attribute(out, "aria-label", figure->figure->alternative);
    buffer_add_char(out, '>');
}

static void write_bare(Buffer *out, Arena *scratch, const Fonts *fonts, const Node *figure,
                       ChartView view) {
    Drawing drawing = chart_layout(scratch, fonts, figure->figure->chart, view);
    buffer_add_text(out, "<svg class=\"chart\"");
    bool is_log = chart_is_log(figure->figure->chart, view.flip_scale);
    xml_write_attribute(out, "data-scale", is_log ? "log" : "linear");
    open_svg(out, figure, drawing.width, drawing.height, view.font_size);
    svg_write_shapes(out, scratch, &drawing, true);
    buffer_add_text(out, "</svg>");
}

static const char *note_text(Arena *arena, const DocumentNote *note) {
    const char *number = number_count(arena, note->number);
    const char *label = text_is_blank(note->label) ? "" : text_format(arena, "%s: ", note->label);
    if (note->is_quoted) {
        return text_format(arena, "%s. %s“%s”", number, label, note->text);
    }
    return text_format(arena, "%s. %s%s", number, label, note->text);
}

static Paragraphs paragraphs_of(Arena *arena, const Node *figure, double size) {
    Paragraphs paragraphs = {0};
    const char *caption = figure->first ? node_plain_text(arena, figure->first) : "";
    LIST_PUSH(arena, &paragraphs, (Paragraph){.text = caption, .size = size, .ink = INK_TEXT});
    const Credit *credit = figure->credit;
    Paragraph small = {.size = SMALL_FONT_SIZE, .ink = INK_MUTED};
    for (size_t i = 0; credit && i < credit->notes.count; i++) {
        small.text = note_text(arena, credit->notes.items[i]);
        LIST_PUSH(arena, &paragraphs, small);
    }
    if (credit && !text_is_blank(credit->sources)) {
        small.text = text_format(arena, "Source: %s", credit->sources);
        LIST_PUSH(arena, &paragraphs, small);
    }
    return paragraphs;
}

static double paragraph_height(const Paragraph *paragraph) {
    return PARAGRAPH_GAP + (double)paragraph->lines.count * LINE_HEIGHT * paragraph->size;
}

/* One element for the paragraph, so that its text can be searched and copied whole. */
static void write_paragraph(Buffer *out, const Paragraph *paragraph, double top) {
    buffer_add_text(out, "\n<text");
    svg_write_colour(out, "fill", paragraph->ink);
    svg_write_length(out, "font-size", paragraph->size);
    buffer_add_char(out, '>');
    for (size_t i = 0; i < paragraph->lines.count; i++) {
        buffer_add_text(out, "<tspan x=\"0\"");
        svg_write_length(out, "y",
                         top + PARAGRAPH_GAP + (1 + (double)i * LINE_HEIGHT) * paragraph->size);
        buffer_add_char(out, '>');
        xml_write_text(out, paragraph->lines.items[i]);
        buffer_add_text(out, "</tspan>");
    }
    buffer_add_text(out, "</text>");
}

/* Assistive software reads no text within an image, only its description. */
static void write_description(Buffer *out, const Paragraphs *paragraphs) {
    buffer_add_text(out, "\n<desc>");
    for (size_t i = 0; i < paragraphs->count; i++) {
        buffer_add_text(out, i > 0 ? "\n" : "");
        xml_write_text(out, paragraphs->items[i].text);
    }
    buffer_add_text(out, "</desc>\n");
}

static void write_file(Buffer *out, Arena *scratch, const Fonts *fonts, const Node *figure,
                       ChartView view) {
    view.width -= 2 * MARGIN;
    Drawing drawing = chart_layout(scratch, fonts, figure->figure->chart, view);
    Paragraphs paragraphs = paragraphs_of(scratch, figure, view.font_size);
    double height = drawing.height + PARAGRAPH_GAP + 2 * MARGIN;
    for (size_t i = 0; i < paragraphs.count; i++) {
        Paragraph *paragraph = &paragraphs.items[i];
        Lettering lettering = {fonts->faces[FONT_REGULAR], paragraph->size};
        paragraph->lines = wrap_lines(scratch, lettering, paragraph->text, drawing.width);
        height += paragraph_height(paragraph);
    }
    buffer_add_text(out, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    open_svg(out, figure, drawing.width + 2 * MARGIN, ceil(height), view.font_size);
    write_description(out, &paragraphs);
    buffer_add_text(out, "<rect width=\"100%\" height=\"100%\"");
    svg_write_colour(out, "fill", INK_PAPER);
    buffer_format(out, "/>\n<g transform=\"translate(%d %d)\">\n", (int)MARGIN, (int)MARGIN);
    svg_write_shapes(out, scratch, &drawing, false);
    double top = drawing.height + PARAGRAPH_GAP;
    for (size_t i = 0; i < paragraphs.count; i++) {
        write_paragraph(out, &paragraphs.items[i], top);
        top += paragraph_height(&paragraphs.items[i]);
    }
    buffer_add_text(out, "\n</g>\n</svg>\n");
}

void svg_render(Buffer *out, const Fonts *fonts, const Node *figure, const inquest_view *view) {
    const inquest_view given = view ? *view : (inquest_view){0};
    double width =
        given.width > 0 ? fmax(LEAST_WIDTH, fmin(given.width, MOST_WIDTH)) : DEFAULT_WIDTH;
    ChartView chart_view = {.width = width,
                            .font_size = width < NARROW_WIDTH ? SMALL_FONT_SIZE : FONT_SIZE,
                            .hidden = given.hidden,
                            .flip_scale = given.flip_scale};
    Arena *scratch = arena_child(out->arena);
    (given.bare ? write_bare : write_file)(out, scratch, fonts, figure, chart_view);
    arena_release(scratch);
}
