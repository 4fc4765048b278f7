/* The steps of the analysis of objectives. */
#ifndef ANALYSIS_OBJECTIVES_STEPS_H
#define ANALYSIS_OBJECTIVES_STEPS_H

#include "analysis/objectives.h"

Attainment *attainment_measure(Analysis *analysis, const Slo *slo, const Pool *pool);

void attainment_keep_misses(Arena *arena, Attainment *attainment, const Judge *judge);

/* For runs without records: whether their percentiles settle the objectives on each request. */
void attainment_prove(Analysis *analysis, const Slo *slo, Attainment *attainment);

BoundResult bound_judge(Analysis *analysis, const Slo *slo, const Bound *bound, const Pool *pool);

#endif
