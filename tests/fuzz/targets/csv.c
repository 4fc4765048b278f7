/* Delimited text: finding its dialect and its tables, and reading each cell. */
#include "../fuzz.h"

#include "input/input.h"

#include <string.h>

static void visit_cell(const CsvTable *table, size_t row, size_t column) {
    const char *text = csv_text(table, row, column);
    if (text) {
        fuzz_require_utf8(text, strlen(text));
    }
    if (csv_is_number(table, row, column)) {
        csv_number(table, row, column);
        fuzz_require(csv_rounding(table, row, column) >= 0, "rounding is not negative");
    }
}

static void visit_table(const CsvTable *table) {
    for (size_t row = 0; row < csv_row_count(table); row++) {
        fuzz_require(row == 0 || csv_line(table, row) > csv_line(table, row - 1), "lines ascend");
        for (size_t column = 0; column < csv_column_count(table); column++) {
            visit_cell(table, row, column);
        }
    }
}

static void parse(Arena *arena, Bytes bytes) {
    const Csv *csv = input_parse(arena, "input", bytes)->csv;
    for (size_t i = 0; csv_table_at(csv, i); i++) {
        visit_table(csv_table_at(csv, i));
    }
}

void fuzz_csv(Bytes bytes) {
    fuzz_in_arena(parse, bytes);
}
