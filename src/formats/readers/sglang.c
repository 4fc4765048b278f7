/* SGLang's `bench_serving`: JSON Lines, one run a line. */
#include "caveats/sglang.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/harness/serving.h"
#include "formats/settings/settings.h"

#include <math.h>
#include <string.h>

/* Tokenising a text again never gives quite the same count. */
#define RETOKENISED_MARGIN 0.1

static const Metric METRIC_IN_FLIGHT = {
    .key = "mean_in_flight",
    .title = "mean requests in flight",
    .unit = "requests",
    .definition = "The sum of the requests' times over the duration: measured, not the cap."};

static Recognition recognise_run(const Json *root) {
    if (!json_has(root, "total_output_tokens_retokenized")) {
        return (Recognition){0};
    }
    bool matches = record_has_all(root, "completed duration");
    return (Recognition){matches, matches ? NULL : "it lacks completed or duration"};
}

static Recognition recognise(const Input *input) {
    return records_recognise(input, recognise_run);
}

static const char *describe_workload(Arena *arena, const Json *root) {
    const char *dataset = json_text(json_get(root, "dataset_name"));
    double input = json_number(json_get(root, "random_input_len"));
    double output = json_number(json_get(root, "random_output_len"));
    double ratio = json_number(json_get(root, "random_range_ratio"));
    double fixed_output = json_number(json_get(root, "sharegpt_output_len"));
    /* The random lengths are written for every dataset, and mean nothing for the others. */
    bool is_random = dataset && text_starts_with(dataset, "random");
    const char *lengths = is_random ? identity_lengths(arena, input, output)
                                    : identity_lengths(arena, NAN, fixed_output);
    if (!dataset || !lengths) {
        return dataset;
    }
    if (!is_random || !(ratio < 1)) {
        return text_format(arena, "%s, %s", dataset, lengths);
    }
    const char *percent = number_fixed(arena, ratio * 100, 0);
    return ratio > 0 ? text_format(arena, "%s, %s to 100 %% of %s", dataset, percent, lengths)
                     : text_format(arena, "%s, up to %s", dataset, lengths);
}

/* Random lengths are drawn evenly from a share of the stated one up to all of it. */
static double asked_output(const Json *root) {
    const char *dataset = json_text(json_get(root, "dataset_name"));
    if (!dataset || !text_starts_with(dataset, "random")) {
        return json_number(json_get(root, "sharegpt_output_len"));
    }
    double share = fmax(json_number(json_get(root, "random_range_ratio")), 0);
    return json_number(json_get(root, "random_output_len")) * (1 + share) / 2;
}

static void read_server(Reader *reader, Population *run, const Json *server) {
    static const Setting SETTINGS[] = {
        {"tp_size", "1", FACT_SYSTEM},
        {"pp_size", "1", FACT_SYSTEM},
        {"dp_size", "1", FACT_SYSTEM},
        {"ep_size", "1", FACT_SYSTEM},
        {"nnodes", "1", FACT_SYSTEM},
        {"dtype", "auto", FACT_SYSTEM},
        {"quantization", NULL, FACT_SYSTEM},
        {"kv_cache_dtype", "auto", FACT_SYSTEM},
        {"attention_backend", NULL, FACT_SYSTEM},
        {"speculative_algorithm", NULL, FACT_SYSTEM},
        {"speculative_num_draft_tokens", NULL, FACT_SYSTEM},
        {"chunked_prefill_size", NULL, FACT_SYSTEM},
        {"mem_fraction_static", NULL, FACT_SYSTEM},
        {"max_running_requests", NULL, FACT_SYSTEM},
        {"schedule_policy", "fcfs", FACT_SYSTEM},
        {"disable_radix_cache", "false", FACT_SYSTEM},
        {"disable_cuda_graph", "false", FACT_SYSTEM},
        {"enable_dp_attention", "false", FACT_SYSTEM},
        {"enable_torch_compile", "false", FACT_SYSTEM},
        {"disaggregation_mode", "null", FACT_SYSTEM},
    };
    identity_add_settings(reader, run, server, SETTINGS, COUNT_OF(SETTINGS));
}

/* What the server worked out from its free memory moves from one start to the next. */
static void sweep_server(Reader *reader, Population *run, const Json *server, const char *prefix) {
    json_get(server, "max_total_num_tokens");
    json_get(server, "max_req_input_len");
    settings_sweep(reader, run, server, (Sweeping){.is_options = true, .prefix = prefix});
}

static void name_server(Reader *reader, Population *run, const Json *server) {
    size_t before = run->facts.count;
    reader_add_fact(reader, run, FIELD_MODEL, FACT_SYSTEM, json_get(server, "model_path"));
    reader_add_fact(reader, run, FIELD_REVISION, FACT_SYSTEM, json_get(server, "revision"));
    reader_add_fact(reader, run, FIELD_ENGINE_VERSION, FACT_SYSTEM, json_get(server, "version"));
    for (size_t i = before; i < run->facts.count; i++) {
        run->facts.items[i].is_detail = !json_key(server);
    }
    identity_add(reader, run, FIELD_ENGINE, FACT_SYSTEM, "SGLang", server);
}

