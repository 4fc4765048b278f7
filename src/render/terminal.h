/* Text that is safe to print on a terminal. */
#ifndef RENDER_TERMINAL_H
#define RENDER_TERMINAL_H

#include "base/buffer.h"

/* Stays on one line: white space becomes spaces, and a character that would move the cursor or
 * reorder the line is spelt out, as "<U+001B>". */
void terminal_write(Buffer *out, const char *text);

/* The same, but lines and tabs stay. Returns false if `write` did. */
bool terminal_write_lines(Bytes text, inquest_write_fn write, void *user);

#endif
