/* Vidur. */
#ifndef CAVEATS_VIDUR_H
#define CAVEATS_VIDUR_H

#include "caveats/type.h"

static const CaveatType CAVEAT_VIDUR_TPOT_RECOMPUTED = {
    .code = "tpot-recomputed",
    .severity = SEVERITY_NOTE,
    .label = "TPOT is not Vidur's figure",
    .text = "Vidur's own decode time per token divides by all output tokens. TPOT here divides by "
            "one fewer, as for every other format, and so is higher.",
};

static const CaveatType CAVEAT_VIDUR_NEVER_RECORDED = {
    .code = "never-recorded",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Not recorded by the harness",
    .text = "Vidur's table names no model, hardware, scheduler or load.",
    .remedy = "Declare what you know with --meta or a sidecar.",
};

#endif
