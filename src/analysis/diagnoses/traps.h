/* The table of traps. */
#ifndef ANALYSIS_DIAGNOSES_TRAPS_H
#define ANALYSIS_DIAGNOSES_TRAPS_H

#include "analysis/diagnoses/symptom.h"

/* Runs every detector on one run. Symptoms are made in `arena`. */
void traps_look_for(Arena *arena, Case *run, Symptom symptoms[TRAP_COUNT]);

/* The option of the run's harness that the remedy calls for. NULL when it has none. */
const char *remedy_flag(const Population *run, const CaveatType *type);

#endif
