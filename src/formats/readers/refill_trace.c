/* anvil-investigation.trace-refill-analysis/v1: the phases of requests to a server that lends
 * expert slots to prefill and refills them afterwards. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/investigations.h"
#include "caveats/quotations.h"
#include "formats/reader.h"
#include "metrics/trace.h"

#include <math.h>

#define SCHEMA_FAMILY "anvil-investigation.trace-refill-analysis/"
#define SCHEMA SCHEMA_FAMILY "v1"

typedef struct Member {
    const char *key;
    const Metric *metric;
} Member;

static const Member COLUMNS[] = {
    {"request_index", &METRIC_REQUEST_INDEX},
    {"prompt_tokens", &METRIC_INPUT_TOKENS},
    {"batched_tokens", &METRIC_BATCHED_TOKENS},
    {"loan_slots", &METRIC_LOAN_SLOTS},
    {"lend_ms", &METRIC_LEND},
    {"batched_ms", &METRIC_BATCHED_PREFILL},
    {"refill_ms", &METRIC_REFILL},
    {"window_ms", &METRIC_WINDOW},
    {"first_output_ms", &METRIC_FIRST_OUTPUT},
    {"visible_ttft_ms", &METRIC_TTFT},
    {"e2e_ms", &METRIC_E2E},
    {"phase_host_staging_cumulative_ms", &METRIC_HOST_STAGING},
};

static const Member CGROUP_READINGS[] = {
    {"hard_memory_bytes", &METRIC_MEMORY_LIMIT},
    {"same_peak_bytes", &METRIC_MEMORY_PEAK},
    {"before_events_max", &METRIC_LIMIT_HITS_BEFORE},
    {"after_events_max", &METRIC_LIMIT_HITS_AFTER},
    {"oom_and_oomkill_both_samples", &METRIC_OOM_EVENTS},
};

static const char *const TOKEN_PARTS[] = {"batched_tokens", "window_tokens",
                                          "last_prompt_token_read_in_decode"};
static const char *const PHASES[] = {"lend_ms", "batched_ms", "refill_ms", "window_ms"};

static Recognition recognise(const Input *input) {
    const char *schema = json_string(json_peek(input_root(input), "schema"));
    if (schema && text_starts_with(schema, SCHEMA_FAMILY) && !text_equal(schema, SCHEMA)) {
        return (Recognition){.near_miss = "its schema is another version than " SCHEMA};
    }
    return (Recognition){.matches = text_equal(schema, SCHEMA)};
}

static void claim_sums(Reader *reader, const Json *request) {
    Arena *arena = reader->arena;
    TermList tokens = {0};
    for (size_t i = 0; i < COUNT_OF(TOKEN_PARTS); i++) {
        LIST_PUSH(arena, &tokens, reader_exact_term(reader, request, TOKEN_PARTS[i]));
    }
    reader_claim_count(reader, json_get(request, "prompt_tokens"),
                       term_of_all(arena, TERM_SUM, tokens), "batched + window + last token");
    TermList phases = {0};
    for (size_t i = 0; i < COUNT_OF(PHASES); i++) {
        LIST_PUSH(arena, &phases, reader_term(reader, request, PHASES[i]));
    }
    reader_claim(reader, json_get(request, "trace_components_ms"),
                 term_of_all(arena, TERM_SUM, phases), "lend + batched + refill + window");
}

static void describe_workload(Reader *reader, const Population *population) {
    Arena *arena = reader->scratch;
    const Series *prompts = population_series(population, METRIC_INPUT_TOKENS.key);
    double shortest = NAN;
    double longest = NAN;
    for (size_t row = 0; row < population->row_count; row++) {
        shortest = fmin(shortest, series_at(prompts, row));
        longest = fmax(longest, series_at(prompts, row));
    }
    Buffer text = buffer_new(arena);
    buffer_format(&text, "%s traced request%s", number_count(arena, population->row_count),
                  population->row_count == 1 ? "" : "s");
    if (!isnan(shortest)) {
        buffer_format(&text, " of %s", number_fixed(arena, shortest, 0));
        if (longest > shortest) {
            buffer_format(&text, " to %s", number_fixed(arena, longest, 0));
        }
        buffer_add_text(&text, " prompt tokens");
    }
    model_add_fact(reader->model, reader->source, NULL,
                   (Fact){.field = FIELD_WORKLOAD, .value = buffer_text(&text)});
}

static Population *read_requests(Reader *reader, const Json *requests) {
    if (json_count(requests) == 0) {
        json_fail(requests, "expected at least one request");
    }
    Population *population = reader_add_population(reader, POPULATION_TRACE, requests);
    population_add_rows(reader->arena, population, json_count(requests));
    for (size_t i = 0; i < json_count(requests); i++) {
        claim_sums(reader, json_object(json_at(requests, i)));
    }
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        reader_add_column(reader, population, COLUMNS[i].metric, requests, COLUMNS[i].key, 1);
    }
    if (population_series(population, METRIC_HOST_STAGING.key)) {
        reader_warn(reader, population,
                    (Caveat){.type = &CAVEAT_CUMULATIVE, .metrics = METRIC_HOST_STAGING.key});
    }
    describe_workload(reader, population);
    return population;
}

static void read_cgroup(Reader *reader, const Json *cgroup) {
    Population *population = reader_add_population(reader, POPULATION_TRACE, cgroup);
    population->labels = labels_with_text(reader->arena, population->labels, "scope", "cgroup");
    for (size_t i = 0; i < COUNT_OF(CGROUP_READINGS); i++) {
        reader_add_reading(reader, population, CGROUP_READINGS[i].metric, "value",
                           json_get(cgroup, CGROUP_READINGS[i].key), 1);
    }
    const Term *after = reader_exact_term(reader, cgroup, "after_events_max");
    const Term *before = reader_exact_term(reader, cgroup, "before_events_max");
    reader_claim_count(reader, json_get(cgroup, "delta_events_max"),
                       term_of(reader->arena, TERM_DIFFERENCE, after, before), "after - before");
    reader_quote(reader, population, json_get(cgroup, "limitation"),
                 (Caveat){.type = &QUOTE_LIMITS_OF_THE_MEMORY_FIGURES});
}

static void read_trace(Reader *reader) {
    const Json *root = input_root(reader->input);
    json_get(root, "schema");
    reader_add_heading(reader, root);
    reader_quote(reader, NULL, json_get(root, "status"), (Caveat){.type = &QUOTE_STATUS});
    Population *requests = read_requests(reader, json_array(json_require(root, "requests")));
    reader_quote(reader, requests, json_get(root, "pairing"),
                 (Caveat){.type = &QUOTE_PAIRING_OF_LOGS});
    reader_quote(reader, requests, json_get(root, "conclusion"),
                 (Caveat){.type = &QUOTE_CONCLUSION});
    const Json *cgroup = json_object(json_get(root, "cgroup_observations"));
    if (cgroup) {
        read_cgroup(reader, cgroup);
    }
    const Json *cited = json_object(json_get(root, "source_artifacts"));
    for (size_t i = 0; i < json_count(cited); i++) {
        const Json *hash = json_at(cited, i);
        reader_cite(reader, json_key(hash), hash);
    }
    model_define(reader->model, reader->source, &METRIC_TTFT,
                 "Time to the first visible output, as the trace states it.");
}

const Format FORMAT_REFILL_TRACE = {
    .about = {"refill_trace", "Refill trace", "Prefill phases of each request (" SCHEMA ")"},
    .recognise = recognise,
    .read = read_trace};
