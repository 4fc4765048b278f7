/* The one place where doubles become text: the same digits in every locale and on every platform.
 */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/buffer.h"

#define NUMBER_MINUS "\u2212"
#define NUMBER_MISSING "\u2013"
#define NO_BREAK_SPACE "\u00a0"

/* For programs: the shortest digits that read back as the same double, valid as JSON when finite.
 * Otherwise "NaN", "Infinity" or "-Infinity". */
const char *number_exact(Arena *arena, double value);
void number_write_exact(Buffer *out, double value);

/* For coordinates: at most `decimals` (0 to 6) decimals, without trailing zeros or an exponent. */
void number_write_short(Buffer *out, double value, int decimals);

/* For people: exactly `decimals` decimals, commas between thousands, a true minus sign, and a dash
 * for NAN. Magnitudes that would make a wall of digits get an exponent. */
const char *number_fixed(Arena *arena, double value, int decimals);

/* The same with `digits` significant digits. Whole digits are never dropped: 2,103 stays. */
const char *number_significant(Arena *arena, double value, int digits);

/* A setting such as a rate: up to six significant digits, without trailing zeros. */
const char *number_setting(Arena *arena, double value);

/* A count, with commas between thousands. */
const char *number_count(Arena *arena, size_t count);

/* The decimals that show `value` to `digits` significant digits; 0 for zero and NAN. */
int number_decimals_for(double value, int digits);

/* 10 to a whole power, without libm. Exact from 10^0 to 10^22. */
double number_power_of_ten(int exponent);

#endif
