/* Runs the steps of each calibration, and holds what they share. */
#include "analysis/calibration/steps.h"
#include "analysis/derive.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/calibration.h"

#include <math.h>

Replay *calibration_sim(const Calibration *calibration) {
    return &calibration->replays.items[calibration->trial_count];
}

Labels calibration_labels(Arena *arena, const char *side, size_t trial, double min_output_tokens) {
    Labels labels = labels_with_text(arena, (Labels){0}, LABEL_SIDE, side);
    labels = labels_with_number(arena, labels, LABEL_TRIAL, trial > 0 ? (double)trial : NAN);
    return labels_with_number(arena, labels, LABEL_MIN_OUTPUT, min_output_tokens);
}

PopulationList calibration_populations(Arena *arena, const Calibration *calibration, size_t count) {
    PopulationList populations = {0};
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(arena, &populations, calibration->replays.items[i].population);
    }
    return populations;
}

/* The simulator's population leads, so that a bias is credited to its source. */
static Group *group_of_both_sides(Analysis *analysis, const Calibration *calibration) {
    PopulationList all = {0};
    LIST_PUSH(analysis->arena, &all, calibration_sim(calibration)->population);
    for (size_t i = 0; i < calibration->trial_count; i++) {
        LIST_PUSH(analysis->arena, &all, calibration->replays.items[i].population);
    }
    return group_new(analysis, (Labels){0}, all);
}

void calibration_add_replay(Analysis *analysis, Calibration *calibration, Population *population,
                            size_t trial) {
    Arena *arena = analysis->arena;
    Labels labels = calibration_labels(arena, trial > 0 ? SIDE_REAL : SIDE_SIM, trial, NAN);
    Replay replay = {
        .title =
            trial > 0 ? text_format(arena, "Real trial" NO_BREAK_SPACE "%zu", trial) : "Simulator",
        .population = population,
        .steps = population,
        .group = group_of(analysis, labels, population),
    };
    LIST_PUSH(arena, &calibration->replays, replay);
    if (trial > 0) {
        calibration->trial_count++;
    } else {
        calibration->both = group_of_both_sides(analysis, calibration);
    }
}

double replay_index(const Replay *replay, size_t row) {
    const Series *indexes = population_series(replay->population, METRIC_REQUEST_INDEX.key);
    return indexes && indexes->is_aligned ? indexes->values[row] : (double)row;
}

double replay_at(const Replay *replay, const Metric *metric, size_t row) {
    if (replay->population->outcomes[row] != OUTCOME_OK) {
        return NAN;
    }
    return series_at(population_series(replay->population, metric->key), row);
}

static void derive_biases(Analysis *analysis, Calibration *calibration) {
    group_warn(analysis, calibration->both,
               (Caveat){.type = &CAVEAT_ONE_WORKLOAD, .metrics = "ttft_bias tpot_bias e2e_bias"});
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        bias_derive(analysis, calibration, &calibration->latencies[latency], calibration->both);
    }
    for (size_t i = 0; i < calibration->lengths.count; i++) {
        Bias *bias = &calibration->lengths.items[i];
        Group *both =
            derive_group(analysis, calibration->both, LABEL_MIN_OUTPUT, bias->min_output_tokens);
        bias_derive(analysis, calibration, bias, both);
    }
}

static void finish(Analysis *analysis, Calibration *calibration) {
    if (!calibration) {
        return;
    }
    derive_biases(analysis, calibration);
    slo_derive(analysis, calibration);
    cache_derive(analysis, calibration);
    for (size_t i = 0; i < calibration->replays.count; i++) {
        drain_derive(analysis, &calibration->replays.items[i]);
        batches_derive(analysis, &calibration->replays.items[i]);
    }
    if (!analysis->calibrations) {
        analysis->calibrations = ARENA_NEW(analysis->arena, Calibrations);
    }
    LIST_PUSH(analysis->arena, &analysis->calibrations->list, calibration);
}

void calibrations_analyse(Analysis *analysis) {
    if (analysis->options->task == TASK_CALIBRATE) {
        finish(analysis, calibration_from_requests(analysis));
        return;
    }
    for (size_t i = 0; i < analysis->model->sources.count; i++) {
        finish(analysis, calibration_from_summaries(analysis, analysis->model->sources.items[i]));
    }
}
