/* The simulator's bias, against the mean of the real trials' statistics. Pooling the trials would
 * count each request several times and push the upper percentiles outwards, where the simulator's
 * single run cannot follow. */
#include "analysis/calibration/steps.h"

#include "analysis/derive.h"
#include "caveats/calibration.h"

#include <math.h>

static const Metric BIASES[LATENCY_COUNT] = {
    {.key = "ttft_bias",
     .title = "TTFT bias",
     .unit = "%",
     .definition = "As for each bias: 100 (simulated − real) / real, where real is the plain mean "
                   "of that statistic over the real trials.",
     .is_signed = true},
    {.key = "tpot_bias", .title = "TPOT bias", .unit = "%", .is_signed = true},
    {.key = "e2e_bias", .title = "E2E bias", .unit = "%", .is_signed = true},
};

static const Metric SPREADS[LATENCY_COUNT] = {
    {.key = "ttft_trial_spread",
     .title = "TTFT spread",
     .unit = "%",
     .definition = "As for each spread: 100 (highest − lowest) / mean, over the real trials."},
    {.key = "tpot_trial_spread", .title = "TPOT spread", .unit = "%"},
    {.key = "e2e_trial_spread", .title = "E2E spread", .unit = "%"},
};

static const Metric REQUESTS[LATENCY_COUNT] = {
    {.key = "ttft_requests", .title = "requests with a TTFT", .unit = "", .is_count = true},
    {.key = "tpot_requests", .title = "requests with a TPOT", .unit = "", .is_count = true},
    {.key = "e2e_requests", .title = "requests with an E2E", .unit = "", .is_count = true},
};

const char *bias_stat_name(BiasStat stat) {
    static const char *const NAMES[BIAS_STAT_COUNT] = {"mean", "p50", "p90", "p95", "p99"};
    return NAMES[stat];
}

bool bias_is_recorded(const Bias *bias) {
    for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
        if (bias->real[stat] || bias->sim[stat]) {
            return true;
        }
    }
    return false;
}

static Value *statistic_of(const Bias *bias, size_t replay, const char *stat) {
    return group_find(bias->replays[replay], replay_latency_metric(bias->latency)->key, stat);
}

/* One statistic, over the trials that have it. */
typedef struct OverTrials {
    size_t count;
    double sum;
    double weighted_sum;
    double weight;
    double lowest;
    double highest;
    double fewest_requests;
} OverTrials;

static OverTrials over_trials(const Calibration *calibration, const Bias *bias, const char *stat) {
    OverTrials all = {.lowest = NAN, .highest = NAN, .fewest_requests = NAN};
    for (size_t i = 0; i < calibration->trial_count; i++) {
        const Value *value = statistic_of(bias, i, stat);
        if (value) {
            all.count++;
            all.sum += value->number;
            all.weighted_sum += value->n * value->number;
            all.weight += value->n;
            all.lowest = fmin(all.lowest, value->number);
            all.highest = fmax(all.highest, value->number);
            all.fewest_requests = fmin(all.fewest_requests, value->n);
        }
    }
    return all;
}

double bias_trial_requests(const Calibration *calibration, const Bias *bias) {
    return over_trials(calibration, bias, "mean").fewest_requests;
}

static void inherit_trials(Analysis *analysis, const Calibration *calibration, const Bias *bias,
                           Value *value) {
    for (size_t i = 0; value && i < calibration->trial_count; i++) {
        value_inherit(analysis, value, statistic_of(bias, i, value->stat));
    }
}

static void complete_pooled(Analysis *analysis, const Calibration *calibration, const Bias *bias) {
    const Metric *metric = replay_latency_metric(bias->latency);
    OverTrials means = over_trials(calibration, bias, "mean");
    derive_statistic(analysis, bias->pooled, metric, "mean", means.weighted_sum / means.weight,
                     means.fewest_requests, "count-weighted mean over the trials");
    derive_statistic(analysis, bias->pooled, metric, "max",
                     over_trials(calibration, bias, "max").highest, means.fewest_requests,
                     "max over the trials");
    for (size_t i = 0; i < bias->pooled->values.count; i++) {
        inherit_trials(analysis, calibration, bias, bias->pooled->values.items[i]);
    }
    if (calibration->trial_count > 1) {
        group_warn(analysis, bias->pooled,
                   (Caveat){.type = &CAVEAT_POOLED_REPEATS, .metrics = LATENCY_KEYS});
    }
}

static void derive_real(Analysis *analysis, const Calibration *calibration, Bias *bias,
                        BiasStat stat) {
    const char *name = bias_stat_name(stat);
    const Metric *metric = replay_trial_mean_metric(bias->latency);
    OverTrials trials = over_trials(calibration, bias, name);
    if (trials.count == 0) {
        bias->real[stat] = group_find(bias->pooled, metric->key, name);
        return;
    }
    double mean = trials.sum / (double)trials.count;
    Value *real = derive_statistic(analysis, bias->pooled, metric, name, mean,
                                   trials.fewest_requests, "plain mean over the trials");
    inherit_trials(analysis, calibration, bias, real);
    bias->real[stat] = real;
    if (trials.count > 1) {
        Value *spread = derive_statistic(analysis, bias->pooled, &SPREADS[bias->latency], name,
                                         100 * (trials.highest - trials.lowest) / mean,
                                         trials.fewest_requests, "100 (highest - lowest) / mean");
        inherit_trials(analysis, calibration, bias, spread);
        bias->spread[stat] = spread;
    }
}

static void derive_bias(Analysis *analysis, Bias *bias, BiasStat stat, Group *both) {
    const Value *real = bias->real[stat];
    const Value *sim = bias->sim[stat];
    if (!real || !sim) {
        return;
    }
    Value *value = derive_statistic(analysis, both, &BIASES[bias->latency], bias_stat_name(stat),
                                    100 * (sim->number - real->number) / real->number,
                                    fmin(real->n, sim->n), "100 (sim - trial mean) / trial mean");
    if (value) {
        value_inherit(analysis, value, real);
        value_inherit(analysis, value, sim);
    }
    bias->bias[stat] = value;
}

void bias_derive(Analysis *analysis, const Calibration *calibration, Bias *bias, Group *both) {
    if (bias->pooled) {
        complete_pooled(analysis, calibration, bias);
    }
    for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
        bias->sim[stat] = statistic_of(bias, calibration->trial_count, bias_stat_name(stat));
        derive_real(analysis, calibration, bias, stat);
        derive_bias(analysis, bias, stat, both);
    }
    const Value *mean = bias->bias[BIAS_MEAN];
    if (mean) {
        bias->requests = derive_value(analysis, both, &REQUESTS[bias->latency], mean->n,
                                      "the fewest in any replay", mean, NULL);
    }
}
