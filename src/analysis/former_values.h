/* Notes and templates of release 1.0 cite values by ids that this release may no longer give. */
#ifndef ANALYSIS_FORMER_VALUES_H
#define ANALYSIS_FORMER_VALUES_H

#include "analysis/analysis.h"

/* The ids that the notes and templates cite, and that name no value. */
TextList former_values_wanted(const Analysis *analysis);

/* Makes those ids answer that name a value of `former`, which analyses the same files by the rules
 * of 1.0 and must live as long. They join no list of values: only what cites them shows them. */
void former_values_adopt(Analysis *analysis, const Analysis *former, const TextList *ids);

#endif
