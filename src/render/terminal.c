/* Text that is safe to print on a terminal. */
#include "render/terminal.h"

#include "base/utf8.h"

static bool is_control(uint32_t codepoint) {
    return codepoint < 0x20 || (codepoint >= 0x7F && codepoint <= 0x9F);
}

static bool overrides_direction(uint32_t codepoint) {
    return (codepoint >= 0x202A && codepoint <= 0x202E) ||
           (codepoint >= 0x2066 && codepoint <= 0x2069);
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
