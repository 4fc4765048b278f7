/*
 * What is stated of one run that has no records: a printed block, a table's row, a flat object.
 *
 * A reader hands over labelled entries. Their labels say which are figures and which settings, and
 * recap_finish reports the figures and audits them against each other.
 */
#ifndef FORMATS_RECAP_RECAP_H
#define FORMATS_RECAP_RECAP_H

#include "base/date.h"
#include "formats/recap/entry.h"
#include "formats/recap/meaning.h"
#include "formats/settings/settings.h"

enum {
    LIMIT_RUNS = 100 * 1000 /* in one file */
};

/* A row of a tool's table of settings, which ends with a row of zeros. */
typedef struct Naming {
    const char *names; /* as in a Phrasing */
    const char *field; /* NULL: the label is passed over */
} Naming;

/* How one tool, or one table, states its runs. All zero is the usual way. */
typedef struct Dialect {
    const Phrasing *labels;
    const Naming *settings; /* tried before the known ones */
    const Unit *time_unit;  /* of the times whose labels give none; NULL leaves those out */
    const char *bare_stat;  /* what a latency is whose label names no statistic */
    const Metric *own_time; /* what QUANTITY_OWN_TIME is */
    double tolerance;       /* relative, between the rates and the totals */
    bool counts_unanswered; /* its request rate takes in requests that gave no tokens */
    unsigned date_order;    /* a DateOrder */
} Dialect;

/* The figures of one quantity that are written in one unit. */
typedef struct Measure {
    Quantity quantity;
    double scale; /* to the metric's unit */
    FigureList figures;
} Measure;

typedef struct Recap {
    Reader *reader;
    Population *run;
    Dialect dialect;
    LIST(Measure) measures;
    const Metric *metrics[QUANTITY_COUNT]; /* a reader may change what a quantity is reported as */
    Settings settings;
} Recap;

Recap *recap_new(Reader *reader, const char *pointer, Dialect dialect);

/* Takes an entry as a figure, or else as a known setting. False if it is neither. Of two entries
 * for one thing, the first counts. */
bool recap_take(Recap *recap, const Entry *entry);

/* The same for each member of an object, with `prefix` before its key. */
void recap_take_members(Recap *recap, const Json *object, const char *prefix);

/* For a label whose meaning is known already. */
bool recap_take_figure(Recap *recap, const Entry *entry, Meaning meaning);

/* In the metric's unit. Its value is NAN when it is not stated. A single figure is a "value". */
Figure recap_figure(const Recap *recap, Quantity quantity, const char *stat);

void recap_finish(Recap *recap);

#endif
