/* A table with a row, or a column, for each run: a sweep's summary, a history, a sheet of results.
 */
#include "formats/recap/run_table.h"

#include "base/number.h"
#include "base/text.h"
#include "caveats/recaps.h"
#include "caveats/tables.h"
#include "formats/harness/run.h"
#include "formats/recap/run_columns.h"
#include "formats/table/columns.h"
#include "input/limits.h"

#include <math.h>
#include <string.h>

enum {
    MOST_TURNED_ROWS = 200,
    SHOWN_TITLE_SIZE = 300
};

/* People average repeats and cut digits off, so their rates need not follow exactly. */
#define TYPED_TOLERANCE 0.02

#define FOOTER_WORDS "total totals sum average averages avg mean median overall min max"
#define CONTRAST_WORDS "improvement speedup change delta diff difference ratio gain vs percent Δ"

typedef enum Shape {
    SHAPE_NONE,
    SHAPE_RUNS,
    SHAPE_STATISTICS /* of one run */
} Shape;

typedef struct RunTable {
    Reader *reader;
    Grid grid;
    RunColumn *columns;
    Dialect dialect;
    const char *name;
    Entry *above; /* by column: the last cell that was not empty */
} RunTable;

static bool has_latency(const Grid *grid, const RunColumn *columns) {
    for (size_t column = 1; column < grid->column_count; column++) {
        if (quantity_is_time(columns[column].meaning.quantity)) {
            return true;
        }
    }
    return false;
}

/* A turned table has figures' names where others have values, and so lists no requests. */
static Shape shape_as_it_stands(const Grid *grid) {
    if (grid->row_count < 2 || grid->column_count < 2) {
        return SHAPE_NONE;
    }
    const RunColumn *columns = run_columns_match(grid);
    if (grid_lists_statistics(grid)) {
        return has_latency(grid, columns) ? SHAPE_STATISTICS : SHAPE_NONE;
    }
    size_t figures = 0;
    for (size_t column = 1; grid->is_turned && column < grid->column_count; column++) {
        Quantity quantity = columns[column].meaning.quantity;
        figures += quantity_is_rate(quantity) || quantity_is_time(quantity);
    }
    return figures > 1 || run_columns_are_of_runs(grid, columns) ? SHAPE_RUNS : SHAPE_NONE;
}

/* Turns the grid if its runs are columns. */
static Shape shape_of(Grid *grid) {
    Shape shape = shape_as_it_stands(grid);
    if (shape == SHAPE_NONE && grid->row_count <= MOST_TURNED_ROWS) {
        *grid = grid_turned(*grid);
        shape = shape_as_it_stands(grid);
    }
    return shape;
}

bool run_table_recognises(Grid grid) {
    return shape_of(&grid) != SHAPE_NONE;
}

/* The layout of vLLM's results, which `vllm bench sweep` saves as a table too. */
static bool is_vllm_layout(const RunTable *table) {
    size_t found = 0;
    for (size_t column = 0; column < table->grid.column_count; column++) {
        found += text_is_one_of(table->columns[column].name, "completed duration mean_ttft_ms");
    }
    return found == 3;
}

/* A table can do without its durations. */
static void settle_units(RunTable *table, Shape shape) {
    TextList missing = {0};
    for (size_t column = 0; column < table->grid.column_count; column++) {
        Meaning *meaning = &table->columns[column].meaning;
        const char *name = table->columns[column].name;
        if (!quantity_is_time(meaning->quantity)) {
            continue;
        }
        meaning->unit = columns_unit_for(table->reader, name, name, meaning->unit);
        if (meaning->unit || table->dialect.time_unit) {
            if (!meaning->stat && shape == SHAPE_RUNS && meaning->quantity != QUANTITY_DURATION) {
                reader_warn(table->reader, NULL,
                            (Caveat){.type = &CAVEAT_STATISTIC_NOT_NAMED,
                                     .arguments = {name},
                                     .metrics = "ttft tpot itl e2e"});
            }
        } else if (meaning->quantity == QUANTITY_DURATION) {
            reader_warn(table->reader, NULL,
                        (Caveat){.type = &CAVEAT_COLUMN_WITHOUT_UNIT, .arguments = {name}});
        } else {
            LIST_PUSH(table->reader->scratch, &missing, name);
        }
    }
    if (missing.count > 0) {
        columns_fail_for_units(table->reader, &missing);
    }
}

