/* Percentiles over all requests. A lost request had no reply in the time that it was given, so it
 * counts as no faster than the slowest success, and each figure is a lower bound. */
#include "analysis/runs/steps.h"
#include "base/text.h"

#include <math.h>

static const struct {
    const char *stat;
    double percent;
} PERCENTILES[] = {{"p50", 50}, {"p90", 90}, {"p95", 95}, {"p99", 99}};

const char *at_least_key(Arena *arena, const Metric *latency) {
    return text_format(arena, "%s_at_least", latency->key);
}

/* Empty unless every run has samples. */
static NumberList all_times(Arena *arena, const Pool *pool, const Metric *metric, double lost) {
    NumberList times = {0};
    double slowest = value_number(pool_value(pool, metric, "max"));
    for (size_t i = 0; i < pool->populations.count; i++) {
        const Population *run = pool->populations.items[i];
        const Series *series = run_series(run, metric->key);
        if (!series || !series->is_aligned || isnan(slowest)) {
            return (NumberList){0};
        }
        for (size_t row = 0; row < run->row_count; row++) {
            bool is_lost = run->outcomes[row] == OUTCOME_FAILED;
            if (is_lost || (run->outcomes[row] == OUTCOME_OK && isfinite(series->values[row]))) {
                LIST_PUSH(arena, &times,
                          is_lost ? fmax(series->values[row], slowest) : series->values[row]);
            }
            lost -= is_lost;
        }
    }
    /* Some harnesses count their failures and keep no record of them. */
    size_t unlisted = (size_t)fmin(fmax(lost, 0), 1000 * (double)times.count);
    for (size_t i = 0; i < unlisted; i++) {
        LIST_PUSH(arena, &times, slowest);
    }
    return times;
}

/* The highest statistic of the successes that lies at or below this percentile of them. */
static const Value *stated_bound(const Pool *pool, const Metric *metric, double percent) {
    const Value *bound = NULL;
    for (size_t i = 0; i < pool->pooled->values.count; i++) {
        const Value *value = pool->pooled->values.items[i];
        Statistic statistic;
        if (!metric_is(value->metric, metric) || !value_is_known(value) ||
            !statistic_from_name(value->stat, &statistic)) {
            continue;
        }
        bool is_below = statistic.kind == STATISTIC_PERCENTILE
                            ? statistic.percent <= percent
                            : statistic.kind == STATISTIC_MAX && percent >= 100;
        bound = is_below && !(value_number(bound) >= value->number) ? value : bound;
    }
    return bound;
}

static void add_bounds(Analysis *analysis, const Pool *pool, const Metric *latency, double ok,
                       double failed) {
    Arena *scratch = arena_child(analysis->arena);
    Metric metric = {
        .key = at_least_key(scratch, latency),
        .unit = "ms",
        .title = text_format(scratch, "%s over all requests, at least", latency->title),
        .definition =
            "A lower bound: each failed request counts as no faster than the slowest success."};
    const Metric *kept = metric_new(analysis->arena, metric);
    NumberList times = all_times(scratch, pool, latency, failed);
    Sample *sample = sample_new(scratch, times.items, times.count);
    for (size_t i = 0; i < COUNT_OF(PERCENTILES); i++) {
        double percent = PERCENTILES[i].percent;
        const Value *basis = times.count > 0
                                 ? pool_value(pool, latency, "mean")
                                 : stated_bound(pool, latency, percent * (ok + failed) / ok);
        if (basis) {
            double number = times.count > 0 ? sample_percentile(sample, percent, PERCENTILE_LINEAR)
                                            : basis->number;
            const char *formula =
                times.count > 0
                    ? "percentile over all requests, the failed ones last"
                    : text_format(analysis->arena, "%s of the successes, which lies no higher",
                                  basis->stat);
            value_inherit(analysis,
                          group_add(analysis, pool->pooled, kept, PERCENTILES[i].stat, number,
                                    ok + failed, formula),
                          basis);
        }
    }
    arena_release(scratch);
}

void pool_add_at_least(Analysis *analysis, const Pool *pool) {
    double ok = value_number(pool_value(pool, &METRIC_REQUESTS, "ok"));
    double failed = value_number(pool_value(pool, &METRIC_REQUESTS, "failed"));
    if (ok > 0 && failed > 0) {
        add_bounds(analysis, pool, &METRIC_TTFT, ok, failed);
        add_bounds(analysis, pool, &METRIC_E2E, ok, failed);
    }
}
