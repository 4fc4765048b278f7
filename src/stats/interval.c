/* 95 % intervals. */
#include "stats/interval.h"

#include "stats/student.h"

#include <math.h>

static const double ALPHA = 0.05;
static const double NORMAL_CRITICAL = 1.959963984540054;

Interval interval_none(void) {
    return (Interval){NAN, NAN};
}

bool interval_is_known(Interval interval) {
    return isfinite(interval.low) && isfinite(interval.high);
}

static double mean_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum / (double)count;
}

double standard_error(const double *values, size_t count) {
    if (count < 2) {
        return NAN;
    }
    double mean = mean_of(values, count);
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (values[i] - mean) * (values[i] - mean);
    }
    return sqrt(squares / (double)(count - 1) / (double)count);
}

/* A pooled percentile and the mean of the runs' percentiles differ when runs drift. The margin is
 * laid round both, so that the interval holds for either reading of "the true p95". */
Interval interval_over_runs(double estimate, const double *per_run, size_t count) {
    double error = standard_error(per_run, count);
    if (!isfinite(error) || !isfinite(estimate)) {
        return interval_none();
    }
    double margin = student_critical(ALPHA, (double)(count - 1)) * error;
    double typical = mean_of(per_run, count);
    return (Interval){fmin(estimate, typical) - margin, fmax(estimate, typical) + margin};
}

Interval interval_of_percentile(Sample *sample, double percent) {
    double count = (double)sample_count(sample);
    if (count == 0) {
        return interval_none();
    }
    double below = count * percent / 100;
    double margin = NORMAL_CRITICAL * sqrt(below * (1 - percent / 100));
    double low = sample_at_rank(sample, (size_t)fmax(floor(below - margin) - 1, 0));
    double high = sample_at_rank(sample, (size_t)fmin(ceil(below + margin), count - 1));
    return (Interval){low, high};
}

Interval interval_around(Interval a, Interval b) {
    return (Interval){fmin(a.low, b.low), fmax(a.high, b.high)};
}

Interval interval_of_share(double part, double total) {
    if (!(total > 0 && part >= 0 && part <= total)) {
        return interval_none();
    }
    double z = NORMAL_CRITICAL;
    double centre = (part + z * z / 2) / (total + z * z);
    double margin = z * sqrt(part * (total - part) / total + z * z / 4) / (total + z * z);
    return (Interval){part == 0 ? 0 : centre - margin, part == total ? 1 : centre + margin};
}
