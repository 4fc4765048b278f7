/* What a calibration shows, in the order in which a reader needs it. */
#include "analysis/calibration/steps.h"

static bool has_bias(const Calibration *calibration, Latency latency) {
    bool has = false;
    for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
        has |= value_is_known(calibration->latencies[latency].bias[stat]);
    }
    return has;
}

typedef struct Recorded {
    bool has_failures;
    bool has_errors;
    bool has_batches;
    bool has_drain;
} Recorded;

static Recorded recorded_in(const Calibration *calibration) {
    Recorded recorded = {0};
    for (size_t i = 0; i < calibration->replays.count; i++) {
        const Replay *replay = &calibration->replays.items[i];
        recorded.has_failures |= value_number(replay->unsuccessful) > 0;
        recorded.has_batches |= value_is_known(replay->batches.steps);
        recorded.has_drain |= value_is_known(replay->drain.tail);
    }
    for (Latency latency = 0; calibration->pairing && latency < LATENCY_COUNT; latency++) {
        recorded.has_errors |= value_is_known(calibration->pairing->errors[latency].typical);
    }
    return recorded;
}

void calibration_add_findings(Analysis *analysis, const Calibration *calibration) {
    const Pairing *pairing = calibration->pairing;
    Recorded recorded = recorded_in(calibration);
    bool has_whole_bias = has_bias(calibration, LATENCY_TTFT) || has_bias(calibration, LATENCY_E2E);
    const struct {
        bool holds;
        const char *code;
        Rank rank;
    } findings[] = {
        {pairing && (pairing->mismatches.count > 0 || recorded.has_failures), "replays-differ",
         RANK_ALARM},
        {calibration->flips != NULL, "slo-verdicts", RANK_LEAD},
        {has_bias(calibration, LATENCY_TPOT), "tpot-bias", RANK_MAIN},
        {has_whole_bias, "latency-bias", RANK_MAIN},
        {!has_whole_bias && !has_bias(calibration, LATENCY_TPOT), "bias-unknown", RANK_MAIN},
        {recorded.has_errors, "paired-errors", RANK_MAIN},
        {recorded.has_batches, "decode-batches", RANK_SUPPORT},
        {recorded.has_drain, "drain", RANK_SUPPORT},
    };
    for (size_t i = 0; i < COUNT_OF(findings); i++) {
        if (findings[i].holds) {
            finding_add(analysis, findings[i].code, findings[i].rank, calibration);
        }
    }
}
