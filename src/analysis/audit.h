/* The audit: a verdict on each claim and each cited hash. It knows no format. */
#ifndef ANALYSIS_AUDIT_H
#define ANALYSIS_AUDIT_H

#include "model/model.h"

typedef enum Verdict {
    VERDICT_CONTRADICTED,
    VERDICT_RECOMPUTED,
    VERDICT_CONSISTENT,
    VERDICT_UNCHECKABLE,
    VERDICT_COUNT
} Verdict;

typedef struct Check {
    const Source *source;
    const char *pointer;
    Verdict verdict;
    double stated;               /* in the file's own unit */
    double recomputed;           /* NAN when there is none */
    bool is_flag;                /* the two are 1 and 0 for true and false */
    const char *stated_hash;     /* a cited hash, in place of the numbers; else NULL */
    const char *cited_name;      /* as the source gives it; may be NULL */
    const char *recomputed_hash; /* NULL when the cited file was not given */
    const Source *cited;         /* that file, or NULL */
    bool is_decisive;            /* contradicted, and a pass or fail turns on it */
    const char *rule;
    const char
        *detail; /* sentences: what is missing, the likely cause, what turns on it; or NULL */
} Check;

typedef struct Audit {
    LIST(Check *) checks; /* in the order declared */
    size_t counts[VERDICT_COUNT];
    Map *by_pointer; /* one for each source */
} Audit;

Audit audit_run(const Model *model);

/* The check at a place, a contradicted one for preference. NULL when there is none. */
const Check *audit_find(const Audit *audit, const Source *source, const char *pointer);

const char *verdict_name(Verdict verdict);

#endif
