/* The observation archive: studies of burst runs with raw TTFT samples and a stated method, and
 * perhaps a KV-cache figure and a connection probe. It has no schema field. */
#include "base/text.h"
#include "caveats/quotations.h"
#include "formats/reader.h"

#include <math.h>

#define THROUGHPUTS "output_throughput request_throughput"

static const Metric METRIC_KV_MEMORY = {
    .key = "kv_memory", .title = "available KV memory", .unit = "GiB"};
static const Metric METRIC_KV_TOKENS = {
    .key = "kv_tokens", .title = "reported KV capacity", .unit = "tokens", .is_count = true};
static const Metric METRIC_MODEL_LENGTH = {
    .key = "max_model_length", .title = "maximum model length", .unit = "tokens", .is_count = true};
static const Metric METRIC_KV_CONCURRENCY = {
    .key = "kv_concurrency_estimate",
    .title = "reported concurrency, not a tested capacity",
    .unit = "",
    .definition = "KV capacity over the maximum model length. No load was run to test it.",
};
static const Metric METRIC_CONNECT = {.key = "connect", .title = "connect", .unit = "ms"};
static const Metric METRIC_DNS = {.key = "dns", .title = "DNS", .unit = "ms"};

static bool has_samples(const Json *study) {
    const Json *runs = json_peek(study, "runs");
    for (size_t i = 0; json_type(runs) == JSON_ARRAY && i < json_count(runs); i++) {
        if (json_has(json_peek_at(runs, i), "ttft_all_ms")) {
            return true;
        }
    }
    return false;
}

static Recognition recognise(const Input *input) {
    const Json *root = input_root(input);
    const Json *studies = json_peek(root, "studies");
    if (json_type(studies) != JSON_ARRAY || input_document_count(input) != 1) {
        return (Recognition){0};
    }
    for (size_t i = 0; i < json_count(studies); i++) {
        if (has_samples(json_peek_at(studies, i))) {
            return (Recognition){.matches = true};
        }
    }
    /* With this much of the format, it is a broken archive: reading it will say where. */
    if (json_has(root, "method/measured_waves_per_run") && json_has(root, "identity_limit")) {
        return (Recognition){.matches = json_count(studies) > 0};
    }
    return (Recognition){
        .near_miss = json_has(root, "method") ? "no run of its studies has ttft_all_ms" : NULL};
}

static void add_text_fact(Reader *reader, Population *population, Fact fact, const Json *node) {
    if (node) {
        fact.pointer = json_pointer(reader->scratch, node);
        model_add_fact(reader->model, reader->source, population, fact);
    }
}

/* The checkpoint comes from deployment notes: the runs themselves saw only an alias. */
static void add_model(Reader *reader, Population *run, const Json *root, const Json *study) {
    const Json *checkpoint = json_get(root, "deployment_checkpoint");
    const Json *alias = json_get(study, "served_alias");
    Fact model = {.field = FIELD_MODEL, .value = json_text(checkpoint), .origin = FACT_INFERRED};
    add_text_fact(reader, run, model, checkpoint);
    reader_add_fact(reader, run, FIELD_ALIAS, FACT_SYSTEM, alias);
}

static void add_study_facts(Reader *reader, Population *run, const Json *root, const Json *study) {
    const Json *method = json_get(root, "method");
    const Json *unique = json_get(study, "unique_prefix");
    add_model(reader, run, root, study);
    reader_add_fact(reader, run, FIELD_HARDWARE, FACT_SYSTEM, json_get(study, "hardware"));
    reader_add_fact(reader, run, FIELD_DATE, FACT_INCIDENTAL, json_get(study, "started_utc"));
    reader_add_fact(reader, run, "finished", FACT_INCIDENTAL, json_get(study, "finished_utc"));
    reader_add_fact(reader, run, FIELD_WORKLOAD, FACT_WORKLOAD, json_get(method, "workload"));
    Fact prefix = {.field = "prefix",
                   .value = json_boolean(unique) ? "unique" : "shared",
                   .kind = FACT_WORKLOAD};
    add_text_fact(reader, run, prefix, unique);
    reader_add_fact(reader, run, "system_prompt_characters", FACT_WORKLOAD,
                    json_get(study, "system_prompt_chars"));
    reader_add_fact(reader, run, "max_tokens", FACT_WORKLOAD, json_get(method, "max_tokens"));
    reader_add_fact(reader, run, "temperature", FACT_WORKLOAD, json_get(method, "temperature"));
}

