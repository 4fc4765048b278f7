/* Which figures stand for some pools, and how they move. */
#include "analysis/runs/steps.h"
#include "base/sort.h"
#include "base/text.h"

#include <math.h>

/* A level that is this many times both ends is a peak. */
static const double PEAK_FACTOR = 1.25;

/* Throughput below this share of its plateau has collapsed. */
static const double COLLAPSED = 0.8;

const Value *pool_value(const Pool *pool, const Metric *metric, const char *stat) {
    return stat ? group_find(pool->pooled, metric->key, stat) : NULL;
}

static size_t count_having(const PoolList *pools, const Metric *metric, const char *stat,
                           bool must_be_firm) {
    size_t count = 0;
    for (size_t i = 0; i < pools->count; i++) {
        const Value *value = pool_value(pools->items[i], metric, stat);
        count += value_is_known(value) && !(must_be_firm && value->is_weak);
    }
    return count;
}

static const char *best_tail(const PoolList *pools, const Metric *metric) {
    static const char *const TAILS[] = {"p99", "p95", "p90"};
    const char *weak = NULL;
    for (size_t i = 0; i < COUNT_OF(TAILS); i++) {
        size_t known = count_having(pools, metric, TAILS[i], false);
        if (known > 0 && count_having(pools, metric, TAILS[i], true) == known) {
            return TAILS[i];
        }
        weak = known > 0 ? TAILS[i] : weak;
    }
    return weak;
}

const char *pools_middle_stat(const PoolList *pools, const Metric *metric) {
    size_t medians = count_having(pools, metric, "p50", false);
    size_t means = count_having(pools, metric, "mean", false);
    if (medians == 0 && means == 0) {
        return best_tail(pools, metric);
    }
    return medians >= means ? "p50" : "mean";
}

const char *pools_tail_stat(const PoolList *pools, const Metric *metric) {
    const char *tail = best_tail(pools, metric);
    return text_equal(tail, pools_middle_stat(pools, metric)) ? NULL : tail;
}

size_t pools_next_latency(const PoolList *pools, size_t first) {
    while (latency_at(first) && !pools_middle_stat(pools, latency_at(first))) {
        first++;
    }
    return first;
}

Trend levels_trend(const PoolList *levels, const Metric *metric, const char *stat) {
    Trend trend = {0};
    for (size_t i = 0; i < levels->count; i++) {
        Level level = {levels->items[i], pool_value(levels->items[i], metric, stat)};
        if (value_is_known(level.value)) {
            trend.first = trend.first.value ? trend.first : level;
            trend.peak =
                value_number(trend.peak.value) >= value_number(level.value) ? trend.peak : level;
            trend.last = level;
        }
    }
    double ends = fmax(value_number(trend.first.value), value_number(trend.last.value));
    if (metric->better != BETTER_LOWER || !(value_number(trend.peak.value) > PEAK_FACTOR * ends)) {
        trend.peak = (Level){0};
    }
    return trend;
}

const Pool *sweep_collapse(const Sweep *sweep) {
    const Pool *last = sweep->levels.items[sweep->levels.count - 1];
    bool has_fallen =
        sweep->plateau && value_number(pool_rate(last, sweep->rate)) <
                              COLLAPSED * value_number(pool_rate(sweep->plateau, sweep->rate));
    return has_fallen ? last : NULL;
}

typedef struct Scored {
    double badness;
    Pool *pool;
} Scored;

static int compare_scored(const void *a, const void *b) {
    return compare_numbers(((const Scored *)a)->badness, ((const Scored *)b)->badness);
}

PoolList pools_best_first(Arena *arena, const PoolList *pools, const Metric *metric,
                          const char *stat) {
    Scored *all = ARENA_ARRAY(arena, Scored, pools->count);
    for (size_t i = 0; i < pools->count; i++) {
        double number = value_number(pool_figure(pools->items[i], metric, stat));
        all[i] = (Scored){metric->better == BETTER_HIGHER ? -number : number, pools->items[i]};
    }
    sort_stable(arena, all, pools->count, sizeof *all, compare_scored);
    PoolList sorted = {0};
    for (size_t i = 0; i < pools->count && !isnan(all[i].badness); i++) {
        LIST_PUSH(arena, &sorted, all[i].pool);
    }
    return sorted;
}

const Value *pool_figure(const Pool *pool, const Metric *metric, const char *stat) {
    const Value *value = pool_value(pool, metric, stat);
    bool needs_stand_in = !value && metric_is(metric, &METRIC_TPOT);
    return needs_stand_in ? pool_value(pool, &METRIC_DECODE_PER_TOKEN, stat) : value;
}
