/* One figure of a pair: its change, the test of that change, and the verdict. */
#include "analysis/comparisons/steps.h"
#include "analysis/objectives.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/comparisons.h"
#include "metrics/slo.h"
#include "stats/change.h"

#include <math.h>

static const double ALPHA = 0.05;

/* What one run a side is told to expect, for want of a measured drift. */
static const double USUAL_DRIFT = 0.08;

/* Too few samples understate a percentile alike on both sides only if the runs are of a size. */
static const double LIKE_SIZE_RATIO = 1.25;

/* One side's figure, over all runs and in each. */
typedef struct Side {
    const Value *value;
    ValueList runs; /* those that are known */
} Side;

bool metric_is_share(const Metric *metric) {
    return metric_is(metric, &METRIC_FAILURE_RATE) || metric_is(metric, &METRIC_SLO_PASS_RATE);
}

const Value *comparison_shift(const Comparison *comparison) {
    return comparison->difference ? comparison->difference : comparison->change;
}

static Side side_of(Arena *arena, Figures figures, const Metric *metric, const char *stat) {
    Side side = {.value = group_find(figures.pooled, metric->key, stat)};
    for (size_t i = 0; i < figures.runs.count; i++) {
        Value *own = group_find(figures.runs.items[i], metric->key, stat);
        if (value_is_known(own)) {
            LIST_PUSH(arena, &side.runs, own);
        }
    }
    return side;
}

static const double *run_numbers(Arena *arena, const Side *side) {
    double *numbers = ARENA_ARRAY(arena, double, side->runs.count);
    for (size_t i = 0; i < side->runs.count; i++) {
        numbers[i] = side->runs.items[i]->number;
    }
    return numbers;
}

static double samples_a_run(const Side *side) {
    double sum = 0;
    for (size_t i = 0; i < side->runs.count; i++) {
        sum += side->runs.items[i]->n;
    }
    return sum / (double)side->runs.count;
}

static bool cannot_be_pooled(const Side *side) {
    return !value_is_known(side->value) && side->runs.count > 0;
}

/* Summaries have no pooled percentile, so both sides fall back on that of their middle run. */
static void take_median_run(Analysis *analysis, Side *side) {
    Arena *arena = analysis->arena;
    if (!side->value || side->runs.count == 0 || side->value == side->runs.items[0]) {
        return;
    }
    const Group *pooled = side->value->group;
    Group *group = group_new(analysis, labels_with_text(arena, pooled->labels, "of_runs", "median"),
                             pooled->populations);
    Sample *sample = sample_new(arena, run_numbers(arena, side), side->runs.count);
    Value *median = group_add(analysis, group, side->value->metric, side->value->stat,
                              sample_percentile(sample, 50, PERCENTILE_LINEAR),
                              floor(samples_a_run(side)), "median over the runs");
    for (size_t i = 0; i < side->runs.count; i++) {
        value_inherit(analysis, median, side->runs.items[i]);
    }
    value_warn(analysis, median, (Caveat){.type = &CAVEAT_MEDIAN_OF_RUNS});
    side->value = median;
}

static Value *add_shift(Analysis *analysis, const Comparison *comparison, const char *kind,
                        const char *unit, double number, const char *formula) {
    Arena *arena = analysis->arena;
    const Metric *of = comparison->metric;
    Metric metric = {.unit = unit, .better = of->better, .is_signed = true};
    metric.key = text_format(arena, "%s_%s", of->key, kind);
    metric.title = text_format(arena, "%s %s", of->title, kind);
    Value *value = group_add(analysis, comparison->pair->group, metric_new(arena, metric),
                             comparison->stat, number, NAN, formula);
    value_inherit(analysis, value, comparison->base);
    value_inherit(analysis, value, comparison->candidate);
    return value;
}

static void add_shifts(Analysis *analysis, Comparison *comparison, const char *obstacle) {
    /* 1.0.0 withheld fewer changes, and what it did withhold is not compared. */
    obstacle = options_replay_1_0(analysis->options) ? NULL : obstacle;
    double base = obstacle ? NAN : value_number(comparison->base);
    double candidate = value_number(comparison->candidate);
    double percent = candidate == base ? 0 : 100 * (candidate - base) / fabs(base);
    comparison->change =
        add_shift(analysis, comparison, "change", "%", percent, "100 × (candidate / base − 1)");
    if (!value_is_known(comparison->change)) {
        comparison->change->missing = obstacle ? obstacle : "the base is zero";
    }
    if (metric_is_share(comparison->metric) && !obstacle) {
        comparison->difference = add_shift(analysis, comparison, "difference", "points",
                                           candidate - base, "candidate − base");
    }
}

