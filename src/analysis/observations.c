/* Not written yet. */
#include "analysis/observations.h"

void observations_analyse(Analysis *analysis) {
    (void)analysis;
}
