/* Probes: a few serial requests, each in a cohort. They are shown one by one, and never mixed with
 * runs. */
#ifndef ANALYSIS_PROBES_H
#define ANALYSIS_PROBES_H

#include "analysis/analysis.h"

typedef struct Cohort {
    const char *name; /* a noun that takes an "s": "new connection" */
    Group *summary;   /* of the probe's metric */
    GroupList requests;
} Cohort;

typedef struct Probe {
    const Population *population;
    const Metric *metric; /* the first time that it records */
    GroupList requests;   /* one a row, with each time as the stat "value" */
    LIST(Cohort *) cohorts;
    /* With two cohorts: how many of the one with the lower median are slower than the other's
     * median. Otherwise NULL. */
    const Value *overlap;
    const Cohort *faster;
    const Cohort *slower;
} Probe;

typedef struct Probes {
    LIST(Probe *) list;
} Probes;

void probes_analyse(Analysis *analysis);

/* Its median, or the time of its only request. */
const Value *cohort_typical(const Cohort *cohort);

#endif
