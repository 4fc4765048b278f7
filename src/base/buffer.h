/* A growable run of bytes in an arena, always followed by a NUL. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/arena.h"
#include "base/bytes.h"

#include <stdarg.h>
#include <stdint.h>

typedef struct Buffer {
    Arena *arena;
    char *data; /* NULL until something is added; moves as the buffer grows */
    size_t size;
    size_t capacity;
    void (*drain)(void *user, Bytes piece); /* may be NULL: see buffer_pass_on */
    void *user;
} Buffer;

Buffer buffer_new(Arena *arena);

void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char character);
void buffer_add_codepoint(Buffer *buffer, uint32_t codepoint);

/* Not for doubles, whose printf form depends on the locale: see number.h. */
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Keeps the first `size` bytes. */
void buffer_truncate(Buffer *buffer, size_t size);

/* For a writer that will not look back: a long buffer that has a drain is emptied into it. */
void buffer_pass_on(Buffer *buffer);

/* The contents, valid until the buffer next changes. Never NULL. */
const char *buffer_text(const Buffer *buffer);
Bytes buffer_bytes(const Buffer *buffer);

#endif
