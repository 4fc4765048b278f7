/* The lines of a verification's text. */
#include "api/archive/inquiry.h"

PRINTF_LIKE(2, 0)
static void add_line(Inquiry *inquiry, const char *format, va_list arguments) {
    Buffer *text = &inquiry->text;
    size_t start = text->size;
    buffer_vformat(text, format, arguments);
    for (size_t at = start; at < text->size; at++) {
        if ((unsigned char)text->data[at] < ' ') {
            text->data[at] = '?';
        }
    }
    buffer_add_char(text, '\n');
}

void inquiry_say(Inquiry *inquiry, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(inquiry, format, arguments);
    va_end(arguments);
}

void inquiry_object(Inquiry *inquiry, const char *format, ...) {
    inquiry->has_fault = true;
    va_list arguments;
    va_start(arguments, format);
    add_line(inquiry, format, arguments);
    va_end(arguments);
}
