/* Not written yet. */
#include "analysis/objectives.h"

void objectives_analyse(Analysis *analysis) {
    (void)analysis;
}
