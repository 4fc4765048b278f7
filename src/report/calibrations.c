/* Not written yet. */
#include "report/topics.h"

void calibrations_compose(Composer *composer) {
    (void)composer;
}