static bool calls_throughput_an_estimate(const Json *text) {
    const char *words = json_string(text);
    return words && text_contains_any_case(words, "throughput") &&
           text_contains_any_case(words, "estimate");
}

/* The method holds for the studies alone: the probe and the KV figure were taken otherwise. */
static void quote_method(Reader *reader, Population *run, const Json *method) {
    static const struct {
        const char *key;
        Caveat caveat;
    } PARTS[] = {
        {"ttft", {.type = &QUOTE_HOW_TTFT_WAS_TIMED, .metrics = "ttft"}},
        {"percentiles", {.type = &QUOTE_HOW_PERCENTILES_ARE_TAKEN, .metrics = "ttft"}},
        {"throughput", {.type = &QUOTE_HOW_THROUGHPUT_IS_TAKEN, .metrics = THROUGHPUTS}},
        {"workload", {.type = &QUOTE_WORKLOAD}},
    };
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        reader_quote(reader, run, json_get(method, PARTS[i].key), PARTS[i].caveat);
    }
    const Json *limits = json_get(method, "instrumentation_limits");
    size_t count = json_type(limits) == JSON_ARRAY ? json_count(limits) : 1;
    for (size_t i = 0; i < count; i++) {
        const Json *limit = json_type(limits) == JSON_ARRAY ? json_at(limits, i) : limits;
        Caveat caveat = {.type = &QUOTE_INSTRUMENTATION_LIMIT};
        if (calls_throughput_an_estimate(limit)) {
            caveat = (Caveat){.type = &QUOTE_THROUGHPUT_IS_AN_ESTIMATE,
                              .metrics = THROUGHPUTS " output_tokens"};
        }
        reader_quote(reader, run, limit, caveat);
    }
}

static Series *read_samples(Reader *reader, Population *run, const Json *node) {
    const Json *list = json_get(node, "ttft_all_ms");
    if (!list) {
        return NULL;
    }
    JsonNumbers samples = json_numbers(list);
    Series *ttft = population_add_unordered(reader->arena, run, &METRIC_TTFT, samples.count);
    for (size_t i = 0; i < samples.count; i++) {
        if (!(samples.items[i] >= 0) || isinf(samples.items[i])) {
            json_fail(json_at(list, i), "expected a time in milliseconds, not below zero");
        }
        ttft->values[i] = samples.items[i];
    }
    return ttft;
}

static void claim_counts(Reader *reader, const Json *node, const Json *method, const Series *ttft) {
    Arena *arena = reader->arena;
    const Term *sent = term_of(arena, TERM_PRODUCT, reader_exact_term(reader, node, "N"),
                               reader_exact_term(reader, method, "measured_waves_per_run"));
    const Term *sampled = ttft ? term_from_samples(arena, (double)ttft->count)
                               : term_missing(arena, "the run’s ttft_all_ms");
    const Term *lost =
        term_of(arena, TERM_DIFFERENCE, reader_exact_term(reader, node, "requests_measured"),
                reader_exact_term(reader, node, "ok"));
    reader_claim_count(reader, json_get(node, "requests_measured"), sent, "N × measured waves");
    reader_claim_count(reader, json_get(node, "ok"), sampled, "number of TTFT samples");
    reader_claim_count(reader, json_get(node, "errors"), lost, "measured − ok");
}

