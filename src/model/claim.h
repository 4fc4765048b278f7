/* A claim is a stated number with the way in which it should follow from others. Readers declare
 * claims; the audit evaluates them. */
#ifndef MODEL_CLAIM_H
#define MODEL_CLAIM_H

#include "model/population.h"

typedef enum TermKind {
    TERM_NUMBER,
    TERM_MISSING,
    TERM_STATISTIC,
    TERM_ROWS,
    TERM_SUM,
    TERM_PRODUCT,
    TERM_MIN,
    TERM_MAX,
    TERM_DIFFERENCE,
    TERM_RATIO,
    TERM_AT_LEAST, /* a flag: 1 or 0 */
    TERM_DIFFERS,  /* a flag, from two flags; TERM_MAX and TERM_MIN serve as "any" and "all" */
    TERM_BETWEEN   /* the number cannot be rebuilt, but must lie in a range */
} TermKind;

typedef struct Term Term;
typedef LIST(const Term *) TermList;

struct Term {
    TermKind kind;
    union {
        struct { /* TERM_NUMBER */
            double value;
            double rounding;   /* how far the truth may lie from the value */
            bool from_samples; /* worked out from raw samples, not stated */
        };
        struct {              /* TERM_MISSING to TERM_ROWS */
            const char *text; /* what is lacking, or the statistic's metric's key */
            const Population *population;
            union {
                Statistic statistic;
                Outcome outcome;
            };
        };
        TermList operands; /* from TERM_SUM on */
    };
};

/* A NAN value makes any claim that uses it uncheckable; term_missing can say why. */
const Term *term_exact(Arena *arena, double value);
const Term *term_rounded(Arena *arena, double value, double rounding);
const Term *term_from_samples(Arena *arena, double value);

/* `what` completes "Needs ...": "the per-request records". It is copied. */
const Term *term_missing(Arena *arena, const char *what);

/* A statistic (see statistic_from_name) of a series, by the population's own method. It is looked
 * up when the audit runs, so the series may come from a paired file of records. */
const Term *term_statistic(Arena *arena, const Population *population, const char *metric_key,
                           const char *stat);

/* The number of rows with an outcome, looked up likewise. OUTCOME_OK includes empty replies. */
const Term *term_rows(Arena *arena, const Population *population, Outcome outcome);

/* Any kind from TERM_SUM on. An open end of TERM_BETWEEN is term_exact(INFINITY), or its negative.
 */
const Term *term_of(Arena *arena, TermKind kind, const Term *left, const Term *right);

/* TERM_SUM, TERM_PRODUCT, TERM_MIN or TERM_MAX of any number of terms. */
const Term *term_of_all(Arena *arena, TermKind kind, TermList operands);

const Term *term_mean(Arena *arena, TermList operands);
const Term *term_scaled(Arena *arena, const Term *term, double factor);

/* Whose rows the term reads: the records paired with its population, or else that population. */
const Population *term_records(const Term *term);

typedef struct Claim {
    const Source *source;
    const char *pointer;
    double stated;   /* as written, in the file's own unit, which the term must give too */
    double rounding; /* half a unit of the last digit written; 0 for a count */
    bool is_flag;    /* true and false are stated as 1 and 0 */
    const Term *term;
    const char *rule;         /* the term in a few words: "hit tokens / query tokens" */
    double tolerance;         /* relative slack that the harness's own arithmetic needs */
    const char *likely_cause; /* a sentence, said only if the claim is contradicted; may be NULL */
    const char *decides;      /* the pass or fail that rests on it ("the SLO verdict"), or NULL */
    double threshold;         /* with `decides`, unless a flag: the value at which that turns */
    bool is_fallback; /* stands in for the claim before it, where that one lacks its records */
} Claim;

#endif
