/* The calendar: dates as people and programs spell them, and as days and seconds since 1970. */
#ifndef BASE_DATE_H
#define BASE_DATE_H

#include "base/arena.h"

#include <stdint.h>

enum {
    DATE_DAY_LENGTH = sizeof "2026-07-28" - 1,
    SECONDS_PER_DAY = 86400
};

typedef enum DateZone {
    ZONE_UNSTATED, /* counted as UTC */
    ZONE_UTC,
    ZONE_OFFSET
} DateZone;

typedef struct Date {
    int year;
    int month; /* from 1 */
    int day;   /* from 1 */
    bool has_time;
    int second;         /* of the day, on the clock of its zone */
    double millisecond; /* of that second */
    DateZone zone;
    int offset; /* minutes ahead of UTC */
} Date;

/* How 01/02/2026 is meant. Bits, so that what the dates of a column or a folder show can be
 * joined. Both bits together settle nothing. */
typedef enum DateOrder {
    DATE_ORDER_UNKNOWN = 0,
    DATE_DAY_FIRST = 1,
    DATE_MONTH_FIRST = 2
} DateOrder;

typedef enum DateKind {
    DATE_NONE,
    DATE_FOUND,
    DATE_AMBIGUOUS /* day and month may be either way round; the date takes the day first */
} DateKind;

typedef struct DateMatch {
    DateKind kind;
    Date date;
    DateOrder shows; /* the order that this spelling proves, as 14/03/2026 does */
    size_t start;    /* in bytes */
    size_t size;
} DateMatch;

/* ---- Reading ---- */

/* Reads the whole text, which needs no NUL: "2026-03-14T15:42:11Z", "20260314-154211",
 * "14.03.2026", "3/14/26 3:42 PM", "Sat, 14 Mar 2026 15:42:11 +0100", "March 14, 2026". */
DateMatch date_parse(const char *text, size_t size, unsigned order);

/* The first date within a file's name or a line, with its time if one follows. Only years written
 * in full count here, and ten digits count as seconds since 1970 if they fall in 2020 to 2033. */
DateMatch date_find(const char *text, unsigned order);

/* A number that is known to be a date: seconds, milliseconds, microseconds or nanoseconds since
 * 1970, or a spreadsheet's count of days. False unless it falls in this century. */
bool date_from_number(double number, Date *date);

/* Whether the text begins with YYYY-MM-DD, and that day exists. */
bool date_starts_with_day(const char *text);

/* Whether it is such a day and nothing else, or a day and Thh:mm[:ss][Z|+hh:mm]. */
bool date_is_iso(const char *text);

/* ---- Counting ---- */

bool date_exists(int year, int month, int day);

/* Since 1970: the day as it is written, and the moment in UTC. */
int64_t date_days(Date date);
int64_t date_seconds(Date date);

/* The reverse, for the years 0 to 9999. The first gives a day without a time. */
Date date_from_days(int64_t days);
Date date_from_seconds(int64_t seconds);

/* ---- Writing ---- */

/* "2026-03-14". */
const char *date_day_text(Arena *arena, Date date);

/* "2026-03-14 15:42 UTC", as far as it is known. date_parse reads it back. */
const char *date_text(Arena *arena, Date date);

/* "January" for 1. */
const char *date_month_name(int month);

#endif
