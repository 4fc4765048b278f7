/* Not written yet. */
#include "report/topics.h"

void objectives_compose(Composer *composer) {
    (void)composer;
}
