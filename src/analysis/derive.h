/* Values that follow from other values. */
#ifndef ANALYSIS_DERIVE_H
#define ANALYSIS_DERIVE_H

#include "analysis/analysis.h"

/* A part of a group: it has one more label, and all the caveats that the whole has so far. */
Group *derive_group(Analysis *analysis, const Group *whole, const char *label, double number);

/* As group_add, but adds nothing and gives NULL if the number is not finite. */
Value *derive_statistic(Analysis *analysis, Group *group, const Metric *metric, const char *stat,
                        double number, double n, const char *formula);

/* A figure with the stat "value" that carries the caveats of `first` and `second`, either of which
 * may be NULL, and the count of `first`. Adds nothing and gives NULL if it is not finite. */
Value *derive_value(Analysis *analysis, Group *group, const Metric *metric, double number,
                    const char *formula, const Value *first, const Value *second);

/* The population's reading with the stat "value", added to the group. NULL when it has none. */
Value *derive_from_reading(Analysis *analysis, Group *group, const Population *population,
                           const Metric *metric);

#endif
