/* The steps of a calibration. One of the first two gathers what the inputs give; the rest derive
 * the same figures from either. */
#ifndef ANALYSIS_CALIBRATION_STEPS_H
#define ANALYSIS_CALIBRATION_STEPS_H

#include "analysis/calibrations.h"

#define LATENCY_KEYS "ttft tpot e2e"

/* From a source's POPULATION_TRIALs. NULL if it has no simulated one. */
Calibration *calibration_from_summaries(Analysis *analysis, const Source *source);

/* From the rows of the files given as real and as simulated. */
Calibration *calibration_from_requests(Analysis *analysis);

/* Adds a real trial, counted from 1, or with 0 the simulator, which comes last. */
void calibration_add_replay(Analysis *analysis, Calibration *calibration, Population *population,
                            size_t trial);

/* Fills calibration->replays from the model's runs. Fails on files that cannot be calibrated. */
void calibration_choose_replays(Analysis *analysis, Calibration *calibration);

/* Says what, other than the simulator, may set the sides apart or make them agree. */
void calibration_warn_of_inputs(Analysis *analysis, const Calibration *calibration);

/* Trial 0 is the simulator, or the trials pooled. A NAN length stands for all requests. */
Labels calibration_labels(Arena *arena, const char *side, size_t trial, double min_output_tokens);

/* The populations of the first `count` replays. */
PopulationList calibration_populations(Arena *arena, const Calibration *calibration, size_t count);

/* A row's request index, or its position where the file has none. */
double replay_index(const Replay *replay, size_t row);

/* A successful row's value; otherwise NAN. */
double replay_at(const Replay *replay, const Metric *metric, size_t row);

/* In ms: as recorded, or else from the first arrival to the last completion. */
double replay_duration(const Replay *replay);

/* The fewest requests behind a latency in any real trial that has it; NAN when unknown. */
double bias_trial_requests(const Calibration *calibration, const Bias *bias);

void bias_derive(Analysis *analysis, const Calibration *calibration, Bias *bias, Group *both);

/* From a replay's rows. */
void slo_measure(Analysis *analysis, const Calibration *calibration, Replay *replay);
void drain_measure(Analysis *analysis, Replay *replay);
void cache_measure(Analysis *analysis, Replay *replay);

void slo_derive(Analysis *analysis, Calibration *calibration);
void drain_derive(Analysis *analysis, Replay *replay);
void cache_derive(Analysis *analysis, Calibration *calibration);
void batches_derive(Analysis *analysis, Replay *replay);

/* The rows of the requests that every replay has exactly once. */
typedef struct Pairs {
    size_t count;
    size_t *rows; /* rows[pair * replays + replay] */
} Pairs;

/* Makes calibration->pairing, and warns calibration->both of what does not pair. */
Pairs pairing_match(Analysis *analysis, Calibration *calibration);
void pairing_measure_errors(Analysis *analysis, Calibration *calibration, Pairs pairs);

void calibration_add_findings(Analysis *analysis, const Calibration *calibration);

#endif
