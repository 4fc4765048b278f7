/* What inference-perf's records and summaries have in common. */
#ifndef FORMATS_READERS_INFERENCE_PERF_PARTS_H
#define FORMATS_READERS_INFERENCE_PERF_PARTS_H

#include "formats/reader.h"

/* The samples as inference-perf itself takes them. Times are in ms. */
typedef enum LifecycleSamples {
    LIFECYCLE_TTFT,
    LIFECYCLE_LATENCY,
    LIFECYCLE_GAPS,
    LIFECYCLE_TPOT,
    LIFECYCLE_NORMALIZED,
    LIFECYCLE_INPUT,
    LIFECYCLE_OUTPUT,
    LIFECYCLE_SERVER_TPOT, /* these three by the server's count of output tokens */
    LIFECYCLE_SERVER_NORMALIZED,
    LIFECYCLE_SERVER_OUTPUT,
    LIFECYCLE_SERVER_INPUT,
    LIFECYCLE_FAILED_LATENCY,
    LIFECYCLE_SPAN, /* one value: from the first start to the last end */
    LIFECYCLE_COUNT
} LifecycleSamples;

extern const Metric LIFECYCLE_METRICS[LIFECYCLE_COUNT];

void inference_perf_read_records(Reader *reader, const Json *list);
void inference_perf_read_summary(Reader *reader, const Json *root);

/* For a run whose file does not say which load stage its requests belong to. */
void inference_perf_warn_of_stages(Reader *reader, Population *run);

#endif