static unsigned date_order_of(const RunTable *table) {
    const RunColumn *dates = run_columns_find(&table->grid, table->columns, FIELD_DATE);
    unsigned order = DATE_ORDER_UNKNOWN;
    for (size_t row = 1; dates && row < table->grid.row_count; row++) {
        const char *text = grid_entry(&table->grid, row, (size_t)(dates - table->columns)).text;
        order |= text ? date_parse(text, strlen(text), DATE_ORDER_UNKNOWN).shows : 0;
    }
    return order;
}

static bool has_figure(const RunTable *table, size_t row) {
    for (size_t column = 0; column < table->grid.column_count; column++) {
        if (table->columns[column].meaning.quantity != QUANTITY_NONE) {
            Entry entry = grid_entry(&table->grid, row, column);
            if (!isnan(entry_peek_amount(&entry).value)) {
                return true;
            }
        }
    }
    return false;
}

/* A total under the runs, or a column that sets two of them against each other. */
static bool is_of_other_runs(const RunTable *table, size_t row) {
    const char *first = NULL;
    for (size_t column = 0; !first && column < table->grid.column_count; column++) {
        first = grid_entry(&table->grid, row, column).text;
    }
    Words words = words_of(first ? first : "");
    if (table->grid.is_turned && words_include(&words, CONTRAST_WORDS)) {
        return true;
    }
    return words.count <= 2 && text_is_one_of(words_from_end(&words, 0), FOOTER_WORDS) &&
           (words.count == 1 || text_is_one_of(words.items[0], "grand overall"));
}

/* Merged cells are saved with their text in the first row only. */
static Entry cell_or_above(RunTable *table, Recap *recap, size_t row, size_t column) {
    Entry entry = grid_entry(&table->grid, row, column);
    const char *field = table->columns[column].field;
    entry.label = table->columns[column].name;
    if (entry.text || entry.node || !field || !text_is_one_of(field, "model engine hardware")) {
        table->above[column] = entry;
    } else if (table->above[column].text) {
        reader_warn(table->reader, recap->run,
                    (Caveat){.type = &CAVEAT_CELL_AS_ABOVE, .arguments = {entry.label}});
        return table->above[column];
    }
    return entry;
}

static void read_cell(RunTable *table, Recap *recap, size_t row, size_t column) {
    const RunColumn *match = &table->columns[column];
    Entry entry = cell_or_above(table, recap, row, column);
    Meaning meaning = match->meaning;
    const Unit *own_unit = entry_peek_amount(&entry).unit;
    meaning.unit = key_unit_is_time(own_unit) ? own_unit : meaning.unit;
    if (table->grid.is_turned && column == 0) {
        entry.label = "name";
        if (table->grid.row_count > 2) {
            settings_take(&recap->settings, &entry);
        }
    } else if (match->is_setting) {
        settings_keep(&recap->settings, &entry);
    } else if (!recap_take_figure(recap, &entry, meaning) && match->field) {
        settings_take(&recap->settings, &entry);
    }
}

/* The place of a row's first cell, less its column unless that is what tells the runs apart. */
static const char *row_pointer(const Grid *grid, size_t row) {
    Entry first = grid_entry(grid, row, 0);
    for (size_t column = 1; !first.pointer && column < grid->column_count; column++) {
        first = grid_entry(grid, row, column);
    }
    if (grid->is_turned || !first.pointer) {
        return first.pointer;
    }
    size_t size = (size_t)(text_base_name(first.pointer) - first.pointer);
    return text_copy_size(grid->arena, first.pointer, size - 1);
}

static void read_row(RunTable *table, size_t row) {
    Reader *reader = table->reader;
    const char *pointer = row_pointer(&table->grid, row);
    if (is_of_other_runs(table, row) || !has_figure(table, row)) {
        reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_ROW_IS_NO_RUN, .pointer = pointer});
        return;
    }
    Recap *recap = recap_new(reader, pointer, table->dialect);
    for (size_t column = 0; column < table->grid.column_count; column++) {
        read_cell(table, recap, row, column);
    }
    settings_add(&recap->settings,
                 population_fact(recap->run, FIELD_RUN_NAME) ? "table_name" : FIELD_RUN_NAME,
                 FACT_SYSTEM, table->name, pointer);
    recap_finish(recap);
}

