/* The drain block: the time from the last arrival to the last completion, and its driver. */
#include "caveats/quotations.h"
#include "formats/readers/canary/canary.h"

#include <math.h>

static const struct {
    const char *key;
    const Metric *metric;
    double scale;
} DRIVER_READINGS[] = {
    {"request_index", &METRIC_DRIVER_INDEX, 1},
    {"arrival_s", &METRIC_DRIVER_ARRIVAL, MS_PER_SECOND},
    {"admission_lag_ms", &METRIC_DRIVER_LAG, 1},
    {"waiting_ms", &METRIC_DRIVER_WAITING, 1},
    {"e2e_ms", &METRIC_DRIVER_E2E, 1},
    {"input_tokens", &METRIC_DRIVER_INPUT, 1},
    {"output_tokens", &METRIC_DRIVER_OUTPUT, 1},
};

#define DRAIN_METRICS                                                                              \
    "last_arrival last_completion drain_tail driver_request driver_arrival driver_admission_lag "  \
    "driver_waiting driver_e2e driver_input_tokens driver_output_tokens driver_lead "              \
    "driver_writing"

/* A simulator has no client to lag, and a lag written as null was never measured. A real trial
 * that merely omits it leaves the sum open. */
static void claim_completion(Reader *reader, Population *population, const Json *replay,
                             bool is_real) {
    Arena *arena = reader->arena;
    const Json *driver = json_get(replay, "tail_driver");
    const Json *stated = json_get(replay, "last_completion_s");
    const Term *duration = reader_term(reader, replay, "tail_driver/e2e_ms");
    if (json_get(driver, "admission_lag_ms")) {
        duration =
            term_of(arena, TERM_SUM, duration, reader_term(reader, driver, "admission_lag_ms"));
    }
    const Term *sum = term_of(arena, TERM_SUM, reader_term(reader, replay, "tail_driver/arrival_s"),
                              term_scaled(arena, duration, 1 / MS_PER_SECOND));
    bool is_open = is_real && !json_has(driver, "admission_lag_ms");
    reader_claim(reader, stated,
                 is_open ? term_of(arena, TERM_BETWEEN, sum, term_exact(arena, INFINITY)) : sum,
                 "driver’s arrival + admission lag + e2e");
    if (is_open || !json_get(driver, "arrival_s") || !json_get(driver, "e2e_ms")) {
        reader_add_reading(reader, population, &METRIC_LAST_COMPLETION, "value", stated,
                           MS_PER_SECOND);
    }
}

static void read_replay(Canary *canary, const Json *replay, Labels labels, bool is_real) {
    Reader *reader = canary->reader;
    Arena *arena = reader->arena;
    Population *population = canary_population(canary, labels);
    const Json *driver = canary_object(replay, "tail_driver");
    reader_add_reading(reader, population, &METRIC_LAST_ARRIVAL, "value",
                       json_get(replay, "last_arrival_s"), MS_PER_SECOND);
    for (size_t i = 0; i < COUNT_OF(DRIVER_READINGS); i++) {
        reader_add_reading(reader, population, DRIVER_READINGS[i].metric, "value",
                           json_get(driver, DRIVER_READINGS[i].key), DRIVER_READINGS[i].scale);
    }
    claim_completion(reader, population, replay, is_real);
    const Term *last_arrival = reader_term(reader, replay, "last_arrival_s");
    const Term *completion = reader_term(reader, replay, "last_completion_s");
    const Term *arrival = reader_term(reader, replay, "tail_driver/arrival_s");
    reader_claim(reader, json_get(replay, "tail_after_last_arrival_s"),
                 term_of(arena, TERM_DIFFERENCE, completion, last_arrival),
                 "last completion - last arrival");
    reader_claim(reader, json_get(driver, "arrival_before_cutoff_s"),
                 term_of(arena, TERM_DIFFERENCE, last_arrival, arrival),
                 "last arrival - driver’s arrival");
}

void canary_read_drain(Canary *canary) {
    const Json *drain = canary_object(canary->root, "drain");
    const Json *trials = canary_trials(drain, "real_per_trial");
    for (size_t i = 0; i < json_count(trials); i++) {
        read_replay(canary, json_at(trials, i), canary_trial(canary, (Labels){0}, i), true);
    }
    const Json *sim = canary_object(drain, "sim");
    if (sim) {
        read_replay(canary, sim, canary_sim(canary, (Labels){0}), false);
    }
    reader_quote(canary->reader, NULL, json_get(drain, "interpretation"),
                 (Caveat){.type = &QUOTE_HOW_TO_READ_THE_DRAIN, .metrics = DRAIN_METRICS});
}
