/* A side can look fast by doing less: by losing requests, since latencies cover only those that
 * succeeded, by giving shorter replies, or by a fault that a diagnosis names. */
#include "analysis/comparisons/steps.h"
#include "analysis/diagnoses.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/comparisons.h"
#include "metrics/slo.h"
#include "stats/change.h"

#include <math.h>

/* Losing this share more than the other side may explain a gain. So may a tenth of the requests
 * beyond a percentile. */
static const double TOLERATED_LOSS = 0.01;
static const double TOLERATED_SHARE_OF_TAIL = 0.1;

/* Replies that are shorter by this share of a change may well be all of its cause. */
static const double EXPLAINING_SHARE = 0.5;

static double count_of(const Pool *pool, const char *stat) {
    return value_number(group_find(pool->pooled, METRIC_REQUESTS.key, stat));
}

static Losses losses_of(const Pool *pool) {
    double unfinished = count_of(pool, "failed") + fmax(count_of(pool, "incomplete"), 0);
    return (Losses){.lost = unfinished + fmax(count_of(pool, "empty"), 0),
                    .sent = unfinished + count_of(pool, "ok")};
}

/* A side that does not record its losses is not taken to have had any. */
static double excess_of(Losses own, Losses other) {
    return own.lost / own.sent - fmax(other.lost / other.sent, 0);
}

static bool clearly_lost_more(Losses own, Losses other) {
    return excess_of(own, other) > TOLERATED_LOSS &&
           share_is_greater(own.lost, own.sent, other.lost, other.sent);
}

void pair_count_losses(Analysis *analysis, Pair *pair) {
    pair->base_losses = losses_of(pair->base);
    pair->candidate_losses = losses_of(pair->candidate);
    if (clearly_lost_more(pair->candidate_losses, pair->base_losses)) {
        pair->shedder = pair->candidate;
    } else if (clearly_lost_more(pair->base_losses, pair->candidate_losses)) {
        pair->shedder = pair->base;
    }
    if (isnan(pair->base_losses.lost + pair->candidate_losses.lost)) {
        pair_warn(analysis, pair, (Caveat){.type = &CAVEAT_SIDE_FAILURES_NOT_RECORDED});
    }
}

static double tolerated_loss(const char *stat) {
    Statistic statistic;
    if (statistic_from_name(stat, &statistic) && statistic.kind == STATISTIC_PERCENTILE) {
        return fmin(TOLERATED_LOSS, TOLERATED_SHARE_OF_TAIL * (1 - statistic.percent / 100));
    }
    return TOLERATED_LOSS;
}

/* These count a lost request against the side that lost it. */
static bool counts_losses(const Metric *metric) {
    return metric_is(metric, &METRIC_SLO_PASS_RATE) || metric_is(metric, &METRIC_GOODPUT);
}

static void withdraw(Comparison *comparison, Ruling ruling, const char *reason) {
    comparison->ruling = ruling;
    comparison->reason = reason;
    comparison->change->interval = interval_none();
    comparison->p_value = NAN;
}

void comparison_allow_for_losses(Analysis *analysis, Comparison *comparison) {
    const Pair *pair = comparison->pair;
    double rise = comparison->candidate->number - comparison->base->number;
    bool favours_candidate = (rise > 0) == (comparison->metric->better == BETTER_HIGHER);
    const Pool *favoured = favours_candidate ? pair->candidate : pair->base;
    double excess = favours_candidate ? excess_of(pair->candidate_losses, pair->base_losses)
                                      : excess_of(pair->base_losses, pair->candidate_losses);
    if (rise == 0 || !(excess > 0) || counts_losses(comparison->metric)) {
        return;
    }
    const char *side = role_name(favoured->role);
    Caveat caveat = {.type = &CAVEAT_LOST_MORE_REQUESTS, .arguments = {side}};
    comparison_warn(analysis, comparison, caveat);
    bool is_decided = comparison->ruling != RULING_UNCLEAR;
    if (pair->shedder == favoured || (is_decided && excess > tolerated_loss(comparison->stat))) {
        withdraw(comparison, pair->shedder == favoured ? RULING_INCOMPARABLE : RULING_UNCLEAR,
                 text_format(analysis->arena, "the %s lost more requests", side));
    }
}

static double mean_output(const Pool *pool) {
    return value_number(group_find(pool->pooled, METRIC_OUTPUT_TOKENS.key, "mean"));
}

void comparison_allow_for_lengths(Analysis *analysis, Comparison *comparison) {
    const Pair *pair = comparison->pair;
    bool is_time = metric_is(comparison->metric, &METRIC_E2E);
    bool is_decided = comparison->ruling == RULING_BETTER || comparison->ruling == RULING_WORSE;
    double longer = 100 * (mean_output(pair->candidate) / mean_output(pair->base) - 1);
    double explained = (is_time ? longer : -longer) / comparison->change->number;
    if (!is_decided || !(explained >= EXPLAINING_SHARE) ||
        (!is_time && !metric_is(comparison->metric, &METRIC_REQUEST_THROUGHPUT))) {
        return;
    }
    Caveat caveat = {.type = &CAVEAT_REPLIES_DIFFER_IN_LENGTH,
                     .arguments = {number_significant(analysis->arena, fabs(longer), 2),
                                   longer > 0 ? "longer" : "shorter"}};
    comparison_warn(analysis, comparison, caveat);
    comparison->ruling = RULING_UNCLEAR;
    comparison->reason = "a difference in the length of the replies could explain the change";
    comparison->p_value = NAN;
}

/* The side that a figure favours does not win by it if a diagnosis spoils it. */
void comparison_allow_for_diagnoses(Analysis *analysis, Comparison *comparison) {
    double rise = comparison->candidate->number - comparison->base->number;
    bool favours_candidate = (rise > 0) == (comparison->metric->better == BETTER_HIGHER);
    const Value *winner = favours_candidate ? comparison->candidate : comparison->base;
    const Value *loser = favours_candidate ? comparison->base : comparison->candidate;
    const Caveat *spoiler = rise != 0 ? win_spoiler(winner, loser) : NULL;
    if (spoiler && comparison->ruling != RULING_INCOMPARABLE) {
        comparison->as_measured = arena_copy(analysis->arena, comparison, 1, sizeof *comparison);
        withdraw(
            comparison, RULING_INCOMPARABLE,
            text_format(analysis->arena, "a diagnosis spoils this figure (%s)", spoiler->code));
    }
}