static void read_statistics(const RunTable *table) {
    Recap *recap = recap_new(table->reader, row_pointer(&table->grid, 1), table->dialect);
    for (size_t column = 1; column < table->grid.column_count; column++) {
        const Unit *unit = table->columns[column].meaning.unit;
        recap->dialect.time_unit = key_unit_is_time(unit) ? unit : recap->dialect.time_unit;
    }
    grid_take_statistics(&table->grid, recap);
    settings_add(&recap->settings, FIELD_RUN_NAME, FACT_SYSTEM, table->name, recap->run->pointer);
    recap_finish(recap);
}

void run_table_read(Reader *reader, Grid grid, const char *name) {
    Shape shape = shape_of(&grid);
    if (grid.row_count > LIMIT_RUNS + 1) {
        context_fail_at(arena_context(reader->scratch), INQUEST_ERROR_LIMIT,
                        (Place){.file = reader->source->name},
                        "past the limit on runs in a table: at most %s rows",
                        number_count(reader->scratch, LIMIT_RUNS));
    }
    grid_find_mark(&grid);
    RunTable table = {reader, grid, run_columns_match(&grid), {.bare_stat = "value"}, name, NULL};
    table.above = ARENA_ARRAY(reader->scratch, Entry, grid.column_count);
    table.dialect.time_unit = is_vllm_layout(&table) ? key_unit_of_time("s") : NULL;
    table.dialect.tolerance = is_vllm_layout(&table) ? 0 : TYPED_TOLERANCE;
    table.dialect.date_order = date_order_of(&table);
    settle_units(&table, shape);
    if (shape == SHAPE_STATISTICS) {
        read_statistics(&table);
        return;
    }
    run_columns_find_settings(&grid, table.columns);
    for (size_t row = 1; row < grid.row_count; row++) {
        read_row(&table, row);
    }
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_TABLE_OF_RUNS});
}

/* JSON has a general report to fall back on, so it must be plain that its objects are runs. */
static bool objects_are_runs(const Grid *grid) {
    const RunColumn *columns = run_columns_match(grid);
    for (size_t column = 0; column < grid->column_count; column++) {
        Meaning meaning = columns[column].meaning;
        if (quantity_is_per_request(meaning.quantity) && quantity_is_time(meaning.quantity) &&
            !meaning.unit) {
            return false;
        }
    }
    bool is_series = run_columns_find(grid, columns, FIELD_DATE) ||
                     run_columns_find(grid, columns, "concurrency") ||
                     run_columns_find(grid, columns, "request_rate");
    return is_series && run_columns_are_of_runs(grid, columns);
}

/* A long table of requests is not searched for others below it. */
static Recognition recognise(const Input *input) {
    for (size_t i = 0; csv_table_at(input->csv, i); i++) {
        if (run_table_recognises(grid_of_csv(input->arena, csv_table_at(input->csv, i)))) {
            return (Recognition){.matches = true};
        }
        if (csv_row_count(csv_table_at(input->csv, i)) > MOST_TURNED_ROWS) {
            break;
        }
    }
    size_t count = records_count(input);
    const Json *objects = count > 1 && count <= LIMIT_RUNS ? rows_find_objects(input) : NULL;
    Grid grid = objects ? grid_of_objects(input->arena, objects) : (Grid){0};
    return (Recognition){.matches = objects && objects_are_runs(&grid)};
}

static void read_file(Reader *reader) {
    const Csv *csv = reader->input->csv;
    for (size_t i = 0; csv_table_at(csv, i); i++) {
        Grid grid = grid_of_csv(reader->scratch, csv_table_at(csv, i));
        if (run_table_recognises(grid)) {
            run_table_read(reader, grid, NULL);
        } else {
            reader_warn(
                reader, NULL,
                (Caveat){.type = &CAVEAT_TABLE_IS_NOT_OF_RUNS, .pointer = row_pointer(&grid, 0)});
        }
    }
    if (csv_title(csv)) {
        reader->source->title = text_shortened(reader->arena, csv_title(csv), SHOWN_TITLE_SIZE);
    }
    if (!csv) {
        run_table_read(reader, grid_of_objects(reader->scratch, rows_find_objects(reader->input)),
                       NULL);
    }
}

const Format FORMAT_RUNS = {
    .about = {"runs", "table of runs",
              "CSV, TSV, Markdown or JSON with a row for each run: concurrency, output_throughput, "
              "p99_ttft_ms"},
    .recognise = recognise,
    .read = read_file};
