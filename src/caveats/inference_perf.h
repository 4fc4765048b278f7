/* inference-perf. */
#ifndef CAVEATS_INFERENCE_PERF_H
#define CAVEATS_INFERENCE_PERF_H

#include "caveats/type.h"

static const CaveatType CAVEAT_INFERENCE_PERF_STAGES_POOLED = {
    .code = "stages-pooled",
    .severity = SEVERITY_CAUTION,
    .label = "Load stages pooled",
    .text = "This covers all of the run’s load stages together, and any pause between them. Only "
            "the stage files keep the loads apart.",
    .remedy = "Give the stage files.",
};

static const CaveatType CAVEAT_INFERENCE_PERF_NEVER_RECORDED = {
    .code = "never-recorded",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Not recorded by the harness",
    .text = "inference-perf’s results record no model, engine, version, hardware, dataset or date.",
    .remedy = "Declare what you know with --meta or a sidecar.",
};

static const CaveatType CAVEAT_INFERENCE_PERF_GOODPUT_LIMITS = {
    .code = "goodput-limits",
    .severity = SEVERITY_CAUTION,
    .label = "Goodput ignores failures",
    .text = "The file does not say which limits this goodput was counted by, and its share and "
            "time span cover the successes only.",
    .remedy = "State the limits with --slo.",
};

static const CaveatType CAVEAT_INFERENCE_PERF_ITL_INCLUDES_TTFT = {
    .code = "itl-includes-ttft",
    .severity = SEVERITY_NOTE,
    .label = "Includes TTFT",
    .text = "inference-perf’s “normalized time per output token” includes TTFT, so it is shown as "
            "latency per token.",
};

static const CaveatType CAVEAT_INFERENCE_PERF_CHUNKS_ARE_NOT_TOKENS = {
    .code = "chunks-are-not-tokens",
    .severity = SEVERITY_CAUTION,
    .label = "Chunks are not tokens",
    .text = "This version times chunks, which may hold several tokens or none. Its “time per "
            "output token” is therefore shown as time per chunk.",
    .remedy = "Read TPOT for the pace of generation, with streaming on.",
};

#endif
