/* What the columns of a table of runs hold, and whether it is such a table at all. */
#ifndef FORMATS_RECAP_RUN_COLUMNS_H
#define FORMATS_RECAP_RUN_COLUMNS_H

#include "formats/recap/grid.h"

typedef struct RunColumn {
    const char *name;
    Meaning meaning;   /* QUANTITY_NONE unless it holds a figure */
    const char *field; /* of a known setting; else NULL */
    bool is_setting;   /* one that is not known */
} RunColumn;

/* One a column. */
RunColumn *run_columns_match(const Grid *grid);

/* Whether the rows are runs, and not requests or anything else. */
bool run_columns_are_of_runs(const Grid *grid, const RunColumn *columns);

/* Decides which of the other columns are settings, and not further results. */
void run_columns_find_settings(const Grid *grid, RunColumn *columns);

/* The first column of a known setting; NULL when there is none. */
const RunColumn *run_columns_find(const Grid *grid, const RunColumn *columns, const char *field);

#endif
