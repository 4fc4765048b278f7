/* Sharing rows among series. A row has lanes only for the series that have a point in it. */
#include "chart/lanes.h"

#include "base/sort.h"

typedef struct RowState {
    size_t owner; /* of its latest lane */
    double positive_end;
    double negative_end;
} RowState;

/* The series whose lane this one uses: stacks share one, and a cloud lies under its tone-mate. */
static size_t lane_owner(const ChartSpec *spec, size_t index) {
    const ChartSeries *series = spec->series.items[index];
    bool can_share = series->mark == MARK_STACK || series->mark == MARK_CLOUD;
    for (size_t i = 0; can_share && i < spec->series.count; i++) {
        const ChartSeries *other = spec->series.items[i];
        bool is_mate = other->tone == series->tone && other->mark == MARK_DOTS;
        if (series->mark == MARK_STACK ? other->mark == MARK_STACK : is_mate) {
            return i;
        }
    }
    return index;
}

static void add_mark(const Chart *chart, Lanes *lanes, RowState *state, RowMark mark) {
    const ChartPoint *point = mark.point;
    ChartMark kind = chart->spec->series.items[mark.series]->mark;
    if (kind == MARK_STACK) {
        double *end = point->x < 0 ? &state->negative_end : &state->positive_end;
        mark.base = *end;
        *end += point->x;
        lanes->has_stacks = true;
    }
    extent_add(&mark.reach, mark.base + point->x);
    if (mark_is_bar(kind)) {
        extent_add(&mark.reach, mark.base);
        lanes->has_bars = true;
    }
    extent_join(&lanes->data, mark.reach);
    if (chart_point_has_interval(point)) {
        extent_add(&mark.reach, mark.base + point->low);
        extent_add(&mark.reach, mark.base + point->high);
    }
    lanes->has_labels |= point->label != NULL;
    extent_add(&lanes->extent, mark.reach.low);
    extent_add(&lanes->extent, mark.reach.high);
    LIST_PUSH(chart->canvas.arena, &lanes->marks, mark);
}

static void add_series(const Chart *chart, Lanes *lanes, RowState *rows, size_t index,
                       size_t owner) {
    const ChartSeries *series = chart->spec->series.items[index];
    for (size_t i = 0; i < series->points.count; i++) {
        const ChartPoint *point = &series->points.items[i];
        if (!chart_point_is_drawn(chart->spec, point)) {
            continue;
        }
        size_t row = (size_t)point->y;
        if (lanes->counts[row] == 0 || rows[row].owner != owner) {
            rows[row].owner = owner;
            lanes->counts[row]++;
        }
        lanes->most = lanes->counts[row] > lanes->most ? lanes->counts[row] : lanes->most;
        RowMark mark = {
            .series = index, .point = point, .row = row, .lane = lanes->counts[row] - 1};
        add_mark(chart, lanes, &rows[row], mark);
    }
}

typedef struct Turn {
    size_t owner;
    bool is_cloud;
    size_t series;
} Turn;

static int compare_turns(const void *a, const void *b) {
    const Turn *first = a;
    const Turn *second = b;
    if (first->owner != second->owner) {
        return first->owner < second->owner ? -1 : 1;
    }
    return second->is_cloud - first->is_cloud;
}

Lanes lanes_assign(const Chart *chart) {
    const ChartSpec *spec = chart->spec;
    Arena *arena = chart->canvas.arena;
    Turn *turns = ARENA_ARRAY(arena, Turn, spec->series.count);
    for (size_t i = 0; i < spec->series.count; i++) {
        turns[i] = (Turn){lane_owner(spec, i), spec->series.items[i]->mark == MARK_CLOUD, i};
    }
    sort_stable(arena, turns, spec->series.count, sizeof *turns, compare_turns);

    Lanes lanes = {.counts = ARENA_ARRAY(arena, size_t, spec->rows.count), .most = 1};
    RowState *rows = ARENA_ARRAY(arena, RowState, spec->rows.count);
    for (size_t i = 0; i < spec->series.count; i++) {
        if (chart->is_shown[turns[i].series]) {
            add_series(chart, &lanes, rows, turns[i].series, turns[i].owner);
        }
    }
    lanes.extent = extent_with_intervals(&chart->x_axis, lanes.data, lanes.extent);
    extent_join(&lanes.extent, chart->sharing.x);
    chart_cover_rules(spec, false, &lanes.extent);
    return lanes;
}
