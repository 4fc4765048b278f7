/* An arena for each test, and seeded random numbers. */
#include "support/fixture.h"

#include <math.h>
#include <stdlib.h>

int fixture_open_arena(void **state) {
    Context *context = calloc(1, sizeof *context);
    assert_non_null(context);
    *state = arena_new(context);
    return 0;
}

int fixture_close_arena(void **state) {
    Context *context = arena_context(*state);
    arena_release(*state);
    free(context);
    return 0;
}

/* SplitMix64. */
double fixture_uniform(uint64_t *seed) {
    *seed += 0x9E3779B97F4A7C15U;
    uint64_t bits = *seed;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return ldexp((double)((bits ^ (bits >> 31)) >> 11), -53);
}

/* Box and Muller's transform. */
double fixture_normal(uint64_t *seed) {
    double radius = sqrt(-2 * log(1 - fixture_uniform(seed)));
    return radius * cos(2 * acos(-1) * fixture_uniform(seed));
}

void fixture_assert_close(double actual, double expected, double share, const char *file,
                          int line) {
    if (!(fabs(actual - expected) <= share * fabs(expected))) {
        fail_msg("%s:%d: %.17g is not %.17g", file, line, actual, expected);
    }
}
