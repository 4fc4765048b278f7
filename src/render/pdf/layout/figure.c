/* A chart with its caption below it. */
#include "render/pdf/layout/blocks.h"

#include "base/text.h"

#include <math.h>

/* In ems. */
static const double CHART_TEXT_SIZE = 0.82;
static const double FIGURE_SPACE = 1.4;
static const double CAPTION_SPACE = 0.4;

static const double MOST_SHRINK = 0.12;   /* of a chart's height, to fill a page */
static const double TALLEST_CHART = 0.85; /* of a page, which leaves room for the caption */

static const Chart *make_chart(Galley *galley, Setting setting, const ChartSpec *spec) {
    Chart *chart = ARENA_NEW(galley->arena, Chart);
    ChartView view = {.width = setting.width, .font_size = CHART_TEXT_SIZE * setting.style.size};
    chart->drawing = chart_layout(galley->arena, galley->typefaces->built_in, spec, view);
    chart->labels = ARENA_ARRAY(galley->arena, Line, chart->drawing.shapes.count);
    for (size_t i = 0; i < chart->drawing.shapes.count; i++) {
        const Shape *shape = &chart->drawing.shapes.items[i];
        if (shape->kind == SHAPE_TEXT) {
            Style style = {shape->face, shape->font_size, .colour = ink_rgb(shape->fill)};
            chart->labels[i] = line_fitted(galley->typefaces, shape->text, style, INFINITY);
        }
    }
    return chart;
}

/* Whether only a heading and a paragraph stand before it, which say little without it. */
static bool opens_section(const Node *figure) {
    const Node *second = figure->parent->first->next;
    return second && second->kind == NODE_PARAGRAPH && second->next == figure;
}

void set_figure(Galley *galley, Setting setting, const Node *figure) {
    double em = setting.style.size;
    setting = setting_within(galley, setting, "Div");
    const Chart *chart = make_chart(galley, setting, figure->figure->chart);
    Tag *tag = tag_new(galley->arena, setting.parent, "Figure");
    tag->alternative = text_is_blank(figure->figure->alternative)
                           ? node_plain_text(galley->arena, figure)
                           : figure->figure->alternative;

    size_t first = galley->slabs.count;
    if (opens_section(figure)) {
        galley_discourage_break(galley, PENALTY_FIRM);
    }
    galley_open_block(galley, FIGURE_SPACE * em);
    double height = fmin(chart->drawing.height, TALLEST_CHART * galley->page_height);
    Slab *slab = galley_add_slab(galley, setting, height);
    slab->shrink = MOST_SHRINK * height;
    Box box = {setting.left, 0, setting.width, height};
    LIST_PUSH(galley->arena, &slab->items, (Item){.box = box, .chart = chart, .tag = tag});

    galley_skip(galley, CAPTION_SPACE * em);
    galley_discourage_break(galley, PENALTY_NEVER);
    set_caption(galley, setting, figure);
    slab->figure_size = galley->slabs.count - first;
    galley->penalty = PENALTY_NONE;
    galley_skip(galley, FIGURE_SPACE * em);
}
