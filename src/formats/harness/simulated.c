/* The table of requests that Vidur writes, and Frontier after it. */
#include "formats/harness/simulated.h"

#include "base/text.h"
#include "caveats/harness.h"
#include "formats/harness/run.h"
#include "formats/harness/stated.h"
#include "formats/table/requests.h"
#include "metrics/replay.h"

#include <math.h>

static const CsvTable *table_of(const Reader *reader) {
    return csv_table_at(reader->input->csv, 0);
}

Series *simulated_add_column(Reader *reader, Population *run, const Metric *metric,
                             const char *name, double scale) {
    const CsvTable *table = table_of(reader);
    size_t column = csv_column_find(table, name);
    if (column == CSV_NO_COLUMN) {
        return NULL;
    }
    Series *series = population_add_series(reader->arena, run, metric);
    for (size_t row = 0; row < run->row_count; row++) {
        series->values[row] = csv_number(table, row, column) * scale;
    }
    return series;
}

static void add_rows(Reader *reader, Population *run) {
    const CsvTable *table = table_of(reader);
    Rows rows = rows_of_csv(reader->scratch, table);
    const bool *is_summary = requests_find_summaries(reader, &rows);
    size_t count = rows.count;
    while (count > 0 && is_summary[count - 1]) {
        count--;
    }
    if (count == 0 || csv_table_at(reader->input->csv, 1)) {
        context_fail_at(arena_context(reader->scratch), INQUEST_ERROR_INPUT,
                        (Place){.file = reader->input->name},
                        "expected one table with a row for each simulated request; found %s",
                        count == 0 ? "a header alone" : "several tables");
    }
    size_t *lines = ARENA_ARRAY(reader->arena, size_t, count);
    for (size_t row = 0; row < count; row++) {
        lines[row] = csv_line(table, row);
    }
    population_add_rows(reader->arena, run, count);
    run->row_place = "line ";
    run->row_numbers = lines;
}

static void add_indices(Reader *reader, Population *run) {
    const CsvTable *table = table_of(reader);
    size_t column = csv_column_find(table, "Request Id");
    for (size_t row = 0; row < run->row_count; row++) {
        if (!csv_is_number(table, row, column)) {
            return;
        }
    }
    simulated_add_column(reader, run, &METRIC_REQUEST_INDEX, "Request Id", 1);
}

/* Only the gap since the previous arrival is saved, in seconds by both simulators. The gaps add up
 * to arrival times if every request is listed, in order. */
static Series *add_arrivals(Reader *reader, Population *run) {
    const CsvTable *table = table_of(reader);
    const Series *indices = population_series(run, METRIC_REQUEST_INDEX.key);
    size_t column = csv_column_find(table, "request_inter_arrival_delay");
    double *times = ARENA_ARRAY(reader->scratch, double, run->row_count);
    for (size_t row = 1; row < run->row_count; row++) {
        double gap = csv_number(table, row, column);
        if (!(gap >= 0) || series_at(indices, row) != series_at(indices, row - 1) + 1) {
            return NULL;
        }
        times[row] = times[row - 1] + gap * MS_PER_SECOND;
    }
    Series *arrivals = population_add_series(reader->arena, run, &METRIC_ARRIVAL);
    for (size_t row = 0; row < run->row_count; row++) {
        arrivals->values[row] = times[row];
    }
    return arrivals;
}

/* From the first arrival to the last end. Unknown if the run stopped with requests unfinished. */
static double span_of(const Population *run, const Series *arrivals, const Series *e2e) {
    double span = NAN;
    for (size_t row = 0; run->counts.incomplete == 0 && row < run->row_count; row++) {
        span = fmax(span, series_at(arrivals, row) + series_at(e2e, row));
    }
    return span;
}

/* A restart moves a request's finished output into its prompt, so its ratios no longer follow. */
static void check_rows(Reader *reader, const Population *run, double scale) {
    const CsvTable *table = table_of(reader);
    const Series *e2e = population_series(run, METRIC_E2E.key);
    const Series *inputs = population_series(run, METRIC_INPUT_TOKENS.key);
    const Series *outputs = population_series(run, METRIC_OUTPUT_TOKENS.key);
    size_t restarts = csv_column_find(table, "request_num_restarts");
    size_t rounds = csv_column_find(table, "request_thinking_round_count");
    size_t total = csv_column_find(table, "request_num_tokens");
    size_t normalized = csv_column_find(table, "request_e2e_time_normalized");
    size_t found = 0;
    for (size_t row = 0; row < run->row_count; row++) {
        if (csv_number(table, row, restarts) > 0 || csv_number(table, row, rounds) > 0) {
            continue;
        }
        double tokens = series_at(outputs, row);
        stated_spot_check_cell(reader, table, row, total, series_at(inputs, row) + tokens,
                               "prefill + decode tokens", &found);
        stated_spot_check_cell(reader, table, row, normalized, series_at(e2e, row) / scale / tokens,
                               "E2E / decode tokens", &found);
    }
}

static void warn_of_unfinished(Reader *reader, Population *run) {
    if (run->counts.incomplete > 0) {
        reader_warn(reader, run, (Caveat){.type = &CAVEAT_INCOMPLETE_LEFT_OUT});
    }
}

Population *simulated_read(Reader *reader, SimulatedDialect dialect) {
    Population *run = reader_add_population(reader, POPULATION_RUN, NULL);
    run->method = (Method){PERCENTILE_LINEAR, DEVIATION_POPULATION};
    add_rows(reader, run);
    add_indices(reader, run);
    simulated_add_column(reader, run, &METRIC_TTFT, dialect.ttft, dialect.scale);
    Series *e2e = simulated_add_column(reader, run, &METRIC_E2E, "request_e2e_time", dialect.scale);
    simulated_add_column(reader, run, &METRIC_WAITING, dialect.waiting, dialect.scale);
    simulated_add_column(reader, run, &METRIC_INPUT_TOKENS, "request_num_prefill_tokens", 1);
    simulated_add_column(reader, run, &METRIC_OUTPUT_TOKENS, "request_num_decode_tokens", 1);
    simulated_add_column(reader, run, &METRIC_CACHED_TOKENS, "request_cached_prefill_tokens", 1);
    population_derive_tpot(reader->arena, run);
    for (size_t row = 0; row < run->row_count; row++) {
        run->outcomes[row] = isnan(series_at(e2e, row)) ? OUTCOME_INCOMPLETE : OUTCOME_OK;
    }
    run->counts = population_count_rows(run);
    run->counts.failed = NAN;
    run->duration = span_of(run, add_arrivals(reader, run), e2e);
    check_rows(reader, run, dialect.scale);
    warn_of_unfinished(reader, run);
    return run;
}

void simulated_describe(Reader *reader) {
    reader_warn(reader, NULL,
                (Caveat){.type = &CAVEAT_SIMULATED, .arguments = {reader->source->format->title}});
    model_define(reader->model, reader->source, &METRIC_TTFT,
                 "Simulated: from a request's arrival to the end of its prefill.");
    model_define(reader->model, reader->source, &METRIC_E2E,
                 "Simulated: from a request's arrival to its last token.");
}
