/* Units as running text spells them, and the conversions between them. */
#ifndef ANALYSIS_WRITE_UP_UNITS_H
#define ANALYSIS_WRITE_UP_UNITS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"

typedef enum Dimension {
    DIMENSION_UNKNOWN,
    DIMENSION_TIME,
    DIMENSION_TOKEN_RATE,
    DIMENSION_REQUEST_RATE,
    DIMENSION_SHARE,
    DIMENSION_FACTOR,
    DIMENSION_TOKENS,
    DIMENSION_REQUESTS,
    DIMENSION_BYTES,
    DIMENSION_POWER,
    DIMENSION_ENERGY,
    DIMENSION_MONEY
} Dimension;

typedef struct TextUnit {
    const char *spellings; /* "|" parts them, and "/" stands for any way to write "per" */
    Dimension dimension;
    double size; /* in the dimension's first unit */
} TextUnit;

enum {
    MOST_SCALES = 3
};

/* What a figure may be multiplied by, to give the number that is written. */
typedef struct Scales {
    double items[MOST_SCALES];
    size_t count;
} Scales;

/* The unit that the text starts with, and its size in bytes; else NULL. */
const TextUnit *unit_at(const char *text, size_t *size);

/* The unit that a header, a key or a metric's symbol names; else NULL. */
const TextUnit *unit_named_in(const char *name);

/* These take NULL for an unknown unit. */
Dimension unit_dimension(const TextUnit *unit);
bool unit_is_rate(const TextUnit *unit);

/* Whether it is a time or a rate: the unit of a result, and seldom of a setting. */
bool unit_is_speed(const TextUnit *unit);

/* None when the two measure different things. */
Scales unit_scales(const TextUnit *of_figure, const TextUnit *written);

/* Its first spelling: "ms". */
const char *unit_symbol(Arena *arena, const TextUnit *unit);

/* The unit that a number is in once it is multiplied by `scale`. NULL if there is none. */
const TextUnit *unit_scaled(const TextUnit *unit, double scale);

#endif
