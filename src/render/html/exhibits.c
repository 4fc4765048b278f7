/* Tables and figures as HTML, each with its source and the numbers of its notes. */
#include "render/html/writer.h"

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "chart/drawing.h"
#include "render/json_writer.h"
#include "render/svg.h"
#include "render/xml.h"

#include <math.h>

enum {
    WIDE_CHART = 760, /* CSS pixels */
    NARROW_CHART = 328,
    CHARACTERS_PER_HANG = 2,
    WIDEST_HANG = 4 /* the style sheet has classes hang-1 to hang-4 */
};

static void write_credit_attributes(Buffer *out, const Credit *credit) {
    if (!credit) {
        return;
    }
    xml_write_attribute(out, "data-sources", credit->sources);
    buffer_add_text(out, " data-notes=\"");
    for (size_t i = 0; i < credit->notes.count; i++) {
        buffer_format(out, "%s%zu", i > 0 ? " " : "", credit->notes.items[i]->number);
    }
    buffer_add_char(out, '"');
}

/* Leaves the tag open. */
static void begin_exhibit(const HtmlWriter *html, const Node *node, const char *class_name,
                          const char *id_attribute) {
    buffer_format(html->out, "<figure class=\"%s\"", class_name);
    html_write_reference(html, "id", "", node->id);
    xml_write_attribute(html->out, id_attribute, node->id);
    write_credit_attributes(html->out, node->credit);
}

static void write_caption(const HtmlWriter *html, const Node *owner) {
    buffer_add_text(html->out, "<figcaption>");
    html_write_inlines(html, owner->first);
    if (owner->credit) {
        html_write_wrapped(html->out, " <span class=\"source\">Source: ", owner->credit->sources,
                           ".</span>");
    }
    buffer_add_text(html->out, "</figcaption>\n");
}

/* The characters of the marks that end a cell, with the commas between them. */
static size_t closing_marks_width(const Node *cell) {
    size_t width = 0;
    for (const Node *node = cell->first; node; node = node->next) {
        width = node->kind == NODE_MARK ? width + (width > 0) + utf8_length(node->text) : 0;
    }
    return width;
}

/* Marks hang to the right of a column's digits, so that the digits stay aligned. This gives the
 * room that each column needs for them. */
static size_t *measure_hangs(Arena *arena, const Node *headers) {
    size_t *hangs = ARENA_ARRAY(arena, size_t, node_count_children(headers));
    for (const Node *row = headers; row; row = row->next) {
        size_t *hang = hangs;
        for (const Node *cell = row->first; cell; cell = cell->next, hang++) {
            size_t needed = (closing_marks_width(cell) + 1) / CHARACTERS_PER_HANG;
            *hang = needed > *hang ? needed : *hang;
        }
    }
    return hangs;
}

static void write_number_attributes(Buffer *out, const Node *cell, size_t hang) {
    if (hang > 0 && hang <= WIDEST_HANG) {
        buffer_format(out, " class=\"number hang-%zu\"", hang);
    } else {
        buffer_add_text(out, " class=\"number\"");
    }
    if (cell->first && cell->first->kind == NODE_VALUE && isfinite(cell->first->sort_key)) {
        buffer_add_text(out, " data-sort=\"");
        number_write_exact(out, cell->first->sort_key);
        buffer_add_char(out, '"');
    }
}

static void write_row(const HtmlWriter *html, const Node *row, const size_t *hang,
                      const char *scope) {
    Buffer *out = html->out;
    buffer_add_text(out, "<tr");
    html_write_reference(html, "id", "", row->id);
    buffer_add_char(out, '>');
    for (const Node *cell = row->first; cell; cell = cell->next, hang++) {
        bool is_header = cell->is_header && cell->first && !text_equal(cell->first->text, "");
        buffer_add_text(out, is_header ? "<th" : "<td");
        xml_write_attribute(out, "scope", is_header ? scope : NULL);
        if (cell->is_numeric) {
            write_number_attributes(out, cell, *hang);
        }
        buffer_add_char(out, '>');
        html_write_inlines(html, cell);
        buffer_add_text(out, is_header ? "</th>" : "</td>");
    }
    buffer_add_text(out, "</tr>\n");
}

void html_write_table(const HtmlWriter *html, const Node *table) {
    Buffer *out = html->out;
    const Node *headers = table->first->next;
    const size_t *hangs = measure_hangs(out->arena, headers);
    begin_exhibit(html, table, "table", "data-table");
    buffer_add_text(out, ">\n");
    write_caption(html, table);
    buffer_format(out,
                  "<div class=\"scroll\" tabindex=\"0\" role=\"group\" aria-label=\"Table %zu\">\n",
                  table->number);
    buffer_add_text(out, "<table>\n<thead>");
    write_row(html, headers, hangs, "col");
    buffer_add_text(out, "</thead>\n<tbody>\n");
    for (const Node *row = headers->next; row; row = row->next) {
        write_row(html, row, hangs, "row");
    }
    buffer_add_text(out, "</tbody>\n</table>\n</div>\n</figure>\n");
}

static const char *series_names(Arena *arena, const ChartSpec *chart) {
    Buffer names = buffer_new(arena);
    JsonWriter json = json_writer_new(&names);
    json_begin_array(&json, NULL);
    json_keep_on_line(&json);
    for (size_t i = 0; i < chart->series.count; i++) {
        json_write_text(&json, NULL, chart->series.items[i]->name);
    }
    json_end_array(&json);
    return text_trimmed(arena, buffer_text(&names));
}

static void write_chart(const HtmlWriter *html, const Node *figure, const char *class_name,
                        int width) {
    inquest_view view = {.id_prefix = html->id_prefix, .width = width, .bare = true};
    buffer_format(html->out, "<div class=\"%s\" data-width=\"%d\">", class_name, width);
    svg_render(html->out, html->fonts, figure, &view);
    buffer_add_text(html->out, "</div>\n");
}

void html_write_figure(const HtmlWriter *html, const Node *figure) {
    const ChartSpec *chart = figure->figure->chart;
    begin_exhibit(html, figure, "chart", "data-figure");
    xml_write_attribute(html->out, "data-series", series_names(html->out->arena, chart));
    if (chart_can_flip_scale(chart)) {
        xml_write_attribute(html->out, "data-can-flip",
                            chart_is_log(chart, false) ? "log" : "linear");
    }
    buffer_add_text(html->out, ">\n");
    write_chart(html, figure, "wide", WIDE_CHART);
    write_chart(html, figure, "narrow", NARROW_CHART);
    write_caption(html, figure);
    buffer_add_text(html->out, "</figure>\n");
}
