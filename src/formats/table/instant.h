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

/* Whether it counts from 1970, and not from the start of a run. */
bool instant_is_epoch(Instant instant);

/* In milliseconds. */
double instant_since(Instant later, Instant earlier);

#endif
