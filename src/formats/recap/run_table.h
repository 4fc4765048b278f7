/* A table with a row, or a column, for each run. */
#ifndef FORMATS_RECAP_RUN_TABLE_H
#define FORMATS_RECAP_RUN_TABLE_H

#include "formats/recap/grid.h"

extern const Format FORMAT_RUNS;

/* Whether the table states figures of whole runs. It never fails. */
bool run_table_recognises(Grid grid);

/* `name` is that of the table, such as the heading above it, and may be NULL. */
void run_table_read(Reader *reader, Grid grid, const char *name);

#endif
