/* The words that take the place of a withheld text. */
#ifndef INPUT_PRIVATE_STAND_IN_H
#define INPUT_PRIVATE_STAND_IN_H

#include "base/arena.h"

/* A digest lets runs that differ in a withheld setting stay apart. It also lets a guess be tested,
 * so no password, error or request's content gets one. */
typedef enum Telling {
    WITHOUT_DIGEST,
    WITH_DIGEST
} Telling;

/* `digested` is NULL, or what the digest is taken of. It holds no delimiter of any table. */
const char *stand_in_for(Arena *arena, const char *text, size_t size, const char *digested);

const char *stand_in_for_numbers(Arena *arena, size_t count);

/* The size of the stand-in that begins at `at`, or 0. */
size_t stand_in_size(const char *at);

/* The first in a text, or NULL. */
const char *stand_in_find(const char *text);

/* The length that it states. */
size_t stand_in_length(const char *stand_in);

#endif
