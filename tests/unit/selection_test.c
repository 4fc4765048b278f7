/* Selection against a full sort, on values of awkward shapes. */
#include "support/fixture.h"

#include "base/sort.h"
#include "stats/selection.h"

#include <float.h>
#include <math.h>

typedef enum Shape {
    SKEWED,
    BOTH_SIGNS,
    FEW_DISTINCT,
    MOSTLY_ZERO,
    ALL_EQUAL,
    DESCENDING,
    WIDEST,
    SHAPE_COUNT
} Shape;

static double draw(Shape shape, size_t index, uint64_t *seed) {
    double uniform = fixture_uniform(seed);
    switch (shape) {
    case SKEWED:
        return exp(2 * fixture_normal(seed));
    case BOTH_SIGNS:
        return fixture_normal(seed);
    case FEW_DISTINCT:
        return floor(uniform * 5) - 1;
    case MOSTLY_ZERO:
        return uniform < 0.001 ? fixture_normal(seed) : copysign(0, uniform - 0.5);
    case ALL_EQUAL:
        return 21.5;
    case DESCENDING:
        return 1e6 - (double)index;
    default:
        return (2 * uniform - 1) * DBL_MAX;
    }
}

static int compare(const void *a, const void *b) {
    return compare_numbers(*(const double *)a, *(const double *)b);
}

static void assert_every_rank(Arena *arena, Shape shape, size_t count) {
    const size_t stride = 7919; /* a prime, so every rank comes up, out of order */
    uint64_t seed = count;
    double *values = ARENA_ARRAY(arena, double, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = draw(shape, i, &seed);
    }
    double *sorted = arena_copy(arena, values, count, sizeof *values);
    sort_stable(arena, sorted, count, sizeof *sorted, compare);
    Selection *selection = selection_new(arena, values, count);
    for (size_t percent = 0; percent <= 100; percent++) {
        size_t rank = (count - 1) * percent / 100;
        assert_true(selection_at(selection, rank) == sorted[rank]);
    }
    for (size_t i = 0; i < count; i++) {
        size_t rank = (i * stride + count / 2) % count;
        assert_true(selection_at(selection, rank) == sorted[rank]);
    }
}

static void every_rank_is_that_of_a_full_sort(void **state) {
    static const size_t COUNTS[] = {1, 2, 3, 255, 257, 1000, 20000, 150001};
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
        for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
            assert_every_rank(*state, shape, COUNTS[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(every_rank_is_that_of_a_full_sort)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