/* A pass rate is measured with whichever clocks its objectives name. */
static const Metric *unlike_metric(const Analysis *analysis, const Comparison *comparison) {
    const Pair *pair = comparison->pair;
    if (!metric_is(comparison->metric, &METRIC_SLO_PASS_RATE) &&
        !metric_is(comparison->metric, &METRIC_GOODPUT)) {
        return pair_unlike_metric(pair, comparison->metric);
    }
    const Metric *unlike = NULL;
    for (RequestField field = 0; field < REQUEST_FIELD_COUNT && !unlike; field++) {
        if (slo_uses(&analysis->objectives->slo, field)) {
            unlike = pair_unlike_metric(pair, request_field_metric(field));
        }
    }
    return unlike;
}

static const char *obstacle_of(Analysis *analysis, const Comparison *comparison) {
    const Pair *pair = comparison->pair;
    if (pair->obstacle) {
        return pair->obstacle;
    }
    bool lacks_base = !value_is_known(comparison->base);
    if (lacks_base || !value_is_known(comparison->candidate)) {
        Losses losses = lacks_base ? pair->base_losses : pair->candidate_losses;
        return text_format(analysis->arena,
                           losses.lost == losses.sent ? "no request of the %s succeeded"
                                                      : "the %s does not record this figure",
                           lacks_base ? "base" : "candidate");
    }
    if (value_is_discredited(comparison->base) || value_is_discredited(comparison->candidate)) {
        bool is_base = value_is_discredited(comparison->base);
        bool is_negative = (is_base ? comparison->base : comparison->candidate)->number < 0;
        return text_format(analysis->arena,
                           is_negative ? "the %s’s figure is below zero, which cannot be"
                                       : "the audit contradicts the %s’s figure",
                           is_base ? "base" : "candidate");
    }
    const Metric *unlike = unlike_metric(analysis, comparison);
    return unlike ? text_format(analysis->arena, "the sides define %s differently", unlike->title)
                  : NULL;
}

static PercentileRule rule_of(const Pool *pool, const Side *side) {
    const Population *run = pool->first->summary ? pool->first->summary : pool->first;
    bool is_computed = side->runs.count > 0 && side->runs.items[0]->formula;
    return is_computed ? PERCENTILE_LINEAR : run->method.percentile;
}

static void warn_of_methods(Analysis *analysis, const Comparison *comparison, const Side *base,
                            const Side *candidate) {
    const Pair *pair = comparison->pair;
    if (pair_defines_once(pair, comparison->metric)) {
        comparison_warn(analysis, comparison, (Caveat){.type = &CAVEAT_DEFINITION_NOT_RECORDED});
    }
    if (comparison->stat[0] == 'p' &&
        rule_of(pair->base, base) != rule_of(pair->candidate, candidate)) {
        comparison_warn(analysis, comparison, (Caveat){.type = &CAVEAT_PERCENTILE_RULES_DIFFER});
    }
}

static void warn_of_one_run_a_side(Analysis *analysis, const Comparison *comparison) {
    Arena *arena = analysis->arena;
    Caveat *caveat = &analysis->comparisons->one_run_a_side;
    if (!caveat->type) {
        *caveat = (Caveat){.type = &CAVEAT_ONE_RUN_A_SIDE,
                           .arguments = {text_format(arena, "%d", (int)(100 * USUAL_DRIFT)),
                                         number_setting(arena, runs_to_find(30, USUAL_DRIFT)),
                                         number_setting(arena, runs_to_find(10, USUAL_DRIFT))}};
    }
    comparison_warn(analysis, comparison, *caveat);
}

static void warn_of_drift(Analysis *analysis, const Comparison *comparison, size_t fewest_runs) {
    if (fewest_runs == 1) {
        comparison_warn(analysis, comparison, (Caveat){.type = &CAVEAT_ONE_RUN_ON_ONE_SIDE});
    }
    if (comparison->drift == 0) {
        comparison_warn(analysis, comparison, (Caveat){.type = &CAVEAT_RUNS_AGREE_EXACTLY});
    }
}

