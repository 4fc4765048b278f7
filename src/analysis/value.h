/* A value is a number that a report may show, with all that limits it. A group holds the values
 * of one labelled set of requests. */
#ifndef ANALYSIS_VALUE_H
#define ANALYSIS_VALUE_H

#include "analysis/audit.h"
#include "campaign/campaign.h"
#include "stats/interval.h"

#include <stdint.h>

typedef struct Analysis Analysis;
typedef struct Group Group;

/* What a diagnosis does to a figure, mildest first. */
typedef enum Harm {
    HARM_NONE,       /* it only carries the caveat */
    HARM_OTHER_LOAD, /* true of a load other than the stated one: it beats only its like */
    HARM_NO_WIN,     /* it may lose, since the truth is no better, and never win */
    HARM_VOID        /* it does not measure what its name says: it neither wins nor loses */
} Harm;

typedef struct Spoiler {
    const Caveat *caveat;
    Harm harm;
} Spoiler;

typedef struct Value {
    const char *id; /* "ttft.p50@study=a,concurrency=12" */
    const Group *group;
    const Metric *metric;
    const char *stat;
    double number;       /* NAN when missing */
    const char *missing; /* why, in a few words: "no request succeeded" */
    double n;            /* the samples behind it; NAN when unknown */
    Interval interval;   /* 95 % */
    const char *formula; /* how inquest computed it; NULL for a figure taken as stated */
    const char *pointer; /* where the source states it, or its samples; may be NULL */
    const Check *check;  /* the audit's verdict on the stated figure; may be NULL */
    bool is_weak;        /* a percentile of too few samples */
    bool is_upper_bound; /* of what the notes cite it as: see former_values.h */
    CaveatList caveats;
    LIST(Spoiler) spoilers; /* see analysis/diagnoses.h */
} Value;

typedef LIST(Value *) ValueList;

struct Group {
    Labels labels;
    const char *id_key;    /* what the labels are in its values' ids */
    const char *alias_key; /* what they would be but for an id of release 1.0; else NULL */
    Source *source;        /* its first population's */
    const Setup *setup;    /* NULL unless all of its runs are of one */
    PopulationList populations;
    CaveatList caveats; /* of those populations and their sources */
    ValueList values;
    LIST(uint16_t) tags; /* a hash of each value's metric and statistic: see group_find */
    LIST(const struct Diagnosis *) diagnoses; /* of its runs, gravest first */
};

typedef LIST(Group *) GroupList;

/* A group of at least one population. Its values get the populations' caveats, by metric. */
Group *group_new(Analysis *analysis, Labels labels, PopulationList populations);
Group *group_of(Analysis *analysis, Labels labels, Population *population);

/* A value that inquest computed. If `number` is not finite it is missing: then set `missing`.
 * A `stat` that names a percentile is marked weak when n is too small. Strings are borrowed. */
Value *group_add(Analysis *analysis, Group *group, const Metric *metric, const char *stat,
                 double number, double n, const char *formula);

/* A figure as the source states it. If the audit contradicts it, it carries a caveat. */
Value *group_add_reading(Analysis *analysis, Group *group, const Population *population,
                         const Reading *reading, double n);

/* Adds mean, std, min, p50, p90, p95, p99 and max; with no samples, each is missing. */
void group_add_summary(Analysis *analysis, Group *group, const Metric *metric, Sample *sample,
                       Method method);

/* NULL when the group is NULL or has no such value. Reports show NULL as "not recorded". */
Value *group_find(const Group *group, const char *metric_key, const char *stat);

/* NAN for NULL. */
double value_number(const Value *value);
bool value_is_known(const Value *value);

/* Equal but for the order of a sum, which another release may change; or both missing. */
bool value_numbers_agree(double then, double now);

/* Whether it rests on a figure that the audit contradicts, or cannot be true at all. */
bool value_is_discredited(const Value *value);

/* The least and the greatest of some values. NULLs when none is known. */
typedef struct Span {
    const Value *least;
    const Value *greatest;
} Span;

void span_add(Span *span, const Value *value);

void value_add_caveat(Analysis *analysis, Value *value, const Caveat *caveat);

void value_spoil(Analysis *analysis, Value *value, Spoiler spoiler);

/* Binds a new caveat of inquest's to one value. */
void value_warn(Analysis *analysis, Value *value, Caveat caveat);

/* A value computed from another carries its caveats, weakness and spoilers.
 * `input` may be NULL. */
void value_inherit(Analysis *analysis, Value *value, const Value *input);

/* Binds a caveat of inquest's to the group's values, present and future, in caveat.metrics. */
const Caveat *group_warn(Analysis *analysis, Group *group, Caveat caveat);

#endif
