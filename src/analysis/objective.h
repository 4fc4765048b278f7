/* Objectives such as "ttft_ms <= 1000 + input_tokens / 8", and how requests fare against them. */
#ifndef ANALYSIS_OBJECTIVE_H
#define ANALYSIS_OBJECTIVE_H

#include "analysis/expression.h"
#include "model/options.h"
#include "model/population.h"

#include <stdint.h>

enum {
    MAX_OBJECTIVES = 32
};

typedef enum Relation {
    RELATION_AT_MOST,
    RELATION_BELOW,
    RELATION_AT_LEAST,
    RELATION_ABOVE
} Relation;

typedef struct Objective {
    const char *text; /* as typed */
    Expression left;
    Relation relation;
    Expression right;
} Objective;

/* An objective on a statistic: "p99(ttft_ms) <= 500". */
typedef struct Bound {
    const char *text; /* as typed */
    const Metric *metric;
    const char *stat;
    Relation relation;
    double limit; /* in the metric's unit */
} Bound;

bool bound_holds(const Bound *bound, double number);

/* An objective that sets one field of each request against a constant, as a bound on that field.
 * Its metric is NULL for any other. */
Bound objective_as_bound(const Objective *objective);

/* A service-level objective: the share of requests that must meet every objective. */
typedef struct Slo {
    LIST(Objective) objectives; /* on each request */
    LIST(Bound) bounds;
    double target; /* above 0 and at most 1; 0.95 unless given */
} Slo;

/* Fails with INQUEST_ERROR_USAGE, pointing at the column. */
Slo slo_parse(Arena *arena, const Options *options);

bool slo_uses(const Slo *slo, RequestField field);

/* The fewest of `total` requests that reach `target`: 51 of 53, and 19 of 20, for 0.95. */
size_t slo_requests_needed(double target, size_t total);

/* A metric that an objective uses and the population has no aligned series of; else NULL. */
const Metric *slo_lacking_metric(const Slo *slo, const Population *population);

typedef enum Standing {
    STANDING_MET,            /* every objective that applies */
    STANDING_NOT_APPLICABLE, /* none applies, as with TPOT of a one-token reply: a pass */
    STANDING_MISSED,         /* it broke an objective */
    STANDING_FAILED,         /* it failed, was cut off or came back empty: a miss */
    STANDING_NOT_RECORDED,   /* it broke none, but lacks a field that one needs */
    STANDING_COUNT
} Standing;

typedef struct Judgement {
    Standing standing;
    uint32_t broken; /* bit i: objective i */
} Judgement;

bool judgement_passes(Judgement judgement);
bool judgement_broke(Judgement judgement, size_t objective);

/* An Slo, ready for the rows of one population. */
typedef struct Judge {
    const Slo *slo;
    const Population *population;
    const Series *series[REQUEST_FIELD_COUNT];
    size_t row_count;
} Judge;

Judge judge_new(const Slo *slo, const Population *population);
void judge_read_fields(const Judge *judge, size_t row, double fields[REQUEST_FIELD_COUNT]);
Judgement judge_row(const Judge *judge, size_t row);

/* All zero is empty. */
typedef struct Tally {
    size_t total;
    size_t passed;
    size_t standings[STANDING_COUNT];
    size_t broke[MAX_OBJECTIVES]; /* a request may break several */
} Tally;

/* Adds every row of the judge's population, so that one tally may span several runs. */
void judge_tally(const Judge *judge, Tally *tally);

#endif
