/* Not written yet. */
#include "formats/format.h"

static Recognition recognise(const Input *input) {
    (void)input;
    return (Recognition){0};
}

const Format FORMAT_GENAI_PERF = {{"genai_perf", "genai_perf", ""}, recognise, NULL};
