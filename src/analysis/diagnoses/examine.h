/* From runs to diagnoses on their values. */
#ifndef ANALYSIS_DIAGNOSES_EXAMINE_H
#define ANALYSIS_DIAGNOSES_EXAMINE_H

#include "analysis/diagnoses/symptom.h"

/* Runs that are examined together, and the values that stand on them. */
typedef struct Cohort {
    const Pool *pool; /* NULL for one run outside any pool */
    PopulationList runs;
    Labels labels;
    GroupList groups; /* one a run, where it has values of its own */
    GroupList shared; /* those that stand on all of the runs */
} Cohort;

/* One trap across a cohort's runs. */
typedef struct Incidence {
    Trap trap;
    Symptom symptom;   /* the gravest; without a caveat when there is none */
    bool is_found;     /* else the symptom is a remark */
    size_t worst;      /* the run that it is from */
    LIST(size_t) runs; /* those that show it themselves */
} Incidence;

void cohort_examine(Analysis *analysis, const Cohort *cohort);

/* Binds the caveat to the values that it touches, and if the trap was found records a diagnosis. */
void incidence_record(Analysis *analysis, const Cohort *cohort, const Incidence *incidence);

/* Made on first use. */
Diagnoses *diagnoses_of(Analysis *analysis);

#endif
