/* A scheduler's log with a row for each step, as Vidur's batch_metrics.csv has it. */
#include "formats/reader.h"
#include "formats/table/rows.h"
#include "metrics/replay.h"

#include <math.h>

enum {
    SIZE,
    PREFILL,
    DECODE,
    COLUMN_COUNT
};

static const char *const COLUMNS[COLUMN_COUNT] = {"batch_size", "batch_num_prefill_tokens",
                                                  "batch_num_decode_tokens"};

static Recognition recognise(const Input *input) {
    const CsvTable *table = csv_table_at(input->csv, 0);
    const Json *first = json_peek_at(rows_find_objects(input), 0);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (csv_column_find(table, COLUMNS[i]) == CSV_NO_COLUMN && !json_has(first, COLUMNS[i])) {
            return (Recognition){0};
        }
    }
    return (Recognition){.matches = true};
}

static double count_at(const Rows *rows, size_t row, size_t column) {
    double count = rows_whole(rows, row, column);
    if (isnan(count)) {
        rows_fail(rows, row, column, "expected a count");
    }
    return count;
}

/* The size of a step that also reads a prompt does not say how many requests it decodes. */
static void read_steps(Reader *reader, Population *log, const Rows *rows) {
    size_t columns[COLUMN_COUNT];
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        columns[i] = rows_find_column(rows, COLUMNS[i]);
    }
    Series *sizes = population_add_unordered(reader->arena, log, &METRIC_DECODE_BATCH, rows->count);
    sizes->count = 0;
    double mixed = 0;
    for (size_t row = 0; row < rows->count; row++) {
        double size = count_at(rows, row, columns[SIZE]);
        bool prefills = count_at(rows, row, columns[PREFILL]) > 0;
        bool decodes = count_at(rows, row, columns[DECODE]) > 0;
        mixed += prefills && decodes;
        if (decodes && !prefills) {
            sizes->values[sizes->count++] = size;
        }
    }
    population_add_reading(
        reader->arena, log,
        (Reading){.metric = &METRIC_MIXED_STEPS, .stat = "value", .value = mixed});
}

static void read_log(Reader *reader) {
    const Input *input = reader->input;
    Rows rows = input->csv ? rows_of_csv(reader->scratch, csv_table_at(input->csv, 0))
                           : rows_of_objects(reader->scratch, rows_find_objects(input));
    inquest_role role = reader->source->role;
    bool is_of_replay = role == INQUEST_ROLE_REAL || role == INQUEST_ROLE_SIM;
    Population *log =
        model_add_population(reader->model, reader->source,
                             is_of_replay ? POPULATION_TRIAL : POPULATION_OBSERVATION, "");
    log->title = "decode steps";
    read_steps(reader, log, &rows);
}

const Format FORMAT_BATCH_LOG = {
    .about = {"batch_log", "Batch log",
              "A row for each scheduler step: batch_size, batch_num_prefill_tokens, "
              "batch_num_decode_tokens."},
    .recognise = recognise,
    .read = read_log};
