/* Frontier. */
#ifndef CAVEATS_FRONTIER_H
#define CAVEATS_FRONTIER_H

#include "caveats/type.h"

static const CaveatType CAVEAT_FRONTIER_TPOT_RECOMPUTED = {
    .code = "tpot-recomputed",
    .severity = SEVERITY_NOTE,
    .label = "TPOT is not Frontier's figure",
    .text = "Frontier's own TPOT starts at the first decoded token, and is shown as decode time "
            "per token. TPOT here starts at the end of prefill, as TTFT ends there.",
};

static const CaveatType CAVEAT_FRONTIER_NEVER_RECORDED = {
    .code = "never-recorded",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Not recorded by the harness",
    .text = "Frontier's results name no scheduler, load or date, and only its summary names the "
            "model and the hardware.",
    .remedy = "Declare what you know with --meta or a sidecar.",
};

#endif
