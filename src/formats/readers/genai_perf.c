/* NVIDIA GenAI-Perf's summaries: of one run as JSON or CSV, and of a sweep by `analyze`. */
#include "caveats/genai_perf.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/harness/sheet.h"

#include <math.h>
#include <string.h>

static const Metric METRIC_GAP_PER_TOKEN = {
    .key = "gap_per_token",
    .title = "chunk gap per token",
    .unit = "ms",
    .definition = "Each gap between chunks divided by the tokens that ended it, pooled over all "
                  "requests.",
    .better = BETTER_LOWER};

static const Metric METRIC_OTHER = {.key = "other", .title = "the metric", .unit = ""};

static const struct {
    const char *names;
    const Metric *metric; /* NULL: audited only */
    bool is_time;
    bool needs_stream;
} MEASURES[] = {
    {"time_to_first_token", &METRIC_TTFT, true, true},
    {"inter_token_latency", &METRIC_TPOT, true, true},
    {"request_latency", &METRIC_E2E, true, false},
    {"input_sequence_length num_input_token", &METRIC_INPUT_TOKENS, false, false},
    {"output_sequence_length num_output_token", &METRIC_OUTPUT_TOKENS, false, false},
    {"time_to_second_token", NULL, true, true},
    {"output_token_throughput_per_user output_token_throughput_per_request", NULL, false, false},
};

static bool is_sweep(const CsvTable *table) {
    return table && csv_column_find(table, "Config Name") == 0 &&
           csv_column_find(table, "p99 Request Latency (ms)") != CSV_NO_COLUMN;
}

static Recognition recognise_summary(const Json *root) {
    if (json_has(json_peek_at(json_peek(root, "experiments"), 0), "window_boundaries")) {
        return (Recognition){.near_miss = "it is the raw export, and the summary is in the file "
                                          "whose name ends in _genai_perf.json"};
    }
    return (Recognition){.matches = record_has_all(root, "request_latency/avg request_latency/unit "
                                                         "request_throughput/avg")};
}

static Recognition recognise(const Input *input) {
    if (input->csv) {
        return (Recognition){.matches =
                                 sheet_is_csv(input->csv) || is_sweep(csv_table_at(input->csv, 0))};
    }
    return records_recognise(input, recognise_summary);
}

static Population *add_run(Reader *reader, const char *pointer) {
    Population *run = model_add_population(reader->model, reader->source, POPULATION_RUN, pointer);
    run->method = (Method){PERCENTILE_LINEAR, DEVIATION_POPULATION};
    return run;
}

static void state_measures(Sheet sheet, Population *run, bool is_streamed) {
    /* The lengths were renamed when the inter-token latency became an average for each request. */
    bool pools_gaps = sheet_entry(sheet, "num_output_token", false).figures.count > 0;
    for (size_t i = 0; i < COUNT_OF(MEASURES); i++) {
        SheetEntry entry = sheet_entry(sheet, MEASURES[i].names, MEASURES[i].is_time);
        Stated stated = {.metric = MEASURES[i].metric, .scale = entry.scale};
        if (stated.metric == &METRIC_TPOT && pools_gaps) {
            stated.metric = &METRIC_GAP_PER_TOKEN;
        }
        if (!stated.metric || (MEASURES[i].needs_stream && !is_streamed)) {
            stated.metric = NULL;
            stated.series = &METRIC_OTHER;
        }
        stated_statistics(sheet.reader, run, entry.figures, stated);
    }
}

/* A request that got no answer adds to the request rate, but has no length and adds no tokens. */
static void claim_output_rate(Sheet sheet, Population *run, Figure outputs, Figure requests) {
    Reader *reader = sheet.reader;
    Figure length = sheet_figure(sheet, "output_sequence_length num_output_token");
    const Term *rate = figure_term(reader, requests, "the request throughput");
    const Term *tokens = figure_term(reader, length, "the mean output length");
    const Term *most = term_of(reader->arena, TERM_PRODUCT, rate, tokens);
    double least = (requests.value - requests.rounding) * (length.value - length.rounding);
    double share = 1 - outputs.value / (requests.value * length.value);
    if (!(outputs.value + outputs.rounding < least && share > 1e-6)) {
        figure_claim(reader, outputs, most, "request throughput × mean output length");
        return;
    }
    figure_claim(reader, outputs,
                 term_of(reader->arena, TERM_BETWEEN, term_exact(reader->arena, 0), most),
                 "at most request throughput × mean output length");
    reader_warn(reader, run,
                (Caveat){.type = &CAVEAT_GENAI_PERF_UNANSWERED_REQUESTS,
                         .arguments = {number_significant(reader->scratch, 100 * share, 2)},
                         .pointer = outputs.pointer});
}

