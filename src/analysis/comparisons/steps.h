/* The steps of a comparison, in their order. */
#ifndef ANALYSIS_COMPARISONS_STEPS_H
#define ANALYSIS_COMPARISONS_STEPS_H

#include "analysis/comparisons.h"

/* Fails with INQUEST_ERROR_USAGE, pointing at the column. */
void gates_parse(Analysis *analysis, Comparisons *comparisons);

/* Every set-up is in at least one pair. Fails if a side has none. */
PairList pairs_match(Analysis *analysis);

void pair_count_losses(Analysis *analysis, Pair *pair);

/* Notes what differs, and what is not recorded. Sets the pair's obstacle. */
void pair_compare_identity(Analysis *analysis, Comparisons *comparisons, Pair *pair);

/* The metric, or one that it is computed from, if the sides define it differently; else NULL. */
const Metric *pair_unlike_metric(const Pair *pair, const Metric *metric);

/* Whether one side says how it measures the metric and the other does not. */
bool pair_defines_once(const Pair *pair, const Metric *metric);

/* Takes back a verdict that the favoured side may owe to the requests that it lost. */
void comparison_allow_for_losses(Analysis *analysis, Comparison *comparison);

/* Likewise for one that it may owe to shorter replies. */
void comparison_allow_for_lengths(Analysis *analysis, Comparison *comparison);
void comparison_allow_for_diagnoses(Analysis *analysis, Comparison *comparison);

void pair_compare_figures(Analysis *analysis, const Comparisons *comparisons, Pair *pair);

/* Where a side's figure is found: over all its runs, and in each. Empty for a side that has none.
 */
typedef struct Figures {
    const Group *pooled;
    GroupList runs;
} Figures;

Comparison *comparison_make(Analysis *analysis, const Pair *pair, const Metric *metric,
                            const char *stat, Figures base, Figures candidate);

/* Fails with INQUEST_ERROR_USAGE on a gate whose figure no file has. */
void gates_decide(Analysis *analysis, Comparisons *comparisons);

/* The runs a side that would find a change of this size in the figure, at its drift. */
const Value *comparison_runs_needed(Analysis *analysis, const Comparison *comparison,
                                    double percent);

/* These bind a caveat that speaks of both sides: to all of a pair's changes, or to one. */
void pair_warn(Analysis *analysis, const Pair *pair, Caveat caveat);
void comparison_warn(Analysis *analysis, const Comparison *comparison, Caveat caveat);

/* Whether the metric is a percentage of requests. */
bool metric_is_share(const Metric *metric);

#endif
