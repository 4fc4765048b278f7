/* Errors in our own words. Servers echo prompts and keys in theirs. */
#ifndef INPUT_PRIVATE_ERRORS_H
#define INPUT_PRIVATE_ERRORS_H

#include "base/arena.h"

/* The status code, if the text has one, and a class: "HTTP 429: rate limit", "timeout". Given its
 * own result, it gives the same again. */
const char *error_class(Arena *arena, const char *error);

/* Whether the text holds nothing but a status code, a class and a stand-in. */
bool error_is_in_our_words(const char *error);

/* Whether a text in the place of an error says that there was none. */
bool error_is_none(const char *error);

#endif
