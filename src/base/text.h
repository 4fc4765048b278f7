/* NUL-terminated UTF-8 strings. Letter case means ASCII case: the locale is never read. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"

/* Either may be NULL; two NULLs are equal. */
bool text_equal(const char *a, const char *b);
bool text_equal_any_case(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
bool text_contains_any_case(const char *text, const char *part);

/* True for NULL, and for nothing but white space. */
bool text_is_blank(const char *text);

/* Whether `word` is one of the space-separated `words`. */
bool text_is_one_of(const char *word, const char *words);

bool ascii_is_digit(char character);
bool ascii_is_letter(char character);
bool ascii_is_space(char character);
char ascii_lower(char character);

/* NULL gives NULL. */
const char *text_copy(Arena *arena, const char *text);
char *text_copy_size(Arena *arena, const char *text, size_t size);

/* A copy of outside text in which each stray byte has become U+FFFD. */
const char *text_copy_valid(Arena *arena, const char *text);

/* Not for doubles: see number.h. */
const char *text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

const char *text_lower(Arena *arena, const char *text);
const char *text_capitalised(Arena *arena, const char *text);

/* "request_rate" becomes "request rate". */
const char *text_spaced(Arena *arena, const char *text);

const char *text_trimmed(Arena *arena, const char *text);

/* At most `limit` bytes of the text, then an ellipsis if there was more. */
const char *text_shortened(Arena *arena, const char *text, size_t limit);

/* Lower-case ASCII letters, digits and "_", with one "-" for each run of anything else. */
const char *text_slug(Arena *arena, const char *text);

/* What follows the last "/". */
const char *text_base_name(const char *path);

#endif
