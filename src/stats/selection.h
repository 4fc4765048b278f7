/* Order statistics without a full sort. Each query keeps the partitions that it made, so a hundred
 * ranks cost little more than one. */
#ifndef STATS_SELECTION_H
#define STATS_SELECTION_H

#include "base/arena.h"

#include <stdint.h>

typedef struct Selection {
    double *values;         /* a copy, partly ordered */
    unsigned char *settled; /* 1 where a value stands in its sorted place */
    size_t count;
    size_t *bucket_ends; /* no value of a bucket is above any of the next */
    size_t bucket_count;
    uint64_t random; /* picks the pivots, so that no ordinary input is slow */
} Selection;

Selection selection_new(Arena *arena, const double *values, size_t count);

/* rank < count. */
double selection_at(Selection *selection, size_t rank);

#endif
