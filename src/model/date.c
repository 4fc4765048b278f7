/* ISO 8601 dates, as text. */
#include "model/date.h"

#include "base/text.h"

/* Steps over `before` and a number of `width` digits, if they stand there and it is in range. */
static bool take(const char **cursor, const char *before, int width, int most, int *number) {
    const char *at = *cursor;
    if (!text_starts_with(at, before)) {
        return false;
    }
    at += *before != '\0';
    *number = 0;
    for (int i = 0; i < width; i++, at++) {
        if (!ascii_is_digit(*at)) {
            return false;
        }
        *number = *number * 10 + (*at - '0');
    }
    if (*number > most) {
        return false;
    }
    *cursor = at;
    return true;
}

static int days_in(int year, int month) {
    static const int DAYS[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return DAYS[month] + (month == 2 && is_leap);
}

bool date_starts_with_day(const char *text) {
    int year = 0;
    int month = 0;
    int day = 0;
    return take(&text, "", 4, 9999, &year) && take(&text, "-", 2, 12, &month) &&
           take(&text, "-", 2, days_in(year, month), &day) && day > 0;
}

static bool is_zone(const char *text) {
    int number = 0;
    if (*text == '\0' || text_equal(text, "Z")) {
        return true;
    }
    return take(&text, *text == '-' ? "-" : "+", 2, 23, &number) &&
           take(&text, ":", 2, 59, &number) && *text == '\0';
}

bool date_is_iso(const char *text) {
    if (!date_starts_with_day(text)) {
        return false;
    }
    const char *rest = text + DATE_DAY_LENGTH;
    int number = 0;
    if (*rest == '\0') {
        return true;
    }
    if (!take(&rest, "T", 2, 23, &number) || !take(&rest, ":", 2, 59, &number)) {
        return false;
    }
    take(&rest, ":", 2, 59, &number);
    return is_zone(rest);
}
