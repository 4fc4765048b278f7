/* Reading tables and cells. Messages never quote a cell's words, which may be private. */
#include "input/csv_grid.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

const CsvTable *csv_table_at(const Csv *csv, size_t index) {
    return csv && index < csv->tables.count ? &csv->tables.items[index] : NULL;
}

const char *csv_title(const Csv *csv) {
    return csv ? csv->title : NULL;
}

size_t csv_row_count(const CsvTable *table) {
    return table ? table->row_count : 0;
}

size_t csv_column_count(const CsvTable *table) {
    return table ? table->column_count : 0;
}

const char *csv_column_name(const CsvTable *table, size_t column) {
    return column < csv_column_count(table) ? table->columns[column].name : "";
}

size_t csv_column_find(const CsvTable *table, const char *name) {
    for (size_t column = 0; column < csv_column_count(table); column++) {
        if (text_equal_any_case(table->columns[column].name, name)) {
            return column;
        }
    }
    return CSV_NO_COLUMN;
}

void csv_mark_read(const CsvTable *table, size_t column) {
    if (column < csv_column_count(table)) {
        table->columns[column].was_read = true;
    }
}

bool csv_was_read(const CsvTable *table, size_t column) {
    return column < csv_column_count(table) && table->columns[column].was_read;
}

/* The header stands for a row that is not there. */
static const CsvRow *row_at(const CsvTable *table, size_t row) {
    return row < table->row_count ? &table->rows[row] : table->header;
}

size_t csv_line(const CsvTable *table, size_t row) {
    return table ? row_at(table, row)->line : 0;
}

const char *csv_pointer(Arena *arena, const CsvTable *table, size_t row, size_t column) {
    Buffer pointer = buffer_new(arena);
    buffer_format(&pointer, "/line/%zu", csv_line(table, row));
    if (column < csv_column_count(table)) {
        json_pointer_add_key(&pointer, csv_column_name(table, column));
    }
    return buffer_text(&pointer);
}

CsvText csv_peek(const CsvTable *table, size_t row, size_t column) {
    if (row >= csv_row_count(table)) {
        return (CsvText){"", 0};
    }
    return csv_grid_cell(&table->csv->grid, &table->rows[row], column);
}

bool csv_is_number(const CsvTable *table, size_t row, size_t column) {
    return row < csv_row_count(table) &&
           csv_grid_kind(&table->csv->grid, &table->rows[row], column) == NUMERAL_NUMBER;
}

_Noreturn void csv_fail(const CsvTable *table, size_t row, size_t column, const char *format, ...) {
    const CsvGrid *grid = &table->csv->grid;
    Buffer cause = buffer_new(grid->text->arena);
    bool has_column = column < table->column_count;
    if (has_column) {
        buffer_format(&cause, "in column \"%s\": ", table->columns[column].name);
    }
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&cause, format, arguments);
    va_end(arguments);
    source_text_fail(grid->text, csv_grid_start(grid, row_at(table, row), has_column ? column : 0),
                     "%s", buffer_text(&cause));
}

const char *csv_text(const CsvTable *table, size_t row, size_t column) {
    csv_mark_read(table, column);
    if (csv_peek(table, row, column).size == 0) {
        return NULL;
    }
    return csv_grid_text(&table->csv->grid, &table->rows[row], column);
}

static void find_marks_in(const CsvTable *table) {
    for (size_t row = 0; row < table->row_count; row++) {
        for (size_t column = 0; column < table->rows[row].width; column++) {
            CsvText cell = csv_peek(table, row, column);
            DecimalMark mark = numeral_mark(cell.start, cell.size);
            if (mark != MARK_UNKNOWN) {
                table->columns[column].marks |= mark;
                table->csv->marks |= mark;
            }
        }
    }
}

/* With no comma in any cell, points are decimal points, and the cells need not be looked at. */
static bool may_hold_commas(const CsvGrid *grid) {
    size_t size = (size_t)(grid->text->end - grid->text->start);
    return memchr(grid->text->start, grid->delimiter == ',' ? '"' : ',', size) != NULL;
}

/* What the column's other cells show, or else the rest of the file. */
static DecimalMark column_mark(const CsvTable *table, size_t column) {
    Csv *csv = table->csv;
    if (!csv->has_marks) {
        csv->has_marks = true;
        csv->marks = may_hold_commas(&csv->grid) ? MARK_UNKNOWN : MARK_POINT;
        for (size_t i = 0, count = csv->marks ? 0 : csv->tables.count; i < count; i++) {
            find_marks_in(&csv->tables.items[i]);
        }
    }
    unsigned marks = table->columns[column].marks ? table->columns[column].marks : csv->marks;
    return marks == (MARK_POINT | MARK_COMMA) ? MARK_UNKNOWN : (DecimalMark)marks;
}

/* "1,234" or "1.234". A count settles it: only one reading is whole, unless it ends in 000. */
static Decimal settle(const CsvTable *table, size_t row, size_t column, bool is_count) {
    CsvText cell = csv_peek(table, row, column);
    DecimalMark mark = column_mark(table, column);
    bool has_comma = memchr(cell.start, ',', cell.size) != NULL;
    if (mark == MARK_UNKNOWN && has_comma && !is_count) {
        csv_fail(table, row, column,
                 "the comma in \"%.*s\" may mark decimals or thousands, and no other cell shows "
                 "which; save the numbers with decimal points and without thousands marks",
                 (int)cell.size, cell.start);
    }
    Decimal number;
    numeral_parse(cell.start, cell.size, mark == MARK_UNKNOWN ? MARK_POINT : mark, &number);
    if (mark == MARK_UNKNOWN && is_count && !number.is_integer) {
        numeral_parse(cell.start, cell.size, MARK_COMMA, &number);
    }
    return number;
}

static Decimal read_number(const CsvTable *table, size_t row, size_t column, bool is_count) {
    csv_mark_read(table, column);
    CsvText cell = csv_peek(table, row, column);
    Decimal number = {.value = NAN};
    if (cell.size == 0) {
        return number;
    }
    DecimalMark mark = table->csv->has_marks ? column_mark(table, column) : MARK_UNKNOWN;
    NumeralKind kind = numeral_parse(cell.start, cell.size, mark, &number);
    if (kind == NUMERAL_TEXT) {
        csv_fail(table, row, column, "expected a number, found text");
    }
    return kind == NUMERAL_AMBIGUOUS ? settle(table, row, column, is_count) : number;
}

double csv_number(const CsvTable *table, size_t row, size_t column) {
    return read_number(table, row, column, false).value;
}

static _Noreturn void fail_for_value(const CsvTable *table, size_t row, size_t column,
                                     const char *expected) {
    CsvText cell = csv_peek(table, row, column);
    csv_fail(table, row, column, "expected %s, found %.*s", expected, (int)cell.size, cell.start);
}

double csv_whole(const CsvTable *table, size_t row, size_t column) {
    Decimal number = read_number(table, row, column, true);
    if (!isnan(number.value) && (!number.is_integer || number.value < 0)) {
        fail_for_value(table, row, column, "a whole number that is not negative");
    }
    return number.value;
}

double csv_rounding(const CsvTable *table, size_t row, size_t column) {
    Decimal number = read_number(table, row, column, false);
    return isfinite(number.value) ? decimal_rounding(number.decimals) : 0;
}

bool csv_int64(const CsvTable *table, size_t row, size_t column, int64_t *value) {
    Decimal number = read_number(table, row, column, true);
    if (!isnan(number.value) && !number.is_integer) {
        fail_for_value(table, row, column, "a whole number within 64 bits");
    }
    *value = number.integer;
    return number.is_integer;
}
