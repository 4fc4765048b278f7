/* Not written yet. */
#include "formats/passes.h"

void survey_fields(Reader *reader) {
    (void)reader;
}