static void read_counts(Population *run, const Json *node, const Series *ttft) {
    run->counts.ok = ttft ? (double)ttft->count : json_whole(json_get(node, "ok"));
    run->counts.failed = json_whole(json_get(node, "errors"));
    double measured = json_whole(json_get(node, "requests_measured"));
    if (isnan(run->counts.failed) && measured >= run->counts.ok) {
        run->counts.failed = measured - run->counts.ok;
    }
}

static void read_run(Reader *reader, const Json *root, const Json *study, Labels labels,
                     const Json *node, size_t position) {
    const Json *method = json_get(root, "method");
    Population *run = reader_add_population(reader, POPULATION_RUN, json_object(node));
    double repeat = json_number(json_get(node, "rep"));
    labels = labels_with_number(reader->arena, labels, "concurrency",
                                json_whole(json_require(node, "N")));
    run->labels =
        labels_with_number(reader->arena, labels, "run", isnan(repeat) ? (double)position : repeat);
    run->duration = json_number(json_get(node, "measured_wall_s")) * MS_PER_SECOND;
    const Series *ttft = read_samples(reader, run, node);
    read_counts(run, node, ttft);
    claim_counts(reader, node, method, ttft);
    reader_add_reading(reader, run, &METRIC_OUTPUT_TOKENS, "sum",
                       json_get(node, "completion_tokens"), 1);
    reader_add_reading(reader, run, &METRIC_SAMPLED_INPUT_TOKENS, "value",
                       json_get(node, "prompt_tokens_sample"), 1);
    add_study_facts(reader, run, root, study);
    quote_method(reader, run, method);
}

static void read_studies(Reader *reader, const Json *root) {
    const Json *studies = json_array(json_require(root, "studies"));
    Map taken_ids = {0};
    for (size_t i = 0; i < json_count(studies); i++) {
        const Json *study = json_object(json_at(studies, i));
        const char *id = json_scalar_text(reader->scratch, json_get(study, "id"));
        id = map_claim_name(reader->scratch, &taken_ids,
                            id ? id : text_format(reader->scratch, "study-%zu", i + 1));
        Labels labels = labels_with_text(reader->arena, (Labels){0}, "study", id);
        const Json *runs = json_array(json_require(study, "runs"));
        for (size_t k = 0; k < json_count(runs); k++) {
            read_run(reader, root, study, labels, json_at(runs, k), k);
        }
    }
}

static void read_kv_figure(Reader *reader, const Json *node) {
    Population *figure = reader_add_population(reader, POPULATION_OBSERVATION, node);
    figure->title = "KV cache";
    figure->labels = labels_with_text(reader->arena, (Labels){0}, "observation", "kv-cache");
    const Json *concurrency = json_get(node, "reported_max_concurrency");
    reader_add_fact(reader, figure, FIELD_DATE, FACT_INCIDENTAL, json_get(node, "date"));
    reader_add_fact(reader, figure, FIELD_HARDWARE, FACT_SYSTEM, json_get(node, "hardware"));
    reader_add_reading(reader, figure, &METRIC_KV_MEMORY, "value",
                       json_get(node, "available_kv_gib"), 1);
    reader_add_reading(reader, figure, &METRIC_KV_TOKENS, "value",
                       json_get(node, "reported_kv_tokens"), 1);
    reader_add_reading(reader, figure, &METRIC_MODEL_LENGTH, "value",
                       json_get(node, "max_model_len_at_observation"), 1);
    reader_add_reading(reader, figure, &METRIC_KV_CONCURRENCY, "value", concurrency, 1);
    reader_quote(reader, figure, json_get(node, "note"), (Caveat){.type = &QUOTE_ON_THE_KV_FIGURE});
    const Term *ratio =
        term_of(reader->arena, TERM_RATIO, reader_exact_term(reader, node, "reported_kv_tokens"),
                reader_exact_term(reader, node, "max_model_len_at_observation"));
    reader_claim(reader, concurrency, ratio, "KV tokens / model length");
}

