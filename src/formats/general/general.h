/* The steps of reading JSON of no known format. */
#ifndef FORMATS_GENERAL_GENERAL_H
#define FORMATS_GENERAL_GENERAL_H

#include "formats/reader.h"
#include "input/key_unit.h"
#include "model/listing.h"

/* What a key says of the number under it. */
typedef struct KeyMeaning {
    const char *title;      /* in words, without the unit: "TTFT p50" */
    const char *full_title; /* with it */
    const Unit *unit;       /* NULL unless the key names one */
    const char *stat;       /* as statistic_from_name has it; NULL for none */
    const char *stem;       /* the key less its statistic: "ttft_ms" for "ttft_p50_ms" */
    bool leads_with_stat;   /* "max_tokens", which may be a setting and no statistic */
    bool takes_outer_unit;  /* "p50" and "values" are in the unit of what holds them */
    bool is_label;          /* an id, a seed or a timestamp: its digits are no quantity */
    bool may_be_negative;   /* a difference */
    Interest interest;
} KeyMeaning;

typedef struct General {
    Reader *reader;
    Map meanings; /* by key */
} General;

/* An array's item has the meaning of the array's key. Never NULL. */
const KeyMeaning *general_meaning(General *general, const Json *node);

/* The unit that the node's key names, or the key of the figure that it is a statistic of. */
const Unit *general_unit(General *general, const Json *node);

/* Whether it is an array of nothing but numbers, written in any way, and nulls. */
bool general_is_number_list(const Json *node);

/* The title, status, conclusion and identity. */
void general_read_headline(General *general, const Json *root);

/* All else, as listings and distributions. */
void general_read_contents(General *general, const Json *root);

/* Claims and caveats that need no knowledge of the format. */
void general_check(General *general, const Json *root);

#endif
