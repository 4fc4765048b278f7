/* What is known of one replay of a set of requests, on a real server or in a simulator. */
#ifndef METRICS_REPLAY_H
#define METRICS_REPLAY_H

#include "metrics/slo.h"

#define LABEL_SIDE "side"
#define LABEL_TRIAL "run"
#define LABEL_MIN_OUTPUT "min_output_tokens"
#define SIDE_REAL "real"
#define SIDE_SIM "sim"

/* A fact: the objectives that a source judged its requests by, in words. */
#define FIELD_OBJECTIVES "objectives"

typedef enum Latency {
    LATENCY_TTFT,
    LATENCY_TPOT,
    LATENCY_E2E,
    LATENCY_COUNT
} Latency;

const Metric *replay_latency_metric(Latency latency);

/* The metric of a latency's statistics once each is averaged over the real trials. */
const Metric *replay_trial_mean_metric(Latency latency);

/* Series that a per-request file may hold beside the usual ones. */
extern const Metric METRIC_CACHED_TOKENS; /* prompt tokens served from the prefix cache */
extern const Metric METRIC_ADMISSION_LAG; /* from arrival until sent: not a part of E2E */
extern const Metric METRIC_WAITING;       /* in the server's queue: a part of E2E */
extern const Metric METRIC_DECODE_BATCH;  /* unordered: a value a step, or weighted by steps */

/* Readings, with the stat "value". */
extern const Metric METRIC_REPLAYED;
extern const Metric METRIC_LAST_ARRIVAL;
extern const Metric METRIC_DRIVER_INDEX;
extern const Metric METRIC_DRIVER_ARRIVAL;
extern const Metric METRIC_DRIVER_LAG;
extern const Metric METRIC_DRIVER_WAITING;
extern const Metric METRIC_DRIVER_E2E;
extern const Metric METRIC_DRIVER_INPUT;
extern const Metric METRIC_DRIVER_OUTPUT;
extern const Metric METRIC_CACHE_HIT_TOKENS;
extern const Metric METRIC_CACHE_QUERY_TOKENS;
extern const Metric METRIC_CACHE_HIT_BLOCKS;
extern const Metric METRIC_CACHE_QUERY_BLOCKS;
extern const Metric METRIC_CACHE_BLOCK_SIZE;
extern const Metric METRIC_CACHE_REQUESTS_HIT;
extern const Metric METRIC_MIXED_STEPS;

/* These follow from the above. A reader gives one only when the file lacks what it follows from. */
extern const Metric METRIC_LAST_COMPLETION;
extern const Metric METRIC_CACHE_HIT_RATIO;

#endif
