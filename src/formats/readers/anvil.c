/* anvil-serving's benchmark artifact: one run a file, in milliseconds. */
#include "caveats/anvil.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/quotations.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/harness/stated.h"
#include "formats/settings/settings.h"

#include <math.h>

#define SCHEMA_FAMILY "anvil-serving.benchmark/"
#define SCHEMA SCHEMA_FAMILY "v1"
#define MAX_REASONS 20

static const Metric METRIC_GENERATION = {
    .key = "generation",
    .title = "generation time",
    .unit = "ms",
    .definition = "From a request's first output of any kind to its end.",
    .better = BETTER_LOWER};

static const Metric METRIC_PREFILL_RATE = {
    .key = "prefill_rate",
    .title = "effective prefill rate",
    .unit = "tokens/s",
    .definition = "A request's input tokens over its time to first output, queueing included.",
    .better = BETTER_HIGHER};

static const Metric METRIC_DECODE_RATE = {
    .key = "decode_rate",
    .title = "decode rate",
    .unit = "tokens/s",
    .definition = "A request's output tokens less one, over its generation time.",
    .better = BETTER_HIGHER};

static Recognition recognise_run(const Json *root) {
    const char *schema = json_string(json_peek(root, "schema"));
    if (!schema || !text_starts_with(schema, SCHEMA_FAMILY)) {
        return (Recognition){0};
    }
    if (!text_equal(schema, SCHEMA)) {
        return (Recognition){.near_miss = "its schema is not " SCHEMA};
    }
    bool matches = record_has_all(root, "metrics completed");
    return (Recognition){matches, matches ? NULL : "it lacks metrics or completed"};
}

static Recognition recognise(const Input *input) {
    return records_recognise(input, recognise_run);
}

static double ratio(double amount, double base) {
    return amount > 0 && base > 0 ? amount / base : NAN;
}

/* Each row also states figures that follow from its times and tokens. */
static void derive_columns(Reader *reader, Population *run, const Json *timings) {
    const Series *ttft = population_series(run, METRIC_TTFT.key);
    const Series *e2e = population_series(run, METRIC_E2E.key);
    const Series *inputs = population_series(run, METRIC_INPUT_TOKENS.key);
    const Series *outputs = population_series(run, METRIC_OUTPUT_TOKENS.key);
    Series *first = run_add_audited(reader, run, &METRIC_FIRST_OUTPUT);
    Series *generation = run_add_audited(reader, run, &METRIC_GENERATION);
    Series *pace = run_add_audited(reader, run, &METRIC_DECODE_PER_TOKEN);
    Series *prefill = run_add_audited(reader, run, &METRIC_PREFILL_RATE);
    Series *decode = run_add_audited(reader, run, &METRIC_DECODE_RATE);
    size_t found = 0;
    for (size_t row = 0; row < json_count(timings); row++) {
        const Json *timing = json_at(timings, row);
        const Json *stated_first = json_get(timing, "time_to_first_output_ms");
        double start = stated_first ? json_number(stated_first) : series_at(ttft, row);
        double span = series_at(e2e, row) - start;
        first->values[row] = start;
        generation->values[row] = span;
        pace->values[row] = ratio(span, series_at(outputs, row) - 1);
        prefill->values[row] = ratio(series_at(inputs, row), start) * MS_PER_SECOND;
        decode->values[row] = MS_PER_SECOND / pace->values[row];
        stated_spot_check(reader, json_get(timing, "generation_ms"), span,
                          "E2E − time to first output", &found);
        stated_spot_check(reader, json_get(timing, "visible_generation_ms"),
                          series_at(e2e, row) - series_at(ttft, row), "E2E − TTFT", &found);
        stated_spot_check(reader, json_get(timing, "mean_inter_token_latency_ms"),
                          pace->values[row], "generation time / (output tokens − 1)", &found);
        stated_spot_check(reader, json_get(timing, "decode_tok_s"), decode->values[row],
                          "(output tokens − 1) / generation time", &found);
        stated_spot_check(reader, json_get(timing, "effective_prefill_tok_s"), prefill->values[row],
                          "input tokens / time to first output", &found);
    }
}

