/* Points in time in a table. */
#include "formats/table/instant.h"

#include "base/date.h"
#include "base/text.h"
#include "formats/reader.h"

#include <math.h>

static const double LEAST_INEXACT = 9007199254740992.0;
static const double MOST_INT64 = 9.2e18;

/* In `pattern`, "0" stands for a digit and "T" for a T or a space. */
static bool starts_like(CsvText text, const char *pattern) {
    for (size_t i = 0; pattern[i] != '\0'; i++) {
        if (i == text.size) {
            return false;
        }
        char found = text.start[i];
        bool fits = pattern[i] == '0' ? ascii_is_digit(found) : found == pattern[i];
        if (!fits && !(pattern[i] == 'T' && found == ' ')) {
            return false;
        }
    }
    return true;
}

bool instant_is_date(CsvText text) {
    return text.start && starts_like(text, "0000-00-00T00:00:00");
}

static Instant read_number(const Rows *rows, size_t row, size_t column, const Unit *unit) {
    double value = rows_number(rows, row, column);
    if (!unit && !isnan(value)) {
        rows_fail(rows, row, column, "expected an ISO 8601 time, as in the rows above");
    }
    Instant plain = {key_unit_convert(unit, value), 0};
    if (!unit || !instant_is_epoch(plain) || value > MOST_INT64) {
        return plain;
    }
    int64_t whole = value < LEAST_INEXACT ? (int64_t)value : rows_int64(rows, row, column);
    int64_t rest = whole % (int64_t)unit->over;
    double fraction = (double)rest + (value < LEAST_INEXACT ? value - floor(value) : 0);
    int64_t in_ms = whole / (int64_t)unit->over;
    return (Instant){(double)in_ms * unit->times, key_unit_convert(unit, fraction)};
}

Instant instant_read(const Rows *rows, size_t row, size_t column, const Unit *unit) {
    CsvText text = rows_peek(rows, row, column);
    if (!instant_is_date(text)) {
        return read_number(rows, row, column, unit);
    }
    DateMatch match = date_parse(text.start, text.size, DATE_ORDER_UNKNOWN);
    if (match.kind != DATE_FOUND) {
        rows_fail(rows, row, column, "expected an ISO 8601 time, such as 2026-03-01T09:30:00.125Z");
    }
    return (Instant){(double)date_seconds(match.date) * MS_PER_SECOND, match.date.millisecond};
}

void instants_read(const Rows *rows, size_t column, const Unit *unit, const size_t *wanted,
                   size_t count, Instant *instants) {
    double plain[ROWS_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        if (i % ROWS_AT_ONCE == 0) {
            size_t part = count - i < ROWS_AT_ONCE ? count - i : ROWS_AT_ONCE;
            rows_plain_numbers(rows, column, false, wanted + i, part, plain);
        }
        Instant instant = {key_unit_convert(unit, plain[i % ROWS_AT_ONCE]), 0};
        bool is_plain = unit && !isnan(instant.whole) && !instant_is_epoch(instant);
        instants[i] = is_plain ? instant : instant_read(rows, wanted[i], column, unit);
    }
}
