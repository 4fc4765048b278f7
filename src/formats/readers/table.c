/* Any table with a row for each request: CSV, TSV, JSON Lines or a JSON array of objects. */
#include "base/text.h"
#include "caveats/tables.h"
#include "formats/reader.h"
#include "formats/table/requests.h"

#include <math.h>
#include <string.h>

enum {
    SHOWN_HEADER_SIZE = 300
};

/* Words in a column's name that show each row to sum up many requests. */
#define SUMMARY_WORDS "p50 p90 p95 p99 median requests prompts"
#define COUNT_COLUMNS "requests numrequests nrequests totalrequests requestcount numprompts"

/* Whether there is something to report on: a time, a count of tokens or an outcome. */
static bool has_measurements(const Columns *columns) {
    for (Field field = 0; field <= COLUMN_ERROR; field++) {
        if (field != COLUMN_REQUEST_INDEX && columns_have(columns, field)) {
            return true;
        }
    }
    return false;
}

static bool has_surely(const Columns *columns, Field field) {
    return columns_have(columns, field) && !columns->is_vague[field];
}

static bool has_summary_column(const Rows *rows) {
    for (size_t column = 0; column < rows->columns.count; column++) {
        Words words = words_of(rows->columns.items[column]);
        if (words_include(&words, SUMMARY_WORDS) && !words_include(&words, "itl tbt inter")) {
            return true;
        }
    }
    return false;
}

static size_t count_fields(const Columns *columns, Field last) {
    size_t count = 0;
    for (Field field = 0; field <= last; field++) {
        count += columns_have(columns, field);
    }
    return count;
}

/* JSON has a general report to fall back on, so it must be plain that its objects are requests. */
static bool objects_are_requests(const Rows *rows) {
    Columns columns = columns_match(rows);
    bool has_tokens =
        has_surely(&columns, COLUMN_INPUT_TOKENS) || has_surely(&columns, COLUMN_OUTPUT_TOKENS);
    bool has_span = columns_have(&columns, COLUMN_E2E) || columns_have(&columns, COLUMN_FINISH) ||
                    has_surely(&columns, COLUMN_ARRIVAL);
    bool has_latency = has_surely(&columns, COLUMN_TTFT) || has_surely(&columns, COLUMN_E2E) ||
                       has_surely(&columns, COLUMN_FIRST_TOKEN) || (has_span && has_tokens);
    size_t known = count_fields(&columns, FIELD_COUNT - 1);
    for (size_t column = 0; column < rows->columns.count; column++) {
        known += name_caveat_word(rows->columns.items[column]) != NULL;
    }
    bool is_mostly_known = known * 3 >= rows->columns.count * 2;
    bool has_several = rows->count > 1 && count_fields(&columns, COLUMN_ERROR) > 1;
    return has_latency && (is_mostly_known || has_several) && !has_summary_column(rows);
}

static bool is_mapped(const Rows *rows, const FileOptions *options) {
    for (size_t i = 0; i < options->columns.count; i++) {
        const char *equals = strchr(options->columns.items[i], '=');
        if (equals && rows_find_column(rows, equals + 1) != NO_COLUMN) {
            return true;
        }
    }
    return false;
}

bool table_is_asked_for(const Reader *reader) {
    const Json *objects = rows_find_objects(reader->input);
    if (!objects || reader->options.columns.count == 0) {
        return false;
    }
    Rows rows = rows_of_objects(reader->scratch, objects);
    return is_mapped(&rows, &reader->options);
}

static Recognition recognise(const Input *input) {
    const Json *objects = rows_find_objects(input);
    if (!objects) {
        return (Recognition){.matches = input->csv != NULL};
    }
    Rows rows = rows_of_objects(input->arena, objects);
    return (Recognition){.matches = objects_are_requests(&rows)};
}

static void place_rows(const RequestTable *table, const RequestGroup *group) {
    group->population->row_place = table->rows.table ? "line " : "/";
    if (!table->rows.table && group->rows.count == table->rows.count) {
        return;
    }
    Arena *arena = table->reader->arena;
    size_t *numbers = arena_copy(arena, group->rows.items, group->rows.count, sizeof *numbers);
    for (size_t i = 0; table->rows.table && i < group->rows.count; i++) {
        numbers[i] = csv_line(table->rows.table, numbers[i]);
    }
    group->population->row_numbers = numbers;
}

static void warn_if_rows_sum_up(const RequestTable *table) {
    for (size_t column = 0; column < table->rows.columns.count; column++) {
        const char *name = table->rows.columns.items[column];
        Words words = words_of(name);
        if (text_is_one_of(words_join(&words, '\0').text, COUNT_COLUMNS)) {
            reader_warn(table->reader, NULL,
                        (Caveat){.type = &CAVEAT_ROWS_MAY_BE_SUMMARIES, .arguments = {name}});
            return;
        }
    }
}

