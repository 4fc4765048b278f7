/* Statistics against a plain sort, libm, closed forms and a seeded simulation. */
#include "support/fixture.h"

#include "analysis/curve.h"
#include "base/sort.h"
#include "stats/interval.h"
#include "stats/portable_math.h"
#include "stats/sample.h"
#include "stats/student.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int compare_doubles(const void *a, const void *b) {
    return compare_numbers(*(const double *)a, *(const double *)b);
}

static void percentiles_follow_their_rule(void **state) {
    const double values[] = {40, 10, 30, 20};
    Sample *sample = sample_new(*state, values, COUNT_OF(values));
    assert_close(sample_percentile(sample, 50, PERCENTILE_LINEAR), 25, 0);
    assert_close(sample_percentile(sample, 90, PERCENTILE_LINEAR), 37, 1e-15);
    assert_close(sample_percentile(sample, 50, PERCENTILE_NEAREST_RANK), 20, 0);
    assert_close(sample_percentile(sample, 90, PERCENTILE_NEAREST_RANK), 40, 0);
    assert_true(isnan(sample_percentile(sample_new(*state, values, 0), 50, PERCENTILE_LINEAR)));
}

/* Few distinct values make many ties, which selection treats apart. */
static void selection_agrees_with_sorting_in_any_order(void **state) {
    uint64_t seed = 7;
    for (int trial = 0; trial < 300; trial++) {
        size_t count = 1 + (size_t)(fixture_uniform(&seed) * 700);
        double distinct = trial % 2 == 0 ? 1e9 : 1 + trial % 9;
        double *values = ARENA_ARRAY(*state, double, count);
        for (size_t i = 0; i < count; i++) {
            values[i] = floor(fixture_uniform(&seed) * distinct) - 2;
        }
        double *sorted = arena_copy(*state, values, count, sizeof *values);
        qsort(sorted, count, sizeof *sorted, compare_doubles);
        Sample *shuffled = sample_new(*state, values, count);
        Sample *ordered = sample_new(*state, sorted, count);
        for (int query = 0; query < 40; query++) {
            size_t rank = (size_t)(fixture_uniform(&seed) * (double)count);
            assert_true(sample_at_rank(shuffled, rank) == sorted[rank]);
            assert_true(sample_at_rank(ordered, rank) == sorted[rank]);
        }
    }
}

static void whole_weights_act_as_repeats(void **state) {
    const double values[] = {5, 1, 9};
    const double weights[] = {2, 3, 1};
    const double repeated[] = {5, 5, 1, 1, 1, 9};
    const char *const names[] = {"count", "sum", "mean", "std",  "min",
                                 "max",   "p50", "p51",  "p99.9"};
    Sample *sample = sample_new(*state, repeated, COUNT_OF(repeated));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Statistic statistic;
        assert_true(statistic_from_name(names[i], &statistic));
        assert_close(
            weighted_statistic(*state, values, weights, COUNT_OF(values), statistic),
            sample_statistic(sample, statistic, (Method){.percentile = PERCENTILE_NEAREST_RANK}),
            1e-15);
    }
}

static void weak_percentiles_need_the_documented_counts(void **state) {
    (void)state;
    assert_int_equal(percentile_samples_needed(50), 6);
    assert_int_equal(percentile_samples_needed(90), 36);
    assert_int_equal(percentile_samples_needed(95), 72);
    assert_int_equal(percentile_samples_needed(99), 368);
    assert_int_equal(percentile_samples_needed(1), 368);
}

static void portable_math_agrees_with_libm(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 20000; i++) {
        double x = 100 * fixture_normal(&seed);
        assert_close(portable_exp(x), exp(x), 1e-15);
        assert_close(portable_log(exp(x)), log(exp(x)), 1e-15);
    }
}

/* With one degree of freedom t is Cauchy's distribution; with two it is algebraic. */
static void student_agrees_with_closed_forms(void **state) {
    (void)state;
    for (int step = 1; step < 200; step++) {
        double t = step * 0.173;
        assert_close(student_two_sided_p(t, 1), 1 - 2 * atan(t) / acos(-1), 1e-11);
        assert_close(student_two_sided_p(t, 2), 1 - t / sqrt(2 + t * t), 1e-11);
    }
    assert_close(student_critical(0.05, 1), tan(0.475 * acos(-1)), 1e-11);
}

