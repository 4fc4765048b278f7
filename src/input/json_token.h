/* The smallest pieces of JSON text. Each function reads from `cursor` and returns where the piece
 * ends, or NULL if it is not there. */
#ifndef INPUT_JSON_TOKEN_H
#define INPUT_JSON_TOKEN_H

#include "input/decimal.h"

static inline const char *json_token_skip_space(const char *cursor, const char *end) {
    while (cursor < end && (unsigned char)*cursor <= ' ' &&
           (*cursor == ' ' || *cursor == '\n' || *cursor == '\r' || *cursor == '\t')) {
        cursor++;
    }
    return cursor;
}

const char *json_token_word(const char *cursor, const char *end, const char *word);

/* Also NaN and Infinity, as Python writes them. A null gives NAN. */
const char *json_token_number_or_null(const char *cursor, const char *end, Decimal *number);

/* A backslash and what it escapes. `is_sound` is false for one that gives no usable character:
 * U+0000, or half a surrogate pair. */
const char *json_token_escape(const char *cursor, const char *end, bool *is_sound);

/* Whether more text could have made the rest of the file a number, a word or an escape. */
bool json_token_is_cut_off(const char *cursor, const char *end);

#endif
