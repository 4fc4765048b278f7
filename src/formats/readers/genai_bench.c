/* genai-bench: one file a run, with its statistics and a record for each request. */
#include "base/text.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/harness/stated.h"
#include "input/key_unit.h"

#include <math.h>

typedef struct Column {
    const char *key;
    const Metric *metric;
    bool is_time;
} Column;

static const Column COLUMNS[] = {
    {"ttft", &METRIC_TTFT, true},
    {"tpot", &METRIC_TPOT, true},
    {"e2e_latency", &METRIC_E2E, true},
    {"num_input_tokens", &METRIC_INPUT_TOKENS, false},
    {"num_output_tokens", &METRIC_OUTPUT_TOKENS, false},
};

static Recognition recognise(const Input *input) {
    const Json *summary = json_peek(input_root(input), "aggregated_metrics");
    return (Recognition){.matches = input_document_count(input) == 1 &&
                                    record_has_all(summary, "run_duration stats")};
}

/* Older versions do not say, and write seconds. */
static double scale_of(const Json *root) {
    const Json *name = json_get(root, "_time_unit");
    const Unit *unit = key_unit_of_time(name ? json_text(name) : "s");
    if (!unit) {
        json_fail(name, "expected a unit of time, such as \"s\" or \"ms\"");
    }
    return key_unit_convert(unit, 1);
}

static void read_records(Reader *reader, Population *run, const Json *records, double scale) {
    run_add_rows(reader, run, records, json_count(records));
    for (size_t row = 0; row < run->row_count; row++) {
        const Json *record = json_object(json_at(records, row));
        const Json *code = json_get(record, "error_code");
        const char *message = json_text(json_get(record, "error_message"));
        if (code) {
            run_set_error(reader, run, row, OUTCOME_FAILED,
                          message ? message : json_scalar_text(reader->scratch, code));
        }
    }
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        reader_add_column(reader, run, COLUMNS[i].metric, records, COLUMNS[i].key,
                          COLUMNS[i].is_time ? scale : 1);
    }
    run->counts = population_count_rows(run);
}

/* With a warm-up or a cool-down, its statistics cover fewer requests than it lists. */
static size_t count_set_aside(const Population *run, const Json *summary) {
    double counted = round(json_number(json_get(summary, "stats/e2e_latency/sum")) /
                           json_number(json_get(summary, "stats/e2e_latency/mean")));
    bool agree = counted == round(json_number(json_get(summary, "stats/ttft/sum")) /
                                  json_number(json_get(summary, "stats/ttft/mean")));
    return agree && counted > 0 && counted < run->counts.ok ? (size_t)(run->counts.ok - counted)
                                                            : 0;
}

static void state_rates(Reader *reader, Population *run, const Json *summary) {
    const Term *seconds = reader_term(reader, summary, "run_duration");
    const Term *inputs = reader_exact_term(reader, summary, "stats/num_input_tokens/sum");
    const Term *outputs = reader_exact_term(reader, summary, "stats/num_output_tokens/sum");
    run_state_rate(reader, run, &METRIC_OUTPUT_THROUGHPUT,
                   json_get(summary, "mean_output_throughput_tokens_per_s"), outputs, seconds,
                   "output tokens / duration");
    run_state_rate(reader, run, &METRIC_INPUT_THROUGHPUT,
                   json_get(summary, "mean_input_throughput_tokens_per_s"), inputs, seconds,
                   "input tokens / duration");
    run_state_rate(reader, run, &METRIC_TOTAL_THROUGHPUT,
                   json_get(summary, "mean_total_tokens_throughput_tokens_per_s"),
                   reader_exact_term(reader, summary, "stats/total_tokens/sum"), seconds,
                   "(input + output tokens) / duration");
    run_state_rate(reader, run, &METRIC_REQUEST_THROUGHPUT,
                   json_get(summary, "requests_per_second"),
                   reader_exact_term(reader, summary, "num_completed_requests"), seconds,
                   "successful requests / duration");
}

static void read_load(Reader *reader, Population *run, const Json *summary) {
    static const Setting SETTINGS[] = {{"batch_size", "1", FACT_LOAD}};
    bool is_paced = text_equal(json_text(json_get(summary, "iteration_type")), "request_rate");
    const Json *rate = is_paced ? json_get(summary, "request_rate") : NULL;
    identity_set_load(reader, run, rate ? "request_rate" : "concurrency",
                      json_number(rate ? rate : json_get(summary, "num_concurrency")));
    identity_add_settings(reader, run, summary, SETTINGS, COUNT_OF(SETTINGS));
    reader_add_fact(reader, run, FIELD_WORKLOAD, FACT_WORKLOAD, json_get(summary, "scenario"));
}

static void read_run(Reader *reader) {
    const Json *root = input_root(reader->input);
    const Json *summary = json_object(json_get(root, "aggregated_metrics"));
    const Json *records = json_array(json_get(root, "individual_request_metrics"));
    const Json *ok = json_get(summary, "num_completed_requests");
    const Json *failed = json_get(summary, "num_error_requests");
    double scale = scale_of(root);
    Population *run = reader_add_population(reader, POPULATION_RUN, root);
    run->method = (Method){PERCENTILE_LINEAR, DEVIATION_POPULATION};
    run->counts.ok = json_whole(ok);
    run->counts.failed = json_whole(failed);
    if (json_count(records) > 0) {
        read_records(reader, run, records, scale);
        run_claim_counts(reader, run, ok, failed);
    }
    size_t set_aside = run->row_count > 0 ? count_set_aside(run, summary) : 0;
    if (set_aside > 0) {
        run->is_partial = true;
        run_warn_warm_up(reader, run, set_aside);
    }
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        const Json *statistics = json_get(json_get(summary, "stats"), COLUMNS[i].key);
        Stated stated = {.metric = COLUMNS[i].metric, .scale = COLUMNS[i].is_time ? scale : 1};
        stated.missing = set_aside > 0 ? "to know which requests were the warm-up" : NULL;
        stated_statistics(reader, run, figures_of(reader, statistics, "", ""), stated);
    }
    run_set_duration(reader, run, json_get(summary, "run_duration"), MS_PER_SECOND);
    state_rates(reader, run, summary);
    read_load(reader, run, summary);
}

const Format FORMAT_GENAI_BENCH = {
    .about = {"genai-bench", "genai-bench", "The file that genai-bench saves for each run"},
    .recognise = recognise,
    .read = read_run};
