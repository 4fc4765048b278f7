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

/* How likely a column is to be a result, by its name. */
typedef enum Interest {
    INTEREST_NONE,   /* a setting, a label, or a number without a unit */
    INTEREST_AMOUNT, /* it has a unit */
    INTEREST_SPEED,  /* a time or a rate */
    INTEREST_SERVING /* a request's latency, or a rate of output */
} Interest;

typedef struct ListingColumn {
    const char *title;
    Interest interest;
} ListingColumn;

typedef struct ListingRow {
    const char *name; /* its key; NULL for an item of an array */
    const char *pointer;
    ListingCell *cells; /* one a column */
} ListingRow;

struct Listing {
    ListingKind kind;
    Population *population; /* an observation: the part of the file that it lies in */
    const char *pointer;
    LIST(ListingColumn) columns;
    LIST(ListingRow) rows;
    size_t total_rows; /* in the file: only the first may have been carried over */
};

#endif
