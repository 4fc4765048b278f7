/* Allocation that ends the program when memory runs out. */
#include "cli/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *memory_resize(void *block, size_t size) {
    void *resized = realloc(block, size > 0 ? size : 1);
    if (!resized) {
        console_fail("out of memory");
    }
    return resized;
}

void *memory_allocate(size_t size) {
    return memset(memory_resize(NULL, size), 0, size);
}

void *memory_grow(void *items, size_t count, size_t item_size) {
    /* The capacity is the count rounded up to a power of two, so it need not be stored. */
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? memory_resize(items, (count > 0 ? 2 * count : 1) * item_size) : items;
}

char *memory_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = memory_allocate(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
