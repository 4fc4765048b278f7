/* Points in time in a table: numbers in a unit, or ISO 8601 dates. */
#ifndef FORMATS_TABLE_INSTANT_H
#define FORMATS_TABLE_INSTANT_H

#include "formats/table/rows.h"
#include "input/key_unit.h"

/* Milliseconds, in two parts: one double cannot hold epoch nanoseconds. */
typedef struct Instant {
    double whole; /* NAN when missing */
    double fraction;
} Instant;

/* Such as "2026-03-01T09:30:00.125Z", or with a space, an offset, or neither zone. */
bool instant_is_date(CsvText text);

/* `unit` is NULL in a column of dates. */
Instant instant_read(const Rows *rows, size_t row, size_t column, const Unit *unit);

/* The same for `count` rows. */
void instants_read(const Rows *rows, size_t column, const Unit *unit, const size_t *wanted,
                   size_t count, Instant *instants);

/* Whether it counts from 1970, and not from the start of a run. */
static inline bool instant_is_epoch(Instant instant) {
    const double start_of_1973 = 1e11;
    return instant.whole >= start_of_1973;
}

/* In milliseconds. */
static inline double instant_since(Instant later, Instant earlier) {
    return (later.whole - earlier.whole) + (later.fraction - earlier.fraction);
}

#endif
