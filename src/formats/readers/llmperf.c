/* LLMPerf's token benchmark: a file of responses and a flat summary, both in seconds. */
#include "caveats/llmperf.h"
#include "base/text.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/harness/stated.h"
#include "formats/settings/settings.h"

#include <math.h>
#include <string.h>

#define SECONDS_PER_MINUTE 60.0

#define COMPLETED "results_num_completed_requests"
#define PER_MINUTE "results_num_completed_requests_per_min"
#define THROUGHPUT "results_mean_output_throughput_token_per_s"
#define REQUEST_RATE "request_output_throughput_token_per_s"

static const Metric METRIC_REQUEST_RATE = {
    .key = "per_request_rate",
    .title = "per-request output rate",
    .unit = "tokens/s",
    .definition = "A request's output over its whole time, TTFT included.",
    .better = BETTER_HIGHER};

/* A field of a response. The summary's statistics of it take in empty replies, which our series
 * leave out, so they are audited against a copy that keeps them. */
typedef struct Field {
    const char *key;
    const Metric *metric;
    double scale;
    Metric as_averaged;
} Field;

static const Field FIELDS[] = {
    {"ttft_s", &METRIC_TTFT, MS_PER_SECOND, {.key = "all_ttft", .title = "TTFT"}},
    {"end_to_end_latency_s", &METRIC_E2E, MS_PER_SECOND, {.key = "all_e2e", .title = "E2E"}},
    {"inter_token_latency_s",
     &METRIC_E2E_PER_TOKEN,
     MS_PER_SECOND,
     {.key = "all_e2e_per_token", .title = "latency per token"}},
    {REQUEST_RATE, &METRIC_REQUEST_RATE, 1, {.key = "all_rates", .title = "the requests' rates"}},
    {"number_input_tokens", &METRIC_INPUT_TOKENS, 1, {.key = "all_in", .title = "input length"}},
    {"number_output_tokens",
     &METRIC_OUTPUT_TOKENS,
     1,
     {.key = "all_out", .title = "output length"}},
};

static bool is_summary(const Json *record) {
    return record_has_all(record, COMPLETED " results_ttft_s_mean");
}

static Recognition recognise_summary(const Json *record) {
    return (Recognition){.matches = is_summary(record)};
}

static Recognition recognise_response(const Json *record) {
    return (Recognition){.matches =
                             record_has_all(record, "error_code ttft_s end_to_end_latency_s")};
}

static Recognition recognise(const Input *input) {
    const Json *first = records_peek(input, 0);
    if (is_summary(first)) {
        return records_recognise(input, recognise_summary);
    }
    if (json_has(first, "results_ttft_s_mean")) {
        return (Recognition){.near_miss = "it lacks " COMPLETED};
    }
    return recognise_response(json_peek_at(records_list_at(input, 0), 0));
}

static Population *add_half(Reader *reader, const Json *node) {
    Population *run = reader_add_population(reader, POPULATION_RUN, node);
    run->method = (Method){PERCENTILE_LINEAR, DEVIATION_SAMPLE};
    run->is_half = true;
    return run;
}

/* ---- Responses ---- */

static const char *name_code(Arena *arena, const char *code) {
    size_t digits = strspn(code, "0123456789");
    bool is_http = digits == 3 && (code[digits] == '\0' || code[digits] == '.');
    return is_http ? text_format(arena, "HTTP %.3s", code)
                   : text_format(arena, "error code %.*s", (int)strcspn(code, "."), code);
}

static void read_outcome(Reader *reader, Population *run, size_t row, const Json *response) {
    Arena *arena = reader->scratch;
    if (!json_has(response, "error_code")) {
        json_fail(response, "expected a response, with an error_code");
    }
    const char *code = json_scalar_text(arena, json_get(response, "error_code"));
    const char *message = error_gist(arena, json_text(json_get(response, "error_msg")));
    if (code && message) {
        message = reason_of_two(arena, name_code(arena, code), message);
    } else if (code) {
        message = name_code(arena, code);
    }
    if (message) {
        run_set_error(reader, run, row, code ? OUTCOME_FAILED : OUTCOME_OK, message);
    }
}

static void read_field(Reader *reader, Population *run, const Json *list, const Field *field) {
    Series *series = population_add_series(reader->arena, run, field->metric);
    for (size_t row = 0; row < run->row_count; row++) {
        const Json *cell = json_get(json_at(list, row), field->key);
        /* A reply that failed as too short was still timed. Other failures are written as 0. */
        bool was_measured = json_type(cell) == JSON_NUMBER && json_number(cell) > 0;
        if (run->outcomes[row] != OUTCOME_FAILED || was_measured) {
            series->values[row] = json_number(cell) * field->scale;
        }
    }
    run_add_with_empty(reader, run, &field->as_averaged, series)->is_audit_only = true;
}

/* A TTFT of 0 is an empty reply, which counts one token, or comes from a client that does not
 * stream. */
