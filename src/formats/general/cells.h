/* JSON values as the cells of listings, and lists of numbers as series. */
#ifndef FORMATS_GENERAL_CELLS_H
#define FORMATS_GENERAL_CELLS_H

#include "formats/general/general.h"

/* Whether the node fits one cell: it is no container, or a list of such, or empty. */
bool cell_fits(const Json *node);

/* Whether it is a list of two or more quantities. */
bool cell_is_distribution(General *general, const Json *node);

/* The keys that lead from `holder` down to the node, in words: "short › TTFT p50". */
const char *cell_title(General *general, const Json *holder, const Json *node);

/* The metric of a number at the node, named by its path from `holder`. */
const Metric *cell_metric(General *general, const Json *holder, const Json *node);

/* Marks the node as read. What does not fit is only counted: "3 items". */
ListingCell cell_of(General *general, const Json *holder, const Json *node);

/* Adds the finite ones of `numbers`, which stand at `pointer` and are in `unit`. */
void cell_add_series(General *general, Population *part, const Metric *metric, const Unit *unit,
                     JsonNumbers numbers, const char *pointer);

#endif
