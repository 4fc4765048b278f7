/* vLLM. */
#ifndef CAVEATS_VLLM_H
#define CAVEATS_VLLM_H

#include "caveats/type.h"

static const CaveatType CAVEAT_VLLM_GOODPUT_LIMITS = {
    .code = "goodput-limits",
    .severity = SEVERITY_CAUTION,
    .label = "Goodput limits not saved",
    .text = "The file does not say which latency limits this goodput was counted by.",
    .remedy = "State the limits with --slo.",
};

static const CaveatType CAVEAT_VLLM_NEVER_RECORDED = {
    .code = "never-recorded",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Not recorded by the harness",
    .text = "vLLM's benchmark records no server version, server arguments, hardware, dataset or "
            "seed, unless they are passed as metadata.",
    .remedy = "Declare what you know with --meta or a sidecar.",
};

#endif
