/* The findings of the topics that are not benchmark runs. */
#ifndef ANALYSIS_INVESTIGATIONS_H
#define ANALYSIS_INVESTIGATIONS_H

#include "analysis/analysis.h"

void investigations_find(Analysis *analysis);

#endif
