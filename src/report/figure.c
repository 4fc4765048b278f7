/* Figures, and values as their points. */
#include "report/figure.h"

#include "base/number.h"
#include "base/text.h"
#include "report/quantity.h"
#include "report/time_axes.h"

#include <math.h>

ChartSpec *figure_new_chart(Composer *composer, ChartKind kind) {
    ChartSpec *chart = ARENA_NEW(composer->arena, ChartSpec);
    chart->kind = kind;
    return chart;
}

static void cite_points(Composer *composer, Node *figure, const ChartSpec *chart) {
    for (size_t i = 0; i < chart->series.count; i++) {
        const ChartSeries *series = chart->series.items[i];
        for (size_t k = 0; k < series->points.count; k++) {
            const char *value_id = series->points.items[k].value_id;
            compose_cite(composer, figure,
                         value_id ? analysis_find(composer->analysis, value_id) : NULL);
        }
    }
}

Node *figure_add(Composer *composer, Node *section, const char *id, ChartSpec *chart,
                 const char *caption) {
    Node *node = compose_captioned(composer, section, NODE_FIGURE, id, caption);
    Figure *figure = ARENA_NEW(composer->arena, Figure);
    time_axes_choose_unit(composer->arena, chart);
    chart_gather_legend(composer->arena, chart);
    figure->chart = chart;
    node->figure = figure;
    for (size_t i = 0; chart_part_at(chart, i); i++) {
        cite_points(composer, node, chart_part_at(chart, i));
    }
    return node;
}

static const char *tip_for(Arena *arena, const Value *value) {
    Buffer tip = buffer_new(arena);
    buffer_add_text(&tip, statistic_title(arena, value->metric, value->stat));
    if (value->group->labels.count > 0) {
        buffer_format(&tip, " (%s)", labels_phrase(arena, value->group->labels));
    }
    buffer_format(&tip, ": %s", number_setting(arena, value->number));
    if (*value->metric->unit != '\0') {
        buffer_format(&tip, " %s", metric_unit_text(value->metric));
    }
    if (!isnan(value->n)) {
        buffer_format(&tip, ", n = %s", number_fixed(arena, value->n, 0));
    }
    buffer_add_text(&tip, value->is_weak ? ", too few samples" : "");
    return buffer_text(&tip);
}

static ChartPoint *add_point(Arena *arena, ChartSeries *series, ChartPoint point,
                             const Value *value) {
    if (value_is_known(value)) {
        point.has_interval = interval_is_known(value->interval);
        point.low = value->interval.low;
        point.high = value->interval.high;
        point.is_weak = value->is_weak;
        point.tip = tip_for(arena, value);
        point.value_id = value->id;
    }
    LIST_PUSH(arena, &series->points, point);
    return &series->points.items[series->points.count - 1];
}

ChartPoint *figure_plot_value(Composer *composer, ChartSeries *series, double x, const Value *y) {
    return add_point(composer->arena, series, (ChartPoint){.x = x, .y = value_number(y)}, y);
}

ChartPoint *figure_row_value(Composer *composer, ChartSeries *series, size_t row, const Value *x) {
    ChartPoint point = {.x = value_number(x), .y = (double)row};
    return add_point(composer->arena, series, point, x);
}

static const char *curve_tip(Arena *arena, const ChartSpec *chart, const ChartSeries *series,
                             const Curve *curve, CurvePoint point) {
    const char *x = number_setting(arena, point.x);
    if (series->mark == MARK_STEPS) {
        return text_format(arena, "%s up to %s: %s of %s", chart->x.title, x,
                           number_count(arena, point.row), number_count(arena, curve->total));
    }
    return text_format(arena, "%s: %s, %s: %s", chart->x.title, x, chart->y.title,
                       number_setting(arena, point.y));
}

void figure_plot_curve(Composer *composer, const ChartSpec *chart, ChartSeries *series,
                       const Curve *curve) {
    for (size_t i = 0; i < curve->points.count; i++) {
        CurvePoint point = curve->points.items[i];
        const char *tip = curve_tip(composer->arena, chart, series, curve, point);
        LIST_PUSH(composer->arena, &series->points,
                  (ChartPoint){.x = point.x, .y = point.y, .tip = tip});
    }
}

void figure_bar_value(Composer *composer, ChartSeries *series, size_t row, const Value *x) {
    figure_row_value(composer, series, row, x)->label =
        value_text(composer->arena, x, PROSE_DIGITS);
}
