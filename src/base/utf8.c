/* UTF-8, one character at a time. */
#include "base/utf8.h"

#include <stdbool.h>

static bool is_continuation(unsigned char byte) {
    return (byte & 0xC0) == 0x80;
}

static size_t size_from_lead(unsigned char lead) {
    if (lead < 0x80) {
        return 1;
    }
    if (lead < 0xC2 || lead > 0xF4) {
        return 0;
    }
    if (lead < 0xE0) {
        return 2;
    }
    return lead < 0xF0 ? 3 : 4;
}

static size_t size_from_codepoint(uint32_t codepoint) {
    if (codepoint < 0x80) {
        return 1;
    }
    if (codepoint < 0x800) {
        return 2;
    }
    return codepoint < 0x10000 ? 3 : 4;
}

static bool is_character(uint32_t codepoint) {
    bool is_surrogate = codepoint >= 0xD800 && codepoint <= 0xDFFF;
    return codepoint <= 0x10FFFF && !is_surrogate;
}

size_t utf8_decode(const unsigned char *bytes, size_t size, uint32_t *codepoint) {
    size_t needed = size > 0 ? size_from_lead(bytes[0]) : 0;
    if (needed == 0 || needed > size) {
        return 0;
    }
    uint32_t value = needed == 1 ? bytes[0] : bytes[0] & (0x7FU >> needed);
    for (size_t i = 1; i < needed; i++) {
        if (!is_continuation(bytes[i])) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (size_from_codepoint(value) != needed || !is_character(value)) {
        return 0;
    }
    *codepoint = value;
    return needed;
}

uint32_t utf8_next(const char **cursor) {
    if (**cursor == '\0') {
        return 0;
    }
    /* The NUL is no continuation byte, so decoding stops there. */
    uint32_t codepoint = UTF8_REPLACEMENT;
    size_t size = utf8_decode((const unsigned char *)*cursor, UTF8_MAX_SIZE, &codepoint);
    *cursor += size > 0 ? size : 1;
    return codepoint;
}

size_t utf8_encode(uint32_t codepoint, char out[UTF8_MAX_SIZE]) {
    static const unsigned char lead_bits[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    uint32_t rest = is_character(codepoint) ? codepoint : UTF8_REPLACEMENT;
    size_t size = size_from_codepoint(rest);
    for (size_t i = size - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (rest & 0x3F));
        rest >>= 6;
    }
    out[0] = (char)(lead_bits[size] | rest);
    return size;
}

size_t utf8_length(const char *text) {
    size_t length = 0;
    while (utf8_next(&text) != 0) {
        length++;
    }
    return length;
}

size_t utf8_prefix_size(const char *text, size_t limit) {
    size_t size = 0;
    while (size < limit && text[size] != '\0') {
        size++;
    }
    while (size > 0 && is_continuation((unsigned char)text[size])) {
        size--;
    }
    return size;
}
