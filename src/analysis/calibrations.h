/* Not written yet. */
#ifndef ANALYSIS_CALIBRATIONS_H
#define ANALYSIS_CALIBRATIONS_H

#include "analysis/analysis.h"

void calibrations_analyse(Analysis *analysis);

#endif
