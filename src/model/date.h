/* ISO 8601 dates, as text. */
#ifndef MODEL_DATE_H
#define MODEL_DATE_H

#include <stdbool.h>

enum {
    DATE_DAY_LENGTH = sizeof "2026-07-28" - 1
};

/* Whether the text begins with YYYY-MM-DD, and that day exists. */
bool date_starts_with_day(const char *text);

/* Whether it is such a day and nothing else, or a day and Thh:mm[:ss][Z|+hh:mm]. */
bool date_is_iso(const char *text);

#endif
