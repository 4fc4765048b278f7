/* TTFT in the lower and upper half of the requests, by input length and by arrival. Two medians say
 * what a scatter shows without assuming any shape for it. */
#include "analysis/runs/steps.h"

#include <math.h>

static const size_t LEAST_REQUESTS = 4;

static const Metric METRIC_TTFT_OF_HALF = {.key = "ttft_of_half", .title = "TTFT", .unit = "ms"};

typedef struct Pairs {
    NumberList keys;
    NumberList times;
} Pairs;

static Pairs gather_pairs(Arena *arena, PopulationList runs, const Metric *by) {
    Pairs pairs = {0};
    for (size_t i = 0; i < runs.count; i++) {
        const Population *run = runs.items[i];
        const Series *keys = population_series(run, by->key);
        const Series *times = run_series(run, METRIC_TTFT.key);
        for (size_t row = 0; keys && times && row < run->row_count; row++) {
            if (run->outcomes[row] == OUTCOME_OK &&
                isfinite(series_at(keys, row) + series_at(times, row))) {
                LIST_PUSH(arena, &pairs.keys, series_at(keys, row));
                LIST_PUSH(arena, &pairs.times, series_at(times, row));
            }
        }
    }
    return pairs;
}

static void split(Analysis *analysis, const Pool *pool, PopulationList runs, const Metric *by,
                  const char *const names[2], const Value *medians[2]) {
    Arena *scratch = arena_child(analysis->arena);
    Pairs pairs = gather_pairs(scratch, runs, by);
    Sample *keys = sample_new(scratch, pairs.keys.items, pairs.keys.count);
    double middle = sample_percentile(keys, 50, PERCENTILE_LINEAR);
    NumberList halves[2] = {{0}};
    for (size_t i = 0; i < pairs.keys.count; i++) {
        NumberList *half = &halves[pairs.keys.items[i] > middle];
        LIST_PUSH(scratch, half, pairs.times.items[i]);
    }
    for (size_t side = 0; side < 2 && pairs.keys.count >= LEAST_REQUESTS && halves[1].count > 0;
         side++) {
        Sample *times = sample_new(scratch, halves[side].items, halves[side].count);
        Group *group = group_new(
            analysis, labels_with_text(analysis->arena, pool->labels, "half", names[side]), runs);
        double median =
            sample_percentile(times, 50, analysis_method(analysis, pool->first).percentile);
        Value *value = group_add(analysis, group, &METRIC_TTFT_OF_HALF, "p50", median,
                                 (double)halves[side].count,
                                 "median over the requests on one side of the median");
        value_inherit(analysis, value, group_find(pool->pooled, METRIC_TTFT.key, "mean"));
        medians[side] = value;
    }
    arena_release(scratch);
}

void pool_split_in_halves(Analysis *analysis, Pool *pool) {
    static const char *const BY_INPUT[] = {"shorter", "longer"};
    static const char *const BY_TIME[] = {"earlier", "later"};
    PopulationList first = {.items = pool->populations.items, .count = 1};
    split(analysis, pool, pool->populations, &METRIC_INPUT_TOKENS, BY_INPUT,
          pool->ttft_by_input_half);
    split(analysis, pool, first, &METRIC_ARRIVAL, BY_TIME, pool->ttft_by_time_half);
}
