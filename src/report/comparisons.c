/* Not written yet. */
#include "report/topics.h"

void comparisons_compose(Composer *composer) {
    (void)composer;
}
