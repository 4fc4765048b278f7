/* The lines of a verification's text. */
#include "api/archive/inquiry.h"

#include "render/terminal.h"

PRINTF_LIKE(2, 0)
static void add_line(Inquiry *inquiry, const char *format, va_list arguments) {
    Buffer line = buffer_new(inquiry->arena);
    buffer_vformat(&line, format, arguments);
    terminal_write(&inquiry->text, buffer_text(&line));
    buffer_add_char(&inquiry->text, '\n');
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
