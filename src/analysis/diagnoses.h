/* Diagnoses: the ways in which a run can be right in its arithmetic and still mislead. */
#ifndef ANALYSIS_DIAGNOSES_H
#define ANALYSIS_DIAGNOSES_H

#include "analysis/runs.h"

/* Gravest first. */
typedef enum Trap {
    TRAP_NOT_STREAMED,
    TRAP_TIMEOUT_CEILING,
    TRAP_SATURATED,
    TRAP_LOAD_NOT_REACHED,
    TRAP_EMPTY_FIRST_CHUNK,
    TRAP_IDLE_TIME,
    TRAP_RUNS_DISAGREE,
    TRAP_SHORT_OUTPUTS,
    TRAP_STRAGGLER,
    TRAP_TOKEN_COUNT_SUSPECT,
    TRAP_STALL,
    TRAP_HIDDEN_REASONING,
    TRAP_COLD_START,
    TRAP_CHUNKS_ARE_NOT_TOKENS,
    TRAP_COUNT
} Trap;

/* What looking for a trap in a run came to. */
typedef enum Sighting {
    SIGHTING_NOT_APPLICABLE, /* the run is not of the kind that has it */
    SIGHTING_CANNOT_TELL,    /* the file lacks what would show it */
    SIGHTING_CLEAR,
    SIGHTING_FOUND,
    SIGHTING_COUNT
} Sighting;

/* A small chart of the evidence: a scatter where there are points, and otherwise the bars. */
typedef struct Exhibit {
    const char *caption;
    const char *x_title;
    const char *y_title;
    const char *names[2]; /* of the ordinary points and of those at fault; either may be NULL */
    Curve points[2];
    double rule; /* a level along y, drawn if it has a label */
    const char *rule_label;
    ValueList bars;
} Exhibit;

/* One trap in one pool. Its numbers are those of the run that shows it most. */
typedef struct Diagnosis {
    Trap trap;
    const Caveat *caveat;
    const char *claim; /* the first sentence of the caveat */
    const char *flag;  /* the harness's own option that the remedy calls for; may be NULL */
    const Pool *pool;  /* NULL for a run of a calibration */
    const Population *run;
    size_t run_count; /* the runs that show it */
    double gravity;   /* orders the diagnoses of one trap */
    ValueList evidence;
    ValueList spoiled; /* among the pool's own values */
    Exhibit exhibit;
} Diagnosis;

typedef LIST(const Diagnosis *) DiagnosisList;

typedef struct Diagnoses {
    size_t run_count;
    DiagnosisList found[TRAP_COUNT];         /* each by falling gravity */
    size_t runs[TRAP_COUNT][SIGHTING_COUNT]; /* how many came to each end */
    bool is_gate[TRAP_COUNT];                /* named by --fail-on-diagnosis */
} Diagnoses;

/* Looks for every trap in the pool's runs, and binds what it finds to their values. Call it once
 * the pool has its groups, and before any value is derived from theirs. */
void pool_diagnose(Analysis *analysis, const Pool *pool);

/* Does the same for the measured runs that are in no pool, and then judges the gates. */
void diagnoses_analyse(Analysis *analysis);

const char *trap_code(Trap trap);

/* What tells its runs from the report's others: "concurrency 64". Empty when there are none. */
const char *diagnosis_place(const Diagnosis *diagnosis);

/* "an overloaded server" */
const char *trap_title(Trap trap);

/* What a file must hold to show it: "start times". */
const char *trap_needs(Trap trap);

/* Over all runs: found in any, else clear in any, else not to be told in any. */
Sighting trap_sighting(const Diagnoses *diagnoses, Trap trap);

/* NULL unless one of the pool's runs fell into the trap. */
const Diagnosis *pool_diagnosis(const Pool *pool, Trap trap);

/* Why the system cannot be said to carry the pool's load: it was saturated, or the load never
 * applied. NULL when it can. */
const Diagnosis *pool_load_fault(const Pool *pool);

/* The caveat of the diagnosis that harms the value most. NULL when none does, and for NULL. */
const Caveat *value_spoiler(const Value *value);

/* The caveat of a diagnosis that forbids calling `winner` better than `loser`; else NULL. */
const Caveat *win_spoiler(const Value *winner, const Value *loser);

#endif
