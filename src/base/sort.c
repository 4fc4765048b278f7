/* Merge sort. */
#include "base/sort.h"

#include <math.h>
#include <string.h>

typedef struct Sorter {
    unsigned char *spare; /* room for half of the items */
    size_t item_size;
    CompareFn compare;
} Sorter;

static void merge(const Sorter *sorter, unsigned char *out, const unsigned char *right,
                  const unsigned char *right_end) {
    size_t size = sorter->item_size;
    size_t left_size = (size_t)(right - out);
    const unsigned char *left = memcpy(sorter->spare, out, left_size);
    const unsigned char *left_end = left + left_size;
    for (; left < left_end; out += size) {
        if (right < right_end && sorter->compare(right, left) < 0) {
            memcpy(out, right, size);
            right += size;
        } else {
            memcpy(out, left, size);
            left += size;
        }
    }
}

static void sort_range(const Sorter *sorter, unsigned char *items, size_t count) {
    if (count < 2) {
        return;
    }
    size_t half = count / 2;
    unsigned char *middle = items + half * sorter->item_size;
    sort_range(sorter, items, half);
    sort_range(sorter, middle, count - half);
    if (sorter->compare(middle, middle - sorter->item_size) < 0) {
        merge(sorter, items, middle, items + count * sorter->item_size);
    }
}

void sort_stable(Arena *arena, void *items, size_t count, size_t item_size, CompareFn compare) {
    if (count < 2) {
        return;
    }
    Arena *scratch = arena_child(arena);
    Sorter sorter = {arena_alloc_raw(scratch, count / 2, item_size), item_size, compare};
    sort_range(&sorter, items, count);
    arena_release(scratch);
}

int compare_numbers(double a, double b) {
    if (isnan(a) || isnan(b)) {
        return (isnan(a) != 0) - (isnan(b) != 0);
    }
    return (a > b) - (a < b);
}

int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int compare_number_items(const void *a, const void *b) {
    return compare_numbers(*(const double *)a, *(const double *)b);
}

void sort_numbers(Arena *arena, double *numbers, size_t count) {
    sort_stable(arena, numbers, count, sizeof *numbers, compare_number_items);
}