static void read_failures(Reader *reader, Population *run, const Json *timings,
                          const Json *failures) {
    Series *indices = population_series(run, METRIC_REQUEST_INDEX.key);
    for (size_t row = 0; row < json_count(timings); row++) {
        const char *error = json_string(record_first(json_at(timings, row), "error error_type"));
        if (!text_is_blank(error)) {
            run_set_error(reader, run, row, OUTCOME_OK, error);
        }
    }
    for (size_t i = 0; i < json_count(failures); i++) {
        const Json *failure = json_object(json_at(failures, i));
        size_t row = json_count(timings) + i;
        run_set_error(reader, run, row, OUTCOME_FAILED, json_text(json_get(failure, "error_type")));
        if (indices) {
            indices->values[row] = json_number(json_get(failure, "request_index"));
        }
    }
}

/* Before protocol capacity-v3, the failures were listed and the successes were not. */
static void tally_failures(Reader *reader, Population *run, const Json *failures) {
    Arena *arena = reader->scratch;
    TextList types = {0};
    NumberList counts = {0};
    for (size_t i = 0; i < json_count(failures); i++) {
        const Json *failure = json_object(json_at(failures, i));
        const char *type = error_gist(arena, json_text(json_get(failure, "error_type")));
        size_t index = 0;
        while (index < types.count && !text_equal(types.items[index], type)) {
            index++;
        }
        if (index == MAX_REASONS) {
            return;
        }
        if (index == types.count) {
            LIST_PUSH(arena, &types, type);
            LIST_PUSH(arena, &counts, 0);
        }
        counts.items[index]++;
    }
    for (size_t i = 0; i < types.count; i++) {
        types.items[i] = text_format(arena, "%s × %s", number_fixed(arena, counts.items[i], 0),
                                     types.items[i] ? types.items[i] : "no reason given");
    }
    run_warn_failures(reader, run, failures, &types);
}

static void read_rows(Reader *reader, Population *run, const Json *root) {
    const Json *timings = json_array(json_get(root, "request_timings"));
    const Json *failures = json_array(json_get(root, "failures"));
    if (!timings || json_count(timings) + json_count(failures) == 0) {
        tally_failures(reader, run, failures);
        return;
    }
    run_add_rows(reader, run, timings, json_count(timings) + json_count(failures));
    reader_add_column(reader, run, &METRIC_TTFT, timings, "ttft_ms", 1);
    reader_add_column(reader, run, &METRIC_E2E, timings, "e2e_ms", 1);
    reader_add_column(reader, run, &METRIC_INPUT_TOKENS, timings, "prompt_tokens", 1);
    reader_add_column(reader, run, &METRIC_OUTPUT_TOKENS, timings, "output_tokens", 1);
    reader_add_column(reader, run, &METRIC_REQUEST_INDEX, timings, "request_index", 1);
    population_derive_tpot(reader->arena, run);
    derive_columns(reader, run, timings);
    read_failures(reader, run, timings, failures);
    double listed = (double)json_count(timings);
    double completed = json_number(json_get(root, "completed"));
    double requests = json_number(json_get(root, "requests"));
    if (listed < completed && !((double)run->row_count >= requests)) {
        run_mark_partial(reader->model, run, json_pointer(reader->scratch, timings), listed,
                         completed);
    }
}

static void read_counts(Reader *reader, Population *run, const Json *root) {
    const Json *completed = json_require(root, "completed");
    const Json *failed = json_get(root, "failed");
    const Json *requests = json_get(root, "requests");
    double ok = json_whole(completed);
    double rest = json_whole(requests) - ok;
    run->counts = (Counts){ok, failed ? json_whole(failed) : (rest >= 0 ? rest : NAN), NAN, NAN};
    const Term *total = failed ? term_exact(reader->arena, ok + run->counts.failed)
                               : term_of(reader->arena, TERM_BETWEEN, term_exact(reader->arena, ok),
                                         term_exact(reader->arena, INFINITY));
    if (run->row_count > 0 && !run->is_partial && json_has(root, "failures")) {
        run->counts = population_count_rows(run);
    }
    run_claim_counts(reader, run, completed, json_has(root, "failures") ? failed : NULL);
    reader_claim_count(reader, requests, total, "completed + failed");
}

/* Whether some output came before the visible text, so that the run has two clocks. */
static bool has_reasoning(const Json *metrics) {
    double first = json_number(json_get(metrics, "time_to_first_output_p50_ms"));
    return json_number(json_get(metrics, "reasoning_chunks")) > 0 ||
           first < json_number(json_get(metrics, "ttft_p50_ms"));
}

