/* Not written yet. */
#include "formats/passes.h"

void strays_quote(Reader *reader) {
    (void)reader;
}
