/* Numbers as people and spreadsheets write them. */
#include "input/numeral.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    MAX_SIZE = 64,
    GROUP_SIZE = 3
};

#define MISSING_WORDS "nan -nan na n/a #n/a <na> nat null none nil - -- \u2013 \u2014"
#define INFINITE_WORDS "inf infinity \u221e"

static const char *const GROUP_MARKS[] = {" ", "'", NO_BREAK_SPACE, "\u202f", "\u2009", "\u2019"};

/* A short text, trimmed, in lower case, with a NUL. */
typedef struct Word {
    char text[MAX_SIZE + 1];
} Word;

static bool make_word(const char *text, size_t size, Word *word) {
    for (; size > 0 && ascii_is_space(*text); size--) {
        text++;
    }
    while (size > 0 && ascii_is_space(text[size - 1])) {
        size--;
    }
    if (size > MAX_SIZE) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        word->text[i] = ascii_lower(text[i]);
    }
    word->text[size] = '\0';
    return true;
}

static size_t sign_size(const char *text) {
    if (text_starts_with(text, NUMBER_MINUS)) {
        return strlen(NUMBER_MINUS);
    }
    return *text == '-' || *text == '+';
}

static size_t digit_count(const char *text) {
    return strspn(text, "0123456789");
}

/* The size of a mark between thousands at the start of the text, or 0. */
static size_t group_mark_size(const char *text, char decimal_mark) {
    size_t size = *text == (decimal_mark == '.' ? ',' : '.');
    for (size_t i = 0; i < COUNT_OF(GROUP_MARKS) && size == 0; i++) {
        size = text_starts_with(text, GROUP_MARKS[i]) ? strlen(GROUP_MARKS[i]) : 0;
    }
    return size > 0 && digit_count(text + size) == GROUP_SIZE ? size : 0;
}

static bool scan_whole(const char *text, size_t size, Decimal *number) {
    return size > 0 && decimal_scan(text, text + size, number) == text + size;
}

/* Respells the number with a plain sign, no groups and a point, and reads that. */
static bool read_with_mark(const char *text, char decimal_mark, Decimal *number) {
    char plain[MAX_SIZE + 2] = {sign_size(text) > 0 && *text != '+' ? '-' : '+'};
    size_t size = 1;
    text += sign_size(text);
    bool may_group = *text != '0' && digit_count(text) > 0 && digit_count(text) <= GROUP_SIZE;
    while (ascii_is_digit(*text)) {
        plain[size++] = *text++;
        text += may_group ? group_mark_size(text, decimal_mark) : 0;
    }
    if (*text == decimal_mark) {
        plain[size++] = '.';
        text++;
    }
    for (; *text != '\0' && *text != '.'; text++) {
        plain[size++] = *text;
    }
    return *text == '\0' && scan_whole(plain, size, number);
}

static bool read_infinity(const char *text, Decimal *number) {
    bool is_negative = sign_size(text) > 0 && *text != '+';
    *number = (Decimal){.value = is_negative ? -INFINITY : INFINITY};
    return text_is_one_of(text + sign_size(text), INFINITE_WORDS);
}

static NumeralKind parse_word(const char *text, DecimalMark mark, Decimal *number) {
    Decimal with_comma;
    bool may_be_digits = !ascii_is_letter(*text);
    bool comma_fits = may_be_digits && read_with_mark(text, ',', &with_comma);
    bool point_fits = may_be_digits && read_with_mark(text, '.', number);
    if (comma_fits && (!point_fits || mark == MARK_COMMA)) {
        *number = with_comma;
        return NUMERAL_NUMBER;
    }
    if (point_fits) {
        bool is_open = comma_fits && mark == MARK_UNKNOWN && strpbrk(text, ".,");
        return is_open ? NUMERAL_AMBIGUOUS : NUMERAL_NUMBER;
    }
    if (read_infinity(text, number)) {
        return NUMERAL_NUMBER;
    }
    number->value = NAN;
    return *text == '\0' || text_is_one_of(text, MISSING_WORDS) ? NUMERAL_MISSING : NUMERAL_TEXT;
}

NumeralKind numeral_parse(const char *text, size_t size, DecimalMark mark, Decimal *number) {
    if (scan_whole(text, size, number) && (mark == MARK_POINT || number->decimals != GROUP_SIZE)) {
        return NUMERAL_NUMBER;
    }
    Word word = {0};
    if (!make_word(text, size, &word)) {
        *number = (Decimal){.value = NAN};
        return NUMERAL_TEXT;
    }
    return parse_word(word.text, mark, number);
}

DecimalMark numeral_mark(const char *text, size_t size) {
    Word word = {0};
    bool has_mark = memchr(text, '.', size) || memchr(text, ',', size);
    if (!has_mark || !make_word(text, size, &word)) {
        return MARK_UNKNOWN;
    }
    Decimal number;
    bool comma_fits = read_with_mark(word.text, ',', &number);
    bool point_fits = read_with_mark(word.text, '.', &number);
    if (comma_fits == point_fits) {
        return MARK_UNKNOWN;
    }
    return comma_fits ? MARK_COMMA : MARK_POINT;
}