static void settle_zero_ttfts(Reader *reader, Population *run) {
    Series *ttft = population_series(run, METRIC_TTFT.key);
    const Series *tokens = population_series(run, METRIC_OUTPUT_TOKENS.key);
    bool has_empty = false;
    bool has_unstreamed = false;
    for (size_t row = 0; row < run->row_count; row++) {
        if (ttft->values[row] == 0 && series_at(tokens, row) > 1) {
            ttft->values[row] = NAN;
            has_unstreamed = true;
        }
        has_empty = has_empty || ttft->values[row] == 0;
    }
    if (has_empty) {
        run_add_with_empty(reader, run, &METRIC_TTFT_WITH_EMPTY, ttft);
    }
    if (has_unstreamed) {
        reader_warn(reader, run,
                    (Caveat){.type = &CAVEAT_LLMPERF_ZERO_TIME, .metrics = "ttft tpot"});
    }
}

static void check_responses(Reader *reader, Population *run, const Json *list) {
    const Series *e2e = population_series(run, METRIC_E2E.key);
    const Series *inputs = population_series(run, METRIC_INPUT_TOKENS.key);
    const Series *outputs = population_series(run, METRIC_OUTPUT_TOKENS.key);
    const Series *rates = population_series(run, METRIC_REQUEST_RATE.key);
    size_t found = 0;
    bool counts_chunks = false;
    for (size_t row = 0; row < run->row_count; row++) {
        stated_spot_check(reader, json_get(json_at(list, row), "number_total_tokens"),
                          series_at(inputs, row) + series_at(outputs, row), "input + output tokens",
                          &found);
        double counted = series_at(rates, row) * series_at(e2e, row) / MS_PER_SECOND;
        counts_chunks = counts_chunks || fabs(counted - series_at(outputs, row)) > 1.5;
    }
    if (counts_chunks) {
        reader_warn(reader, run,
                    (Caveat){.type = &CAVEAT_LLMPERF_RATE_COUNTS_CHUNKS,
                             .metrics = METRIC_REQUEST_RATE.key});
    }
}

static void read_responses(Reader *reader, const Json *list) {
    Population *run = add_half(reader, list);
    run_add_rows(reader, run, list, json_count(list));
    for (size_t row = 0; row < run->row_count; row++) {
        read_outcome(reader, run, row, json_object(json_at(list, row)));
    }
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        read_field(reader, run, list, &FIELDS[i]);
    }
    settle_zero_ttfts(reader, run);
    check_responses(reader, run, list);
    population_derive_tpot(reader->arena, run);
    run->counts = population_count_rows(run);
}

/* ---- Summaries ---- */

static void state_field(Reader *reader, Population *run, const Json *root, const Field *field) {
    Arena *arena = reader->scratch;
    FigureList figures =
        figures_of(reader, root, text_format(arena, "results_%s_", field->key), "");
    FigureList quantiles =
        figures_of(reader, root, text_format(arena, "results_%s_quantiles_", field->key), "");
    for (size_t i = 0; i < quantiles.count; i++) {
        LIST_PUSH(arena, &figures, quantiles.items[i]);
    }
    Stated stated = {.metric = figures_are_zero(figures) ? NULL : field->metric,
                     .series = &field->as_averaged,
                     .scale = field->scale};
    stated_statistics(reader, run, figures, stated);
}

static void state_counts(Reader *reader, Population *run, const Json *root) {
    Arena *arena = reader->arena;
    const Json *completed = json_require(root, COMPLETED);
    const Json *errors = json_get(root, "results_number_errors");
    run->counts = (Counts){json_whole(completed), json_whole(errors), NAN, NAN};
    run_claim_counts(reader, run, completed, errors);
    const Term *failed = reader_exact_term(reader, root, "results_number_errors");
    const Term *sent = term_of(arena, TERM_SUM, reader_exact_term(reader, root, COMPLETED), failed);
    reader_claim_count(reader, json_get(root, "results_num_requests_started"), sent,
                       "completed + errors");
    reader_claim(reader, json_get(root, "results_error_rate"),
                 term_of(arena, TERM_RATIO, failed, sent), "errors / (completed + errors)");
}

