/* Not written yet. */
#include "render/canary.h"

void canary_render(Buffer *out, const Analysis *analysis) {
    (void)out;
    (void)analysis;
}
