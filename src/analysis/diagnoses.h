/* Diagnoses: the ways in which a run can be right in its arithmetic and still mislead. */
#ifndef ANALYSIS_DIAGNOSES_H
#define ANALYSIS_DIAGNOSES_H

#include "analysis/runs.h"

/* Gravest first. */
typedef enum Trap {
    TRAP_NOT_STREAMED,
    TRAP_SATURATED,
    TRAP_TIMEOUT_CEILING,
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

typedef struct Diagnosis {
    Trap trap;
    const Caveat *caveat;
} Diagnosis;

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
