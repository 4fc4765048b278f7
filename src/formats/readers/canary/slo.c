/* The SLO block: each replay's passes, its verdict, and whether the verdicts differ. */
#include "formats/readers/canary/canary.h"

#include "base/text.h"

#include <math.h>

#define TARGET_KEY "target_pass_rate"

/* The name of an objective that is not a plain upper bound on one field. */
#define WHOLE_OBJECTIVE_PREFIX "objective_"

static void describe_objectives(Reader *reader, const Json *definition) {
    TextList objectives = {0};
    for (size_t i = 0; i < json_count(definition); i++) {
        const Json *member = json_at(definition, i);
        const char *key = json_key(member);
        if (text_equal(key, TARGET_KEY) ||
            (json_type(member) != JSON_NUMBER && json_type(member) != JSON_STRING)) {
            continue;
        }
        const char *text = json_scalar_text(reader->scratch, member);
        if (text_starts_with(key, WHOLE_OBJECTIVE_PREFIX)) {
            LIST_PUSH(reader->scratch, &objectives, text);
        } else if (text_ends_with(key, "_ms") || text_ends_with(key, "_s")) {
            LIST_PUSH(reader->scratch, &objectives,
                      text_format(reader->scratch, "%s at most %s", key, text));
        }
    }
    model_add_fact(reader->model, reader->source, NULL,
                   (Fact){.field = FIELD_OBJECTIVES,
                          .value = text_list_join(reader->scratch, &objectives, " and "),
                          .pointer = "/slo/definition",
                          .kind = FACT_WORKLOAD});
}

/* Returns the replay's verdict, as it follows from its passes. */
static const Term *read_replay(Canary *canary, const Json *replay, Labels labels) {
    Reader *reader = canary->reader;
    Arena *arena = reader->arena;
    const Json *target = json_get(canary->root, "slo/definition/" TARGET_KEY);
    const Json *own_total = json_get(replay, "requests");
    const Json *passed = json_get(replay, "passed");
    Population *population = canary_population(canary, labels);
    reader_add_reading(reader, population, &METRIC_SLO_TARGET, "value", target, 100);
    reader_add_reading(reader, population, &METRIC_SLO_JUDGED, "value", own_total, 1);
    reader_add_reading(reader, population, &METRIC_SLO_PASSED, "value", passed, 1);

    const Term *total = own_total ? reader_exact_term(reader, replay, "requests")
                                  : reader_exact_term(reader, canary->root, "requests_per_trial");
    reader_claim_count(reader, passed, term_of(arena, TERM_BETWEEN, term_exact(arena, 0), total),
                       "at most the requests per trial");
    const Term *rate =
        term_of(arena, TERM_RATIO, reader_exact_term(reader, replay, "passed"), total);
    Claim *claim =
        reader_claim(reader, json_get(replay, "pass_rate"), rate, "passed / requests per trial");
    if (target) {
        claim->decides = "the SLO verdict";
        claim->threshold = json_number(target);
    }
    const Term *verdict =
        term_of(arena, TERM_AT_LEAST, rate,
                reader_exact_term(reader, canary->root, "slo/definition/" TARGET_KEY));
    claim = reader_claim_flag(reader, json_get(replay, "feasible"), verdict, "pass rate >= target");
    claim->decides = "the SLO verdict";
    return verdict;
}

void canary_read_slo(Canary *canary) {
    Reader *reader = canary->reader;
    Arena *arena = reader->arena;
    const Json *slo = canary_object(canary->root, "slo");
    const Json *definition = canary_object(slo, "definition");
    const Json *target = json_get(definition, TARGET_KEY);
    if (json_number(target) < 0 || json_number(target) > 1) {
        json_fail(target, "expected a share from 0 to 1");
    }
    describe_objectives(reader, definition);
    const Json *sim = canary_object(slo, "sim");
    const Term *simulated = sim ? read_replay(canary, sim, canary_sim(canary, (Labels){0}))
                                : term_missing(arena, "the simulator’s passes");
    const Json *trials = canary_trials(slo, "real_per_trial");
    TermList flips = {0};
    for (size_t i = 0; i < json_count(trials); i++) {
        const Term *real =
            read_replay(canary, json_at(trials, i), canary_trial(canary, (Labels){0}, i));
        LIST_PUSH(arena, &flips, term_of(arena, TERM_DIFFERS, simulated, real));
    }
    Claim *claim = reader_claim_flag(reader, json_get(slo, "feasibility_flip"),
                                     canary_over_trials(canary, TERM_MAX, flips),
                                     "the simulator’s verdict differs from a real trial’s");
    claim->decides = "whether the simulator’s verdict can be relied on";
}
