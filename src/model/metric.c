/* The metrics that formats share. */
#include "model/metric.h"

#include "base/text.h"

const Metric METRIC_TTFT = {
    .key = "ttft",
    .title = "TTFT",
    .unit = "ms",
    .definition =
        "Time to first token. Where a source has two clocks, the one that waits for visible text.",
    .better = BETTER_LOWER,
};

const Metric METRIC_FIRST_OUTPUT = {
    .key = "first_output",
    .title = "time to first output",
    .unit = "ms",
    .definition = "Time until the first output, by a clock other than the source’s TTFT.",
    .better = BETTER_LOWER,
};

const Metric METRIC_TPOT = {
    .key = "tpot",
    .title = "TPOT",
    .unit = "ms",
    .definition = "Time per output token: (E2E − TTFT) / (output tokens − 1), for each request "
                  "with two or more output tokens.",
    .better = BETTER_LOWER,
};

const Metric METRIC_DECODE_PER_TOKEN = {
    .key = "decode_per_token",
    .title = "decode time per token",
    .unit = "ms",
    .definition = "The time from a request's first output of any kind to its last, divided by its "
                  "output tokens less one.",
    .better = BETTER_LOWER};

const Metric METRIC_ITL = {
    .key = "itl",
    .title = "ITL",
    .unit = "ms",
    .definition = "Inter-token latency: the gaps between streamed chunks, pooled over all "
                  "requests. A chunk may hold several tokens.",
    .better = BETTER_LOWER,
};

const Metric METRIC_E2E = {
    .key = "e2e",
    .title = "E2E",
    .unit = "ms",
    .definition = "End-to-end latency: from the start of a request to the end of its reply.",
    .better = BETTER_LOWER,
};

const Metric METRIC_ARRIVAL = {.key = "arrival", .title = "arrival", .unit = "ms"};

const Metric METRIC_REQUEST_INDEX = {
    .key = "request_index",
    .title = "request",
    .unit = "",
    .is_count = true,
};

const Metric METRIC_INPUT_TOKENS = {
    .key = "input_tokens",
    .title = "input length",
    .unit = "tokens",
    .is_count = true,
};

const Metric METRIC_SAMPLED_INPUT_TOKENS = {
    .key = "sampled_input_tokens",
    .title = "sampled input length",
    .unit = "tokens",
    .is_count = true,
};

const Metric METRIC_OUTPUT_TOKENS = {
    .key = "output_tokens",
    .title = "output length",
    .unit = "tokens",
    .is_count = true,
};

const Metric METRIC_REASONING_TOKENS = {
    .key = "reasoning_tokens",
    .title = "reasoning length",
    .unit = "tokens",
    .is_count = true,
};

const Metric METRIC_DURATION = {.key = "duration", .title = "duration", .unit = "ms"};

const Metric METRIC_REQUESTS = {
    .key = "requests",
    .title = "requests",
    .unit = "requests",
    .is_count = true,
};

const Metric METRIC_FAILURE_RATE = {
    .key = "failure_rate",
    .title = "failure rate",
    .unit = "%",
    .definition = "Failed requests as a share of those that succeeded or failed.",
    .better = BETTER_LOWER,
};

const Metric METRIC_OUTPUT_THROUGHPUT = {
    .key = "output_throughput",
    .title = "output throughput",
    .unit = "tokens/s",
    .definition = "Output tokens of successful requests over the duration. Over several runs it is "
                  "a ratio of sums, never a mean of rates.",
    .better = BETTER_HIGHER,
};

const Metric METRIC_REQUEST_THROUGHPUT = {
    .key = "request_throughput",
    .title = "request throughput",
    .unit = "requests/s",
    .definition = "Successful requests over the duration.",
    .better = BETTER_HIGHER,
};

const Metric *metric_new(Arena *arena, Metric metric) {
    Metric *copy = arena_copy(arena, &metric, 1, sizeof metric);
    copy->key = text_copy(arena, metric.key);
    copy->title = text_copy(arena, metric.title ? metric.title : metric.key);
    copy->unit = text_copy(arena, metric.unit ? metric.unit : "");
    copy->definition = text_copy(arena, metric.definition);
    return copy;
}

bool metric_is(const Metric *metric, const Metric *other) {
    return text_equal(metric->key, other->key);
}
