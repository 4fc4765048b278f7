/* Not written yet. */
#include "report/topics.h"

void traces_compose(Composer *composer) {
    (void)composer;
}
