/* The parts of the report on a write-up. */
#ifndef REPORT_WRITE_UP_PARTS_H
#define REPORT_WRITE_UP_PARTS_H

#include "analysis/write_up.h"
#include "report/compose.h"

/* Where a quote's link leads: the id of a row, by the quote's place in the write-up. */
typedef const char **QuoteTargets;

/* The table of the supported numbers. It sets their targets. */
void write_up_compose_traces(Composer *composer, QuoteTargets targets);

/* The write-up's own text, with a mark on each number. */
void write_up_compose_text(Composer *composer, QuoteTargets targets);

/* The right number and its unit, which no line may part. */
const char *write_up_right_text(Arena *arena, const Quote *quote);

#endif
