/* Not written yet. */
#include "formats/passes.h"

void sidecar_read(Reader *reader) {
    (void)reader;
}