static void state_statistics(Reader *reader, Population *run, const Json *metrics) {
    bool reasons = has_reasoning(metrics);
    const Metric *pace = reasons ? &METRIC_DECODE_PER_TOKEN : &METRIC_TPOT;
    const struct {
        const char *prefix;
        const char *suffix;
        const Metric *series;
        const Metric *reported;
    } FAMILIES[] = {
        {"ttft_", "_ms", &METRIC_TTFT, &METRIC_TTFT},
        {"time_to_first_output_", "_ms", &METRIC_FIRST_OUTPUT,
         reasons ? &METRIC_FIRST_OUTPUT : NULL},
        {"e2e_", "_ms", &METRIC_E2E, &METRIC_E2E},
        {"generation_", "_ms", &METRIC_GENERATION, NULL},
        {"mean_inter_token_latency_ms_", "", &METRIC_DECODE_PER_TOKEN, pace},
        {"mean_time_per_output_token_", "_ms", &METRIC_DECODE_PER_TOKEN, pace},
        {"tpot_", "_ms", &METRIC_DECODE_PER_TOKEN, pace},
        {"effective_prefill_tok_s_", "", &METRIC_PREFILL_RATE, &METRIC_PREFILL_RATE},
        {"decode_tok_s_", "", &METRIC_DECODE_RATE, &METRIC_DECODE_RATE},
        {"prompt_tokens_", "", &METRIC_INPUT_TOKENS, &METRIC_INPUT_TOKENS},
        {"completion_tokens_", "", &METRIC_OUTPUT_TOKENS, &METRIC_OUTPUT_TOKENS},
    };
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
        FigureList figures = figures_of(reader, metrics, FAMILIES[i].prefix, FAMILIES[i].suffix);
        Series *series = population_series(run, FAMILIES[i].series->key);
        Stated stated = {.metric = FAMILIES[i].reported, .series = FAMILIES[i].series, .scale = 1};
        stated.is_empty = run->counts.ok == 0;
        if (figures_are_zero(figures)) {
            stated.metric = NULL;
            stated.is_empty |= run->row_count > 0 && !run_has_samples(run, series);
        }
        stated_statistics(reader, run, figures, stated);
        if (series && FAMILIES[i].reported == FAMILIES[i].series) {
            series->is_audit_only = false;
        }
    }
    if (reasons) {
        run_warn_hidden_reasoning(reader, run);
    }
}

static void state_totals(Reader *reader, Population *run, const Json *root, const Json *metrics) {
    static const struct {
        const char *key;
        const Metric *metric;
        const char *stat;
        const char *rule;
    } TOTALS[] = {
        {"output_tokens", &METRIC_OUTPUT_TOKENS, "sum", "the sum over the successful requests"},
        {"prompt_tokens", &METRIC_INPUT_TOKENS, "sum", "the sum over the successful requests"},
        {"ttft_samples", &METRIC_TTFT, "count", "the requests that have a TTFT"},
        {"e2e_samples", &METRIC_E2E, "count", "the requests that have an E2E"},
        {"prompt_token_samples", &METRIC_INPUT_TOKENS, "count", "the requests that have a length"},
    };
    for (size_t i = 0; i < COUNT_OF(TOTALS); i++) {
        const Json *node = json_get(metrics, TOTALS[i].key);
        const Term *term =
            term_statistic(reader->arena, run, TOTALS[i].metric->key, TOTALS[i].stat);
        reader_claim_count(reader, node, term, TOTALS[i].rule);
        if (text_equal(TOTALS[i].stat, "sum")) {
            reader_add_reading(reader, run, TOTALS[i].metric, "sum", node, 1);
        }
    }
    const Term *tokens = run->row_count > 0 && !run->is_partial && run->counts.ok > 0
                             ? term_statistic(reader->arena, run, METRIC_OUTPUT_TOKENS.key, "sum")
                             : reader_exact_term(reader, metrics, "output_tokens");
    const Term *wall = reader_term(reader, root, "wall_clock_ms");
    run_state_rate(reader, run, &METRIC_OUTPUT_THROUGHPUT, json_get(metrics, "throughput_tok_s"),
                   tokens, term_scaled(reader->arena, wall, 1 / MS_PER_SECOND),
                   "output tokens / wall clock");
}

