/* A listing is a table carried over from a file of no known format. */
#ifndef MODEL_LISTING_H
#define MODEL_LISTING_H

#include "model/model.h"

typedef enum ListingKind {
    LISTING_FIELDS, /* an object: one row, with a column for each field */
    LISTING_ROWS    /* like objects: a row each */
} ListingKind;

/* A number, a text, or with neither an empty cell. */
typedef struct ListingCell {
    const char *text;
    Reading number; /* its metric is NULL when there is none */
} ListingCell;

typedef struct ListingRow {
    const char *name;   /* its key; NULL for an item of an array */
    ListingCell *cells; /* one a column */
} ListingRow;

struct Listing {
    ListingKind kind;
    Population *population; /* an empty observation, for its source, pointer, title and caveats */
    TextList columns;
    LIST(ListingRow) rows;
    size_t total_rows; /* in the file: only the first may have been carried over */
};

#endif
