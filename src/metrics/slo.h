/* The metrics of a service-level objective, all with the stat "value". */
#ifndef METRICS_SLO_H
#define METRICS_SLO_H

#include "model/metric.h"

extern const Metric METRIC_SLO_TARGET;
extern const Metric METRIC_SLO_JUDGED;
extern const Metric METRIC_SLO_PASSED;
extern const Metric METRIC_SLO_PASS_RATE;
extern const Metric METRIC_SLO_NEEDED;
extern const Metric METRIC_SLO_MARGIN;
extern const Metric METRIC_SLO_BROKE;
extern const Metric METRIC_GOODPUT;

#endif
