/* Gathers a calibration from the requests of each replay. */
#include "analysis/calibration/steps.h"

#include "analysis/derive.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/calibration.h"

#include <math.h>

static const double MIN_OUTPUT_LENGTHS[] = {2, 8, 32};

static const Metric UNSUCCESSFUL = {
    .key = "requests_unsuccessful",
    .title = "requests without a reply",
    .unit = "",
    .definition = "Requests that failed, were cut off or came back empty.",
    .better = BETTER_LOWER,
    .is_count = true,
};

static void count_requests(Analysis *analysis, Replay *replay) {
    Arena *arena = analysis->arena;
    Counts counts = population_count_rows(replay->population);
    double rows = (double)replay->population->row_count;
    double lost = counts.failed + counts.incomplete + counts.empty;
    bool is_unrecorded = isnan(replay->population->counts.failed) && counts.failed == 0;
    Group *group = replay->group;
    replay->requests = group_add(analysis, group, &METRIC_REPLAYED, "value", rows, rows, "rows");
    group_add(analysis, group, &METRIC_REQUESTS, "ok", counts.ok, rows, "rows that succeeded");
    group_add(analysis, group, &METRIC_REQUESTS, "failed", is_unrecorded ? NAN : counts.failed,
              rows, "rows that failed");
    replay->unsuccessful =
        group_add(analysis, group, &UNSUCCESSFUL, "value", is_unrecorded && lost == 0 ? NAN : lost,
                  rows, "failed + cut off + empty");
    if (lost > 0) {
        group_warn(analysis, group,
                   (Caveat){.type = &CAVEAT_REPLAY_FAILURES,
                            .arguments = {replay->title, number_fixed(arena, lost, 0),
                                          number_fixed(arena, rows, 0)},
                            .metrics = LATENCY_KEYS});
    }
}

static void collect(Arena *arena, const Replay *replay, const Bias *bias, NumberList *values) {
    const Metric *metric = replay_latency_metric(bias->latency);
    for (size_t row = 0; row < replay->population->row_count; row++) {
        double value = replay_at(replay, metric, row);
        bool is_long_enough =
            isnan(bias->min_output_tokens) ||
            replay_at(replay, &METRIC_OUTPUT_TOKENS, row) >= bias->min_output_tokens;
        if (isfinite(value) && is_long_enough) {
            LIST_PUSH(arena, values, value);
        }
    }
}

static void add_statistic(Analysis *analysis, Group *group, const Bias *bias, Sample *sample,
                          const char *name, double n) {
    Statistic statistic = {0};
    statistic_from_name(name, &statistic);
    double number = sample_statistic(sample, statistic, (Method){.percentile = PERCENTILE_LINEAR});
    group_add(analysis, group, replay_latency_metric(bias->latency), name, number, n,
              statistic.kind == STATISTIC_PERCENTILE ? "linear percentile of the requests"
                                                     : "over the requests");
}

static void add_pooled(Analysis *analysis, const Calibration *calibration, Bias *bias,
                       Sample *sample) {
    Arena *arena = analysis->arena;
    bias->pooled =
        group_new(analysis, calibration_labels(arena, SIDE_REAL, 0, bias->min_output_tokens),
                  calibration_populations(arena, calibration, calibration->trial_count));
    double n = bias_trial_requests(calibration, bias);
    for (BiasStat stat = BIAS_P50; sample_count(sample) > 0 && stat < BIAS_STAT_COUNT; stat++) {
        add_statistic(analysis, bias->pooled, bias, sample, bias_stat_name(stat), n);
    }
}

static void add_statistics(Analysis *analysis, Group *group, const Bias *bias, Sample *sample) {
    double n = (double)sample_count(sample);
    if (n == 0) {
        return;
    }
    for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
        add_statistic(analysis, group, bias, sample, bias_stat_name(stat), n);
    }
    add_statistic(analysis, group, bias, sample, "max", n);
}

static Bias measure_bias(Analysis *analysis, const Calibration *calibration, Latency latency,
                         double length) {
    Arena *scratch = arena_child(analysis->arena);
    Bias bias = {.latency = latency, .min_output_tokens = length};
    bias.replays = ARENA_ARRAY(analysis->arena, Group *, calibration->replays.count);
    NumberList pooled = {0};
    for (size_t i = 0; i < calibration->replays.count; i++) {
        const Replay *replay = &calibration->replays.items[i];
        NumberList values = {0};
        collect(scratch, replay, &bias, &values);
        if (i < calibration->trial_count) {
            collect(scratch, replay, &bias, &pooled);
        }
        bias.replays[i] = isnan(length)
                              ? replay->group
                              : derive_group(analysis, replay->group, LABEL_MIN_OUTPUT, length);
        add_statistics(analysis, bias.replays[i], &bias,
                       sample_new(scratch, values.items, values.count));
    }
    add_pooled(analysis, calibration, &bias, sample_new(scratch, pooled.items, pooled.count));
    arena_release(scratch);
    return bias;
}

static const char *objectives_text(Arena *arena, const Slo *slo) {
    TextList texts = {0};
    for (size_t i = 0; i < slo->objectives.count; i++) {
        LIST_PUSH(arena, &texts, slo->objectives.items[i].text);
    }
    return texts.count > 0 ? text_list_join(arena, &texts, " and ") : NULL;
}

Calibration *calibration_from_requests(Analysis *analysis) {
    Arena *arena = analysis->arena;
    Calibration *calibration = ARENA_NEW(arena, Calibration);
    calibration->slo = slo_parse(arena, analysis->options);
    calibration->objectives = objectives_text(arena, &calibration->slo);
    calibration_choose_replays(analysis, calibration);
    calibration_warn_of_inputs(analysis, calibration);
    for (size_t i = 0; i < calibration->replays.count; i++) {
        Replay *replay = &calibration->replays.items[i];
        count_requests(analysis, replay);
        drain_measure(analysis, replay);
        slo_measure(analysis, calibration, replay);
        cache_measure(analysis, replay);
    }
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        calibration->latencies[latency] = measure_bias(analysis, calibration, latency, NAN);
    }
    for (size_t i = 0; i < COUNT_OF(MIN_OUTPUT_LENGTHS); i++) {
        Bias bias = measure_bias(analysis, calibration, LATENCY_TPOT, MIN_OUTPUT_LENGTHS[i]);
        LIST_PUSH(arena, &calibration->lengths, bias);
    }
    pairing_measure_errors(analysis, calibration, pairing_match(analysis, calibration));
    return calibration;
}
