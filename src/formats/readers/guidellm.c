/* GuideLLM's benchmarks.json: one benchmark a load, in the layout before or since version 0.4. */
#include "caveats/guidellm.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/harness.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/harness/sheet.h"
#include "formats/readers/guidellm/parts.h"
#include "formats/settings/settings.h"

#include <math.h>

#define SAME_MEAN 1e-6

static Recognition recognise_report(const Json *root) {
    const Json *first = json_peek_at(json_peek(root, "benchmarks"), 0);
    bool is_signed = text_equal(json_string(json_peek(first, "type_")), "generative_benchmark") ||
                     json_has(root, "metadata/guidellm_version");
    bool has_metrics = json_has(first, "metrics/request_latency/successful");
    return (Recognition){is_signed && has_metrics,
                         is_signed ? "it has no benchmark with a request latency" : NULL};
}

static Recognition recognise(const Input *input) {
    return records_recognise(input, recognise_report);
}

static void read_load(const GuideBenchmark *benchmark) {
    Reader *reader = benchmark->reader;
    Population *run = benchmark->run;
    const Json *strategy =
        record_first(benchmark->node, "config/strategy args/strategy scheduler/strategy");
    const Json *type = json_get(strategy, "type_");
    const char *name = json_text(type);
    double cap = json_number(record_first(strategy, "streams max_concurrency"));
    if (text_equal(name, "synchronous")) {
        identity_set_load(reader, run, "concurrency", 1);
    } else if (text_equal(name, "concurrent")) {
        identity_set_load(reader, run, "concurrency", cap);
    } else if (text_equal(name, "throughput")) {
        identity_set_load(reader, run, "request_rate", INFINITY);
    } else {
        identity_set_load(reader, run, "request_rate", json_number(json_get(strategy, "rate")));
    }
    if (name && !text_is_one_of(name, "synchronous concurrent throughput constant")) {
        reader_add_fact(reader, run, "arrivals", FACT_LOAD, type);
    }
    if (name && cap > 0 && !text_is_one_of(name, "synchronous concurrent")) {
        Settings settings = settings_new(reader, run);
        settings.is_detail = true;
        settings_add(&settings, "concurrency_cap", FACT_LOAD, number_exact(reader->scratch, cap),
                     json_pointer(reader->scratch, strategy));
    }
}

static void add_text_fact(const GuideBenchmark *benchmark, const char *field, FactKind kind,
                          const Json *node) {
    identity_add(benchmark->reader, benchmark->run, field, kind, json_string(node), node);
}

static void read_data_spec(const GuideBenchmark *benchmark, const Json *spec) {
    Reader *reader = benchmark->reader;
    const char *lengths =
        identity_lengths(reader->scratch, json_number(sheet_scalar(spec, "prompt_tokens")),
                         json_number(sheet_scalar(spec, "output_tokens")));
    Settings settings = settings_new(reader, benchmark->run);
    settings.is_detail = true;
    if (lengths) {
        settings_add(&settings, FIELD_WORKLOAD, FACT_WORKLOAD, lengths,
                     json_pointer(reader->scratch, spec));
    }
}

static void read_identity(const GuideBenchmark *benchmark, const Json *root) {
    const Json *node = benchmark->node;
    const Json *model =
        record_first(node, "worker/backend_model config/backend/model benchmarker/backend/model");
    const Json *data =
        record_first(node, "request_loader/data config/requests/data benchmarker/requests/data");
    add_text_fact(benchmark, FIELD_MODEL, FACT_SYSTEM,
                  model ? model : json_get(root, "args/model"));
    add_text_fact(benchmark, FIELD_WORKLOAD, FACT_WORKLOAD, data);
    add_text_fact(benchmark, "guidellm_version", FACT_INCIDENTAL,
                  json_get(root, "metadata/guidellm_version"));
    identity_add_date(benchmark->reader, benchmark->run, json_get(node, "start_time"));
    read_load(benchmark);
    settings_sweep(benchmark->reader, benchmark->run, json_get(node, "extras"), (Sweeping){0});
    settings_sweep(benchmark->reader, benchmark->run, json_get(root, "config/metadata/labels"),
                   (Sweeping){.is_shared = true});
    read_data_spec(benchmark, json_peek_at(json_get(root, "config/spec/data"), 0));
}

static bool has_two_clocks(const Json *node) {
    return json_number(json_get(node, "metrics/time_to_first_output_token_ms/successful/mean")) >
           json_number(json_get(node, "metrics/time_to_first_token_ms/successful/mean")) *
               (1 + SAME_MEAN);
}

static void read_benchmark(Reader *reader, const Json *root, const Json *node) {
    GuideBenchmark benchmark = {
        .reader = reader, .node = node, .window_start = -INFINITY, .window_end = INFINITY};
    benchmark.run = reader_add_population(reader, POPULATION_RUN, node);
    benchmark.run->method = (Method){PERCENTILE_NEAREST_RANK, DEVIATION_POPULATION};
    benchmark.is_new = !json_has(node, "run_stats") && !json_has(node, "worker");
    if (benchmark.is_new) {
        benchmark.window_start = json_number(json_get(node, "start_time"));
        benchmark.window_end = json_number(json_get(node, "end_time"));
    }
    json_require(node, "metrics");
    const Term *end = reader_term(reader, node, "end_time");
    const Term *start = reader_term(reader, node, "start_time");
    reader_claim(reader, json_get(node, "duration"),
                 term_of(reader->arena, TERM_DIFFERENCE, end, start), "end − start");
    benchmark.has_two_clocks = has_two_clocks(node) && !options_replay_1_0(reader->model->options);
    if (benchmark.has_two_clocks) {
        reader_warn(reader, benchmark.run,
                    (Caveat){.type = &CAVEAT_TWO_CLOCKS, .metrics = "ttft first_output tpot"});
        model_define(reader->model, reader->source, &METRIC_TTFT,
                     "From sending a request to its first visible text.");
    }
    guidellm_read_requests(&benchmark);
    guidellm_state_distributions(&benchmark);
    guidellm_state_counts(&benchmark);
    guidellm_state_rates(&benchmark);
    read_identity(&benchmark, root);
}

static void read_file(Reader *reader) {
    for (size_t i = 0; i < records_count(reader->input); i++) {
        const Json *root = records_at(reader->input, i);
        const Json *benchmarks = json_array(json_get(root, "benchmarks"));
        for (size_t k = 0; k < json_count(benchmarks); k++) {
            read_benchmark(reader, root, json_object(json_at(benchmarks, k)));
        }
    }
    if (!source_definition(reader->source, METRIC_TTFT.key)) {
        model_define(reader->model, reader->source, &METRIC_TTFT,
                     "From sending a request to its first token.");
    }
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_GUIDELLM_NEVER_RECORDED});
}

const Format FORMAT_GUIDELLM = {
    .about = {"guidellm", "GuideLLM",
              "benchmarks.json, in the layouts before and since version 0.4"},
    .recognise = recognise,
    .read = read_file};
