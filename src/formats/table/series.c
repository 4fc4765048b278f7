/* A table's numeric columns as series. */
#include "base/text.h"
#include "caveats/harness.h"
#include "caveats/tables.h"
#include "formats/reader.h"
#include "formats/table/instant.h"
#include "formats/table/requests.h"
#include "metrics/replay.h"

#include <math.h>

static const struct {
    Field field;
    const Metric *metric;
} PLAIN_COLUMNS[] = {
    {COLUMN_TTFT, &METRIC_TTFT},
    {COLUMN_FIRST_OUTPUT, &METRIC_FIRST_OUTPUT},
    {COLUMN_E2E, &METRIC_E2E},
    {COLUMN_TPOT, &METRIC_TPOT},
    {COLUMN_ADMISSION_LAG, &METRIC_ADMISSION_LAG},
    {COLUMN_WAITING, &METRIC_WAITING},
    {COLUMN_INPUT_TOKENS, &METRIC_INPUT_TOKENS},
    {COLUMN_OUTPUT_TOKENS, &METRIC_OUTPUT_TOKENS},
    {COLUMN_CACHED_TOKENS, &METRIC_CACHED_TOKENS},
    {COLUMN_REASONING_TOKENS, &METRIC_REASONING_TOKENS},
};

static double cell_value(const RequestTable *table, size_t row, Field field) {
    size_t column = table->columns.of[field];
    if (field <= COLUMN_FINISH) {
        return key_unit_convert(table->columns.units[field],
                                rows_number(&table->rows, row, column));
    }
    /* Some tools write -1 for a count that they lack. */
    CsvText cell = rows_peek(&table->rows, row, column);
    bool may_be_negative = !cell.start || (cell.size > 0 && *cell.start == '-');
    if (may_be_negative && rows_number(&table->rows, row, column) == -1) {
        return NAN;
    }
    return rows_whole(&table->rows, row, column);
}

static void read_plain(const RequestTable *table, const RequestGroup *group, Field field,
                       const Metric *metric) {
    Arena *arena = table->reader->arena;
    bool is_time = field <= COLUMN_FINISH;
    double *values = arena_alloc_raw(arena, group->rows.count, sizeof *values);
    population_adopt_series(arena, group->population, metric, values);
    rows_plain_numbers(&table->rows, table->columns.of[field], !is_time, group->rows.items,
                       group->rows.count, values);
    for (size_t i = 0; i < group->rows.count; i++) {
        if (isnan(values[i])) {
            values[i] = cell_value(table, group->rows.items[i], field);
        } else if (is_time) {
            values[i] = key_unit_convert(table->columns.units[field], values[i]);
        }
    }
}

/* Ids that are not all numbers are no index. */
static void read_index(const RequestTable *table, const RequestGroup *group) {
    size_t column = table->columns.of[COLUMN_REQUEST_INDEX];
    if (group->rows.count == 0 || !rows_is_number(&table->rows, group->rows.items[0], column)) {
        return;
    }
    Arena *arena = table->reader->arena;
    double *ids = arena_alloc_raw(arena, group->rows.count, sizeof *ids);
    if (rows_all_numbers(&table->rows, column, group->rows.items, group->rows.count, ids)) {
        population_adopt_series(arena, group->population, &METRIC_REQUEST_INDEX, ids);
    }
}

static const Instant *instants_of(Arena *arena, const RequestTable *table,
                                  const RequestGroup *group, Field field) {
    Instant *instants = arena_alloc_raw(arena, group->rows.count, sizeof *instants);
    instants_read(&table->rows, table->columns.of[field], table->columns.units[field],
                  group->rows.items, group->rows.count, instants);
    return instants;
}

/* Times since 1970 count from the first arrival. Others stay as they are written. */
static void read_arrivals(const RequestTable *table, const RequestGroup *group,
                          const Instant *arrivals) {
    Instant origin = {INFINITY, 0};
    for (size_t i = 0; i < group->rows.count; i++) {
        if (instant_is_epoch(arrivals[i]) && instant_since(arrivals[i], origin) < 0) {
            origin = arrivals[i];
        }
    }
    origin.whole = isinf(origin.whole) ? 0 : origin.whole;
    Series *series =
        population_add_series(table->reader->arena, group->population, &METRIC_ARRIVAL);
    for (size_t i = 0; i < group->rows.count; i++) {
        /* Among epoch times, a zero is a request that was never sent. */
        bool is_unset = instant_is_epoch(origin) && arrivals[i].whole == 0;
        series->values[i] = is_unset ? NAN : instant_since(arrivals[i], origin);
    }
}

