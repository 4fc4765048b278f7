/* Repeats of one set-up, together. Samples are pooled, rates are ratios of sums, and percentiles
 * are never averaged. The run is the unit of every interval. */
#include "analysis/runs/steps.h"
#include "base/text.h"
#include "caveats/statistics.h"

#include <math.h>
#include <string.h>

static double run_number(const Group *run, const Metric *metric, const char *stat) {
    return value_number(group_find(run, metric->key, stat));
}

void group_sum_counts(Analysis *analysis, Group *total, GroupList parts) {
    static const char *const STATS[] = {"ok", "failed", "incomplete", "empty"};
    enum {
        ALWAYS_GIVEN = 2
    };
    for (size_t k = 0; k < COUNT_OF(STATS); k++) {
        double sum = 0;
        for (size_t i = 0; i < parts.count; i++) {
            const Value *count = group_find(parts.items[i], METRIC_REQUESTS.key, STATS[k]);
            sum += count ? count->number : 0;
        }
        if (k < ALWAYS_GIVEN || sum > 0) {
            group_add(analysis, total, &METRIC_REQUESTS, STATS[k], sum, NAN, "sum over the runs");
        }
    }
    group_add_failure_rate(analysis, total);
}

static double count_of(const Group *group, const char *stat) {
    return fmax(run_number(group, &METRIC_REQUESTS, stat), 0);
}

double group_lost_share(const Group *group) {
    double unfinished = count_of(group, "failed") + count_of(group, "incomplete");
    double sent = unfinished + count_of(group, "ok");
    return sent > 0 ? (unfinished + count_of(group, "empty")) / sent : 0;
}

/* NULL unless every run has samples of the metric. */
static Sample *pool_samples(Arena *arena, const Pool *pool, const Metric *metric) {
    size_t count = 0;
    for (size_t i = 0; i < pool->populations.count; i++) {
        Series *series = run_series(pool->populations.items[i], metric->key);
        if (!series) {
            return NULL;
        }
        count += sample_count(series_sample(arena, pool->populations.items[i], series));
    }
    double *values = arena_alloc_raw(arena, count, sizeof *values);
    double *next = values;
    for (size_t i = 0; i < pool->populations.count; i++) {
        const Sample *sample = run_series(pool->populations.items[i], metric->key)->sample;
        memcpy(next, sample_values(sample), sample_count(sample) * sizeof *values);
        next += sample_count(sample);
    }
    return sample_new(arena, values, count);
}

/* What a run's figure is a ratio to: its samples for a mean, its time for a rate. Else 1. */
static double weight_of(const Group *run, const Value *value) {
    double duration = run_number(run, &METRIC_DURATION, "value");
    if (text_equal(value->stat, "mean")) {
        return value->n;
    }
    if (!text_ends_with(value->metric->unit, "/s")) {
        return 1;
    }
    if (isnan(duration)) {
        duration = run_number(run, &METRIC_OUTPUT_TOKENS, "sum") /
                   run_number(run, &METRIC_OUTPUT_THROUGHPUT, "value");
    }
    return duration;
}

typedef struct Totals {
    double sum;
    double count;
    double weighted_sum;
    double weight;
    double least;
    double greatest;
    double n;
} Totals;

/* All NAN if a run lacks the figure, unless that run had no samples to give one. */
static Totals total_over_runs(const Pool *pool, const Value *like) {
    Totals totals = {.least = INFINITY, .greatest = -INFINITY};
    for (size_t i = 0; i < pool->runs.count; i++) {
        const Value *value = group_find(pool->runs.items[i], like->metric->key, like->stat);
        if (value_is_known(value)) {
            double weight = weight_of(pool->runs.items[i], value);
            totals.sum += value->number;
            totals.count++;
            totals.weighted_sum += value->number * weight;
            totals.weight += weight;
            totals.least = fmin(totals.least, value->number);
            totals.greatest = fmax(totals.greatest, value->number);
            totals.n += value->n;
        } else if (run_number(pool->runs.items[i], &METRIC_REQUESTS, "ok") != 0) {
            return (Totals){NAN, NAN, NAN, NAN, NAN, NAN, NAN};
        }
    }
    return totals;
}

static void combine_figures(Analysis *analysis, const Pool *pool, Group *pooled,
                            const Value *like) {
    Totals totals = total_over_runs(pool, like);
    double number = NAN;
    const char *formula = "needs the samples of every run";
    if (text_equal(like->stat, "sum") || metric_is(like->metric, &METRIC_DURATION)) {
        number = totals.sum;
        formula = "sum over the runs";
    } else if (text_is_one_of(like->stat, "mean value") && isnan(totals.weight) &&
               !value_is_known(group_find(pooled, METRIC_REQUESTS.key, "ok"))) {
        number = totals.sum / totals.count;
        formula = "mean over the runs, whose sizes are not recorded";
    } else if (text_is_one_of(like->stat, "mean value")) {
        bool is_ratio = text_equal(like->stat, "mean") || text_ends_with(like->metric->unit, "/s");
        number = totals.weighted_sum / totals.weight;
        formula = is_ratio ? "ratio of the sums over the runs" : "mean over the runs";
    } else if (text_is_one_of(like->stat, "min max")) {
        number = text_equal(like->stat, "min") ? totals.least : totals.greatest;
        formula = "extreme over the runs";
    }
    Value *value = group_add(analysis, pooled, like->metric, like->stat, number, totals.n, formula);
    if (!value_is_known(value)) {
        value->missing = "not to be pooled from summaries";
    }
    for (size_t i = 0; i < pool->runs.count; i++) {
        const Value *own = group_find(pool->runs.items[i], like->metric->key, like->stat);
        if (value_is_discredited(own)) {
            value_inherit(analysis, value, own);
        }
    }
}

