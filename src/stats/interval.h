/* 95 % intervals. */
#ifndef STATS_INTERVAL_H
#define STATS_INTERVAL_H

#include "stats/sample.h"

typedef struct Interval {
    double low;
    double high;
} Interval;

/* Both ends NAN. */
Interval interval_none(void);
bool interval_is_known(Interval interval);

/* The standard error of the mean of `values`. NAN with fewer than two. */
double standard_error(const double *values, size_t count);

/* Student's interval round `estimate`, from the same statistic taken in each of `count` runs. The
 * run is the unit, because requests within one share its drift. None with fewer than two. */
Interval interval_over_runs(double estimate, const double *per_run, size_t count);

/* The distribution-free interval of a percentile, between two order statistics. It ignores drift,
 * so it is only a floor for an interval over runs, which is too narrow for a far tail. */
Interval interval_of_percentile(Sample *sample, double percent);

/* The least interval that holds both. One that is not known adds nothing. */
Interval interval_around(Interval a, Interval b);

/* Wilson's score interval for a share, from 0 to 1. None when total is 0. */
Interval interval_of_share(double part, double total);

#endif
