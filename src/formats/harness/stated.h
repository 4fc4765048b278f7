/* The figures that a harness states, as readings and as claims. */
#ifndef FORMATS_HARNESS_STATED_H
#define FORMATS_HARNESS_STATED_H

#include "formats/reader.h"

/* A number as a file writes it, in JSON or in a cell. */
typedef struct Figure {
    const char *stat; /* "mean", "p99"; NULL for a figure that is no statistic of ours */
    double value;     /* NAN when absent */
    double rounding;
    const char *pointer;
} Figure;

typedef LIST(Figure) FigureList;

/* How the statistics that a file states of one metric are reported and audited. */
typedef struct Stated {
    const Metric *metric; /* what they are reported as; NULL if they are only audited */
    const Metric *series; /* what they are audited against, if that is not `metric` */
    double scale;         /* from the file's unit to the metric's */
    const char *missing;  /* what it would take, where no series can give them; else NULL */
    bool is_empty;        /* there were no samples, for which the harness writes 0 */
    double tolerance;     /* relative */
    double slack;         /* absolute, in the metric's unit */
    const char *likely_cause;
    /* Above 0 where the series holds lower bounds: the most that the true samples add in all. */
    double headroom;
} Stated;

/* Our name for a harness's word: "avg" is "mean", "median" is "p50". NULL if it names none. */
const char *stat_from_word(Arena *arena, const char *word);

Figure figure_of(Reader *reader, const Json *node, const char *stat);

Figure figure_of_cell(Reader *reader, const CsvTable *table, size_t row, size_t column,
                      const char *stat);

/* The members of an object that are named `prefix`, a statistic, `suffix`. */
FigureList figures_of(Reader *reader, const Json *object, const char *prefix, const char *suffix);

/* Its value is NAN when the list lacks it. */
Figure figures_find(FigureList figures, const char *stat);

/* Harnesses write zeros where there was nothing to measure. True of an empty list. */
bool figures_are_zero(FigureList figures);

/* As precise as it was written. `what` says what is lacking when it is absent. */
const Term *figure_term(Reader *reader, Figure figure, const char *what);

/* Like reader_claim. */
Claim *figure_claim(Reader *reader, Figure figure, const Term *term, const char *rule);

void figure_add_reading(Reader *reader, Population *population, const Metric *metric, Figure figure,
                        double scale);

/* Reports and audits each figure. Where the records turn out to be absent, figures that cannot all
 * be true of one set of samples are still contradicted. */
void stated_statistics(Reader *reader, Population *population, FigureList figures, Stated stated);

/* A figure of one request that follows from its others. A run has thousands, so only those that
 * disagree become claims, and only the first few: `*found` counts them. */
void stated_spot_check(Reader *reader, const Json *node, double expected, const char *rule,
                       size_t *found);
void stated_spot_check_cell(Reader *reader, const CsvTable *table, size_t row, size_t column,
                            double expected, const char *rule, size_t *found);

#endif
