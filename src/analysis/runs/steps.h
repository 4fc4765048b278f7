/* The steps of the analysis of runs, in their order. */
#ifndef ANALYSIS_RUNS_STEPS_H
#define ANALYSIS_RUNS_STEPS_H

#include "analysis/runs.h"

/* The values of one run. */
Group *run_summarise(Analysis *analysis, Labels labels, Population *run);

/* The values of several runs together, from pool->runs. */
Group *pool_join_runs(Analysis *analysis, Pool *pool);

/* What charts and lists need of a set-up beyond its values. */
void pool_describe(Analysis *analysis, Pool *pool);

void pool_add_distribution(Arena *arena, Pool *pool, const Metric *metric, Sample *sample);
void pool_split_in_halves(Analysis *analysis, Pool *pool);

/* Percentiles that count the lost requests as the slowest. */
void pool_add_at_least(Analysis *analysis, const Pool *pool);

void ladders_find(Analysis *analysis, Runs *runs);
void bundles_find(Analysis *analysis, Runs *runs);
void sweeps_find(Analysis *analysis, Runs *runs);
void contrasts_find(Analysis *analysis, Runs *runs);

/* Sums request counts over groups, and derives the failure rate. */
void group_sum_counts(Analysis *analysis, Group *total, GroupList parts);
void group_add_failure_rate(Analysis *analysis, Group *group);
double group_lost_share(const Group *group);

/* The series from which a run's statistics of a metric are taken; NULL if they are not. */
Series *run_series(const Population *run, const char *metric_key);

typedef struct Pairs {
    double *x;
    double *y;
    size_t count;
} Pairs;

/* Of the successful requests that have both metrics. */
Pairs runs_pairs(Arena *arena, PopulationList runs, const Metric *x, const Metric *y);

#endif
