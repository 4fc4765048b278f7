/* Not written yet. */
#include "analysis/comparisons.h"

void comparisons_analyse(Analysis *analysis) {
    (void)analysis;
}