static bool is_skewed_by_run_size(const Side *base, const Side *candidate) {
    double ratio = samples_a_run(base) / samples_a_run(candidate);
    return (base->value->is_weak || candidate->value->is_weak) &&
           fmax(ratio, 1 / ratio) > LIKE_SIZE_RATIO;
}

static Measurement measurement_of(Arena *arena, const Side *side) {
    return (Measurement){.estimate = side->value->number,
                         .runs = run_numbers(arena, side),
                         .count = side->runs.count,
                         .trials = metric_is_share(side->value->metric) ? side->value->n : 0};
}

/* From the base's worst run to the candidate's best. */
static double kindest_shift(const Comparison *comparison, const Side *base, const Side *candidate) {
    Span before = {0};
    Span after = {0};
    for (size_t i = 0; i < base->runs.count; i++) {
        span_add(&before, base->runs.items[i]);
    }
    for (size_t i = 0; i < candidate->runs.count; i++) {
        span_add(&after, candidate->runs.items[i]);
    }
    bool prefers_more = comparison->metric->better == BETTER_HIGHER;
    double from = value_number(prefers_more ? before.least : before.greatest);
    double to = value_number(prefers_more ? after.greatest : after.least);
    return comparison->difference ? to - from : 100 * (to - from) / fabs(from);
}

static void test_change(Analysis *analysis, Comparison *comparison, const Side *base,
                        const Side *candidate) {
    if (base->runs.count == 1 && candidate->runs.count == 1) {
        comparison->reason = "there is one run a side, so that drift between runs is unknown";
        warn_of_one_run_a_side(analysis, comparison);
        return;
    }
    if (is_skewed_by_run_size(base, candidate)) {
        comparison->reason = "there are too few samples, in runs of unlike size";
        return;
    }
    Measurement before = measurement_of(analysis->arena, base);
    Measurement after = measurement_of(analysis->arena, candidate);
    Change change = change_between(analysis->arena, before, after);
    comparison->change->interval = change.percent;
    if (comparison->difference && interval_is_known(change.difference)) {
        Interval points = change.difference;
        comparison->difference->interval =
            (Interval){fmax(points.low, -100), fmin(points.high, 100)};
    }
    comparison->p_value = change.p_value;
    comparison->drift = change.drift;
    warn_of_drift(analysis, comparison, before.count < after.count ? before.count : after.count);
    if (change.p_value < ALPHA) {
        bool has_risen = after.estimate > before.estimate;
        bool is_better = has_risen == (comparison->metric->better == BETTER_HIGHER);
        comparison->ruling = is_better ? RULING_BETTER : RULING_WORSE;
    }
}

Comparison *comparison_make(Analysis *analysis, const Pair *pair, const Metric *metric,
                            const char *stat, Figures base_figures, Figures candidate_figures) {
    Side base = side_of(analysis->arena, base_figures, metric, stat);
    Side candidate = side_of(analysis->arena, candidate_figures, metric, stat);
    if (cannot_be_pooled(&base) || cannot_be_pooled(&candidate)) {
        take_median_run(analysis, &base);
        take_median_run(analysis, &candidate);
    }
    Comparison *comparison = ARENA_NEW(analysis->arena, Comparison);
    *comparison = (Comparison){.pair = pair,
                               .metric = metric,
                               .stat = stat,
                               .base = base.value,
                               .candidate = candidate.value,
                               .ruling = RULING_UNCLEAR,
                               .p_value = NAN,
                               .adjusted_p_value = NAN,
                               .drift = NAN};
    const char *obstacle = obstacle_of(analysis, comparison);
    add_shifts(analysis, comparison, obstacle);
    if (obstacle) {
        comparison->ruling = RULING_INCOMPARABLE;
        comparison->reason = obstacle;
        return comparison;
    }
    warn_of_methods(analysis, comparison, &base, &candidate);
    comparison->kindest_shift = kindest_shift(comparison, &base, &candidate);
    test_change(analysis, comparison, &base, &candidate);
    comparison_allow_for_losses(analysis, comparison);
    comparison_allow_for_lengths(analysis, comparison);
    comparison_allow_for_diagnoses(analysis, comparison);
    return comparison;
}
