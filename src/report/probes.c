/* Not written yet. */
#include "report/topics.h"
void probes_compose(Composer *c) {
    (void)c;
}
