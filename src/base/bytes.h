/* A borrowed run of bytes. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct Bytes {
    const unsigned char *data;
    size_t size;
} Bytes;

/* Without its NUL. */
static inline Bytes bytes_of_text(const char *text) {
    return (Bytes){(const unsigned char *)text, strlen(text)};
}

static inline bool bytes_start_with(Bytes bytes, Bytes start) {
    return bytes.size >= start.size &&
           (start.size == 0 || memcmp(bytes.data, start.data, start.size) == 0);
}

static inline bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && bytes_start_with(a, b);
}

#endif
