/* Rows and named columns, whether they are delimited text or JSON objects. */
#ifndef FORMATS_TABLE_ROWS_H
#define FORMATS_TABLE_ROWS_H

#include "input/input.h"

#define NO_COLUMN CSV_NO_COLUMN

enum {
    ROWS_AT_ONCE = 512 /* for cells that are read in bulk and not kept */
};

typedef struct Rows {
    const CsvTable *table; /* one of these two is NULL */
    const Json *objects;
    size_t count;
    TextList columns; /* a member of a nested object is named by its path: "usage/prompt_tokens" */
} Rows;

Rows rows_of_csv(Arena *arena, const CsvTable *table);

/* The objects of JSON Lines or of a top-level array; NULL if the file is anything else. */
const Json *rows_find_objects(const Input *input);

/* Its columns are the keys of any of the objects. */
Rows rows_of_objects(Arena *arena, const Json *objects);

/* In any letter case. NO_COLUMN when there is none. */
size_t rows_find_column(const Rows *rows, const char *name);

/* In all of these a cell of NO_COLUMN is empty. */

/* Text as it is, a number or a boolean spelled out. NULL when empty. */
const char *rows_text(Arena *arena, const Rows *rows, size_t row, size_t column);

/* The same text without making a copy, where that is possible; else `start` is NULL. */
CsvText rows_peek(const Rows *rows, size_t row, size_t column);

bool rows_is_number(const Rows *rows, size_t row, size_t column);
double rows_number(const Rows *rows, size_t row, size_t column);
double rows_whole(const Rows *rows, size_t row, size_t column);
int64_t rows_int64(const Rows *rows, size_t row, size_t column);

/* The numbers in `count` rows. Returns false at the first cell that is none. */
bool rows_all_numbers(const Rows *rows, size_t column, const size_t *wanted, size_t count,
                      double *numbers);

/* The cells that can be had in bulk: see json_row_numbers. Each NAN is still to be read. */
void rows_plain_numbers(const Rows *rows, size_t column, bool only_whole, const size_t *wanted,
                        size_t count, double *numbers);

const char *rows_pointer(Arena *arena, const Rows *rows, size_t row, size_t column);
_Noreturn void rows_fail(const Rows *rows, size_t row, size_t column, const char *cause);

#endif
