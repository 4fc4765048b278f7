/* What a number measures. A key means one thing in every format. */
#ifndef MODEL_METRIC_H
#define MODEL_METRIC_H

#include "base/arena.h"

#define MS_PER_SECOND 1000.0

typedef enum Better {
    BETTER_NEITHER,
    BETTER_LOWER,
    BETTER_HIGHER
} Better;

typedef struct Metric {
    const char *key;        /* as in the JSON output: "ttft" */
    const char *title;      /* as in the middle of a sentence: "TTFT", "output throughput" */
    const char *unit;       /* "ms" for every time, "%", "tokens/s"; "" for none or unknown */
    const char *definition; /* a sentence for the report's method section; may be NULL */
    Better better;
    bool is_count;      /* shown without decimals when whole */
    bool is_signed;     /* shown with a plus when positive, as a bias or a change is */
    bool is_in_seconds; /* a time that its source wrote in seconds, as listings then show it */
} Metric;

/* Metrics that formats share. One that a single format has is a constant of its reader. */
extern const Metric METRIC_TTFT;
extern const Metric METRIC_FIRST_OUTPUT;
extern const Metric METRIC_TPOT;
extern const Metric METRIC_DECODE_PER_TOKEN;
extern const Metric METRIC_ITL;
extern const Metric METRIC_E2E;
extern const Metric METRIC_ARRIVAL; /* when a request was sent, in ms from any origin */
extern const Metric METRIC_REQUEST_INDEX;
extern const Metric METRIC_INPUT_TOKENS;
extern const Metric METRIC_SAMPLED_INPUT_TOKENS; /* of one request, standing for its run */
extern const Metric METRIC_OUTPUT_TOKENS;
extern const Metric METRIC_REASONING_TOKENS; /* those of the output that are not shown */
extern const Metric METRIC_DURATION;
extern const Metric METRIC_REQUESTS; /* stats "ok", "failed", "incomplete" and "empty" */
extern const Metric METRIC_FAILURE_RATE;
extern const Metric METRIC_OUTPUT_THROUGHPUT;
extern const Metric METRIC_REQUEST_THROUGHPUT;

/* A metric made at run time. Its strings are copied. */
const Metric *metric_new(Arena *arena, Metric metric);

bool metric_is(const Metric *metric, const Metric *other);

#endif
