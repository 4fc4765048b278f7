/* The audit, on claims that belong to no format. */
#include "support/fixture.h"

#include "analysis/audit.h"

#include <math.h>
#include <string.h>

static Model *model_with_source(Arena *arena) {
    Model *model = model_new(arena, ARENA_NEW(arena, Options));
    model_add_source(model, &(inquest_file){.name = "a.json", .bytes = "{}", .size = 2});
    return model;
}

static const Check *check_in(Model *model, Claim claim) {
    claim.source = model->sources.items[0];
    claim.pointer = "/x";
    model->claims.count = 0;
    model_add_claim(model, claim);
    return audit_run(model).checks.items[0];
}

static Verdict verdict_of(Arena *arena, double stated, double rounding, const Term *term) {
    return check_in(model_with_source(arena),
                    (Claim){.stated = stated, .rounding = rounding, .term = term})
        ->verdict;
}

static void rounding_of_operands_carries_through(void **state) {
    /* 1.2 + 3.4 may have been anything from 4.5 to 4.7. */
    const Term *sum =
        term_of(*state, TERM_SUM, term_rounded(*state, 1.2, 0.05), term_rounded(*state, 3.4, 0.05));
    assert_int_equal(verdict_of(*state, 4.69, 0.005, sum), VERDICT_CONSISTENT);
    assert_int_equal(verdict_of(*state, 4.71, 0.005, sum), VERDICT_CONTRADICTED);
    assert_int_equal(verdict_of(*state, 4.49, 0.005, sum), VERDICT_CONTRADICTED);
    assert_int_equal(verdict_of(*state, 5, 0.5, sum), VERDICT_CONSISTENT);
}

static void a_count_is_exact_however_large(void **state) {
    const Term *count = term_from_samples(*state, 53687091200.0);
    assert_int_equal(verdict_of(*state, 53687091200.0, 0, count), VERDICT_RECOMPUTED);
    assert_int_equal(verdict_of(*state, 53687091201.0, 0, count), VERDICT_CONTRADICTED);
}

static void what_is_missing_is_named(void **state) {
    const Term *ratio =
        term_of(*state, TERM_RATIO, term_exact(*state, 1), term_missing(*state, "the duration"));
    const Check *check = check_in(model_with_source(*state), (Claim){.stated = 1, .term = ratio});
    assert_int_equal(check->verdict, VERDICT_UNCHECKABLE);
    assert_string_equal(check->detail, "Needs the duration.");
    const Term *by_zero = term_of(*state, TERM_RATIO, term_exact(*state, 0), term_exact(*state, 0));
    assert_int_equal(verdict_of(*state, 0, 0, by_zero), VERDICT_UNCHECKABLE);
}

static void a_range_can_contradict_but_not_confirm(void **state) {
    const Term *range =
        term_of(*state, TERM_BETWEEN, term_exact(*state, 2), term_exact(*state, INFINITY));
    assert_int_equal(verdict_of(*state, 3, 0, range), VERDICT_UNCHECKABLE);
    assert_int_equal(verdict_of(*state, 1, 0, range), VERDICT_CONTRADICTED);
}

static void a_rate_equal_to_its_target_meets_it(void **state) {
    const Term *rate = term_of(*state, TERM_RATIO, term_exact(*state, 19), term_exact(*state, 20));
    const Term *meets = term_of(*state, TERM_AT_LEAST, rate, term_exact(*state, 0.95));
    assert_int_equal(verdict_of(*state, 1, 0, meets), VERDICT_CONSISTENT);
    assert_int_equal(verdict_of(*state, 0, 0, meets), VERDICT_CONTRADICTED);
}

static void a_contradiction_says_whether_a_verdict_turns(void **state) {
    Model *model = model_with_source(*state);
    Claim claim = {
        .stated = 0.96, .term = term_exact(*state, 0.94), .decides = "the SLO", .threshold = 0.95};
    assert_string_equal(check_in(model, claim)->detail, "A pass or fail turns on it: the SLO.");
    claim.stated = 0.90;
    assert_string_equal(check_in(model, claim)->detail, "It does not change the SLO.");
}

static void another_rule_is_named_or_accepted(void **state) {
    Model *model = model_with_source(*state);
    Population *run = model_add_population(model, model->sources.items[0], POPULATION_RUN, "");
    const double times[] = {10, 20, 30, 40};
    memcpy(population_add_unordered(*state, run, &METRIC_TTFT, 4)->values, times, sizeof times);
    Claim claim = {.stated = 40, .term = term_statistic(*state, run, "ttft", "p90")};
    assert_int_equal(check_in(model, claim)->verdict, VERDICT_CONTRADICTED);
    assert_non_null(strstr(check_in(model, claim)->detail, "matches nearest rank"));
    run->method.percentile = PERCENTILE_UNSTATED;
    assert_int_equal(check_in(model, claim)->verdict, VERDICT_RECOMPUTED);
    assert_non_null(strstr(check_in(model, claim)->detail, "matches nearest rank"));
    claim.stated = 37000;
    assert_non_null(strstr(check_in(model, claim)->detail, "a thousand times off"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(rounding_of_operands_carries_through),
        ARENA_TEST(a_count_is_exact_however_large),
        ARENA_TEST(what_is_missing_is_named),
        ARENA_TEST(a_range_can_contradict_but_not_confirm),
        ARENA_TEST(a_rate_equal_to_its_target_meets_it),
        ARENA_TEST(a_contradiction_says_whether_a_verdict_turns),
        ARENA_TEST(another_rule_is_named_or_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
