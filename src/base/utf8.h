/* UTF-8, one character at a time. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum {
    UTF8_MAX_SIZE = 4,
    UTF8_REPLACEMENT = 0xFFFD
};

/* Returns the size of the well-formed character at `bytes`, or 0 if there is none. */
size_t utf8_decode(const unsigned char *bytes, size_t size, uint32_t *codepoint);

/* Reads a character of a NUL-terminated text and steps past it. Returns 0, without stepping, at
 * the end, and UTF8_REPLACEMENT for a stray byte. */
uint32_t utf8_next(const char **cursor);

/* Returns the number of bytes written. */
size_t utf8_encode(uint32_t codepoint, char out[UTF8_MAX_SIZE]);

/* The number of characters. */
size_t utf8_length(const char *text);

/* The size of the longest run of whole characters that fits in `limit` bytes. */
size_t utf8_prefix_size(const char *text, size_t limit);

#endif
