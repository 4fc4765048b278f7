/* Traced requests: where each one's time to visible output went, and the memory meanwhile. */
#ifndef ANALYSIS_TRACES_H
#define ANALYSIS_TRACES_H

#include "analysis/memory_use.h"

/* What is known of each request. Those before TRACE_PHASE_COUNT are the phases, in their order. */
typedef enum TraceMeasure {
    TRACE_LEND,
    TRACE_BATCHED,
    TRACE_REFILL,
    TRACE_WINDOW,
    TRACE_PHASE_COUNT,
    TRACE_FIRST_OUTPUT = TRACE_PHASE_COUNT,
    TRACE_TTFT,
    TRACE_E2E,
    TRACE_PROMPT_TOKENS,
    TRACE_BATCHED_TOKENS,
    TRACE_SLOTS,
    TRACE_STAGING,
    TRACE_RECORDED_COUNT,
    TRACE_TRACED = TRACE_RECORDED_COUNT,
    TRACE_UNTRACED_FIRST,   /* from the end of the phases to first output */
    TRACE_UNTRACED_VISIBLE, /* from there to visible output */
    TRACE_REFILL_SHARE,
    TRACE_REFILL_RATIO,
    TRACE_REFILL_PER_SLOT,
    TRACE_PREFILL_RATE,
    TRACE_MEASURE_COUNT
} TraceMeasure;

typedef struct TracedRequest {
    double index;
    const Value *values[TRACE_MEASURE_COUNT]; /* NULL where the trace lacks what it takes */
} TracedRequest;

typedef struct Trace {
    const Source *source;
    TracedRequest *requests;
    size_t request_count;
    Span extents[TRACE_MEASURE_COUNT];
    const Value *median_refill; /* NULL when there are too few requests for one */
    size_t paired;              /* requests with both a refill and a batched prefill */
    const Value *refill_longer; /* how many of those took longer to refill */
    size_t complete;            /* requests with every phase */
    TraceMeasure longest;       /* the phase that is most often the longest in those */
    size_t longest_count;
} Trace;

typedef struct Traces {
    LIST(Trace) traces;
    LIST(MemoryUse) memories;
} Traces;

void traces_analyse(Analysis *analysis);

#endif
