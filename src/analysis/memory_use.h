/* A server's memory while it was traced. */
#ifndef ANALYSIS_MEMORY_USE_H
#define ANALYSIS_MEMORY_USE_H

#include "analysis/analysis.h"

/* Any value may be NULL. */
typedef struct MemoryUse {
    const Source *source;
    const Value *limit;
    const Value *peak;
    const Value *limit_gib;
    const Value *peak_gib;
    const Value *excess; /* peak - limit */
    const Value *hits_before;
    const Value *hits_after;
    const Value *hits;
    const Value *oom_events;
} MemoryUse;

MemoryUse memory_use_of(Analysis *analysis, Population *population);

#endif
