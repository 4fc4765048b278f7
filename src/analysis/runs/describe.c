/* What reports need of a set-up beyond its values: distributions, scatters, reasons for failure. */
#include "analysis/runs/steps.h"
#include "base/sort.h"
#include "base/text.h"

#include <math.h>

enum {
    MAX_SCATTER_POINTS = 400,
    MAX_REASONS = 8,
    MAX_REASON_SIZE = 200,
    LEAST_SCATTER_POINTS = 3
};

void pool_add_distribution(Arena *arena, Pool *pool, const Metric *metric, Sample *sample) {
    if (sample_count(sample) > 0 && metric->better != BETTER_NEITHER) {
        LIST_PUSH(arena, &pool->distributions,
                  (Distribution){metric, curve_cumulative(arena, sample)});
    }
}

static void add_metric_once(Arena *arena, Pool *pool, const Metric *metric) {
    for (size_t i = 0; i < pool->metrics.count; i++) {
        if (metric_is(pool->metrics.items[i], metric)) {
            return;
        }
    }
    LIST_PUSH(arena, &pool->metrics, metric);
}

static bool is_statistic_of(const Value *value, const Metric *metric) {
    Statistic statistic;
    return metric_is(value->metric, metric) && statistic_from_name(value->stat, &statistic);
}

static void list_metrics(Arena *arena, Pool *pool) {
    const ValueList *values = &pool->pooled->values;
    for (size_t k = 0; latency_at(k); k++) {
        for (size_t i = 0; i < values->count; i++) {
            if (is_statistic_of(values->items[i], latency_at(k))) {
                add_metric_once(arena, pool, latency_at(k));
            }
        }
    }
    for (size_t i = 0; i < values->count; i++) {
        if (is_statistic_of(values->items[i], values->items[i]->metric)) {
            add_metric_once(arena, pool, values->items[i]->metric);
        }
    }
}

typedef struct Tally {
    const char *text;
    double count;
} Tally;

typedef LIST(Tally *) TallyList;

static int commonest_first(const void *a, const void *b) {
    return compare_numbers((*(Tally *const *)b)->count, (*(Tally *const *)a)->count);
}

static TallyList tally_failures(Arena *arena, const Pool *pool) {
    TallyList tallies = {0};
    Map by_text = {0};
    for (size_t i = 0; i < pool->populations.count; i++) {
        const Population *run = pool->populations.items[i];
        for (size_t row = 0; row < run->row_count; row++) {
            if (run->outcomes[row] != OUTCOME_FAILED) {
                continue;
            }
            const char *text =
                run->remarks && !text_is_blank(run->remarks[row]) ? run->remarks[row] : "";
            Tally *tally = map_get(&by_text, text);
            if (!tally) {
                tally = ARENA_NEW(arena, Tally);
                tally->text = text;
                map_put(arena, &by_text, text, tally);
                LIST_PUSH(arena, &tallies, tally);
            }
            tally->count++;
        }
    }
    sort_stable(arena, tallies.items, tallies.count, sizeof(Tally *), commonest_first);
    return tallies;
}

static void list_failures(Analysis *analysis, Pool *pool) {
    static const Metric METRIC_FAILURES = {
        .key = "failures", .title = "failures", .unit = "requests", .is_count = true};
    Arena *arena = analysis->arena;
    TallyList tallies = tally_failures(arena, pool);
    for (size_t i = 0; i < tallies.count && i < MAX_REASONS; i++) {
        const char *text = text_shortened(arena, tallies.items[i]->text, MAX_REASON_SIZE);
        Labels labels =
            labels_with_text(arena, pool->labels, "reason", *text != '\0' ? text : "not recorded");
        Group *group = group_new(analysis, labels, pool->populations);
        Value *count = group_add(analysis, group, &METRIC_FAILURES, "count",
                                 tallies.items[i]->count, NAN, "count of the records");
        LIST_PUSH(arena, &pool->failures, (FailureReason){text, count});
    }
    pool->unlisted_reasons = tallies.count - pool->failures.count;
}

static size_t add_pairs(Pairs pairs, const Population *run, const Series *across,
                        const Series *up) {
    for (size_t row = 0; across && up && row < run->row_count; row++) {
        double x = series_at(across, row);
        double y = series_at(up, row);
        pairs.x[pairs.count] = x;
        pairs.y[pairs.count] = y;
        pairs.count += run->outcomes[row] == OUTCOME_OK && isfinite(x + y);
    }
    return pairs.count;
}

Pairs runs_pairs(Arena *arena, PopulationList runs, const Metric *x, const Metric *y) {
    size_t rows = 0;
    for (size_t i = 0; i < runs.count; i++) {
        rows += runs.items[i]->row_count;
    }
    Pairs pairs = {0};
    pairs.x = arena_alloc_raw(arena, rows, sizeof *pairs.x);
    pairs.y = arena_alloc_raw(arena, rows, sizeof *pairs.y);
    for (size_t i = 0; i < runs.count; i++) {
        const Population *run = runs.items[i];
        pairs.count =
            add_pairs(pairs, run, population_series(run, x->key), run_series(run, y->key));
    }
    return pairs;
}

/* Of the successful rows of the first `run_count` runs. Empty unless x varies. */
static Curve scatter(Arena *arena, const Pool *pool, size_t run_count, const Metric *x,
                     const Metric *y) {
    Arena *scratch = arena_child(arena);
    PopulationList runs = {.items = pool->populations.items, .count = run_count};
    Pairs pairs = runs_pairs(scratch, runs, x, y);
    bool varies = false;
    for (size_t i = 1; i < pairs.count && !varies; i++) {
        varies = pairs.x[i] != pairs.x[0];
    }
    bool is_worth_drawing = varies && pairs.count >= LEAST_SCATTER_POINTS;
    Curve curve = curve_scatter(arena, pairs.x, pairs.y, is_worth_drawing ? pairs.count : 0,
                                MAX_SCATTER_POINTS);
    arena_release(scratch);
    return curve;
}

static Curve timeline(Arena *arena, const Pool *pool, const Metric *metric) {
    Curve curve = scatter(arena, pool, 1, &METRIC_ARRIVAL, metric);
    const Series *arrivals = population_series(pool->first, METRIC_ARRIVAL.key);
    double start = INFINITY;
    for (size_t row = 0; curve.total > 0 && row < pool->first->row_count; row++) {
        double arrival = series_at(arrivals, row);
        start = arrival < start ? arrival : start;
    }
    for (size_t i = 0; i < curve.points.count; i++) {
        curve.points.items[i].x = (curve.points.items[i].x - start) / MS_PER_SECOND;
    }
    return curve;
}

void pool_describe(Analysis *analysis, Pool *pool) {
    Arena *arena = analysis->arena;
    list_metrics(arena, pool);
    list_failures(analysis, pool);
    for (size_t i = 0; pool->runs.count == 1 && i < pool->metrics.count; i++) {
        Series *series = run_series(pool->first, pool->metrics.items[i]->key);
        if (series) {
            pool_add_distribution(arena, pool, series->metric,
                                  series_sample(arena, pool->first, series));
        }
    }
    pool->ttft_by_input =
        scatter(arena, pool, pool->populations.count, &METRIC_INPUT_TOKENS, &METRIC_TTFT);
    pool->ttft_by_time = timeline(arena, pool, &METRIC_TTFT);
    pool->e2e_by_time = timeline(arena, pool, &METRIC_E2E);
    pool_split_in_halves(analysis, pool);
}