static void state_rates(Sheet sheet, Population *run) {
    Reader *reader = sheet.reader;
    Figure requests = sheet_figure(sheet, "request_throughput");
    Figure outputs = sheet_figure(sheet, "output_token_throughput");
    Figure goodput = sheet_figure(sheet, "request_goodput");
    Figure count = sheet_count(sheet, "request_count");
    const Term *needs_records = term_missing(reader->arena, "the per-request records");
    const Term *rate = figure_term(reader, requests, "the request throughput");
    run->counts.ok = count.value;
    figure_add_reading(reader, run, &METRIC_REQUEST_THROUGHPUT, requests, 1);
    figure_add_reading(reader, run, &METRIC_OUTPUT_THROUGHPUT, outputs, 1);
    figure_add_reading(reader, run, &METRIC_STATED_GOODPUT, goodput, 1);
    figure_claim(reader, count, needs_records, "the requests sent");
    figure_claim(reader, requests, needs_records, "requests / duration");
    figure_claim(reader, goodput,
                 term_of(reader->arena, TERM_BETWEEN, term_exact(reader->arena, 0), rate),
                 "at most the request throughput");
    claim_output_rate(sheet, run, outputs, requests);
}

/* Settings are flat in early versions and nested in later ones. */
static void read_setup(Reader *reader, Population *run, const Json *config) {
    static const SheetSetting SETTINGS[] = {
        {"endpoint_type", "endpoint_type endpoint/type", "", FACT_WORKLOAD},
        {"streaming", "streaming endpoint/streaming", "true", FACT_WORKLOAD},
        {"input_deviation", "synthetic_input_tokens_stddev input/synthetic_tokens/stddev", "0",
         FACT_WORKLOAD},
        {"output_deviation", "output_tokens_stddev input/output_tokens/stddev", "0", FACT_WORKLOAD},
        {"prefix_prompts", "num_prefix_prompts input/prefix_prompt/num", "0", FACT_WORKLOAD},
        {"seed", "random_seed input/random_seed", "", FACT_INCIDENTAL},
    };
    const Json *file = sheet_scalar(config, "input_file input_dataset input/file");
    const Json *inputs =
        sheet_scalar(config, "synthetic_input_tokens_mean input/synthetic_tokens/mean");
    const Json *outputs = sheet_scalar(config, "output_tokens_mean input/output_tokens/mean");
    bool is_synthetic = text_equal(json_string(json_get(config, "prompt_source")), "synthetic");
    const Json *concurrency =
        sheet_scalar(config, "concurrency perf_analyzer/stimulus/concurrency");
    const Json *rate = sheet_scalar(config, "request_rate perf_analyzer/stimulus/request_rate");
    sheet_add_models(reader, run, record_first(config, "model_names model"));
    sheet_add_workload(reader, run, is_synthetic ? NULL : file, inputs, outputs);
    sheet_add_settings(reader, run, config, SETTINGS, COUNT_OF(SETTINGS));
    identity_set_load(reader, run, "concurrency", json_number(concurrency));
    identity_set_load(reader, run, "request_rate", json_number(rate));
    /* Any other service leaves the back end at a default that says nothing. */
    const Json *service = record_first(config, "service_kind endpoint/service_kind");
    if (text_equal(json_string(service), "triton")) {
        identity_infer_engine(reader, run, record_first(config, "backend endpoint/backend"));
    }
}

static void read_summary(Reader *reader, const Json *root) {
    Population *run = add_run(reader, root ? json_pointer(reader->scratch, root) : NULL);
    const Json *config = json_get(root, "input_config");
    const Json *streaming = sheet_scalar(config, "streaming endpoint/streaming");
    Sheet sheet = {reader, root};
    run->is_half = true;
    state_measures(sheet, run, !streaming || json_boolean(streaming));
    state_rates(sheet, run);
    read_setup(reader, run, config);
}

