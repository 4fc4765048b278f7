/* Not written yet. */
#ifndef ANALYSIS_OBJECTIVES_H
#define ANALYSIS_OBJECTIVES_H

#include "analysis/analysis.h"

void objectives_analyse(Analysis *analysis);

#endif
