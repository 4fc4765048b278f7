/* Everything that inquest computes from a model. Once made it is read-only: reports word it and
 * draw it, and compute nothing. */
#ifndef ANALYSIS_ANALYSIS_H
#define ANALYSIS_ANALYSIS_H

#include "analysis/finding.h"

struct Analysis {
    Arena *arena;
    const Model *model;
    CaveatBook caveats;    /* the model's, and then its own */
    const Caveat **doubts; /* by population: that a figure of the run is contradicted, or NULL */
    const Options *options;
    const Campaign *campaign;
    Audit audit;
    ValueList values;
    Map values_by_id;
    Map repeated_ids;       /* those that more than one value would have: see map_claim_name */
    TextList withdrawn_ids; /* see former_values.h */
    LIST(Note *) notes;     /* by number */
    FindingList findings;
    size_t objectives_missed;
    size_t gates_failed;
    /* One part a topic, each declared in its own header. NULL where the data has none of it. */
    struct Runs *runs;
    struct Probes *probes;
    struct Observations *observations;
    struct Traces *traces;
    struct Calibrations *calibrations;
    struct Objectives *objectives;
    struct Answers *answers;
    struct Comparisons *comparisons;
    struct Diagnoses *diagnoses;
    struct History *history;
    struct WriteUp *write_up;
};

Analysis *analysis_run(Model *model);

/* Adds the finding that the audit contradicts something, or brings it up to date. */
void analysis_find_contradictions(Analysis *analysis);

/* Numbers the notes that have no number yet, in the order in which a report first gives them. */
void analysis_number_notes(Analysis *analysis);

/* NULL when there is none. */
const Value *analysis_find(const Analysis *analysis, const char *id);

/* The source's own rules while it stands alone; one common rule for sources side by side. */
Method analysis_method(const Analysis *analysis, const Population *population);

#endif
