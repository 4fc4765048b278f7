/* Text that is safe to print on a terminal. */
#include "render/terminal.h"

#include "base/utf8.h"

#include <stdio.h>

static bool is_control(uint32_t codepoint) {
    return codepoint < 0x20 || (codepoint >= 0x7F && codepoint <= 0x9F);
}

static bool overrides_direction(uint32_t codepoint) {
    return (codepoint >= 0x202A && codepoint <= 0x202E) ||
           (codepoint >= 0x2066 && codepoint <= 0x2069) || codepoint == 0x200E ||
           codepoint == 0x200F || codepoint == 0x061C;
}

void terminal_write(Buffer *out, const char *text) {
    static const uint32_t NO_BREAK = 0xA0;
    for (uint32_t next = utf8_next(&text); next != 0; next = utf8_next(&text)) {
        if (next == '\n' || next == '\r' || next == '\t' || next == NO_BREAK) {
            buffer_add_char(out, ' ');
        } else if (is_control(next) || overrides_direction(next)) {
            buffer_format(out, "<U+%04X>", (unsigned)next);
        } else {
            buffer_add_codepoint(out, next);
        }
    }
}

bool terminal_write_lines(Bytes text, inquest_write_fn write, void *user) {
    size_t kept = 0;
    for (size_t at = 0, size = 0; at < text.size; at += size) {
        uint32_t next = 0;
        size = utf8_decode(text.data + at, text.size - at, &next);
        next = size > 0 ? next : text.data[at];
        size += size == 0;
        bool ends_line =
            next == '\n' || (next == '\r' && at + 1 < text.size && text.data[at + 1] == '\n');
        if (ends_line || next == '\t' || !(is_control(next) || overrides_direction(next))) {
            continue;
        }
        char spelt[sizeof "<U+10FFFF>"];
        int length = snprintf(spelt, sizeof spelt, "<U+%04X>", (unsigned)(next & 0xFFFF));
        if (!write(user, text.data + kept, at - kept) || !write(user, spelt, (size_t)length)) {
            return false;
        }
        kept = at + size;
    }
    return write(user, text.data + kept, text.size - kept);
}
