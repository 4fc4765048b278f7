/* Not written yet. */
#include "report/topics.h"

void general_compose(Composer *composer) {
    (void)composer;
}
