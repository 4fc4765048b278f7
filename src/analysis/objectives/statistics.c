/* Objectives that are judged from statistics, so that a summary is enough. */
#include "analysis/objectives/steps.h"
#include "base/text.h"

#include <math.h>

static const Metric METRIC_LEAST_RATE = {
    .key = "slo_pass_rate_at_least",
    .title = "least possible pass rate",
    .unit = "%",
    .definition = "What the stated percentiles and failures prove of the pass rate."};
static const Metric METRIC_GREATEST_RATE = {
    .key = "slo_pass_rate_at_most",
    .title = "greatest possible pass rate",
    .unit = "%",
    .definition = "What the stated percentiles and failures prove of the pass rate."};

static const double LAST_BITS = 1e-9;

static bool is_ceiling(const Bound *bound) {
    return bound->relation == RELATION_AT_MOST || bound->relation == RELATION_BELOW;
}

/* The share of the samples at or below the statistic. NAN unless it is a rank. */
static double share_below(const char *stat) {
    Statistic statistic;
    if (!statistic_from_name(stat, &statistic)) {
        return NAN;
    }
    if (statistic.kind == STATISTIC_PERCENTILE) {
        return statistic.percent / 100;
    }
    return statistic.kind == STATISTIC_MAX ? 1 : (statistic.kind == STATISTIC_MIN ? 0 : NAN);
}

/* Percentiles of summaries cannot be pooled, so each run must hold by itself. */
static const Value *worst_run(const Bound *bound, const Pool *pool) {
    Span span = {0};
    for (size_t i = 0; i < pool->runs.count; i++) {
        const Value *own = group_find(pool->runs.items[i], bound->metric->key, bound->stat);
        if (!value_is_known(own)) {
            return NULL;
        }
        span_add(&span, own);
    }
    return is_ceiling(bound) ? span.greatest : span.least;
}

/* A stated p99 within the limit proves the same of p95, and a p90 beyond it refutes that. */
static const Value *deciding_neighbour(const Bound *bound, const Pool *pool) {
    double wanted = share_below(bound->stat);
    for (size_t i = 0; i < pool->pooled->values.count && is_ceiling(bound); i++) {
        const Value *value = pool->pooled->values.items[i];
        double share = share_below(value->stat);
        if (metric_is(value->metric, bound->metric) && value_is_known(value) &&
            (bound_holds(bound, value->number) ? share >= wanted : share <= wanted)) {
            return value;
        }
    }
    return NULL;
}

static const Value *figure_for(Arena *arena, const Bound *bound, const Pool *pool) {
    const Value *value = group_find(pool->pooled, at_least_key(arena, bound->metric), bound->stat);
    if (is_ceiling(bound) && value_is_known(value) && !bound_holds(bound, value->number)) {
        return value;
    }
    value = pool_figure(pool, bound->metric, bound->stat);
    value = value_is_known(value) ? value : worst_run(bound, pool);
    return value ? value : deciding_neighbour(bound, pool);
}

/* A lost request is slower than any limit. A mean bears as many as the target does. */
BoundResult bound_judge(Analysis *analysis, const Slo *slo, const Bound *bound, const Pool *pool) {
    BoundResult result = {bound, figure_for(analysis->arena, bound, pool), NULL, false, false};
    double covered = isnan(share_below(bound->stat)) ? slo->target : share_below(bound->stat);
    const char *name = pool->first->source->name;
    if (is_ceiling(bound) && pool->lost_share > 1 - covered + LAST_BITS) {
        result.is_lost = true;
    } else if (!result.value) {
        result.obstacle = text_format(analysis->arena, "%s does not state the %s of %s", name,
                                      bound->stat, bound->metric->title);
    } else if (value_is_discredited(result.value)) {
        result.obstacle = text_format(analysis->arena, "the %s of %s in %s is contradicted",
                                      bound->stat, bound->metric->title, name);
    } else {
        result.is_met = bound_holds(bound, result.value->number);
    }
    return result;
}

/* The least and the greatest share of a run's successes that can be within a ceiling. */
static Interval passing_shares(const Group *run, const Bound *bound, const Value **basis) {
    Interval shares = {0, 1};
    for (size_t i = 0; i < run->values.count; i++) {
        const Value *value = run->values.items[i];
        double share = share_below(value->stat);
        if (!metric_is(value->metric, bound->metric) || isnan(share + value->number) ||
            value_is_discredited(value)) {
            continue;
        }
        if (bound_holds(bound, value->number)) {
            shares.low = fmax(shares.low, share);
        } else {
            shares.high = fmin(shares.high, share);
        }
        *basis = value;
    }
    return shares;
}

/* Of the pool's requests. Every run must reach the low end, and none can pass the high one. */
static Interval passing_all(const Slo *slo, const Pool *pool, const Value **basis) {
    Interval all = {1, 1};
    for (size_t k = 0; k < slo->objectives.count; k++) {
        Bound bound = objective_as_bound(&slo->objectives.items[k]);
        Interval own = bound.metric && is_ceiling(&bound) ? (Interval){1, 0} : (Interval){0, 1};
        for (size_t i = 0; bound.metric && is_ceiling(&bound) && i < pool->runs.count; i++) {
            Interval shares = passing_shares(pool->runs.items[i], &bound, basis);
            own = (Interval){fmin(own.low, shares.low), fmax(own.high, shares.high)};
        }
        all = (Interval){all.low - (1 - own.low), fmin(all.high, own.high)};
    }
    double kept = 1 - pool->lost_share;
    return (Interval){all.low * kept, all.high * kept};
}

void attainment_prove(Analysis *analysis, const Slo *slo, Attainment *attainment) {
    const Pool *pool = attainment->pool;
    const Value *basis = NULL;
    Interval shares = passing_all(slo, pool, &basis);
    bool is_proved = shares.low >= slo->target - LAST_BITS;
    bool is_refuted = shares.high < 1 && shares.high <= slo->target + LAST_BITS;
    if (!basis || (!is_proved && !is_refuted)) {
        return;
    }
    Group *group = group_new(analysis, pool->labels, pool->populations);
    Value *rate = group_add(
        analysis, group, is_proved ? &METRIC_LEAST_RATE : &METRIC_GREATEST_RATE, "value",
        100 * (is_proved ? shares.low : shares.high), basis->n,
        is_proved ? "the highest stated percentile within each limit, less the lost requests"
                  : "the lowest stated percentile beyond a limit, less the lost requests");
    value_inherit(analysis, rate, basis);
    attainment->proven_rate = rate;
    attainment->meets_target = is_proved;
    attainment->obstacle = NULL;
}
