/* What the columns of a table of runs hold. */
#include "formats/recap/run_columns.h"

#include "base/map.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLE_ROWS = 64,
    FEW_ROWS = 8
};

#define REQUEST_COLUMNS                                                                            \
    "requestid reqid requestindex requestidx arrival arrivaltime arrivalms arrivals arrivedat "    \
    "statuscode finishreason"

static size_t sample_size(const Grid *grid) {
    return grid->row_count < SAMPLE_ROWS ? grid->row_count : SAMPLE_ROWS;
}

/* The first number in a column. */
static Amount first_amount(const Grid *grid, size_t column) {
    for (size_t row = 1; row < sample_size(grid); row++) {
        Entry entry = grid_entry(grid, row, column);
        Amount amount = entry_peek_amount(&entry);
        if (!isnan(amount.value)) {
            return amount;
        }
    }
    return (Amount){.value = NAN};
}

const RunColumn *run_columns_find(const Grid *grid, const RunColumn *columns, const char *field) {
    for (size_t column = 0; column < grid->column_count; column++) {
        if (text_equal(columns[column].field, field)) {
            return &columns[column];
        }
    }
    return NULL;
}

static RunColumn match_column(const Grid *grid, size_t column) {
    const char *name = grid_name(grid, column);
    name = grid->cell(grid, 1, 0).node && !strchr(name, '(') ? text_base_name(name) : name;
    RunColumn match = {.name = name, .field = setting_field(name)};
    Amount first = first_amount(grid, column);
    if (!match.field && !isnan(first.value)) {
        match.meaning = meaning_of_label(grid->arena, NULL, name, first.unit);
    }
    return match;
}

RunColumn *run_columns_match(const Grid *grid) {
    RunColumn *columns = ARENA_ARRAY(grid->arena, RunColumn, grid->column_count);
    for (size_t column = 0; column < grid->column_count; column++) {
        columns[column] = match_column(grid, column);
    }
    /* Beside a concurrency, a "QPS" that is no round number was measured and not asked for. */
    for (size_t column = 0; column < grid->column_count; column++) {
        RunColumn *match = &columns[column];
        if (text_is_one_of(text_lower(grid->arena, match->name), "qps rps") &&
            run_columns_find(grid, columns, "concurrency") &&
            first_amount(grid, column).rounding < 0.05) {
            *match = (RunColumn){match->name, {.quantity = QUANTITY_REQUEST_RATE}, NULL, false};
        }
    }
    return columns;
}

/* No single request has a percentile of TTFT, or a count of requests. It may have a mean ITL. */
static bool sums_up_requests(const Grid *grid, size_t column, Meaning meaning) {
    if (meaning.quantity == QUANTITY_OK || meaning.quantity == QUANTITY_SENT) {
        return first_amount(grid, column).value > 1;
    }
    return meaning.stat && (meaning.quantity == QUANTITY_TTFT || meaning.quantity == QUANTITY_E2E);
}

static bool tells_runs_apart(const RunColumn *column) {
    return column->field && !text_is_one_of(column->field, "input_length output_length");
}

/* Requests share their load and set-up with many others. Runs seldom share them with any. */
static bool rows_differ_in_settings(const Grid *grid, const RunColumn *columns) {
    Map keys = {0};
    for (size_t row = 1; row < sample_size(grid); row++) {
        Buffer key = buffer_new(grid->arena);
        for (size_t column = 0; column < grid->column_count; column++) {
            bool counts = tells_runs_apart(&columns[column]) &&
                          !text_equal(columns[column].field, FIELD_DATE);
            Entry entry = counts ? grid_entry(grid, row, column) : (Entry){0};
            double number = entry_peek_amount(&entry).value;
            const char *text = isnan(number) ? entry.text : number_exact(grid->arena, number);
            buffer_format(&key, "%s\n", text ? text : "");
        }
        map_put(grid->arena, &keys, buffer_text(&key), &keys);
    }
    return keys.count > 1 && keys.count * 4 >= (sample_size(grid) - 1) * 3;
}

bool run_columns_are_of_runs(const Grid *grid, const RunColumn *columns) {
    bool has_summary = false;
    bool has_rate = false;
    bool has_latency = false;
    bool has_bare_latency = false;
    bool has_setting = false;
    for (size_t column = 0; column < grid->column_count; column++) {
        Meaning meaning = columns[column].meaning;
        Words words = words_of(columns[column].name);
        if (text_is_one_of(words_join(&words, '\0').text, REQUEST_COLUMNS)) {
            return false;
        }
        bool is_time = quantity_is_time(meaning.quantity);
        has_summary = has_summary || sums_up_requests(grid, column, meaning);
        has_rate = has_rate || quantity_is_rate(meaning.quantity);
        has_latency = has_latency || (is_time && meaning.quantity != QUANTITY_DURATION);
        has_bare_latency = has_bare_latency || (is_time && !meaning.stat);
        has_setting = has_setting || tells_runs_apart(&columns[column]);
    }
    if (has_summary || (!has_rate && !has_latency)) {
        return has_rate || has_latency;
    }
    if (!has_bare_latency) {
        return has_setting;
    }
    bool has_commit = run_columns_find(grid, columns, FIELD_COMMIT);
    bool has_load = run_columns_find(grid, columns, "concurrency") ||
                    run_columns_find(grid, columns, "request_rate");
    return (has_rate || has_commit || has_load) && rows_differ_in_settings(grid, columns);
}

/* A setting is a word or a round number. In a history it also holds for more than one night. */
static bool holds_settings(const Grid *grid, size_t column, bool is_dated) {
    Map values = {0};
    bool has_fraction = false;
    for (size_t row = 1; row < grid->row_count; row++) {
        Entry entry = grid_entry(grid, row, column);
        Amount amount = entry_peek_amount(&entry);
        if (amount.unit || (amount.rounding > 0 && amount.rounding < 0.004 &&
                            amount.value != floor(amount.value))) {
            return false;
        }
        has_fraction = has_fraction || amount.value > floor(amount.value);
        if (entry.text) {
            map_put(grid->arena, &values, entry.text, &values);
        }
    }
    bool mostly_differ = grid->row_count > FEW_ROWS && values.count * 2 > grid->row_count;
    return values.count > 0 && !(mostly_differ && (is_dated || has_fraction));
}

void run_columns_find_settings(const Grid *grid, RunColumn *columns) {
    bool is_dated = run_columns_find(grid, columns, FIELD_DATE);
    for (size_t column = 0; column < grid->column_count; column++) {
        RunColumn *match = &columns[column];
        Words words = words_of(match->name);
        bool is_result = !isnan(first_amount(grid, column).value) &&
                         (setting_is_result(match->name, 0) || entry_take_unit(&words));
        match->is_setting = !match->field && match->meaning.quantity == QUANTITY_NONE &&
                            words.count > 0 && !is_result && !name_caveat_word(match->name) &&
                            !setting_is_incidental(match->name) &&
                            holds_settings(grid, column, is_dated);
    }
}
