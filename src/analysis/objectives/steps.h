/* The steps of the analysis of objectives. */
#ifndef ANALYSIS_OBJECTIVES_STEPS_H
#define ANALYSIS_OBJECTIVES_STEPS_H

#include "analysis/objectives.h"

Attainment *attainment_measure(Analysis *analysis, const Slo *slo, const Pool *pool);

void attainment_keep_misses(Arena *arena, Attainment *attainment, const Judge *judge);

#endif
