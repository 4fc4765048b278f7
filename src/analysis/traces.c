/* Not written yet. */
#include "analysis/traces.h"

void traces_analyse(Analysis *analysis) {
    (void)analysis;
}
