/* How delimited text is stored: the places of its cells in the text. Private to this folder. */
#ifndef INPUT_CSV_GRID_H
#define INPUT_CSV_GRID_H

#include "input/numeral.h"
#include "input/source_text.h"

typedef struct CsvRow {
    uint32_t first_edge;
    uint32_t width; /* in cells */
    uint32_t line;
    bool follows_gap; /* an empty row came before it */
} CsvRow;

/* The rows that are not empty. */
typedef struct CsvGrid {
    SourceText *text;
    char delimiter;
    LIST(CsvRow) rows;
    LIST(uint32_t) edges;   /* offsets: a row has one for each cell's start, then its end plus 1 */
    const char *open_quote; /* where a quote that never closes ended the reading; else NULL */
} CsvGrid;

typedef struct CsvColumn {
    const char *name;
    unsigned marks; /* the DecimalMarks that its cells show */
    bool was_read;
} CsvColumn;

struct CsvTable {
    Csv *csv;
    const CsvRow *header;
    const CsvRow *rows;
    size_t row_count;
    CsvColumn *columns;
    size_t column_count;
};

struct Csv {
    CsvGrid grid;
    const char *title;
    LIST(CsvTable) tables;
    unsigned marks; /* of all columns; found when a number first leaves doubt */
    bool has_marks;
};

/* Splits the text into at most `most_rows` rows. */
CsvGrid csv_grid_split(Arena *arena, SourceText *text, char delimiter, size_t most_rows);

/* Where a cell starts, with its quote. Past the row's last cell, where the row ends. */
const char *csv_grid_start(const CsvGrid *grid, const CsvRow *row, size_t column);

CsvText csv_grid_cell(const CsvGrid *grid, const CsvRow *row, size_t column);

/* A copy with its quotes undone, and "\n" for each line break. */
const char *csv_grid_text(const CsvGrid *grid, const CsvRow *row, size_t column);

NumeralKind csv_grid_kind(const CsvGrid *grid, const CsvRow *row, size_t column);
bool csv_grid_has_number(const CsvGrid *grid, const CsvRow *row);

/* The delimiter that splits the first rows most evenly; a line break for a single column. */
char csv_grid_find_delimiter(SourceText *text);

/* Finds the tables in the text. */
const Csv *csv_parse(SourceText *text);

/* Whether the lines after any title have one number of delimiters, as a program's table has. */
bool csv_grid_looks_regular(const SourceText *text);

bool csv_row_is_comment(const CsvGrid *grid, const CsvRow *row, size_t table_width);

/* Whether it holds nothing but units, such as "ms" or "[s]". */
bool csv_row_is_units(const CsvGrid *grid, const CsvRow *row);

/* "ttft (ms)", from a column's name and such a row. */
const char *csv_name_with_unit(const CsvGrid *grid, const char *name, const CsvRow *units,
                               size_t column);

/* Whether the text stops in a number that is far shorter than the others of its column. */
bool csv_ends_in_short_cell(const CsvGrid *grid, const CsvTable *table);

/* Whether two of the first lines in a row have delimiters. */
bool csv_grid_has_delimiters(const SourceText *text);

#endif
