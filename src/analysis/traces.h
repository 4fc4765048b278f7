/* Not written yet. */
#ifndef ANALYSIS_TRACES_H
#define ANALYSIS_TRACES_H

#include "analysis/analysis.h"

void traces_analyse(Analysis *analysis);

#endif
