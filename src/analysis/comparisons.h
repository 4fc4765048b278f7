/* Not written yet. */
#ifndef ANALYSIS_COMPARISONS_H
#define ANALYSIS_COMPARISONS_H

#include "analysis/analysis.h"

void comparisons_analyse(Analysis *analysis);

#endif
