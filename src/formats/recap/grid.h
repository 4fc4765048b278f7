/* A table as entries, whether it is delimited text, JSON objects or drawn in text. */
#ifndef FORMATS_RECAP_GRID_H
#define FORMATS_RECAP_GRID_H

#include "formats/recap/recap.h"

typedef struct Grid Grid;

/* Row 0 is the header. */
struct Grid {
    Arena *arena;
    size_t row_count;
    size_t column_count;
    Entry (*cell)(const Grid *grid, size_t row, size_t column); /* as it is written */
    const void *data;
    bool is_turned; /* its rows are the written columns */
    DecimalMark mark;
};

Grid grid_of_csv(Arena *arena, const CsvTable *table);

/* `objects` is an array of them. */
Grid grid_of_objects(Arena *arena, const Json *objects);

Grid grid_turned(Grid grid);

/* Its label is the name of its column. */
Entry grid_entry(const Grid *grid, size_t row, size_t column);

/* "" for a column without one. */
const char *grid_name(const Grid *grid, size_t column);

/* Sets `mark` by what the cells show. */
void grid_find_mark(Grid *grid);

/* Whether each row is a statistic, as in a table of percentiles. */
bool grid_lists_statistics(const Grid *grid);

/* Takes such a table as figures of one run. */
void grid_take_statistics(const Grid *grid, Recap *recap);

#endif
