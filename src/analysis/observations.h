/* Not written yet. */
#ifndef ANALYSIS_OBSERVATIONS_H
#define ANALYSIS_OBSERVATIONS_H

#include "analysis/analysis.h"

void observations_analyse(Analysis *analysis);

#endif
