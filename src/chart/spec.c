/* Building a chart's description. */
#include "chart/spec.h"

ChartSeries *chart_add_series(Arena *arena, ChartSpec *spec, const char *name, ChartMark mark,
                              size_t tone) {
    ChartSeries *series = ARENA_NEW(arena, ChartSeries);
    series->name = name;
    series->mark = mark;
    series->tone = tone;
    LIST_PUSH(arena, &spec->series, series);
    return series;
}
