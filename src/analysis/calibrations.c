/* Not written yet. */
#include "analysis/calibrations.h"

void calibrations_analyse(Analysis *analysis) {
    (void)analysis;
}