static void read_probe_outcome(Reader *reader, Population *probe, size_t row, const Json *request) {
    enum {
        FIRST_SUCCESS = 200,
        FIRST_NON_SUCCESS = 300
    };
    const Json *is_new = json_get(request, "new_connection");
    double status = json_number(json_get(request, "status"));
    bool failed = status < FIRST_SUCCESS || status >= FIRST_NON_SUCCESS;
    const char *cohort = json_boolean(is_new) ? "new connection" : "reused connection";
    population_set_outcome(reader->arena, probe, row, failed ? OUTCOME_FAILED : OUTCOME_OK,
                           is_new ? cohort : "unrecorded connection");
}

static void read_probe(Reader *reader, const Json *node) {
    const Json *requests = json_array(json_get(node, "requests"));
    Population *probe = reader_add_population(reader, POPULATION_PROBE, node);
    probe->title = "connection probe";
    probe->labels = labels_with_text(reader->arena, (Labels){0}, "probe", "connection-reuse");
    population_add_rows(reader->arena, probe, json_count(requests));
    for (size_t row = 0; row < probe->row_count; row++) {
        read_probe_outcome(reader, probe, row, json_object(json_at(requests, row)));
    }
    probe->counts = population_count_rows(probe);
    reader_add_column(reader, probe, &METRIC_REQUEST_INDEX, requests, "request", 1);
    reader_add_column(reader, probe, &METRIC_FIRST_OUTPUT, requests, "first_output_ms", 1);
    reader_add_column(reader, probe, &METRIC_E2E, requests, "total_ms", 1);
    reader_add_column(reader, probe, &METRIC_DNS, requests, "dns_ms", 1);
    reader_add_column(reader, probe, &METRIC_CONNECT, requests, "connect_ms", 1);
    reader_add_fact(reader, probe, FIELD_DATE, FACT_INCIDENTAL, json_get(node, "date"));
    reader_add_fact(reader, probe, "idle_between_requests_s", FACT_WORKLOAD,
                    json_get(node, "idle_between_requests_s"));
    reader_add_fact(reader, probe, "keep_alive_timeout_s", FACT_SYSTEM,
                    json_get(node, "keep_alive_timeout_s"));
    reader_quote(reader, probe, json_get(node, "identity_limit"),
                 (Caveat){.type = &QUOTE_IDENTITY_LIMIT_OF_THE_PROBE});
    reader_quote(reader, probe, json_get(node, "timing"),
                 (Caveat){.type = &QUOTE_HOW_THE_PROBE_WAS_TIMED});
    reader_quote(reader, probe, json_get(node, "note"), (Caveat){.type = &QUOTE_ON_THE_PROBE});
}

static void read_archive(Reader *reader) {
    const Json *root = input_root(reader->input);
    const Json *method = json_object(json_get(root, "method"));
    reader->source->title = text_copy(reader->arena, json_text(json_get(root, "title")));
    reader_add_fact(reader, NULL, FIELD_PUBLISHED, FACT_INCIDENTAL, json_get(root, "published"));
    reader_quote(reader, NULL, json_get(root, "identity_limit"),
                 (Caveat){.type = &QUOTE_IDENTITY_LIMIT});
    model_define(reader->model, reader->source, &METRIC_TTFT, json_text(json_get(method, "ttft")));
    read_studies(reader, root);
    const Term *waves =
        term_of(reader->arena, TERM_DIFFERENCE, reader_exact_term(reader, method, "waves_per_run"),
                reader_exact_term(reader, method, "warmup_waves_excluded"));
    reader_claim_count(reader, json_get(method, "measured_waves_per_run"), waves,
                       "waves − warm-up waves");
    if (json_object(json_get(root, "kv_observation"))) {
        read_kv_figure(reader, json_get(root, "kv_observation"));
    }
    if (json_object(json_get(root, "connection_reuse"))) {
        read_probe(reader, json_get(root, "connection_reuse"));
    }
}

const Format FORMAT_OBSERVATION_ARCHIVE = {
    .about = {"observation-archive", "Observation archive",
              "Studies of burst runs with raw TTFT samples and a stated method"},
    .recognise = recognise,
    .read = read_archive,
};
