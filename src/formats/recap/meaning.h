/* What a label says of the figure beside it: "P99 TTFT (ms)", "p99_ttft_ms", "Output tok/s". */
#ifndef FORMATS_RECAP_MEANING_H
#define FORMATS_RECAP_MEANING_H

#include "input/key_unit.h"
#include "model/metric.h"

typedef enum Quantity {
    QUANTITY_NONE,
    /* Of each request, and so stated as statistics. */
    QUANTITY_TTFT,
    QUANTITY_FIRST_VISIBLE, /* a second clock, which passes over reasoning */
    QUANTITY_TPOT,
    QUANTITY_ITL,
    QUANTITY_E2E,
    QUANTITY_OWN_TIME, /* one that only this tool states */
    QUANTITY_INPUT_LENGTH,
    QUANTITY_OUTPUT_LENGTH,
    /* Of the run. */
    QUANTITY_DURATION,
    QUANTITY_OK,
    QUANTITY_FAILED,
    QUANTITY_SENT,
    QUANTITY_INPUT_TOTAL,
    QUANTITY_OUTPUT_TOTAL,
    QUANTITY_TOKEN_TOTAL,
    QUANTITY_RETOKENISED,
    QUANTITY_IN_FLIGHT,
    QUANTITY_BARE_RATE, /* "throughput", of nobody knows what */
    QUANTITY_REQUEST_RATE,
    QUANTITY_GOODPUT,
    QUANTITY_OUTPUT_RATE,
    QUANTITY_INPUT_RATE,
    QUANTITY_TOTAL_RATE,
    QUANTITY_TOKEN_RATE, /* with or without the prompts */
    QUANTITY_OUTPUT_PER_GPU,
    QUANTITY_TOTAL_PER_GPU,
    QUANTITY_COUNT
} Quantity;

/* A row of a table of labels. Such a table ends with a row of zeros. */
typedef struct Phrasing {
    Quantity quantity; /* QUANTITY_NONE: the usual meaning does not hold */
    /* Space-separated: in lower case, without their statistic, their unit, or anything between
     * their words. "-" is a label that is nothing but a unit. */
    const char *names;
    bool needs_unit;
} Phrasing;

typedef struct Meaning {
    Quantity quantity;
    const char *stat; /* NULL when the label names none */
    const Unit *unit; /* likewise */
} Meaning;

/* By a tool's own labels, which may be NULL, and then by those that tools and people share.
 * `unit` is one that is written beside the value, or NULL. */
Meaning meaning_of_label(Arena *arena, const Phrasing *own, const char *label, const Unit *unit);

/* The statistic that the whole label names: "p99" for "99%". Otherwise NULL. */
const char *meaning_of_statistic(Arena *arena, const char *label);

bool quantity_is_per_request(Quantity quantity);
bool quantity_is_time(Quantity quantity);
bool quantity_is_rate(Quantity quantity);

#endif
