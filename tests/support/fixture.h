/* An arena for each test, and seeded random numbers. */
#ifndef INQUEST_TESTS_FIXTURE_H
#define INQUEST_TESTS_FIXTURE_H

#include "support/unit.h"

#include "base/arena.h"

/* A test whose *state is an Arena. A failure that unwinds needs a context_try of the test's own. */
#define ARENA_TEST(test)                                                                           \
    cmocka_unit_test_setup_teardown(test, fixture_open_arena, fixture_close_arena)

int fixture_open_arena(void **state);
int fixture_close_arena(void **state);

/* From 0 up to, but not including, 1. */
double fixture_uniform(uint64_t *seed);

/* With mean 0 and deviation 1. */
double fixture_normal(uint64_t *seed);

/* Fails the test unless the two agree to this share of the expected one. */
#define assert_close(actual, expected, share)                                                      \
    fixture_assert_close((actual), (expected), (share), __FILE__, __LINE__)
void fixture_assert_close(double actual, double expected, double share, const char *file, int line);

#endif
