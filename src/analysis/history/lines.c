/* From the runs of a set-up and cell to a series for each figure. */
#include "analysis/diagnoses.h"
#include "analysis/history/steps.h"
#include "analysis/runs/steps.h"
#include "base/sort.h"
#include "base/text.h"

Group *dated_run_summarise(Analysis *analysis, const Run *run) {
    Arena *arena = analysis->arena;
    const char *title = run->repeats->title;
    const char *when =
        run->moment ? date_day_text(arena, run->moment->date) : run->population->source->name;
    Pool *pool = ARENA_NEW(arena, Pool);
    *pool = (Pool){.title = *title ? text_format(arena, "%s, %s", title, when) : when,
                   .first = run->population,
                   .labels = run->labels,
                   .setup = run->setup,
                   .cell = run->cell,
                   .run = run,
                   .pooled = run_summarise(analysis, run->labels, run->population)};
    pool->populations = (PopulationList){.items = &pool->first, .count = 1};
    pool->runs = (GroupList){.items = &pool->pooled, .count = 1};
    pool->lost_share = group_lost_share(pool->pooled);
    pool_diagnose(analysis, pool);
    return pool->pooled;
}

static bool is_gated(const History *history, const Value *value) {
    for (size_t i = 0; i < history->gates.count; i++) {
        const Gate *gate = &history->gates.items[i].rule;
        if (text_equal(gate->metric_key, value->metric->key) &&
            text_equal(gate->stat, value->stat)) {
            return true;
        }
    }
    return false;
}

/* Every further series raises the bar for all, so figures that repeat others are left out. */
static bool is_watched(const History *history, const Value *value) {
    const Metric *metric = value->metric;
    if (!value_is_known(value) || metric->better == BETTER_NEITHER) {
        return false;
    }
    if (is_gated(history, value) || text_equal(value->group->source->format->id, "runs")) {
        return !text_equal(value->stat, "std");
    }
    if (metric_is(metric, &METRIC_REQUEST_THROUGHPUT) ||
        text_equal(metric->key, "repetition_time")) {
        return !value_is_known(group_find(value->group, METRIC_OUTPUT_THROUGHPUT.key, "value")) &&
               !group_find(value->group, "token_rate", "mean");
    }
    if (metric->better == BETTER_HIGHER) {
        return text_is_one_of(value->stat, "value mean");
    }
    return text_is_one_of(value->stat, "value mean p50 p99") ||
           (text_is_one_of(value->stat, "p90 p95") &&
            !group_find(value->group, metric->key, "p99"));
}

const Track *line_track(const Line *line, const char *metric_key, const char *stat) {
    for (size_t i = 0; i < line->tracks.count; i++) {
        const Track *track = line->tracks.items[i];
        if (text_equal(track->stat, stat) && text_equal(track->metric->key, metric_key)) {
            return track;
        }
    }
    return NULL;
}

static void open_tracks(Arena *arena, const History *history, Line *line, const Group *run) {
    for (size_t i = 0; i < run->values.count; i++) {
        const Value *value = run->values.items[i];
        if (is_watched(history, value) && !line_track(line, value->metric->key, value->stat)) {
            Track *track = ARENA_NEW(arena, Track);
            *track = (Track){.line = line, .metric = value->metric, .stat = value->stat};
            LIST_PUSH(arena, &line->tracks, track);
        }
    }
}

static int compare_values(const void *a, const void *b) {
    return compare_numbers((*(Value *const *)a)->number, (*(Value *const *)b)->number);
}

static void add_point(Arena *arena, Track *track, size_t night, const GroupList *runs) {
    Arena *scratch = runs->count > 1 ? arena_child(arena) : NULL;
    Value *only = NULL;
    Value **known = scratch ? ARENA_ARRAY(scratch, Value *, runs->count) : &only;
    size_t count = 0;
    for (size_t i = 0; i < runs->count; i++) {
        known[count] = group_find(runs->items[i], track->metric->key, track->stat);
        count += value_is_known(known[count]);
    }
    if (count > 1) {
        sort_stable(scratch, known, count, sizeof(Value *), compare_values);
    }
    if (count > 0) {
        const Value *middle = known[(count - 1) / 2];
        double median = (middle->number + known[count / 2]->number) / 2;
        LIST_PUSH(arena, &track->points, (Sounding){night, middle, median, false});
    }
    if (scratch) {
        arena_release(scratch);
    }
}

static size_t place_of(const Track *track) {
    static const char *const ORDER[] = {
        "output_throughput", "token_rate", "request_throughput", "ttft", "tpot", "e2e", "itl",
        "failure_rate"};
    size_t place = 0;
    while (place < COUNT_OF(ORDER) && !text_equal(ORDER[place], track->metric->key)) {
        place++;
    }
    return 2 * place + !text_equal(track->stat, "p50");
}

static int compare_tracks(const void *a, const void *b) {
    return compare_sizes(place_of(*(Track *const *)a), place_of(*(Track *const *)b));
}

/* A failure rate that is always zero makes no series, unless a gate asks for it. */
static bool says_something(const History *history, const Track *track) {
    for (size_t i = 0; i < track->points.count; i++) {
        if (track->points.items[i].number != 0) {
            return true;
        }
    }
    return is_gated(history, track->points.items[0].value);
}

static void keep_tracks(Arena *arena, History *history, Line *line) {
    TrackList all = line->tracks;
    sort_stable(arena, all.items, all.count, sizeof(Track *), compare_tracks);
    line->tracks = (TrackList){0};
    for (size_t i = 0; i < all.count; i++) {
        if (says_something(history, all.items[i])) {
            LIST_PUSH(arena, &line->tracks, all.items[i]);
            LIST_PUSH(arena, &history->tracks, all.items[i]);
            history->tested += all.items[i]->points.count >= LEVELS_LEAST_POINTS;
        }
    }
}

static void add_night(Analysis *analysis, History *history, Line *line, size_t index) {
    const Night *night = &line->nights.items[index];
    GroupList runs = {0};
    for (size_t i = 0; i < night->runs.count; i++) {
        Group *run = dated_run_summarise(analysis, night->runs.items[i]);
        LIST_PUSH(analysis->arena, &runs, run);
        open_tracks(analysis->arena, history, line, run);
    }
    for (size_t i = 0; i < line->tracks.count; i++) {
        add_point(analysis->arena, line->tracks.items[i], index, &runs);
    }
    int64_t second = date_seconds(night->moment->date);
    if (!history->oldest || second < date_seconds(history->oldest->date)) {
        history->oldest = night->moment;
    }
    if (!history->newest || second > date_seconds(history->newest->date)) {
        history->newest = night->moment;
    }
    history->run_count += runs.count;
}

void line_add(Analysis *analysis, History *history, const Repeats *repeats) {
    Arena *arena = analysis->arena;
    Line *line = ARENA_NEW(arena, Line);
    *line = (Line){.repeats = repeats, .nights = nights_of(arena, repeats->runs)};
    for (size_t i = 0; i < line->nights.count; i++) {
        add_night(analysis, history, line, i);
    }
    keep_tracks(arena, history, line);
    if (line->tracks.count > 0) {
        line_find_marks(arena, line);
        LIST_PUSH(arena, &history->lines, line);
    }
}

const Moment *point_moment(const Track *track, size_t point) {
    return track->line->nights.items[track->points.items[point].night].moment;
}

const Value *track_current(const Track *track) {
    return track->levels.items[track->levels.count - 1].value;
}
