/* Descriptive statistics of a set of numbers. Percentiles are exact. */
#ifndef STATS_SAMPLE_H
#define STATS_SAMPLE_H

#include "base/arena.h"

typedef enum PercentileRule {
    PERCENTILE_LINEAR,       /* interpolated at (n - 1) p */
    PERCENTILE_NEAREST_RANK, /* item ceil(n p); with weights, where their sum reaches p */
    PERCENTILE_UNSTATED      /* computed as linear; the audit accepts either rule */
} PercentileRule;

typedef enum DeviationRule {
    DEVIATION_POPULATION,
    DEVIATION_SAMPLE
} DeviationRule;

typedef struct Method {
    PercentileRule percentile;
    DeviationRule deviation;
} Method;

typedef enum StatisticKind {
    STATISTIC_COUNT,
    STATISTIC_SUM,
    STATISTIC_MEAN,
    STATISTIC_DEVIATION,
    STATISTIC_MIN,
    STATISTIC_MAX,
    STATISTIC_PERCENTILE
} StatisticKind;

typedef struct Statistic {
    StatisticKind kind;
    double percent; /* STATISTIC_PERCENTILE: 0 to 100 */
} Statistic;

/* Reads "count", "sum", "mean", "std", "min", "max" and "p99.9". False for anything else. */
bool statistic_from_name(const char *name, Statistic *statistic);

/* The samples that a two-sided 95 % interval for this percentile needs: 72 for p95. */
size_t percentile_samples_needed(double percent);

typedef struct Sample Sample;

/* `values` must be finite, and is borrowed for the sample's life. Asking for a percentile
 * reorders a private copy, so a sample is not for sharing between threads. */
Sample *sample_new(Arena *arena, const double *values, size_t count);

size_t sample_count(const Sample *sample);

/* In their original order. */
const double *sample_values(const Sample *sample);

/* The value with `rank` smaller or equal ones before it. rank < count. */
double sample_at_rank(Sample *sample, size_t rank);

/* NAN when there are too few values. */
double sample_statistic(Sample *sample, Statistic statistic, Method method);
double sample_mean(const Sample *sample);
double sample_percentile(Sample *sample, double percent, PercentileRule rule);

/* A statistic with a weight for each value: its count is the sum of the weights, and its
 * percentiles are by nearest rank. */
double weighted_statistic(Arena *arena, const double *values, const double *weights, size_t count,
                          Statistic statistic);

#endif
