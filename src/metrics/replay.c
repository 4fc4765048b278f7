/* The metrics of a replay. */
#include "metrics/replay.h"

static const Metric *const LATENCIES[LATENCY_COUNT] = {&METRIC_TTFT, &METRIC_TPOT, &METRIC_E2E};

static const Metric TRIAL_MEANS[LATENCY_COUNT] = {
    {.key = "ttft_trial_mean", .title = "real TTFT", .unit = "ms"},
    {.key = "tpot_trial_mean", .title = "real TPOT", .unit = "ms"},
    {.key = "e2e_trial_mean", .title = "real E2E", .unit = "ms"},
};

const Metric *replay_latency_metric(Latency latency) {
    return LATENCIES[latency];
}

const Metric *replay_trial_mean_metric(Latency latency) {
    return &TRIAL_MEANS[latency];
}

const Metric METRIC_CACHED_TOKENS = {
    .key = "cached_tokens", .title = "cached tokens", .unit = "tokens", .is_count = true};
const Metric METRIC_ADMISSION_LAG = {
    .key = "admission_lag",
    .title = "admission lag",
    .unit = "ms",
    .definition = "From a request’s planned arrival until the client sent it. E2E starts after it.",
};
const Metric METRIC_WAITING = {
    .key = "waiting",
    .title = "waiting time",
    .unit = "ms",
    .definition = "The part of E2E that a request spent in the server’s queue.",
};
const Metric METRIC_DECODE_BATCH = {
    .key = "decode_batch",
    .title = "decode batch",
    .unit = "",
    .definition = "The number of requests that one decode step served.",
    .is_count = true,
};

const Metric METRIC_REPLAYED = {
    .key = "requests_replayed", .title = "requests replayed", .unit = "", .is_count = true};

const Metric METRIC_LAST_ARRIVAL = {.key = "last_arrival", .title = "last arrival", .unit = "ms"};
const Metric METRIC_LAST_COMPLETION = {
    .key = "last_completion",
    .title = "last completion",
    .unit = "ms",
    .definition = "The arrival, admission lag and E2E of the driver, added up. The driver is the "
                  "request that finished last.",
};
const Metric METRIC_DRIVER_INDEX = {
    .key = "driver_request", .title = "driver’s index", .unit = "", .is_count = true};
const Metric METRIC_DRIVER_ARRIVAL = {
    .key = "driver_arrival", .title = "driver’s arrival", .unit = "ms"};
const Metric METRIC_DRIVER_LAG = {
    .key = "driver_admission_lag", .title = "driver’s admission lag", .unit = "ms"};
const Metric METRIC_DRIVER_WAITING = {
    .key = "driver_waiting", .title = "driver’s waiting time", .unit = "ms"};
const Metric METRIC_DRIVER_E2E = {.key = "driver_e2e", .title = "driver’s E2E", .unit = "ms"};
const Metric METRIC_DRIVER_INPUT = {
    .key = "driver_input_tokens", .title = "driver’s prompt", .unit = "tokens", .is_count = true};
const Metric METRIC_DRIVER_OUTPUT = {
    .key = "driver_output_tokens", .title = "driver’s reply", .unit = "tokens", .is_count = true};

const Metric METRIC_CACHE_HIT_TOKENS = {
    .key = "cache_hit_tokens", .title = "tokens hit", .unit = "tokens", .is_count = true};
const Metric METRIC_CACHE_QUERY_TOKENS = {
    .key = "cache_query_tokens", .title = "tokens looked up", .unit = "tokens", .is_count = true};
const Metric METRIC_CACHE_HIT_BLOCKS = {
    .key = "cache_hit_blocks", .title = "blocks hit", .unit = "blocks", .is_count = true};
const Metric METRIC_CACHE_QUERY_BLOCKS = {
    .key = "cache_query_blocks", .title = "blocks looked up", .unit = "blocks", .is_count = true};
const Metric METRIC_CACHE_BLOCK_SIZE = {
    .key = "cache_block_size", .title = "block size", .unit = "tokens", .is_count = true};
const Metric METRIC_CACHE_REQUESTS_HIT = {
    .key = "cache_requests_hit", .title = "requests with a hit", .unit = "", .is_count = true};
const Metric METRIC_CACHE_HIT_RATIO = {
    .key = "cache_hit_ratio",
    .title = "prefix-cache hit ratio",
    .unit = "%",
    .definition = "Hits over look-ups, in tokens, or in blocks where the source counts those.",
    .better = BETTER_HIGHER,
};

const Metric METRIC_MIXED_STEPS = {
    .key = "mixed_steps",
    .title = "mixed steps",
    .unit = "",
    .definition = "Steps that the source left out of its decode batches as mixed.",
    .is_count = true,
};
