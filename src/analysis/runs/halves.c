/* TTFT in the lower and upper half of the requests, by input length and by arrival. Two medians say
 * what a scatter shows without assuming any shape for it. */
#include "analysis/runs/steps.h"

#include <math.h>

static const size_t LEAST_REQUESTS = 4;

static const Metric METRIC_TTFT_OF_HALF = {.key = "ttft_of_half", .title = "TTFT", .unit = "ms"};

static const Value *add_half(Analysis *analysis, const Pool *pool, Sample *times, Group *group) {
    Value *value = group_add(
        analysis, group, &METRIC_TTFT_OF_HALF, "p50",
        sample_percentile(times, 50, analysis_method(analysis, pool->first).percentile),
        (double)sample_count(times), "median over the requests on one side of the median");
    value_inherit(analysis, value, group_find(pool->pooled, METRIC_TTFT.key, "mean"));
    return value;
}

/* Moves the times whose keys are up to `middle` to the front, and returns how many they are. */
static size_t part_at(Pairs pairs, double middle) {
    size_t lower = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        double time = pairs.y[i];
        pairs.y[i] = pairs.y[lower];
        pairs.y[lower] = time;
        lower += pairs.x[i] <= middle;
    }
    return lower;
}

static void split(Analysis *analysis, const Pool *pool, PopulationList runs, const Metric *by,
                  const char *const names[2], const Value *medians[2]) {
    Arena *scratch = arena_child(analysis->arena);
    Pairs pairs = runs_pairs(scratch, runs, by, &METRIC_TTFT);
    double middle =
        sample_percentile(sample_new(scratch, pairs.x, pairs.count), 50, PERCENTILE_LINEAR);
    const size_t bounds[] = {0, part_at(pairs, middle), pairs.count};
    for (size_t side = 0; side < 2 && pairs.count >= LEAST_REQUESTS && bounds[1] < pairs.count;
         side++) {
        Sample *times =
            sample_new(scratch, pairs.y + bounds[side], bounds[side + 1] - bounds[side]);
        Labels labels = labels_with_text(analysis->arena, pool->labels, "half", names[side]);
        medians[side] = add_half(analysis, pool, times, group_new(analysis, labels, runs));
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
