/* Not written yet. */
#include "report/topics.h"
void runs_compose(Composer *c) {
    (void)c;
}
