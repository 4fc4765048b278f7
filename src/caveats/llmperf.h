/* LLMPerf. */
#ifndef CAVEATS_LLMPERF_H
#define CAVEATS_LLMPERF_H

#include "caveats/type.h"

static const CaveatType CAVEAT_LLMPERF_ZERO_TIME = {
    .code = "zero-time",
    .severity = SEVERITY_CAUTION,
    .label = "No first token timed",
    .text = "Some replies have output but a TTFT of 0, which LLMPerf writes when it does not "
            "stream. They are left out of TTFT and TPOT.",
    .remedy = "Turn streaming on.",
};

static const CaveatType CAVEAT_LLMPERF_RATE_COUNTS_CHUNKS = {
    .code = "rate-counts-chunks",
    .severity = SEVERITY_CAUTION,
    .label = "Rate counts chunks",
    .text = "The per-request rate is not output tokens over E2E: before April 2024 LLMPerf counted "
            "chunks, which may hold several tokens.",
    .remedy = "Read TPOT in its place.",
};

static const CaveatType CAVEAT_LLMPERF_DURATION_IMPLIED = {
    .code = "duration-implied",
    .severity = SEVERITY_NOTE,
    .label = "Duration not saved",
    .text = "LLMPerf does not save the wall time. It is worked out from requests per minute.",
};

static const CaveatType CAVEAT_LLMPERF_ITL_INCLUDES_TTFT = {
    .code = "itl-includes-ttft",
    .severity = SEVERITY_NOTE,
    .label = "Its ITL includes TTFT",
    .text = "What LLMPerf calls inter-token latency includes TTFT, so it is shown as latency per "
            "token. From December 2024 it divides by chunks rather than tokens.",
};

static const CaveatType CAVEAT_LLMPERF_FIXED_TOKENIZER = {
    .code = "fixed-tokenizer",
    .severity = SEVERITY_CAUTION,
    .label = "Counted by a Llama tokenizer",
    .text = "LLMPerf counts tokens with a Llama tokenizer, whatever the model.",
    .remedy = "Compare token rates only with other LLMPerf runs of the same model.",
};

static const CaveatType CAVEAT_LLMPERF_NEVER_RECORDED = {
    .code = "never-recorded",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Not recorded by the harness",
    .text = "LLMPerf records no engine, version or hardware, and only its summary names the model "
            "and the load.",
    .remedy = "Declare what you know with --meta or a sidecar.",
};

#endif
