/* frontier-code-trace-canary-analysis-v1: summaries of one set of requests, replayed on a real
 * server and in a simulator. Its blocks are read in canary/. */
#include "formats/readers/canary/canary.h"

#include "base/number.h"
#include "base/text.h"
#include "caveats/investigations.h"
#include "caveats/quotations.h"

#include <math.h>

#define SCHEMA_FAMILY "frontier-code-trace-canary-analysis-"
#define SCHEMA SCHEMA_FAMILY "v1"

static const char *const TRIAL_LISTS[] = {
    "latency_ms/ttft/real_per_trial", "latency_ms/tpot/real_per_trial",
    "latency_ms/e2e/real_per_trial",  "slo/real_per_trial",
    "drain/real_per_trial",           "prefix_cache/real_per_trial",
    "real_decode_batch_per_trial",    "real_artifacts",
};

static Recognition recognise(const Input *input) {
    const char *schema = json_string(json_peek(input_root(input), "schema"));
    if (schema && text_starts_with(schema, SCHEMA_FAMILY) && !text_equal(schema, SCHEMA)) {
        return (Recognition){.near_miss = "its schema is another version than " SCHEMA};
    }
    return (Recognition){.matches = text_equal(schema, SCHEMA)};
}

/* The length of the first per-trial list that there is; 0 without any. */
static size_t count_trials(const Canary *canary) {
    size_t trials = 0;
    for (size_t i = 0; i < COUNT_OF(TRIAL_LISTS); i++) {
        size_t length = json_count(json_peek(canary->root, TRIAL_LISTS[i]));
        if (trials > 0 && length > 0 && length != trials) {
            const char *pointer = text_format(canary->reader->scratch, "/%s", TRIAL_LISTS[i]);
            reader_warn(canary->reader, NULL,
                        (Caveat){.type = &CAVEAT_UNEVEN_TRIALS, .pointer = pointer});
            break;
        }
        trials = trials > 0 ? trials : length;
    }
    return trials;
}

static void describe_workload(const Canary *canary, size_t trials) {
    Reader *reader = canary->reader;
    double requests = json_whole(json_get(canary->root, "requests_per_trial"));
    if (isnan(requests) || trials == 0) {
        return;
    }
    Buffer text = buffer_new(reader->scratch);
    buffer_format(&text, "%s request%s, replayed in %zu real trial%s and in a simulator",
                  number_fixed(reader->scratch, requests, 0), requests == 1 ? "" : "s", trials,
                  trials == 1 ? "" : "s");
    const char *topology = json_string(json_peek(canary->root, "topology"));
    if (!text_is_blank(topology)) {
        buffer_format(&text, ", with topology %s", topology);
    }
    model_add_fact(reader->model, reader->source, NULL,
                   (Fact){.field = FIELD_WORKLOAD, .value = buffer_text(&text)});
}

static void read_identity(const Canary *canary) {
    Reader *reader = canary->reader;
    size_t trials = count_trials(canary);
    const Term *listed = trials > 0 ? term_exact(reader->arena, (double)trials)
                                    : term_missing(reader->arena, "a per-trial list");
    reader_claim_count(reader, json_get(canary->root, "trials"), listed,
                       "length of the per-trial lists");
    describe_workload(canary, trials);
    reader_add_fact(reader, NULL, "topology", FACT_SYSTEM, json_get(canary->root, "topology"));
}

static void read_citations(const Canary *canary) {
    const Json *input = canary_object(canary->root, "input");
    reader_cite(canary->reader, NULL, json_get(input, "frontier_csv_sha256"));
    const Json *artifacts = canary_trials(canary->root, "real_artifacts");
    for (size_t i = 0; i < json_count(artifacts); i++) {
        const Json *artifact = json_at(artifacts, i);
        reader_cite(canary->reader, json_text(json_get(artifact, "root")),
                    json_get(artifact, "result_sha256"));
    }
}

static void read_canary(Reader *reader) {
    Canary canary = {.reader = reader, .root = input_root(reader->input)};
    json_get(canary.root, "schema");
    reader_add_heading(reader, canary.root);
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_SUMMARIES_ONLY});
    canary_population(&canary, canary_sim(&canary, (Labels){0}));
    canary_read_latencies(&canary);
    canary_read_slo(&canary);
    canary_read_drain(&canary);
    canary_read_cache(&canary);
    canary_read_batches(&canary);
    read_identity(&canary);
    read_citations(&canary);
    reader_quote(reader, NULL, json_get(canary.root, "pairing_warnings"),
                 (Caveat){.type = &QUOTE_PAIRING_OF_ROWS});
}

const Format FORMAT_CANARY = {
    .about = {"canary", "Simulator canary", "A simulator set against real trials (" SCHEMA ")"},
    .recognise = recognise,
    .read = read_canary};
