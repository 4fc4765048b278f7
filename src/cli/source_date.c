/* Turns SOURCE_DATE_EPOCH into a date. */
#include "cli/source_date.h"

#include "cli/memory.h"

#include <stdlib.h>
#include <string.h>

#define LAST_SECOND_OF_9999 253402300799ULL

enum {
    SECONDS_PER_DAY = 86400,
    FIRST_YEAR = 1970,
    FEBRUARY = 2,
    DECEMBER = 12
};

static unsigned days_in_month(unsigned year, unsigned month) {
    static const unsigned DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap_year = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return DAYS[month - 1] + (month == FEBRUARY && is_leap_year);
}

/* Not gmtime: in WebAssembly, time_t ends in 2038. */
static const char *format_day(unsigned days) {
    unsigned year = FIRST_YEAR;
    unsigned month = 1;
    while (days >= days_in_month(year, month)) {
        days -= days_in_month(year, month);
        year += month == DECEMBER;
        month = month % DECEMBER + 1;
    }
    return memory_format("%04u-%02u-%02u", year, month, days + 1);
}

void source_date_apply(Arguments *arguments) {
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    if (!epoch || !*epoch || arguments_has_option(arguments, "date")) {
        return;
    }
    unsigned long long seconds = strtoull(epoch, NULL, 10);
    if (epoch[strspn(epoch, "0123456789")] != '\0' || seconds > LAST_SECOND_OF_9999) {
        console_fail("SOURCE_DATE_EPOCH is '%s'; expected whole seconds since 1970", epoch);
    }
    const char *date = format_day((unsigned)(seconds / SECONDS_PER_DAY));
    arguments_add_option(arguments, (inquest_option){"date", date});
}
