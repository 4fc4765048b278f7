/* A finding is one thing that the data shows. Analysis decides which there are and how much each
 * matters; the report selects and words them. */
#ifndef ANALYSIS_FINDING_H
#define ANALYSIS_FINDING_H

#include "analysis/value.h"

typedef enum Rank {
    RANK_ALARM, /* nothing succeeded; the file contradicts itself */
    RANK_LEAD,  /* the answer to the question that was asked */
    RANK_MAIN,
    RANK_SUPPORT,
    RANK_DETAIL, /* one of many alike: for programs, and for the full report */
    RANK_COUNT
} Rank;

typedef LIST(const Value *) CitedValues;

typedef struct Finding {
    const char *code; /* stable, for programs: "throughput-plateau". It picks the wording too */
    Rank rank;
    const void *subject; /* what the wording needs, of a type that the code implies */
    CitedValues values;  /* that it rests on */
    CaveatList caveats;  /* besides those of its values */
} Finding;

typedef LIST(Finding *) FindingList;

/* The code and the subject are borrowed. */
Finding *finding_add(Analysis *analysis, const char *code, Rank rank, const void *subject);

/* Each ignores NULL. */
void finding_cite(Analysis *analysis, Finding *finding, const Value *value);
void finding_cite_span(Analysis *analysis, Finding *finding, Span span);
void finding_cite_caveat(Analysis *analysis, Finding *finding, const Caveat *caveat);

/* "alarm", "lead", "main", "support" or "detail". */
const char *rank_name(Rank rank);

#endif
