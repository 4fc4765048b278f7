/* Long times on a chart's axes: nobody reads "200k ms" as 200 s. */
#include "report/time_axes.h"

#include "base/text.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

#define IN_MS "(ms)"

static ChartAxis *axis_of(ChartSpec *chart, bool is_y) {
    return is_y ? &chart->y : &chart->x;
}

/* With the panels that have no such axis of their own. */
static double reach_along(const ChartSpec *chart, bool is_y) {
    double reach = 0;
    for (size_t i = 0; i < chart->panels.count; i++) {
        if (!axis_of(chart->panels.items[i], is_y)->title) {
            reach = fmax(reach, reach_along(chart->panels.items[i], is_y));
        }
    }
    for (size_t i = 0; i < chart->series.count; i++) {
        const ChartSeries *series = chart->series.items[i];
        for (size_t k = 0; k < series->points.count; k++) {
            const ChartPoint *point = &series->points.items[k];
            reach = fmax(reach, fabs(is_y ? point->y : point->x));
        }
    }
    return reach;
}

static void scale_series(ChartSeries *series, bool is_y, bool has_whiskers) {
    for (size_t i = 0; i < series->points.count; i++) {
        ChartPoint *point = &series->points.items[i];
        double *coordinate = is_y ? &point->y : &point->x;
        *coordinate /= MS_PER_SECOND;
        if (has_whiskers) {
            point->low /= MS_PER_SECOND;
            point->high /= MS_PER_SECOND;
        }
    }
}

static void scale_along(ChartSpec *chart, bool is_y) {
    for (size_t i = 0; i < chart->series.count; i++) {
        scale_series(chart->series.items[i], is_y, is_y == (chart->kind == CHART_PLOT));
    }
    for (size_t i = 0; i < chart->rules.count; i++) {
        if (chart->rules.items[i].is_horizontal == is_y) {
            chart->rules.items[i].at /= MS_PER_SECOND;
        }
    }
    for (size_t i = 0; i < chart->panels.count; i++) {
        if (!axis_of(chart->panels.items[i], is_y)->title) {
            scale_along(chart->panels.items[i], is_y);
        }
    }
}

static void turn_to_seconds(Arena *arena, ChartSpec *chart, bool is_y) {
    ChartAxis *axis = axis_of(chart, is_y);
    if (!axis->title || !text_ends_with(axis->title, IN_MS)) {
        return;
    }
    int name_size = (int)(strlen(axis->title) - strlen(IN_MS));
    axis->title = text_format(arena, "%.*s(s)", name_size, axis->title);
    scale_along(chart, is_y);
}

void time_axes_choose_unit(Arena *arena, ChartSpec *chart) {
    for (size_t i = 0; i < chart->panels.count; i++) {
        time_axes_choose_unit(arena, chart->panels.items[i]);
    }
    bool x_is_long = reach_along(chart, false) >= SECONDS_FROM_MS;
    bool y_is_long = reach_along(chart, true) >= SECONDS_FROM_MS;
    if (x_is_long || (y_is_long && chart->has_diagonal)) {
        turn_to_seconds(arena, chart, false);
    }
    if (y_is_long || (x_is_long && chart->has_diagonal)) {
        turn_to_seconds(arena, chart, true);
    }
}
