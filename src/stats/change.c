/* Two-sample tests over runs, and the allowance for making many. */
#include "stats/change.h"

#include "base/sort.h"
#include "stats/portable_math.h"
#include "stats/student.h"

#include <math.h>

static const double ALPHA = 0.05;
static const double TWICE_THE_MISS_RATE = 0.4; /* a one-sided 20 %, as student_critical takes it */
static const double LAST_BITS = 1e-12;         /* figures this close differ by rounding alone */

/* A side on the scale of the test. */
typedef struct Spread {
    double estimate;
    double typical; /* the mean over its runs */
    double error;   /* of that mean */
    double count;
} Spread;

typedef struct Test {
    Spread base;
    Spread candidate;
    double error;
    double degrees;
    double critical;
} Test;

static bool is_positive(Measurement side) {
    for (size_t i = 0; i < side.count; i++) {
        if (side.runs[i] <= 0) {
            return false;
        }
    }
    return side.estimate > 0;
}

static Measurement logarithm_of(Arena *arena, Measurement side) {
    double *logs = ARENA_ARRAY(arena, double, side.count);
    for (size_t i = 0; i < side.count; i++) {
        logs[i] = portable_log(side.runs[i]);
    }
    return (Measurement){portable_log(side.estimate), logs, side.count, 0};
}

static Spread spread_of(Arena *arena, Measurement side) {
    return (Spread){.estimate = side.estimate,
                    .typical = sample_mean(sample_new(arena, side.runs, side.count)),
                    .error = standard_error(side.runs, side.count),
                    .count = (double)side.count};
}

/* Runs in which nothing failed agree exactly, yet prove no more than their requests can. This is
 * Agresti and Caffo's error, which adds one success and one failure. */
static double least_error(Measurement side) {
    double share = (side.estimate / 100 * side.trials + 1) / (side.trials + 2);
    return side.trials > 0 ? 100 * sqrt(share * (1 - share) / (side.trials + 2)) : 0;
}

/* Two or three runs often agree by luck, and one shows no drift at all. */
static bool borrow_drift(Spread *fewer, const Spread *more) {
    double borrowed = more->error * sqrt(more->count / fewer->count);
    if (fewer->count >= more->count || fewer->error >= borrowed) {
        return false;
    }
    fewer->error = borrowed;
    return true;
}

/* Welch and Satterthwaite's. */
static double degrees_of(const Spread *a, const Spread *b) {
    double share = a->error * a->error / (a->error * a->error + b->error * b->error);
    double degrees =
        1 / (share * share / (a->count - 1) + (1 - share) * (1 - share) / (b->count - 1));
    return isnan(degrees) ? a->count + b->count - 2 : degrees;
}

static Test test_of(Arena *arena, Measurement base, Measurement candidate) {
    Test test = {.base = spread_of(arena, base), .candidate = spread_of(arena, candidate)};
    bool is_borrowed =
        borrow_drift(&test.base, &test.candidate) || borrow_drift(&test.candidate, &test.base);
    test.base.error = fmax(test.base.error, least_error(base));
    test.candidate.error = fmax(test.candidate.error, least_error(candidate));
    test.error =
        sqrt(test.base.error * test.base.error + test.candidate.error * test.candidate.error);
    test.degrees = is_borrowed ? fmax(test.base.count, test.candidate.count) - 1
                               : degrees_of(&test.base, &test.candidate);
    test.critical = student_critical(ALPHA, test.degrees);
    return test;
}

static double gap_between(double base, double candidate) {
    return fabs(candidate - base) > LAST_BITS * fabs(base) ? candidate - base : 0;
}

/* The pooled figures and the means over runs need not differ alike. A change must hold for both. */
static Interval gaps_of(const Test *test) {
    double pooled = gap_between(test->base.estimate, test->candidate.estimate);
    double typical = gap_between(test->base.typical, test->candidate.typical);
    return (Interval){fmin(pooled, typical), fmax(pooled, typical)};
}

static Interval interval_of(const Test *test) {
    Interval gaps = gaps_of(test);
    double margin = test->critical * test->error;
    return (Interval){gaps.low - margin, gaps.high + margin};
}

