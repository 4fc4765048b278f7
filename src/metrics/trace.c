/* The metrics of a trace. */
#include "metrics/trace.h"

const Metric METRIC_LEND = {
    .key = "lend",
    .title = "lend",
    .unit = "ms",
    .definition = "The phase in which expert slots are lent to prefill.",
    .better = BETTER_LOWER,
};
const Metric METRIC_BATCHED_PREFILL = {
    .key = "batched_prefill",
    .title = "batched prefill",
    .unit = "ms",
    .definition = "The phase in which the batched part of the prompt is read.",
    .better = BETTER_LOWER,
};
const Metric METRIC_REFILL = {
    .key = "refill",
    .title = "refill",
    .unit = "ms",
    .definition = "The phase in which the lent slots get their experts back. The trace times it "
                  "as a whole, and does not say what it waits for.",
    .better = BETTER_LOWER,
};
const Metric METRIC_WINDOW = {
    .key = "window",
    .title = "window",
    .unit = "ms",
    .definition = "The phase in which the prompt’s window tokens are read.",
    .better = BETTER_LOWER,
};
const Metric METRIC_BATCHED_TOKENS = {
    .key = "batched_tokens", .title = "batched tokens", .unit = "", .is_count = true};
const Metric METRIC_LOAN_SLOTS = {
    .key = "loan_slots", .title = "slots lent", .unit = "", .is_count = true};
const Metric METRIC_HOST_STAGING = {
    .key = "host_staging_cumulative", .title = "cumulative host staging", .unit = "ms"};

const Metric METRIC_MEMORY_LIMIT = {
    .key = "memory_limit", .title = "memory limit", .unit = "bytes", .is_count = true};
const Metric METRIC_MEMORY_PEAK = {
    .key = "memory_peak", .title = "peak memory", .unit = "bytes", .is_count = true};
const Metric METRIC_LIMIT_HITS_BEFORE = {
    .key = "limit_hits_before", .title = "limit hits before", .unit = "", .is_count = true};
const Metric METRIC_LIMIT_HITS_AFTER = {
    .key = "limit_hits_after", .title = "limit hits after", .unit = "", .is_count = true};
const Metric METRIC_OOM_EVENTS = {
    .key = "oom_events",
    .title = "out-of-memory events",
    .unit = "",
    .better = BETTER_LOWER,
    .is_count = true,
};
