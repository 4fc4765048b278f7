/* What a trace records: the phases of each request's prefill, and the server's memory. */
#ifndef METRICS_TRACE_H
#define METRICS_TRACE_H

#include "model/metric.h"

/* Aligned series. The first four are the phases, which follow each other in time. */
extern const Metric METRIC_LEND;
extern const Metric METRIC_BATCHED_PREFILL;
extern const Metric METRIC_REFILL;
extern const Metric METRIC_WINDOW;
extern const Metric METRIC_BATCHED_TOKENS;
extern const Metric METRIC_LOAN_SLOTS;
extern const Metric METRIC_HOST_STAGING;

/* Readings, with the stat "value", of a population without rows. */
extern const Metric METRIC_MEMORY_LIMIT;
extern const Metric METRIC_MEMORY_PEAK;
extern const Metric METRIC_LIMIT_HITS_BEFORE;
extern const Metric METRIC_LIMIT_HITS_AFTER;
extern const Metric METRIC_OOM_EVENTS;

#endif
