/* Not written yet. */
#include "report/topics.h"

void observations_compose(Composer *composer) {
    (void)composer;
}