static void read_identity(Reader *reader, Population *run, const Json *root) {
    static const Setting SETTINGS[] = {
        {"serve_flags/thinking_mode", "default", FACT_WORKLOAD},
        {"serve_flags/reasoning_effort", NULL, FACT_WORKLOAD},
        {"serve_flags/no_thinking", "false", FACT_WORKLOAD},
        {"serve_flags/shared_prefix_burst", "false", FACT_WORKLOAD},
        {"prompt_cache_mode", NULL, FACT_WORKLOAD},
        {"shared_prefix_tokens", "0", FACT_WORKLOAD},
        {"response_words", "0", FACT_WORKLOAD},
        {"request_canaries", "false", FACT_WORKLOAD},
        {"workload_identity/workload_kind", NULL, FACT_WORKLOAD},
        {"source_recipe", NULL, FACT_SYSTEM},
        {"max_context_tokens", NULL, FACT_SYSTEM},
        {"measurement_protocol", NULL, FACT_SYSTEM},
        {"run_id", NULL, FACT_INCIDENTAL},
    };
    Arena *arena = reader->scratch;
    const Json *context = json_get(root, "context_tokens");
    json_get(root, "schema");
    const char *lengths =
        identity_lengths(arena, json_is_number(context) ? json_number(context) : NAN,
                         json_number(json_get(root, "max_tokens")));
    identity_add(reader, run, FIELD_WORKLOAD, FACT_WORKLOAD,
                 lengths ? text_format(arena, "up to %s", lengths) : NULL, context);
    reader_add_fact(reader, run, FIELD_MODEL, FACT_SYSTEM, json_get(root, "model"));
    reader_add_fact(reader, run, FIELD_ENGINE, FACT_SYSTEM, json_get(root, "engine"));
    reader_add_fact(reader, run, FIELD_HARDWARE, FACT_SYSTEM, json_get(root, "gpu"));
    identity_add_date(reader, run, json_get(root, "started_at"));
    identity_add_settings(reader, run, root, SETTINGS, COUNT_OF(SETTINGS));
    settings_sweep(reader, run, json_get(root, "serve_flags"), (Sweeping){.is_options = true});
    identity_set_load(reader, run, "concurrency", json_number(json_get(root, "concurrency")));
}

/* The file defines its metrics in words, which are quoted beside the figures that they define. */
static void quote_methodology(Reader *reader, Population *run, const Json *root) {
    static const struct {
        const char *key;
        Caveat caveat;
    } WORDS[] = {
        {"ttft", {.type = &QUOTE_HOW_TTFT_IS_TIMED, .metrics = "ttft"}},
        {"time_to_first_output",
         {.type = &QUOTE_HOW_FIRST_OUTPUT_IS_TIMED, .metrics = "first_output"}},
        {"mean_inter_token_latency",
         {.type = &QUOTE_HOW_TOKEN_TIME_IS_COMPUTED, .metrics = "tpot decode_per_token"}},
        {"generation",
         {.type = &QUOTE_WHAT_GENERATION_TIME_IS, .metrics = "tpot decode_per_token"}},
        {"decode", {.type = &QUOTE_HOW_DECODE_RATE_IS_COMPUTED, .metrics = "decode_rate"}},
        {"effective_prefill",
         {.type = &QUOTE_HOW_PREFILL_RATE_IS_COMPUTED, .metrics = "prefill_rate"}},
        {"clock", {.type = &QUOTE_THE_CLOCK, .metrics = "ttft e2e"}},
    };
    const Json *methodology = json_object(json_get(root, "timing_methodology"));
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        reader_quote(reader, run, json_get(methodology, WORDS[i].key), WORDS[i].caveat);
    }
}

static void read_runs(Reader *reader) {
    for (size_t i = 0; i < records_count(reader->input); i++) {
        const Json *root = records_at(reader->input, i);
        const Json *metrics = json_object(json_require(root, "metrics"));
        Population *run = reader_add_population(reader, POPULATION_RUN, root);
        run->method = (Method){PERCENTILE_NEAREST_RANK, DEVIATION_SAMPLE};
        run_set_duration(reader, run, json_get(root, "wall_clock_ms"), 1);
        read_rows(reader, run, root);
        read_counts(reader, run, root);
        state_statistics(reader, run, metrics);
        state_totals(reader, run, root, metrics);
        read_identity(reader, run, root);
        quote_methodology(reader, run, root);
    }
    model_define(reader->model, reader->source, &METRIC_TTFT,
                 "From the start of a request to its first visible text.");
    model_define(reader->model, reader->source, &METRIC_E2E,
                 "From the start of a request to the end of its stream.");
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_ANVIL_NEVER_RECORDED});
}

const Format FORMAT_ANVIL = {
    .about = {"anvil", "anvil-serving", "Benchmark artifacts of schema " SCHEMA},
    .recognise = recognise,
    .read = read_runs};
