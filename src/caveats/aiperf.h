/* AIPerf. */
#ifndef CAVEATS_AIPERF_H
#define CAVEATS_AIPERF_H

#include "caveats/type.h"

static const CaveatType CAVEAT_AIPERF_RENAMED_CLOCKS = {
    .code = "renamed-metric",
    .severity = SEVERITY_NOTE,
    .label = "AIPerf names these otherwise",
    .text = "AIPerf’s “time to first token” is the time to first output here, and its “time to "
            "first output token” is TTFT, which replies with only reasoning lack. Its “inter token "
            "latency” is decode time per token, and its “inter chunk latency” is ITL.",
};

static const CaveatType CAVEAT_AIPERF_RENAMED_METRIC = {
    .code = "renamed-metric",
    .severity = SEVERITY_NOTE,
    .label = "AIPerf names these otherwise",
    .text = "AIPerf’s “inter token latency” is an average for each request, and is TPOT here. ITL "
            "here is its “inter chunk latency”.",
};

static const CaveatType CAVEAT_AIPERF_TTFT_STOPS_AT_REASONING = {
    .code = "ttft-stops-at-reasoning",
    .severity = SEVERITY_CAUTION,
    .label = "Reasoning counts as output",
    .text = "The model reasoned before it answered. TTFT stops at the first reasoning token, so "
            "visible text came later, and token counts include the reasoning.",
    .remedy = "Use a version that also times the first visible token.",
};

static const CaveatType CAVEAT_AIPERF_NEVER_RECORDED = {
    .code = "never-recorded",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Not recorded by the harness",
    .text = "AIPerf records no engine, server version or model revision. Only its JSON summary "
            "names the model and the load, and the GPUs if telemetry was on.",
    .remedy = "Declare what you know with --meta or a sidecar.",
};

static const CaveatType CAVEAT_AIPERF_PHASES_POOLED = {
    .code = "phases-pooled",
    .severity = SEVERITY_CAUTION,
    .label = "Several phases pooled",
    .text = "The run measured several phases, which may differ in load. These figures pool them, "
            "and leave out the pauses between them.",
    .remedy = "Give the summaries under phases/.",
};

static const CaveatType CAVEAT_AIPERF_RUN_CANCELLED = {
    .code = "run-cancelled",
    .severity = SEVERITY_SERIOUS,
    .label = "Run cancelled",
    .text = "The run was cancelled, so it covers only the requests that had ended by then.",
    .remedy = "Run it again, to its end.",
};

static const CaveatType CAVEAT_AIPERF_FIRST_CHUNK_TOKENS = {
    .code = "first-chunk-tokens",
    .severity = SEVERITY_NOTE,
    .label = "Another divisor",
    .text = "With per-chunk usage, AIPerf’s own figures divide by the tokens after the first "
            "chunk, not by all but one, and so can be higher.",
};

static const CaveatType CAVEAT_AIPERF_OBSERVATION_WINDOW = {
    .code = "observation-window",
    .severity = SEVERITY_NOTE,
    .label = "Another time base",
    .text = "AIPerf’s own throughputs, such as {rate}, divide by an observation window of "
            "{window} s that it does not save, and not by the duration from first request to last "
            "response.",
};

static const CaveatType CAVEAT_AIPERF_CANCELLED = {
    .code = "cancelled-by-client",
    .severity = SEVERITY_CAUTION,
    .label = "Cancelled on purpose",
    .text = "The client cancelled requests on purpose, {count} in all. They count as incomplete, "
            "not as failed, and are in no latency.",
};

#endif
