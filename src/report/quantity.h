/* Numbers with their units, as sentences word them. */
#ifndef REPORT_QUANTITY_H
#define REPORT_QUANTITY_H

#include "model/metric.h"

enum {
    PROSE_DIGITS = 3,
    PRECISE_DIGITS = 4
};

/* Tables and axes that reach this many milliseconds are given in seconds. */
#define SECONDS_FROM_MS 10000.0

typedef struct Quantity {
    const char *number;
    const char *unit; /* with the no-break space before it; may be empty */
} Quantity;

/* Long times are given in seconds. `reference` picks the unit, so that a range can share one. */
Quantity quantity_of(Arena *arena, const Metric *metric, double number, double reference,
                     int digits);

/* The decimals for `digits` significant digits, less any that would only show zeros in a count. */
int metric_decimals(const Metric *metric, double number, int digits);

#endif
