/* Shares a measure among a table's columns. */
#ifndef RENDER_PDF_LAYOUT_COLUMNS_H
#define RENDER_PDF_LAYOUT_COLUMNS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum Need {
    NEED_WORDS,  /* no word is broken, unless it is very long */
    NEED_BODY,   /* only the header wraps */
    NEED_FOLD,   /* the header takes two lines */
    NEED_HEADER, /* nothing wraps */
    NEED_COUNT
} Need;

typedef struct Column {
    size_t index; /* in the table */
    bool is_numeric;
    double needs[NEED_COUNT]; /* widths, which never decrease */
    double usual;             /* its weight: about the mean width of its cells */
    double marks;             /* of the width, what is kept for note marks beside numbers */
    double left;              /* these two are set by columns_fit */
    double width;
} Column;

/* With the least gaps between them. */
double columns_need(const Column *columns, size_t count, Need need, double em);

/* Places the columns from 0, and returns the width that they take. */
double columns_fit(Column *columns, size_t count, double measure, double em);

#endif