static void thinning_makes_no_bursts_of_steady_requests(void **state) {
    enum {
        COUNT = 100000,
        SLICES = 100
    };
    double *x = ARENA_ARRAY(*state, double, COUNT);
    double *y = ARENA_ARRAY(*state, double, COUNT);
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT; i++) {
        x[i] = (double)i;
        y[i] = fixture_uniform(&seed);
    }
    Curve curve = curve_scatter(*state, x, y, COUNT, 400);
    bool has_point[SLICES] = {0};
    size_t filled = 0;
    for (size_t i = 0; i < curve.points.count; i++) {
        size_t slice = curve.points.items[i].row / (COUNT / SLICES);
        filled += !has_point[slice];
        has_point[slice] = true;
    }
    /* Even 200 points at random fill 87 of 100 slices, on average. */
    assert_in_range(filled, 75, SLICES);
}

static void thinning_keeps_the_extremes(void **state) {
    enum {
        COUNT = 100000,
        LIMIT = 300
    };
    uint64_t seed = 5;
    double *x = ARENA_ARRAY(*state, double, COUNT);
    double *y = ARENA_ARRAY(*state, double, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        x[i] = fixture_uniform(&seed);
        y[i] = fixture_uniform(&seed);
    }
    y[COUNT - 1] = 1.0001;
    Curve scatter = curve_scatter(*state, x, y, COUNT, LIMIT);
    assert_in_range(scatter.points.count, LIMIT / 3, LIMIT);
    assert_int_equal(scatter.points.items[scatter.points.count - 1].row, COUNT - 1);
    Curve cumulative = curve_cumulative(*state, sample_new(*state, y, COUNT));
    assert_close(cumulative.points.items[cumulative.points.count - 1].x, 1.0001, 0);
    assert_close(cumulative.points.items[cumulative.points.count - 1].y, 100, 0);
}

enum {
    RUNS = 5,
    REQUESTS = 100,
    EXPERIMENTS = 2000
};
static const double DRIFT = 0.08;  /* of a run's log latency */
static const double SPREAD = 0.30; /* of a request's, within its run */

static bool experiment_covers(Arena *arena, uint64_t *seed, Statistic statistic, double truth) {
    double all[RUNS * REQUESTS];
    double per_run[RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        double level = DRIFT * fixture_normal(seed);
        double *own = all + run * REQUESTS;
        for (size_t i = 0; i < REQUESTS; i++) {
            own[i] = exp(level + SPREAD * fixture_normal(seed));
        }
        per_run[run] = sample_statistic(sample_new(arena, own, REQUESTS), statistic, (Method){0});
    }
    Sample *pooled = sample_new(arena, all, COUNT_OF(all));
    Interval interval =
        interval_over_runs(sample_statistic(pooled, statistic, (Method){0}), per_run, RUNS);
    if (statistic.kind == STATISTIC_PERCENTILE) {
        interval = interval_around(interval, interval_of_percentile(pooled, statistic.percent));
    }
    return interval.low <= truth && truth <= interval.high;
}

/* Over all runs latency is log-normal, so the truth is known in closed form. */
static void intervals_cover_the_truth_with_five_drifting_runs(void **state) {
    double sigma = hypot(DRIFT, SPREAD);
    const struct {
        const char *name;
        double truth;
    } cases[] = {{"mean", exp(sigma * sigma / 2)},
                 {"p50", 1},
                 {"p95", exp(1.6448536 * sigma)},
                 {"p99", exp(2.3263479 * sigma)}};
    uint64_t seed = 2026;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Statistic statistic;
        statistic_from_name(cases[i].name, &statistic);
        int covered = 0;
        for (int experiment = 0; experiment < EXPERIMENTS; experiment++) {
            Arena *scratch = arena_child(*state);
            covered += experiment_covers(scratch, &seed, statistic, cases[i].truth);
            arena_release(scratch);
        }
        printf("%s: %d of %d intervals cover the truth\n", cases[i].name, covered, EXPERIMENTS);
        assert_in_range(covered, EXPERIMENTS * 90 / 100, EXPERIMENTS * 995 / 1000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(percentiles_follow_their_rule),
        ARENA_TEST(selection_agrees_with_sorting_in_any_order),
        ARENA_TEST(whole_weights_act_as_repeats),
        cmocka_unit_test(weak_percentiles_need_the_documented_counts),
        cmocka_unit_test(portable_math_agrees_with_libm),
        cmocka_unit_test(student_agrees_with_closed_forms),
        ARENA_TEST(thinning_keeps_the_extremes),
        ARENA_TEST(thinning_makes_no_bursts_of_steady_requests),
        ARENA_TEST(intervals_cover_the_truth_with_five_drifting_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
