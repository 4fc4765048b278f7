/*
 * Delimited text (CSV, TSV), as readers see it: one or more tables, each a header and its rows.
 *
 * The delimiter, the decimal mark, titles above a header and empty rows are already dealt with.
 * Rows and columns count from 0, and the header is not a row. A cell outside the table, as in
 * column CSV_NO_COLUMN, is empty, so look-ups chain. Reading a cell marks its column as read.
 * Strings live in the load's scratch arena.
 */
#ifndef INPUT_CSV_H
#define INPUT_CSV_H

#include "base/arena.h"

#include <stdint.h>

#define CSV_NO_COLUMN SIZE_MAX

typedef struct Csv Csv;
typedef struct CsvTable CsvTable;

/* ---- Finding tables and columns: these take NULL, and never fail ---- */

/* NULL past the last. */
const CsvTable *csv_table_at(const Csv *csv, size_t index);

/* The lines above the first header, joined; NULL when there are none. */
const char *csv_title(const Csv *csv);

size_t csv_row_count(const CsvTable *table);
size_t csv_column_count(const CsvTable *table);

/* As written, trimmed; "" for a column without a name. */
const char *csv_column_name(const CsvTable *table, size_t column);

/* The first column of that name, in any letter case; otherwise CSV_NO_COLUMN. */
size_t csv_column_find(const CsvTable *table, const char *name);

void csv_mark_read(const CsvTable *table, size_t column);
bool csv_was_read(const CsvTable *table, size_t column);

/* The line on which a row starts, from 1. */
size_t csv_line(const CsvTable *table, size_t row);

/* A cell's place, for use where JSON has a pointer: "/line/12/ttft_ms". */
const char *csv_pointer(Arena *arena, const CsvTable *table, size_t row, size_t column);

typedef struct CsvText {
    const char *start; /* no NUL follows, and quotes inside are still doubled */
    size_t size;
} CsvText;

/* A cell, trimmed and unquoted, without copying or marking it. */
CsvText csv_peek(const CsvTable *table, size_t row, size_t column);

/* Whether the cell is written as a number. It does not mark. */
bool csv_is_number(const CsvTable *table, size_t row, size_t column);

/* ---- Reading cells: a bad one fails, naming the file, the line, the column and the cause ---- */

_Noreturn void csv_fail(const CsvTable *table, size_t row, size_t column, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A copy, trimmed and unquoted. NULL when empty. */
const char *csv_text(const CsvTable *table, size_t row, size_t column);

/* NAN when empty, or marked as missing: "N/A", "null", "-" and the like. */
double csv_number(const CsvTable *table, size_t row, size_t column);

/* The same for a count: fails unless it is whole and not negative. */
double csv_whole(const CsvTable *table, size_t row, size_t column);

/* Half a unit of the last digit written: 0.05 for 12.5. 0 when missing. */
double csv_rounding(const CsvTable *table, size_t row, size_t column);

/* Exact where a double is not, as for epoch nanoseconds. Returns false when missing. */
bool csv_int64(const CsvTable *table, size_t row, size_t column, int64_t *value);

#endif
