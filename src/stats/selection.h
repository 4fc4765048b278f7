/* Order statistics without a full sort. Each query keeps the partitions that it made, so a hundred
 * ranks cost little more than one. */
#ifndef STATS_SELECTION_H
#define STATS_SELECTION_H

#include "base/arena.h"

typedef struct Selection Selection;

/* `values` is borrowed for the selection's life, and is not empty. */
Selection *selection_new(Arena *arena, const double *values, size_t count);

/* rank < count. The ranks of whole percentiles are the quickest to find. */
double selection_at(Selection *selection, size_t rank);

#endif
