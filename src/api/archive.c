/* Not written yet. */
#include "api/handle.h"

void archive_render_pdf(Buffer *out, const Analysis *analysis) {
    (void)out;
    (void)analysis;
}
