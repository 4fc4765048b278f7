/* Whether each replay meets the SLO, and whether the simulator's verdict is the real one. */
#include "analysis/calibration/steps.h"

#include "analysis/derive.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/calibration.h"
#include "metrics/slo.h"

#include <math.h>

enum {
    MAX_MISSES_KEPT = 12
};

/* Beyond this a stated count is no count of requests. */
static const double MOST_REQUESTS = 1e9;

/* A target comes back from percent within a few bits, which must not cost a request. */
static const double TARGET_SLIP = 1e-14;

static const Metric FLIPS = {
    .key = "slo_flips",
    .title = "trials whose verdict is not the simulator’s",
    .unit = "",
    .better = BETTER_LOWER,
    .is_count = true,
};

static void keep_misses(Arena *arena, const Judge *judge, Replay *replay) {
    SloResult *result = &replay->slo;
    size_t rows = replay->population->row_count;
    for (size_t row = 0; row < rows && result->misses.count < MAX_MISSES_KEPT; row++) {
        Judgement judgement = judge_row(judge, row);
        if (!judgement_passes(judgement)) {
            LIST_PUSH(arena, &result->misses, (Miss){replay_index(replay, row), judgement});
        }
    }
}

static void warn_of_unjudged(Analysis *analysis, const Replay *replay, size_t count) {
    group_warn(analysis, replay->group,
               (Caveat){.type = &CAVEAT_ROWS_NOT_JUDGED,
                        .arguments = {replay->title, number_count(analysis->arena, count)},
                        .metrics = METRIC_SLO_PASSED.key});
}

void slo_measure(Analysis *analysis, const Calibration *calibration, Replay *replay) {
    const Slo *slo = &calibration->slo;
    if (slo->objectives.count == 0) {
        return;
    }
    Judge judge = judge_new(slo, replay->population);
    Tally tally = {0};
    judge_tally(&judge, &tally);
    keep_misses(analysis->arena, &judge, replay);
    if (tally.standings[STANDING_NOT_RECORDED] > 0) {
        warn_of_unjudged(analysis, replay, tally.standings[STANDING_NOT_RECORDED]);
    }
    SloResult *result = &replay->slo;
    result->target = derive_value(analysis, replay->group, &METRIC_SLO_TARGET, 100 * slo->target,
                                  "--slo-target", NULL, NULL);
    result->passed = derive_value(analysis, replay->group, &METRIC_SLO_PASSED, (double)tally.passed,
                                  calibration->objectives, replay->requests, NULL);
    result->goodput = derive_value(analysis, replay->group, &METRIC_GOODPUT,
                                   1000 * (double)tally.passed / replay_duration(replay),
                                   "passed / duration", result->passed, NULL);
    for (size_t i = 0; i < slo->objectives.count; i++) {
        Group *group = derive_group(analysis, replay->group, "objective", (double)i + 1);
        result->broke[i] = derive_value(analysis, group, &METRIC_SLO_BROKE, (double)tally.broke[i],
                                        slo->objectives.items[i].text, result->passed, NULL);
    }
}

static void derive_verdict(Analysis *analysis, Replay *replay) {
    SloResult *result = &replay->slo;
    result->judged = result->judged ? result->judged : replay->requests;
    double passed = value_number(result->passed);
    double total = value_number(result->judged);
    if (!result->passed || !(total >= 1 && total <= MOST_REQUESTS)) {
        return;
    }
    Value *rate = derive_statistic(analysis, replay->group, &METRIC_SLO_PASS_RATE, "value",
                                   100 * passed / total, total, "100 passed / requests");
    if (rate) {
        value_inherit(analysis, rate, result->passed);
        value_inherit(analysis, rate, result->judged);
    }
    if (rate && passed >= 0 && passed <= total) {
        Interval interval = interval_of_share(passed, total);
        rate->interval = (Interval){100 * interval.low, 100 * interval.high};
    }
    result->rate = rate;
    if (result->target) {
        size_t needed =
            slo_requests_needed(result->target->number / 100 - TARGET_SLIP, (size_t)total);
        result->needed =
            derive_value(analysis, replay->group, &METRIC_SLO_NEEDED, (double)needed,
                         "target x requests, rounded up", result->judged, result->target);
        result->margin =
            derive_value(analysis, replay->group, &METRIC_SLO_MARGIN, passed - (double)needed,
                         "passed - needed", rate, result->needed);
    }
}

void slo_derive(Analysis *analysis, Calibration *calibration) {
    for (size_t i = 0; i < calibration->replays.count; i++) {
        derive_verdict(analysis, &calibration->replays.items[i]);
    }
    for (size_t i = 0; i < calibration->trial_count; i++) {
        const Value *margin = calibration->replays.items[i].slo.margin;
        calibration->trials_judged += margin != NULL;
        calibration->trials_meeting += value_number(margin) >= 0;
    }
    const Value *sim = calibration_sim(calibration)->slo.margin;
    if (!sim || calibration->trials_judged == 0) {
        return;
    }
    size_t missing = calibration->trials_judged - calibration->trials_meeting;
    Value *flips = group_add(analysis, calibration->both, &FLIPS, "value",
                             (double)(sim->number >= 0 ? missing : calibration->trials_meeting),
                             (double)calibration->trials_judged, "trials with the other verdict");
    for (size_t i = 0; i < calibration->replays.count; i++) {
        value_inherit(analysis, flips, calibration->replays.items[i].slo.margin);
    }
    calibration->flips = flips;
}
