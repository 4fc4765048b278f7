/* The entry to chart layout: settles what is shown, and on which scale. */
#include "chart/chart.h"

#include "base/text.h"

#include <limits.h>
#include <math.h>

static const double DEFAULT_FONT_SIZE = 13;
/* In ems. */
static const double LEAST_WIDTH = 18;
static const double MOST_WIDTH = 240;

bool chart_point_is_drawn(const ChartSpec *spec, const ChartPoint *point) {
    bool has_row = point->y >= 0 && point->y < (double)spec->rows.count;
    return isfinite(point->x) && (spec->kind == CHART_ROWS ? has_row : isfinite(point->y));
}

bool chart_point_has_interval(const ChartPoint *point) {
    return point->has_interval && isfinite(point->low) && isfinite(point->high);
}

void chart_cover_rules(const ChartSpec *spec, bool is_vertical, Extent *extent) {
    for (size_t i = 0; i < spec->rules.count; i++) {
        if (spec->rules.items[i].is_horizontal == is_vertical) {
            extent_add(extent, spec->rules.items[i].at);
        }
    }
}

/* Hidden series count too, so that hiding one never changes the kind of axis. */
static bool is_part_positive(const ChartSpec *spec, bool is_vertical, bool clips_intervals) {
    bool has_intervals = is_vertical == (spec->kind == CHART_PLOT) && !clips_intervals;
    Extent extent = {0};
    chart_cover_rules(spec, is_vertical, &extent);
    for (size_t i = 0; i < spec->series.count; i++) {
        const ChartSeries *series = spec->series.items[i];
        if (mark_is_bar(series->mark)) {
            extent_add(&extent, 0);
        }
        for (size_t j = 0; j < series->points.count; j++) {
            const ChartPoint *point = &series->points.items[j];
            if (!chart_point_is_drawn(spec, point)) {
                continue;
            }
            extent_add(&extent, is_vertical ? point->y : point->x);
            if (has_intervals && chart_point_has_interval(point)) {
                extent_add(&extent, fmin(point->low, point->high));
            }
        }
    }
    return extent.low > 0;
}

static bool is_positive_along(const ChartSpec *spec, bool is_vertical) {
    for (size_t i = 0; chart_part_at(spec, i); i++) {
        const ChartSpec *part = chart_part_at(spec, i);
        bool clips = is_vertical ? spec->y.clips_intervals || part->y.clips_intervals
                                 : spec->x.clips_intervals || part->x.clips_intervals;
        if (!is_part_positive(part, is_vertical, clips)) {
            return false;
        }
    }
    return true;
}

static bool shares_range(const ChartSpec *spec) {
    return spec->kind == CHART_PLOT && spec->has_diagonal;
}

/* A distribution has its values along x, and their share along y. */
static bool has_vertical_values(const ChartSpec *whole) {
    const ChartSpec *spec = chart_part_at(whole, 0);
    for (size_t i = 0; i < spec->series.count; i++) {
        if (spec->series.items[i]->mark == MARK_STEPS) {
            return false;
        }
    }
    return spec->kind == CHART_PLOT;
}

bool chart_can_flip_scale(const ChartSpec *spec) {
    if (shares_range(spec)) {
        return is_positive_along(spec, false) && is_positive_along(spec, true);
    }
    return is_positive_along(spec, has_vertical_values(spec));
}

bool chart_is_log(const ChartSpec *spec, bool flip_scale) {
    const ChartAxis *axis = has_vertical_values(spec) ? &spec->y : &spec->x;
    return axis->is_log != flip_scale && chart_can_flip_scale(spec);
}

static ChartAxis settled_axis(Arena *arena, const ChartSpec *spec, bool is_vertical, bool flip) {
    ChartAxis axis = is_vertical ? spec->y : spec->x;
    if (shares_range(spec) || is_vertical == has_vertical_values(spec)) {
        axis.is_log = chart_is_log(spec, flip);
    } else {
        axis.is_log = axis.is_log && is_positive_along(spec, is_vertical);
    }
    if (axis.is_log && !axis.title) {
        axis.title = "Log scale";
    } else if (axis.is_log && !text_contains_any_case(axis.title, "log scale")) {
        axis.title = text_format(arena, "%s, log scale", axis.title);
    }
    return axis;
}

/* A series without a name goes when all the named ones of its tone have gone. */
static const bool *shown_series(Arena *arena, const ChartSpec *spec, unsigned hidden) {
    size_t count = spec->series.count;
    size_t maskable = count < sizeof hidden * CHAR_BIT ? count : sizeof hidden * CHAR_BIT;
    bool *is_shown = ARENA_ARRAY(arena, bool, count);
    for (size_t i = 0; i < count; i++) {
        const ChartSeries *series = spec->series.items[i];
        bool has_hidden_mate = false;
        bool has_shown_mate = false;
        for (size_t j = 0; j < maskable && !series->name; j++) {
            const ChartSeries *other = spec->series.items[j];
            if (other->name && other->tone == series->tone) {
                has_hidden_mate |= hidden >> j & 1;
                has_shown_mate |= !(hidden >> j & 1);
            }
        }
        bool is_hidden = i < maskable && (hidden >> i & 1);
        is_shown[i] = !is_hidden && (has_shown_mate || !has_hidden_mate);
    }
    return is_shown;
}

Chart chart_prepare(Arena *arena, const Fonts *fonts, const ChartSpec *spec, ChartView view) {
    double em = view.font_size > 0 ? view.font_size : DEFAULT_FONT_SIZE;
    Chart blank = {.canvas = {.arena = arena, .fonts = fonts, .em = em}, .spec = spec};
    blank.canvas.drawing.width = fmin(fmax(view.width, LEAST_WIDTH * em), MOST_WIDTH * em);
    blank.x_axis = settled_axis(arena, spec, false, view.flip_scale);
    blank.y_axis =
        spec->kind == CHART_PLOT ? settled_axis(arena, spec, true, view.flip_scale) : spec->y;
    blank.is_shown = shown_series(arena, spec, view.hidden);
    blank.bar_looks = mark_bar_looks(arena, spec);
    return blank;
}

Chart chart_draw(const Chart *blank) {
    bool (*draw)(Chart *) = blank->spec->kind == CHART_PLOT ? plot_draw : rows_draw;
    Chart chart = *blank;
    if (!draw(&chart)) {
        chart = *blank;
        chart.has_rules_in_legend = true;
        draw(&chart);
    }
    return chart;
}

Drawing chart_layout(Arena *arena, const Fonts *fonts, const ChartSpec *spec, ChartView view) {
    Chart chart = chart_prepare(arena, fonts, spec, view);
    if (spec->panels.count > 0) {
        panels_draw(&chart, view);
        return chart.canvas.drawing;
    }
    return chart_draw(&chart).canvas.drawing;
}