static double p_value_of(const Test *test) {
    Interval gaps = gaps_of(test);
    double nearest = fmax(gaps.low, -gaps.high);
    return nearest > 0 ? student_two_sided_p(nearest / test->error, test->degrees) : 1;
}

/* Fieller's interval: the ratios r for which the test finds no gap between candidate and r base. */
static Interval fieller_percent(const Test *test, double base, double candidate) {
    double base_margin = test->critical * test->base.error;
    double candidate_margin = test->critical * test->candidate.error;
    double firmness = base * base - base_margin * base_margin;
    if (!(firmness > 0)) {
        return interval_none();
    }
    double reach = sqrt(candidate * candidate * base_margin * base_margin +
                        firmness * candidate_margin * candidate_margin);
    double low = fmax((base * candidate - reach) / firmness, 0);
    return (Interval){100 * (low - 1), 100 * ((base * candidate + reach) / firmness - 1)};
}

static Change change_on_plain_scale(Arena *arena, Measurement base, Measurement candidate) {
    Test test = test_of(arena, base, candidate);
    Interval pooled = fieller_percent(&test, test.base.estimate, test.candidate.estimate);
    Interval typical = fieller_percent(&test, test.base.typical, test.candidate.typical);
    bool is_bounded = interval_is_known(pooled) && interval_is_known(typical);
    return (Change){.percent = is_bounded ? interval_around(pooled, typical) : interval_none(),
                    .difference = interval_of(&test),
                    .p_value = p_value_of(&test),
                    .drift = NAN};
}

static Change change_on_log_scale(Arena *arena, Measurement base, Measurement candidate) {
    Test test = test_of(arena, logarithm_of(arena, base), logarithm_of(arena, candidate));
    Interval logs = interval_of(&test);
    return (Change){
        .percent = {100 * (portable_exp(logs.low) - 1), 100 * (portable_exp(logs.high) - 1)},
        .difference = interval_none(),
        .p_value = p_value_of(&test),
        .drift = test.error / sqrt(1 / test.base.count + 1 / test.candidate.count)};
}

Change change_between(Arena *arena, Measurement base, Measurement candidate) {
    if (base.count == 0 || candidate.count == 0 || base.count + candidate.count < 3) {
        return (Change){interval_none(), interval_none(), NAN, NAN};
    }
    bool takes_logs = base.trials == 0 && is_positive(base) && is_positive(candidate);
    return takes_logs ? change_on_log_scale(arena, base, candidate)
                      : change_on_plain_scale(arena, base, candidate);
}

/* Newcombe's interval for a difference, from Wilson's for each share. */
bool share_is_greater(double part, double total, double other_part, double other_total) {
    double share = part / total;
    double other = other_part / other_total;
    double below = share - interval_of_share(part, total).low;
    double above = interval_of_share(other_part, other_total).high - other;
    return share - other > sqrt(below * below + above * above);
}

static int compare_pointed_at(const void *a, const void *b) {
    return compare_numbers(**(double *const *)a, **(double *const *)b);
}

void p_values_adjust(Arena *arena, double *p_values, size_t count) {
    double **rising = ARENA_ARRAY(arena, double *, count);
    for (size_t i = 0; i < count; i++) {
        rising[i] = &p_values[i];
    }
    sort_stable(arena, (void *)rising, count, sizeof *rising, compare_pointed_at);
    double so_far = 0;
    for (size_t i = 0; i < count; i++) {
        so_far = fmax(so_far, fmin(*rising[i] * (double)(count - i), 1));
        *rising[i] = so_far;
    }
}

static double runs_by_degrees(double effect, double degrees) {
    double reach =
        student_critical(ALPHA, degrees) + student_critical(TWICE_THE_MISS_RATE, degrees);
    return 2 * reach * reach / (effect * effect);
}

/* Starts from the count that a known drift would need, which is at most a few short. */
double runs_to_find(double percent, double drift) {
    static const double MANY_DEGREES = 1e4;
    double effect = portable_log(1 + percent / 100) / drift;
    double runs = fmax(floor(runs_by_degrees(effect, MANY_DEGREES)), 2);
    while (2 * runs < MANY_DEGREES && runs < runs_by_degrees(effect, 2 * runs - 2)) {
        runs++;
    }
    return runs;
}
