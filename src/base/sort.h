/* A stable sort: qsort orders equal items differently from one C library to the next. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "base/arena.h"

typedef int (*CompareFn)(const void *a, const void *b);

/* Scratch memory comes from a child of `arena`. */
void sort_stable(Arena *arena, void *items, size_t count, size_t item_size, CompareFn compare);

/* -1, 0 or 1. NAN sorts last. */
int compare_numbers(double a, double b);
int compare_sizes(size_t a, size_t b);

void sort_numbers(Arena *arena, double *numbers, size_t count);

#endif
