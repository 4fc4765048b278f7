/* Tables that are drawn in text: with box characters, with "+---+", or in Markdown. */
#ifndef FORMATS_CONSOLE_DRAWN_H
#define FORMATS_CONSOLE_DRAWN_H

#include "formats/recap/grid.h"

typedef struct DrawnRow {
    const Line *line;
    TextList cells;
} DrawnRow;

typedef struct Drawn {
    LIST(DrawnRow) rows; /* the header first; a cell that was wrapped is whole again */
    size_t end;          /* the index of the line after it */
} Drawn;

/* The table that starts on a line; NULL when none does. */
const Drawn *drawn_at(Arena *arena, const Transcript *text, size_t first);

/* A line of a table, less what stands before it, and its cells. NULL for a line without any. */
const char *drawn_row_text(const Line *line);
TextList drawn_split(Arena *arena, const char *row);

Grid drawn_grid(Arena *arena, const Drawn *table);

/* "" outside the table. */
const char *drawn_cell(const Drawn *table, size_t row, size_t column);

/* The first column of that name, in any letter case; otherwise CSV_NO_COLUMN. */
size_t drawn_column(const Drawn *table, const char *name);

/* Whether some row's first cell starts so, in any letter case. */
bool drawn_has_row(const Drawn *table, const char *start);

#endif