/* With separate servers for prefill and decode, there is a list of each. */
static void read_servers(Reader *reader, Population *run, const Json *root) {
    static const char *const ROLES[] = {"decode", "prefill"};
    const Json *info = json_get(root, "server_info");
    if (json_type(info) != JSON_OBJECT) {
        return;
    }
    const Json *decoder = json_peek_at(json_get(info, ROLES[0]), 0);
    name_server(reader, run, json_type(decoder) == JSON_OBJECT ? decoder : info);
    read_server(reader, run, info);
    sweep_server(reader, run, info, NULL);
    for (size_t i = 0; i < COUNT_OF(ROLES); i++) {
        const Json *servers = json_get(info, ROLES[i]);
        for (size_t k = 0; json_type(servers) == JSON_ARRAY && k < json_count(servers); k++) {
            const char *prefix =
                k > 0 ? text_format(reader->scratch, "%s %zu", ROLES[i], k + 1) : ROLES[i];
            sweep_server(reader, run, json_at(servers, k), prefix);
        }
    }
}

static void state_in_flight(Reader *reader, Population *run, const Json *root) {
    Arena *arena = reader->arena;
    const Term *busy =
        term_of(arena, TERM_PRODUCT, reader_term(reader, root, "mean_e2e_latency_ms"),
                reader_exact_term(reader, root, "completed"));
    run_state_rate(reader, run, &METRIC_IN_FLIGHT, json_get(root, "concurrency"), busy,
                   term_scaled(arena, reader_term(reader, root, "duration"), MS_PER_SECOND),
                   "mean E2E × successful requests / duration");
}

static void warn_of_token_counts(Reader *reader, Population *run, const Json *root) {
    const Json *node = json_get(root, "total_output_tokens_retokenized");
    double counted = json_number(json_get(root, "total_output_tokens"));
    double retokenised = json_number(node);
    if (!(fabs(retokenised - counted) > RETOKENISED_MARGIN * counted)) {
        return;
    }
    reader_warn(reader, run,
                (Caveat){.type = &CAVEAT_SGLANG_TOKEN_COUNTS_DIFFER,
                         .arguments = {number_fixed(reader->scratch, retokenised, 0),
                                       number_fixed(reader->scratch, counted, 0)},
                         .metrics = "tpot output_tokens output_throughput total_throughput",
                         .pointer = json_pointer(reader->scratch, node)});
}

static void warn_of_traps(Reader *reader, Population *run, const Json *root, bool is_native) {
    warn_of_token_counts(reader, run, root);
    if (is_native) {
        reader_warn(reader, run, (Caveat){.type = &CAVEAT_SGLANG_GAPS_SPREAD, .metrics = "itl"});
    }
    if (run->row_count == 0) {
        reader_warn(reader, run,
                    (Caveat){.type = &CAVEAT_SGLANG_FAILURES_UNKNOWN, .metrics = "requests ttft"});
    }
}

static void read_run(Reader *reader, const Json *root) {
    const char *backend = json_text(json_get(root, "backend"));
    bool is_native = backend && text_is_one_of(backend, "sglang sglang-native");
    ServingDialect dialect = {.e2e_suffix = "_e2e_latency_ms", .has_trailing_line = true};
    if (!is_native && json_number(json_get(root, "accept_length")) > 0) {
        dialect.itl_missing = "each chunk's tokens, over which speculative runs spread its gap";
    }
    /* Multi-turn runs do not count their input. */
    dialect.lacks_input_total = json_number(json_get(root, "total_input_tokens")) == 0 &&
                                json_number(json_get(root, "completed")) > 0;
    dialect.counts_dataset_input = true;
    dialect.is_pooling = backend && (strstr(backend, "embed") || strstr(backend, "rerank")) &&
                         json_number(json_get(root, "total_output_tokens")) == 0 &&
                         !options_replay_1_0(reader->model->options);
    Population *run = serving_read(reader, root, dialect);
    identity_add(reader, run, FIELD_WORKLOAD, FACT_WORKLOAD,
                 describe_workload(reader->scratch, root), json_get(root, "dataset_name"));
    reader_add_fact(reader, run, "tag", FACT_SYSTEM, json_get(root, "tag"));
    run->asked_output_tokens = dialect.is_pooling ? NAN : asked_output(root);
    read_servers(reader, run, root);
    state_in_flight(reader, run, root);
    warn_of_traps(reader, run, root, is_native);
    settings_sweep(reader, run, root, (Sweeping){0});
}

static void read_runs(Reader *reader) {
    for (size_t i = 0; i < records_count(reader->input); i++) {
        read_run(reader, records_at(reader->input, i));
    }
    model_define(reader->model, reader->source, &METRIC_TTFT,
                 "From sending a request to the first chunk that holds text.");
    model_define(reader->model, reader->source, &METRIC_E2E,
                 "From sending a request to the end of its stream: TTFT plus the gaps.");
    model_define(reader->model, reader->source, &METRIC_ITL,
                 "Gaps pooled over the successful requests: between chunks, or between tokens on "
                 "SGLang's own back end.");
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_SGLANG_NEVER_RECORDED});
}

const Format FORMAT_SGLANG = {
    .about = {"sglang", "SGLang",
              "Results of sglang.bench_serving, one run a line, detailed or not"},
    .recognise = recognise,
    .read = read_runs};
