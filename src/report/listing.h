/* Tables carried over from a file of no known format. */
#ifndef REPORT_LISTING_H
#define REPORT_LISTING_H

#include "analysis/observations.h"
#include "report/table.h"

/* The column that is most likely the listing's result. */
typedef struct Lead {
    const ListedValues *listed; /* NULL when there is none */
    size_t column;
    Interest interest;
    Span span;
} Lead;

/* Whether a sentence would show two different numbers for it. */
bool span_reads_as_range(Arena *arena, Span span);

Lead listing_lead(Arena *arena, const ListedValues *listed);

/* The best lead of all its listings: one that varies over rows comes before a single figure. */
Lead observation_lead(Arena *arena, const Observation *observation);

void listing_chart(Composer *composer, Node *section, const Lead *lead);
void listing_tabulate(Composer *composer, Node *section, const ListedValues *listed);

/* table_value, with a time in seconds where its file wrote seconds. */
void listing_table_value(Composer *composer, Table *table, const Value *value);

#endif
