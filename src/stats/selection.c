/* Quickselect that remembers its pivots. */
#include "stats/selection.h"

#include <math.h>
#include <string.h>

Selection selection_new(Arena *arena, const double *values, size_t count) {
    Selection selection = {.count = count, .random = 1};
    selection.values = arena_copy(arena, values, count, sizeof *values);
    selection.settled = arena_alloc(arena, count, 1);
    return selection;
}

static double random_value(Selection *selection, size_t start, size_t end) {
    selection->random = selection->random * 6364136223846793005U + 1442695040888963407U;
    return selection->values[start + (size_t)(selection->random >> 33) % (end - start)];
}

static double choose_pivot(Selection *selection, size_t start, size_t end) {
    double a = random_value(selection, start, end);
    double b = random_value(selection, start, end);
    double c = random_value(selection, start, end);
    return fmax(fmin(a, b), fmin(fmax(a, b), c));
}

/* Moves the values below `bound` to the front and returns where the others start. It swaps always,
 * because a branch on the data would be mispredicted half of the time. */
static size_t partition(double *values, size_t start, size_t end, double bound) {
    size_t boundary = start;
    for (size_t i = start; i < end; i++) {
        double value = values[i];
        values[i] = values[boundary];
        values[boundary] = value;
        boundary += value < bound;
    }
    return boundary;
}

/* Settles the first value not below the pivot. When nothing was below it, the pivot is the least
 * value, and all its equals are settled at once: ties then cost no more than distinct values. */
static size_t settle_pivot(Selection *selection, size_t first, size_t end, double pivot,
                           bool is_least) {
    double *values = selection->values;
    size_t after = first + 1;
    if (is_least) {
        after = partition(values, first, end, nextafter(pivot, INFINITY));
    } else {
        size_t at = first;
        while (values[at] != pivot) {
            at++;
        }
        values[at] = values[first];
        values[first] = pivot;
    }
    memset(selection->settled + first, 1, after - first);
    return after;
}

double selection_at(Selection *selection, size_t rank) {
    const unsigned char *settled = selection->settled;
    const unsigned char *next = memchr(settled + rank, 1, selection->count - rank);
    size_t end = next ? (size_t)(next - settled) : selection->count;
    size_t start = rank;
    while (start > 0 && !settled[start - 1]) {
        start--;
    }
    while (!settled[rank]) {
        double pivot = choose_pivot(selection, start, end);
        size_t first = partition(selection->values, start, end, pivot);
        size_t after = settle_pivot(selection, first, end, pivot, first == start);
        if (rank < first) {
            end = first;
        } else {
            start = after;
        }
    }
    return selection->values[rank];
}
