/* Big-endian integers, as fonts and PDF files hold them. Reads past the end give 0. */
#ifndef BASE_BIG_ENDIAN_H
#define BASE_BIG_ENDIAN_H

#include "base/buffer.h"

static inline uint32_t read_16(Bytes bytes, size_t at) {
    if (at >= bytes.size || bytes.size - at < 2) {
        return 0;
    }
    return (uint32_t)bytes.data[at] << 8 | bytes.data[at + 1];
}

static inline uint32_t read_32(Bytes bytes, size_t at) {
    return read_16(bytes, at) << 16 | read_16(bytes, at + 2);
}

/* Its data is NULL unless it lies wholly within the bytes. */
static inline Bytes bytes_slice(Bytes bytes, size_t at, size_t size) {
    if (!bytes.data || at > bytes.size || size > bytes.size - at) {
        return (Bytes){0};
    }
    return (Bytes){bytes.data + at, size};
}

/* These keep the low bits of the value. */
static inline void buffer_add_16(Buffer *buffer, size_t value) {
    const unsigned char bytes[] = {(unsigned char)(value >> 8), (unsigned char)value};
    buffer_add(buffer, bytes, sizeof bytes);
}

static inline void buffer_add_32(Buffer *buffer, size_t value) {
    buffer_add_16(buffer, value >> 16);
    buffer_add_16(buffer, value);
}

/* Overwrites two bytes that the buffer already holds. */
static inline void buffer_set_16(Buffer *buffer, size_t at, size_t value) {
    buffer->data[at] = (char)(unsigned char)(value >> 8);
    buffer->data[at + 1] = (char)(unsigned char)value;
}

#endif
