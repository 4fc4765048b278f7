/* anvil-serving. */
#ifndef CAVEATS_ANVIL_H
#define CAVEATS_ANVIL_H

#include "caveats/type.h"

static const CaveatType CAVEAT_ANVIL_NEVER_RECORDED = {
    .code = "never-recorded",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Not recorded by the harness",
    .text = "anvil-serving records the model's served alias and labels for the engine and GPU, not "
            "a revision, a version or a driver.",
    .remedy = "Declare what you know with --meta or a sidecar.",
};

#endif
