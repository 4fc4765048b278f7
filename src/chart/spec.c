/* Building a chart's description. */
#include "chart/spec.h"

#include "base/map.h"

ChartSeries *chart_add_series(Arena *arena, ChartSpec *spec, const char *name, ChartMark mark,
                              size_t tone) {
    ChartSeries *series = ARENA_NEW(arena, ChartSeries);
    series->name = name;
    series->mark = mark;
    series->tone = tone;
    LIST_PUSH(arena, &spec->series, series);
    return series;
}

ChartSpec *chart_add_panel(Arena *arena, ChartSpec *whole, const char *title) {
    ChartSpec *panel = ARENA_NEW(arena, ChartSpec);
    panel->kind = whole->kind;
    panel->title = title;
    LIST_PUSH(arena, &whole->panels, panel);
    return panel;
}

void chart_gather_legend(Arena *arena, ChartSpec *whole) {
    Map named = {0};
    for (size_t i = 0; i < whole->panels.count; i++) {
        const ChartSpec *panel = whole->panels.items[i];
        for (size_t k = 0; k < panel->series.count; k++) {
            const ChartSeries *series = panel->series.items[k];
            if (series->name && !map_get(&named, series->name)) {
                ChartSeries *key =
                    chart_add_series(arena, whole, series->name, series->mark, series->tone);
                key->is_hatched = series->is_hatched;
                map_put(arena, &named, series->name, key);
            }
        }
    }
}

const ChartSpec *chart_part_at(const ChartSpec *spec, size_t index) {
    if (spec->panels.count == 0) {
        return index == 0 ? spec : NULL;
    }
    return index < spec->panels.count ? spec->panels.items[index] : NULL;
}
