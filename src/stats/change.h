/* Whether a figure differs between two sets of runs. The run is the unit. */
#ifndef STATS_CHANGE_H
#define STATS_CHANGE_H

#include "stats/interval.h"

/* One figure of one side. */
typedef struct Measurement {
    double estimate;    /* over all its runs together */
    const double *runs; /* the same figure in each run; finite */
    size_t count;
    double trials; /* for a share in percent, the requests behind it; otherwise 0 */
} Measurement;

/* All NAN unless one side has two runs and the other at least one. */
typedef struct Change {
    Interval percent;    /* of 100 (candidate / base - 1); none where the base may be zero */
    Interval difference; /* of candidate - base; none where the test took logarithms */
    double p_value;      /* two-sided: below 0.05 exactly when the intervals leave out zero */
    double drift;        /* the deviation of a run's logarithm; NAN where none were taken */
} Change;

/* Welch's test: on logarithms, or for shares and where a run gives zero, on the figures as they
 * are. The side with fewer runs is taken to drift at least as much as the other. */
Change change_between(Arena *arena, Measurement base, Measurement candidate);

/* Whether the first share is the greater at the 5 % level, were the trials independent. */
bool share_is_greater(double part, double total, double other_part, double other_total);

/* Holm's adjustment, in place. Below 0.05, the chance of any false alarm is at most 5 %. */
void p_values_adjust(Arena *arena, double *p_values, size_t count);

/* The runs a side that find a rise of `percent` four times in five, at such a drift. */
double runs_to_find(double percent, double drift);

#endif
