/* Decimal text to doubles: correctly rounded, fast, and the same in every locale. */
#ifndef INPUT_DECIMAL_H
#define INPUT_DECIMAL_H

#include "base/list.h"
#include <stdint.h>

typedef struct Decimal {
    double value;
    int64_t integer; /* the exact value, if `is_integer` */
    int decimals;    /* the place of the last digit written: 1 for 12.5, -3 for 2e3 */
    bool is_integer; /* whole, and within 64 bits */
    bool is_json;    /* spelled as JSON requires: not "+1", "01", ".5" or "5." */
} Decimal;

/* Reads a number such as "-12.5e3" from the start of the text, which needs no NUL. Returns where
 * it ends, or NULL if there is none. */
const char *decimal_scan(const char *start, const char *end, Decimal *number);

/* The quick way through a list: reads on from a comma while plain numbers such as ", 0.25" follow,
 * and `list` has room for them. It raises `decimals` to theirs, and returns where it stopped. */
const char *decimal_scan_list(const char *start, const char *end, NumberList *list, int *decimals);

/* Whether the whole text is a number. */
bool decimal_read(const char *text, Decimal *number);

/* Half a unit of the last digit written. */
double decimal_rounding(int decimals);

#endif