static bool takes_interval(const Value *value) {
    bool is_tally =
        metric_is(value->metric, &METRIC_REQUESTS) || metric_is(value->metric, &METRIC_DURATION);
    return value_is_known(value) && !value->is_weak && !is_tally &&
           !text_is_one_of(value->stat, "min max std sum");
}

static void add_interval(Analysis *analysis, const Pool *pool, Value *value) {
    NumberList per_run = {0};
    for (size_t i = 0; i < pool->runs.count; i++) {
        const Value *own = group_find(pool->runs.items[i], value->metric->key, value->stat);
        if (value_is_known(own)) {
            LIST_PUSH(analysis->arena, &per_run, own->number);
        }
    }
    bool is_share = metric_is(value->metric, &METRIC_FAILURE_RATE);
    /* Runs in which nothing failed agree exactly, which does not make failure impossible. */
    if (is_share && !(standard_error(per_run.items, per_run.count) > 0)) {
        return;
    }
    Interval over_runs = interval_over_runs(value->number, per_run.items, per_run.count);
    value->interval =
        interval_is_known(over_runs) ? interval_around(over_runs, value->interval) : over_runs;
    if (value->interval.low < 0 && value->number >= 0 && !value->metric->is_signed) {
        value->interval.low = 0;
    }
    if (is_share && value->interval.high > 100) {
        value->interval.high = 100;
    }
}

static void warn_if_tail_is_one_run(Analysis *analysis, const Pool *pool, Group *pooled,
                                    const Metric *metric) {
    static const char *const TAIL[] = {"p95", "p99", "max"};
    const Value *p95 = group_find(pooled, metric->key, "p95");
    size_t runs_in_tail = 0;
    for (size_t i = 0; i < pool->runs.count; i++) {
        runs_in_tail += run_number(pool->runs.items[i], metric, "max") > value_number(p95);
    }
    if (runs_in_tail != 1 || p95->is_weak || metric->better != BETTER_LOWER) {
        return;
    }
    Caveat caveat = {.type = &CAVEAT_TAIL_FROM_ONE_RUN};
    for (size_t i = 0; i < COUNT_OF(TAIL); i++) {
        value_warn(analysis, group_find(pooled, metric->key, TAIL[i]), caveat);
    }
}

static void set_interval_floors(const Group *pooled, const Metric *metric, Sample *sample) {
    for (size_t i = 0; i < pooled->values.count; i++) {
        Value *value = pooled->values.items[i];
        Statistic statistic;
        if (value->metric == metric && takes_interval(value) &&
            statistic_from_name(value->stat, &statistic) &&
            statistic.kind == STATISTIC_PERCENTILE) {
            value->interval = interval_of_percentile(sample, statistic.percent);
        }
    }
}

static void pool_metric(Analysis *analysis, Pool *pool, Group *pooled, const Metric *metric) {
    Sample *sample = pool_samples(analysis->arena, pool, metric);
    if (!sample) {
        return;
    }
    group_add_summary(analysis, pooled, metric, sample, analysis_method(analysis, pool->first));
    set_interval_floors(pooled, metric, sample);
    warn_if_tail_is_one_run(analysis, pool, pooled, metric);
    pool_add_distribution(analysis->arena, pool, metric, sample);
}

Group *pool_join_runs(Analysis *analysis, Pool *pool) {
    Group *pooled = group_new(analysis, pool->labels, pool->populations);
    group_sum_counts(analysis, pooled, pool->runs);
    for (size_t i = 0; i < pool->first->series.count; i++) {
        const Series *series = pool->first->series.items[i];
        if (run_series(pool->first, series->metric->key) == series) {
            pool_metric(analysis, pool, pooled, series->metric);
        }
    }
    for (size_t i = 0; i < pool->runs.count; i++) {
        const ValueList *values = &pool->runs.items[i]->values;
        for (size_t k = 0; k < values->count; k++) {
            if (!group_find(pooled, values->items[k]->metric->key, values->items[k]->stat)) {
                combine_figures(analysis, pool, pooled, values->items[k]);
            }
        }
    }
    for (size_t i = 0; i < pooled->values.count; i++) {
        if (takes_interval(pooled->values.items[i])) {
            add_interval(analysis, pool, pooled->values.items[i]);
        }
    }
    return pooled;
}
