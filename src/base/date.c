/* Counting and writing dates. Not gmtime: in WebAssembly, time_t ends in 2038. */
#include "base/date.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum {
    DAYS_BEFORE_1970 = 719468, /* from 1 March of the year 0 */
    DAYS_PER_400_YEARS = 146097,
    SHEET_DAYS_BEFORE_1970 = 25569
};

static const double CENTURY_START = 946684800; /* in seconds since 1970 */
static const double CENTURY_END = 4102444800;

static int days_in_month(int year, int month) {
    static const int DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return DAYS[month - 1] + (month == 2 && is_leap);
}

bool date_exists(int year, int month, int day) {
    return month >= 1 && month <= 12 && day >= 1 && day <= days_in_month(year, month);
}

/* Years start in March here, which puts the leap day last, and 400 early, which keeps them
 * positive. */
int64_t date_days(Date date) {
    int64_t year = date.year + 400 - (date.month <= 2);
    int64_t day_of_year = (153 * ((date.month + 9) % 12) + 2) / 5 + date.day - 1;
    int64_t days = year * 365 + year / 4 - year / 100 + year / 400 + day_of_year;
    return days - DAYS_PER_400_YEARS - DAYS_BEFORE_1970;
}

int64_t date_seconds(Date date) {
    return date_days(date) * SECONDS_PER_DAY + date.second - (int64_t)date.offset * 60;
}

Date date_from_days(int64_t days) {
    Date date = {.year = 1970 + (int)(days * 400 / DAYS_PER_400_YEARS) + 1, .month = 1, .day = 1};
    while (date_days(date) > days) {
        date.year--;
    }
    date.day += (int)(days - date_days(date));
    while (date.day > days_in_month(date.year, date.month)) {
        date.day -= days_in_month(date.year, date.month++);
    }
    return date;
}

Date date_from_seconds(int64_t seconds) {
    int64_t second = (seconds % SECONDS_PER_DAY + SECONDS_PER_DAY) % SECONDS_PER_DAY;
    Date date = date_from_days((seconds - second) / SECONDS_PER_DAY);
    date.has_time = true;
    date.second = (int)second;
    date.zone = ZONE_UTC;
    return date;
}

static bool is_in_century(double seconds) {
    return seconds >= CENTURY_START && seconds < CENTURY_END;
}

bool date_from_number(double number, Date *date) {
    static const double PER_SECOND[] = {1, 1e3, 1e6, 1e9};
    for (size_t i = 0; i < COUNT_OF(PER_SECOND); i++) {
        if (is_in_century(number / PER_SECOND[i])) {
            *date = date_from_seconds((int64_t)(number / PER_SECOND[i]));
            return true;
        }
    }
    double seconds = floor((number - SHEET_DAYS_BEFORE_1970) * SECONDS_PER_DAY + 0.5);
    if (!is_in_century(seconds)) {
        return false;
    }
    *date = date_from_seconds((int64_t)seconds);
    date->has_time = date->second > 0;
    date->zone = ZONE_UNSTATED;
    return true;
}

const char *date_day_text(Arena *arena, Date date) {
    return text_format(arena, "%04d-%02d-%02d", date.year, date.month, date.day);
}

static const char *zone_text(Arena *arena, Date date) {
    if (date.zone != ZONE_OFFSET) {
        return date.zone == ZONE_UTC ? " UTC" : "";
    }
    int minutes = abs(date.offset);
    return text_format(arena, " %c%02d:%02d", date.offset < 0 ? '-' : '+', minutes / 60,
                       minutes % 60);
}

const char *date_text(Arena *arena, Date date) {
    const char *day = date_day_text(arena, date);
    if (!date.has_time) {
        return day;
    }
    int minute = date.second / 60;
    return text_format(arena, "%s %02d:%02d%s", day, minute / 60, minute % 60,
                       zone_text(arena, date));
}

const char *date_month_name(int month) {
    static const char *const NAMES[] = {"January",   "February", "March",    "April",
                                        "May",       "June",     "July",     "August",
                                        "September", "October",  "November", "December"};
    return NAMES[month - 1];
}
