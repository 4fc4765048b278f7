/* Not written yet. */
#include "formats/passes.h"

void sanity_check(Reader *reader) {
    (void)reader;
}
