/* What AIPerf's records and summaries have in common. */
#ifndef FORMATS_READERS_AIPERF_PARTS_H
#define FORMATS_READERS_AIPERF_PARTS_H

#include "formats/harness/sheet.h"

/* A metric that each record has and that the summary sums up, as AIPerf itself defines it. */
typedef struct AiperfMeasure {
    const char *names; /* space-separated, the current one first */
    Metric audited;
    bool is_time;
} AiperfMeasure;

typedef enum AiperfMeasureId {
    AIPERF_FIRST_TOKEN,
    AIPERF_FIRST_VISIBLE,
    AIPERF_LATENCY,
    AIPERF_INTER_TOKEN,
    AIPERF_INPUT,
    AIPERF_OUTPUT,
    AIPERF_VISIBLE_TOKENS,
    AIPERF_REASONING_TOKENS,
    AIPERF_SECOND_TOKEN,
    AIPERF_USER_RATE,
    AIPERF_PREFILL_RATE,
    AIPERF_USAGE_INPUT,
    AIPERF_USAGE_OUTPUT,
    AIPERF_MEASURE_COUNT
} AiperfMeasureId;

extern const AiperfMeasure AIPERF_MEASURES[AIPERF_MEASURE_COUNT];

/* From the first start to the last end among the successes, in ms, less pauses between phases. */
extern const Metric METRIC_AIPERF_SPAN;

void aiperf_read_records(Reader *reader);

/* `root` is NULL for the CSV. */
void aiperf_read_summary(Reader *reader, const Json *root);

void aiperf_read_setup(Reader *reader, Population *run, const Json *root);

/* Whether a summary covers more than one measured phase. */
bool aiperf_has_phases(const Json *root);

/* Times a run by its phases, and describes each. `records` has one for each row. */
void aiperf_read_phases(Reader *reader, Population *run, const Json *const *records);

/* Counts the requests that the client cancelled as incomplete, and says so. */
void aiperf_count_cancelled(Reader *reader, Population *run, double count);

/* "499 RequestCancellationError: ...", from the details of an error. Not yet safe to print. */
const char *aiperf_error_text(Arena *arena, const Json *error);

/* Says how AIPerf's names map to ours, and what reasoning does to TTFT. */
void aiperf_explain(Reader *reader, Population *run, bool has_two_clocks, bool has_reasoning);

#endif
