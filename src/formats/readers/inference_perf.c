/* Not written yet. */
#include "formats/format.h"

static Recognition recognise(const Input *input) {
    (void)input;
    return (Recognition){0};
}

const Format FORMAT_INFERENCE_PERF = {{"inference_perf", "inference_perf", ""}, recognise, NULL};
