/* Not written yet. */
#include "formats/format.h"

static Recognition recognise(const Input *input) {
    (void)input;
    return (Recognition){0};
}

const Format FORMAT_REFILL_TRACE = {{"refill_trace", "refill_trace", ""}, recognise, NULL};