static void read_span(const RequestTable *table, const RequestGroup *group, const Instant *arrivals,
                      Field field, const Metric *metric) {
    if (!columns_have(&table->columns, field)) {
        return;
    }
    Reader *reader = table->reader;
    Series *series = population_add_series(reader->arena, group->population, metric);
    Arena *work = arena_child(reader->scratch);
    const Instant *ends = instants_of(work, table, group, field);
    for (size_t i = 0; i < group->rows.count; i++) {
        series->values[i] = instant_since(ends[i], arrivals[i]);
    }
    arena_release(work);
    Caveat caveat = {.type = &CAVEAT_DERIVED_FROM_TIMES,
                     .arguments = {metric->title,
                                   table->rows.columns.items[table->columns.of[field]],
                                   table->rows.columns.items[table->columns.of[COLUMN_ARRIVAL]]}};
    caveat.metrics = text_format(reader->scratch, "%s %s", metric->key, METRIC_TPOT.key);
    reader_warn(reader, NULL, caveat);
}

static void read_instants(const RequestTable *table, const RequestGroup *group) {
    Arena *work = arena_child(table->reader->scratch);
    const Instant *arrivals = instants_of(work, table, group, COLUMN_ARRIVAL);
    read_arrivals(table, group, arrivals);
    read_span(table, group, arrivals, COLUMN_FIRST_TOKEN, &METRIC_TTFT);
    read_span(table, group, arrivals, COLUMN_FINISH, &METRIC_E2E);
    arena_release(work);
}

/* The tokens began at the first output, however much later the visible text did. */
static void derive_tpot_from_first_output(Reader *reader, Population *run) {
    const Series *first = population_series(run, METRIC_FIRST_OUTPUT.key);
    const Series *ttft = population_series(run, METRIC_TTFT.key);
    const Series *e2e = population_series(run, METRIC_E2E.key);
    const Series *tokens = population_series(run, METRIC_OUTPUT_TOKENS.key);
    if (!first || !e2e || !tokens || population_series(run, METRIC_TPOT.key) ||
        options_replay_1_0(reader->model->options)) {
        return;
    }
    Series *tpot = population_add_series(reader->arena, run, &METRIC_TPOT);
    bool has_two_clocks = false;
    for (size_t row = 0; row < run->row_count; row++) {
        double gaps = series_at(tokens, row) - 1;
        double decode = series_at(e2e, row) - fmin(series_at(first, row), series_at(ttft, row));
        tpot->values[row] = gaps > 0 ? decode / gaps : NAN;
        has_two_clocks = has_two_clocks || series_at(ttft, row) > series_at(first, row);
    }
    if (has_two_clocks) {
        reader_warn(reader, run,
                    (Caveat){.type = &CAVEAT_TWO_CLOCKS, .metrics = "ttft first_output tpot"});
    }
}

void requests_read_series(const RequestTable *table, const RequestGroup *group) {
    const Reader *reader = table->reader;
    for (size_t i = 0; i < COUNT_OF(PLAIN_COLUMNS); i++) {
        if (columns_have(&table->columns, PLAIN_COLUMNS[i].field)) {
            read_plain(table, group, PLAIN_COLUMNS[i].field, PLAIN_COLUMNS[i].metric);
        }
    }
    read_index(table, group);
    if (columns_have(&table->columns, COLUMN_ARRIVAL)) {
        read_instants(table, group);
    }
    if (columns_have(&table->columns, COLUMN_TPOT)) {
        model_define(reader->model, reader->source, &METRIC_TPOT,
                     "As the table states it. It lacks the columns to compute TPOT from.");
    }
    derive_tpot_from_first_output(table->reader, group->population);
    population_derive_tpot(reader->arena, group->population);
}