/* The wall time is not saved, so each of the two rates can only be held against the other. */
static void state_rates(Reader *reader, Population *run, const Json *root) {
    Arena *arena = reader->arena;
    const Json *per_minute = json_get(root, PER_MINUTE);
    const Json *throughput = json_get(root, THROUGHPUT);
    const Term *length = reader_term(reader, root, "results_number_output_tokens_mean");
    const Term *per_second =
        term_scaled(arena, reader_term(reader, root, PER_MINUTE), 1 / SECONDS_PER_MINUTE);
    reader_add_reading(reader, run, &METRIC_OUTPUT_THROUGHPUT, "value", throughput, 1);
    reader_add_reading(reader, run, &METRIC_REQUEST_THROUGHPUT, "value", per_minute,
                       1 / SECONDS_PER_MINUTE);
    reader_claim(reader, throughput, term_of(arena, TERM_PRODUCT, length, per_second),
                 "mean output length × requests per second");
    const Term *implied = term_of(arena, TERM_RATIO, reader_term(reader, root, THROUGHPUT), length);
    reader_claim(reader, per_minute, term_scaled(arena, implied, SECONDS_PER_MINUTE),
                 "60 × output throughput / mean output length");
    double seconds = SECONDS_PER_MINUTE * run->counts.ok / json_number(per_minute);
    if (isfinite(seconds) && run->counts.ok > 0) {
        run->duration = seconds * MS_PER_SECOND;
        reader_warn(
            reader, run,
            (Caveat){.type = &CAVEAT_LLMPERF_DURATION_IMPLIED, .metrics = METRIC_DURATION.key});
    }
}

/* A number in a printed Python dictionary: "429.0" or "np.int64(130)". */
static const char *printed_number(Arena *arena, const char *text) {
    size_t size = strcspn(text, ":,}");
    const char *bracket = memchr(text, '(', size);
    const char *start = bracket ? bracket + 1 : text + strspn(text, " ");
    return text_copy_size(arena, start, strspn(start, "-.0123456789"));
}

static void read_error_codes(Reader *reader, Population *run, const Json *node) {
    Arena *arena = reader->scratch;
    TextList reasons = {0};
    const char *text = json_string(node);
    for (const char *at = text ? strchr(text, '{') : NULL; at; at = strchr(at + 1, ',')) {
        const char *colon = strchr(at, ':');
        const char *code = printed_number(arena, at + 1);
        if (colon && *code) {
            const char *count = printed_number(arena, colon + 1);
            LIST_PUSH(arena, &reasons,
                      text_format(arena, "%s × %s", count, name_code(arena, code)));
        }
    }
    run_warn_failures(reader, run, node, &reasons);
}

static void read_identity(Reader *reader, Population *run, const Json *root) {
    static const Setting SETTINGS[] = {
        {"stddev_input_tokens", "0", FACT_WORKLOAD},
        {"stddev_output_tokens", "0", FACT_WORKLOAD},
    };
    const Json *input = json_get(root, "mean_input_tokens");
    run->asked_output_tokens = json_number(json_get(root, "mean_output_tokens"));
    const char *lengths =
        identity_lengths(reader->scratch, json_number(input), run->asked_output_tokens);
    identity_add(reader, run, FIELD_WORKLOAD, FACT_WORKLOAD,
                 lengths ? text_format(reader->scratch, "sonnets, %s on average", lengths) : NULL,
                 input);
    reader_add_fact(reader, run, FIELD_MODEL, FACT_SYSTEM, json_get(root, "model"));
    identity_add_date(reader, run, json_get(root, "timestamp"));
    identity_add_settings(reader, run, root, SETTINGS, COUNT_OF(SETTINGS));
    json_get(root, "version"); /* of the file's layout, and not of an engine */
    identity_set_load(reader, run, "concurrency",
                      json_number(json_get(root, "num_concurrent_requests")));
    settings_sweep(reader, run, root, (Sweeping){.after = PER_MINUTE, .before = "timestamp"});
}

static void read_summary(Reader *reader, const Json *root) {
    Population *run = add_half(reader, root);
    state_counts(reader, run, root);
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        state_field(reader, run, root, &FIELDS[i]);
    }
    state_rates(reader, run, root);
    read_error_codes(reader, run, json_get(root, "results_error_code_frequency"));
    read_identity(reader, run, root);
}

static void read_file(Reader *reader) {
    if (is_summary(records_peek(reader->input, 0))) {
        for (size_t i = 0; i < records_count(reader->input); i++) {
            read_summary(reader, records_at(reader->input, i));
        }
    } else {
        for (size_t i = 0; records_list_at(reader->input, i); i++) {
            read_responses(reader, json_array(records_list_at(reader->input, i)));
        }
    }
    model_define(reader->model, reader->source, &METRIC_TTFT,
                 "From sending a request to the first chunk that holds text.");
    reader_warn(
        reader, NULL,
        (Caveat){.type = &CAVEAT_LLMPERF_ITL_INCLUDES_TTFT, .metrics = METRIC_E2E_PER_TOKEN.key});
    reader_warn(reader, NULL,
                (Caveat){.type = &CAVEAT_LLMPERF_FIXED_TOKENIZER,
                         .metrics = "tpot e2e_per_token per_request_rate input_tokens "
                                    "output_tokens output_throughput"});
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_LLMPERF_NEVER_RECORDED});
}

const Format FORMAT_LLMPERF = {
    .about = {"llmperf", "LLMPerf", "Individual responses and summaries of token_benchmark_ray.py"},
    .recognise = recognise,
    .read = read_file};
