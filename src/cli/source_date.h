/* SOURCE_DATE_EPOCH, the reproducible-builds convention for a date. */
#ifndef CLI_SOURCE_DATE_H
#define CLI_SOURCE_DATE_H

#include "cli/arguments.h"

/* Adds the variable's day, in UTC, as the "date" option, unless that was given. */
void source_date_apply(Arguments *arguments);

#endif
