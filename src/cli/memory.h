/* Allocation for a short-lived process: nothing returns NULL, and the exit frees everything. */
#ifndef CLI_MEMORY_H
#define CLI_MEMORY_H

#include "cli/console.h"

#include <stddef.h>

/* Zeroed. */
void *memory_allocate(size_t size);

void *memory_resize(void *block, size_t size);

/* Returns the array of `count` items with room for one more. It must have grown only this way. */
void *memory_grow(void *items, size_t count, size_t item_size);

char *memory_format(const char *format, ...) PRINTF_LIKE;

#endif
