/* The smallest pieces of JSON text. */
#include "input/json_token.h"

#include "base/compiler.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    UNIT_ESCAPE_SIZE = 6,
    SURROGATE_MASK = 0xFC00,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00
};

static const struct {
    const char *word;
    double value;
} NUMBER_WORDS[] = {{"null", NAN}, {"NaN", NAN}, {"Infinity", INFINITY}, {"-Infinity", -INFINITY}};

static const char HEX_DIGITS[] = "0123456789abcdef";

const char *json_token_word(const char *cursor, const char *end, const char *word) {
    size_t size = strlen(word);
    return (size_t)(end - cursor) >= size && memcmp(cursor, word, size) == 0 ? cursor + size : NULL;
}

const char *json_token_number_or_null(const char *cursor, const char *end, Decimal *number) {
    const char *after = decimal_scan(cursor, end, number);
    if (after) {
        return number->is_json ? after : NULL;
    }
    for (size_t i = 0; i < COUNT_OF(NUMBER_WORDS) && !after; i++) {
        after = json_token_word(cursor, end, NUMBER_WORDS[i].word);
        *number = (Decimal){.value = NUMBER_WORDS[i].value};
    }
    return after;
}

static const char *find_in(const char *characters, char character) {
    return character == '\0' ? NULL : strchr(characters, character);
}

/* The value of "\uXXXX", or -1. */
static long escaped_unit(const char *cursor, const char *end) {
    if (end - cursor < UNIT_ESCAPE_SIZE || cursor[0] != '\\' || cursor[1] != 'u') {
        return -1;
    }
    long unit = 0;
    for (int i = 2; i < UNIT_ESCAPE_SIZE; i++) {
        const char *digit = find_in(HEX_DIGITS, ascii_lower(cursor[i]));
        if (!digit) {
            return -1;
        }
        unit = unit * 16 + (digit - HEX_DIGITS);
    }
    return unit;
}

const char *json_token_escape(const char *cursor, const char *end, bool *is_sound) {
    *is_sound = true;
    if (end - cursor >= 2 && find_in("\"\\/bfnrt", cursor[1])) {
        return cursor + 2;
    }
    long unit = escaped_unit(cursor, end);
    if (unit < 0) {
        return NULL;
    }
    cursor += UNIT_ESCAPE_SIZE;
    long half = unit & SURROGATE_MASK;
    if (half == HIGH_SURROGATE && (escaped_unit(cursor, end) & SURROGATE_MASK) == LOW_SURROGATE) {
        return cursor + UNIT_ESCAPE_SIZE;
    }
    *is_sound = unit != 0 && half != HIGH_SURROGATE && half != LOW_SURROGATE;
    return cursor;
}

static bool consists_of(const char *cursor, const char *end, const char *characters) {
    while (cursor < end && find_in(characters, *cursor)) {
        cursor++;
    }
    return cursor == end;
}

bool json_token_is_cut_off(const char *cursor, const char *end) {
    static const char *const WORDS[] = {"true", "false", "null", "NaN", "Infinity", "-Infinity"};
    while (end > cursor && ascii_is_space(end[-1])) {
        end--;
    }
    size_t size = (size_t)(end - cursor);
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (size < strlen(WORDS[i]) && memcmp(cursor, WORDS[i], size) == 0) {
            return true;
        }
    }
    if (*cursor == '\\') {
        return size < UNIT_ESCAPE_SIZE && consists_of(cursor + 1, end, "u0123456789abcdefABCDEF");
    }
    return consists_of(cursor, end, "+-.eE0123456789");
}
