/* The unit that a key or a column's name states: "ttft_ms", "E2E (s)", "decode_tok_s". */
#ifndef INPUT_KEY_UNIT_H
#define INPUT_KEY_UNIT_H

#include "input/words.h"

typedef struct Unit {
    const char *spellings; /* space-separated, with "_" between the words of one */
    const char *symbol;    /* as a Metric has it: "ms" for every time */
    double times;          /* a value is brought to that by one of these two; the other is 1 */
    double over;
} Unit;

/* Finds a unit among the words, and removes it from them. NULL when they state none. */
const Unit *key_unit_take(Words *words);

/* The unit of time that the whole text names, or NULL. */
const Unit *key_unit_of_time(const char *text);

/* These take NULL for no unit. */
bool key_unit_is_time(const Unit *unit);
static inline double key_unit_convert(const Unit *unit, double value) {
    return unit ? value * unit->times / unit->over : value;
}

#endif
