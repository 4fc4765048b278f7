/* A growable run of bytes in an arena. */
#include "base/buffer.h"

#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

enum {
    SHORT_FORMAT_SIZE = 256,
    LEAST_PIECE_SIZE = 256 * 1024
};

Buffer buffer_new(Arena *arena) {
    return (Buffer){.arena = arena};
}

/* Makes the buffer `size` bytes longer and returns the start of them. */
static char *extend(Buffer *buffer, size_t size) {
    size_t needed = buffer->size + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        size_t capacity = needed > buffer->capacity * 2 ? needed : buffer->capacity * 2;
        buffer->data = arena_grow(buffer->arena, buffer->data, buffer->capacity, capacity, 1);
        buffer->capacity = capacity;
    }
    char *start = buffer->data + buffer->size;
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return start;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t size) {
    if (size > 0) {
        memcpy(extend(buffer, size), bytes, size);
    }
}

void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character) {
    *extend(buffer, 1) = character;
}

void buffer_add_codepoint(Buffer *buffer, uint32_t codepoint) {
    char encoded[UTF8_MAX_SIZE];
    size_t size = utf8_encode(codepoint, encoded);
    buffer_add(buffer, encoded, size);
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) {
    char attempt[SHORT_FORMAT_SIZE];
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(attempt, sizeof attempt, format, copy);
    va_end(copy);
    if (length < 0) {
        context_fail(arena_context(buffer->arena), INQUEST_ERROR_LIMIT, "a text is too long");
    }
    size_t size = (size_t)length;
    if (size < sizeof attempt) {
        buffer_add(buffer, attempt, size);
    } else {
        vsnprintf(extend(buffer, size), size + 1, format, arguments);
    }
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t size) {
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

void buffer_pass_on(Buffer *buffer) {
    if (buffer->drain && buffer->size >= LEAST_PIECE_SIZE) {
        buffer->drain(buffer->user, buffer_bytes(buffer));
        buffer_truncate(buffer, 0);
    }
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){(const unsigned char *)buffer_text(buffer), buffer->size};
}