/* The metric and statistic of a column such as "p99 Request Latency (ms)". */
static Reading column_meaning(Arena *arena, const char *title, const char **unit) {
    const char *name = sheet_name(arena, title, unit);
    size_t size = strcspn(name, "_");
    const char *stat = stat_from_word(arena, text_copy_size(arena, name, size));
    name += stat && name[size] ? size + 1 : 0;
    if (text_equal(name, "output_token_throughput")) {
        return (Reading){.metric = &METRIC_OUTPUT_THROUGHPUT, .stat = "value"};
    }
    if (text_equal(name, "request_throughput")) {
        return (Reading){.metric = &METRIC_REQUEST_THROUGHPUT, .stat = "value"};
    }
    for (size_t i = 0; stat && i < COUNT_OF(MEASURES); i++) {
        if (text_is_one_of(name, MEASURES[i].names) &&
            (!MEASURES[i].is_time || text_equal(*unit, "ms"))) {
            return (Reading){.metric = MEASURES[i].metric, .stat = stat};
        }
    }
    return (Reading){0};
}

static double cell_number(const CsvTable *table, size_t row, const char *name) {
    return csv_number(table, row, csv_column_find(table, name));
}

static void read_sweep_row(Reader *reader, const CsvTable *table, size_t row) {
    Arena *arena = reader->scratch;
    Population *run = add_run(reader, text_format(arena, "/line/%zu", csv_line(table, row)));
    for (size_t column = 0; column < csv_column_count(table); column++) {
        const char *unit = NULL;
        Reading meaning = column_meaning(arena, csv_column_name(table, column), &unit);
        if (meaning.metric) {
            Figure figure = figure_of_cell(reader, table, row, column, meaning.stat);
            figure_add_reading(reader, run, meaning.metric, figure, 1);
            figure_claim(reader, figure, term_missing(reader->arena, "the per-request records"),
                         meaning.metric->title);
        }
    }
    double prompts = fmax(cell_number(table, row, "Num Prompts"),
                          cell_number(table, row, "Num Dataset Entries"));
    identity_set_load(reader, run, "concurrency", cell_number(table, row, "Concurrency"));
    identity_set_load(reader, run, "request_rate", cell_number(table, row, "Request Rate"));
    identity_add(reader, run, FIELD_WORKLOAD, FACT_WORKLOAD,
                 identity_lengths(arena, cell_number(table, row, "ISL"), NAN), NULL);
    identity_add(reader, run, "prompts", FACT_WORKLOAD,
                 isnan(prompts) ? NULL : number_exact(arena, prompts), NULL);
    identity_add(reader, run, "config_name", FACT_INCIDENTAL, csv_text(table, row, 0), NULL);
}

static void explain(Reader *reader) {
    model_define(reader->model, reader->source, &METRIC_TTFT,
                 "From sending a request to its first chunk with text.");
    model_define(reader->model, reader->source, &METRIC_E2E,
                 "From sending a request to its last chunk with text.");
    reader_warn(reader, NULL,
                (Caveat){.type = &CAVEAT_GENAI_PERF_FAILURES_COUNT_AS_REQUESTS,
                         .metrics = "requests failure_rate request_throughput"});
    reader_warn(
        reader, NULL,
        (Caveat){.type = &CAVEAT_GENAI_PERF_RENAMED_METRIC, .metrics = "tpot gap_per_token"});
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_GENAI_PERF_NEVER_RECORDED});
}

static void read_file(Reader *reader) {
    const CsvTable *table = csv_table_at(reader->input->csv, 0);
    if (is_sweep(table)) {
        for (size_t row = 0; row < csv_row_count(table); row++) {
            read_sweep_row(reader, table, row);
        }
    } else if (table) {
        read_summary(reader, NULL);
    }
    for (size_t i = 0; i < records_count(reader->input); i++) {
        read_summary(reader, records_at(reader->input, i));
    }
    explain(reader);
}

const Format FORMAT_GENAI_PERF = {
    .about = {"genai-perf", "GenAI-Perf",
              "Summaries as JSON or CSV, and the CSV of genai-perf analyze"},
    .recognise = recognise,
    .read = read_file};