static void read_requests(RequestTable *table, Labels labels) {
    warn_if_rows_sum_up(table);
    columns_settle_units(table->reader, &table->rows, &table->columns);
    RequestGroups groups = requests_group(table, labels);
    for (size_t i = 0; i < groups.count; i++) {
        RequestGroup *group = groups.items[i];
        if (!options_replay_1_0(table->reader->model->options)) {
            requests_drop_repeats(table, group);
        }
        population_add_rows(table->reader->arena, group->population, group->rows.count);
        place_rows(table, group);
        requests_read_series(table, group);
        requests_read_outcomes(table, group);
        requests_set_duration(table, group);
    }
}

static RequestTable table_of(Reader *reader, Rows rows) {
    RequestTable table = {reader, rows, columns_match(&rows)};
    columns_apply_mapping(reader, &table.rows, &table.columns);
    return table;
}

/* The first line of anything else may be a prompt or a key, which a message must not repeat. */
static bool holds_numbers(const CsvTable *table) {
    for (size_t column = 0; column < csv_column_count(table); column++) {
        if (csv_is_number(table, 0, column)) {
            return true;
        }
    }
    return false;
}

static _Noreturn void fail_for_table(const RequestTable *table) {
    const Reader *reader = table->reader;
    Context *context = arena_context(reader->scratch);
    Place place = {.file = reader->input->name};
    if (has_measurements(&table->columns)) {
        context_fail_at(context, INQUEST_ERROR_INPUT, place,
                        "the table has a header but no rows; expected a row for each request");
    }
    if (!holds_numbers(table->rows.table) || text_ends_with(place.file, ".md")) {
        context_fail_at(context, INQUEST_ERROR_INPUT, place, "%s",
                        input_why_no_results(place.file));
    }
    const char *names = text_list_join(reader->scratch, &table->rows.columns, ", ");
    names = text_shortened(reader->scratch, names, SHOWN_HEADER_SIZE);
    context_fail_at(
        context, INQUEST_ERROR_INPUT, place,
        "expected JSON, or a table with a row for each request and columns such as "
        "ttft_ms, e2e_ms, output_tokens and status; found the header \"%s\". --column maps other "
        "names, as in --column ttft_ms=NAME",
        names);
}

static void warn_of_other_table(Reader *reader, const CsvTable *table) {
    Caveat caveat = {
        .type = &CAVEAT_TABLE_LEFT_OUT,
        .arguments = {text_format(reader->scratch, "%zu", csv_line(table, csv_row_count(table)))}};
    caveat.pointer = csv_pointer(reader->scratch, table, csv_row_count(table), CSV_NO_COLUMN);
    reader_warn(reader, NULL, caveat);
}

static void read_delimited(Reader *reader) {
    const Csv *csv = reader->input->csv;
    LIST(RequestTable) tables = {0};
    for (size_t i = 0; csv_table_at(csv, i); i++) {
        RequestTable table = table_of(reader, rows_of_csv(reader->scratch, csv_table_at(csv, i)));
        if (table.rows.count > 0 && has_measurements(&table.columns)) {
            LIST_PUSH(reader->scratch, &tables, table);
        } else {
            warn_of_other_table(reader, table.rows.table);
        }
    }
    if (tables.count == 0) {
        RequestTable first = table_of(reader, rows_of_csv(reader->scratch, csv_table_at(csv, 0)));
        fail_for_table(&first);
    }
    for (size_t i = 0; i < tables.count; i++) {
        double number = tables.count > 1 ? (double)i + 1 : NAN;
        read_requests(&tables.items[i],
                      labels_with_number(reader->arena, (Labels){0}, "table", number));
    }
    if (csv_title(csv)) {
        reader->source->title = text_shortened(reader->arena, csv_title(csv), SHOWN_HEADER_SIZE);
    }
}

static void read_table(Reader *reader) {
    if (reader->input->csv) {
        read_delimited(reader);
        return;
    }
    const Json *objects = rows_find_objects(reader->input);
    RequestTable table = table_of(reader, rows_of_objects(reader->scratch, objects));
    read_requests(&table, (Labels){0});
}

const Format FORMAT_TABLE = {.about = {"table", "per-request table",
                                       "CSV, TSV or JSON Lines with a row for each request: "
                                       "ttft_ms, e2e_ms, output_tokens, status."},
                             .recognise = recognise,
                             .read = read_table};
