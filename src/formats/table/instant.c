/* Points in time in a table. */
#include "formats/table/instant.h"

#include "base/text.h"
#include "formats/reader.h"

#include <math.h>
#include <string.h>

enum {
    MINUTES_PER_HOUR = 60,
    SECONDS_PER_MINUTE = 60,
    HOURS_PER_DAY = 24,
    DAYS_BEFORE_1970 = 719468 /* from 1 March of the year 0 */
};

static const double LEAST_EPOCH_MS = 1e11; /* 1973 */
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

static void skip(CsvText *text, size_t size) {
    size = size < text->size ? size : text->size;
    *text = (CsvText){text->start + size, text->size - size};
}

/* Reads digits that are known to be there, then skips `gap` characters. */
static int64_t take(CsvText *text, size_t digits, size_t gap) {
    int64_t value = 0;
    for (size_t i = 0; i < digits; i++) {
        value = value * 10 + (text->start[i] - '0');
    }
    skip(text, digits + gap);
    return value;
}

/* Years start in March here, which puts the leap day last. */
static int64_t take_days_since_1970(CsvText *text) {
    int64_t year = take(text, 4, 1);
    int64_t month = take(text, 2, 1);
    int64_t day = take(text, 2, 1);
    year -= month <= 2;
    int64_t day_of_year = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    return year * 365 + year / 4 - year / 100 + year / 400 + day_of_year - DAYS_BEFORE_1970;
}

static double take_fraction_ms(CsvText *text) {
    if (!starts_like(*text, ".0") && !starts_like(*text, ",0")) {
        return 0;
    }
    double digits = 0;
    double scale = 1;
    for (skip(text, 1); starts_like(*text, "0"); scale *= 10) {
        digits = digits * 10 + (double)take(text, 1, 0);
    }
    return digits * MS_PER_SECOND / scale;
}

static int64_t take_offset_minutes(CsvText *text) {
    skip(text, starts_like(*text, " "));
    if (!starts_like(*text, "+00") && !starts_like(*text, "-00")) {
        skip(text, starts_like(*text, "Z"));
        skip(text, text->size == strlen("UTC") && memcmp(text->start, "UTC", text->size) == 0
                       ? text->size
                       : 0);
        return 0;
    }
    int sign = *text->start == '-' ? -1 : 1;
    skip(text, 1);
    int64_t minutes = take(text, 2, 0) * MINUTES_PER_HOUR;
    skip(text, starts_like(*text, ":"));
    return sign * (minutes + (starts_like(*text, "00") ? take(text, 2, 0) : 0));
}

/* Missing if anything is left over. */
static Instant parse_date(CsvText text) {
    int64_t hours = take_days_since_1970(&text) * HOURS_PER_DAY;
    hours += take(&text, 2, 1);
    int64_t minutes = hours * MINUTES_PER_HOUR + take(&text, 2, 1);
    int64_t seconds = take(&text, 2, 0);
    double fraction = take_fraction_ms(&text);
    seconds += (minutes - take_offset_minutes(&text)) * SECONDS_PER_MINUTE;
    return (Instant){text.size == 0 ? (double)seconds * MS_PER_SECOND : NAN, fraction};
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
    Instant instant = parse_date(text);
    if (!isfinite(instant.whole + instant.fraction)) {
        rows_fail(rows, row, column, "expected an ISO 8601 time, such as 2026-03-01T09:30:00.125Z");
    }
    return instant;
}

bool instant_is_epoch(Instant instant) {
    return instant.whole >= LEAST_EPOCH_MS;
}

double instant_since(Instant later, Instant earlier) {
    return (later.whole - earlier.whole) + (later.fraction - earlier.fraction);
}
