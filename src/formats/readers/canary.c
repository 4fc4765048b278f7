/* Not written yet. */
#include "formats/format.h"

static Recognition recognise(const Input *input) {
    (void)input;
    return (Recognition){0};
}

const Format FORMAT_CANARY = {{"canary", "canary", ""}, recognise, NULL};
