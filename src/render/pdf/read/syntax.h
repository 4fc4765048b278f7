/* PDF's object syntax. A value is the slice of the file that spells it, so nothing is allocated.
 * A slice whose data is NULL is absent, and every function takes one. */
#ifndef RENDER_PDF_READ_SYNTAX_H
#define RENDER_PDF_READ_SYNTAX_H

#include "base/buffer.h"

/* Takes the next token off the front. A whole string is one token. Absent at the end, and for a
 * string that never closes. */
Bytes syntax_next_token(Bytes *rest);

/* Takes the next value: a token, a reference "7 0 R", or a whole array or dictionary. */
Bytes syntax_next_value(Bytes *rest);

bool syntax_is(Bytes value, const char *spelling);

/* False unless it is a whole number from 0 to 2^31 - 1. */
bool syntax_integer(Bytes value, size_t *number);

/* False unless it is a reference. */
bool syntax_reference(Bytes value, size_t *number);

/* What stands between an array's brackets. */
Bytes syntax_items(Bytes array);

/* The key has no slash. */
Bytes syntax_member(Bytes dictionary, const char *key);

/* A text string in UTF-8; "" for any other value. */
const char *syntax_text(Arena *arena, Bytes value);

#endif
