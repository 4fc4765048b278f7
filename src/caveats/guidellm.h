/* GuideLLM. */
#ifndef CAVEATS_GUIDELLM_H
#define CAVEATS_GUIDELLM_H

#include "caveats/type.h"

static const CaveatType CAVEAT_GUIDELLM_NEVER_RECORDED = {
    .code = "never-recorded",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Not recorded by the harness",
    .text = "GuideLLM records no engine, server version, server hardware or model revision.",
    .remedy = "Declare what you know with --meta or a sidecar.",
};

static const CaveatType CAVEAT_GUIDELLM_ZERO_TIME = {
    .code = "zero-time",
    .severity = SEVERITY_CAUTION,
    .label = "No first token timed",
    .text = "Some successes have no first token. GuideLLM averages their TTFT and gaps in as 0; "
            "TTFT and TPOT here leave them out.",
    .remedy = "Turn streaming on.",
};

static const CaveatType CAVEAT_GUIDELLM_RENAMED_METRIC = {
    .code = "renamed-metric",
    .severity = SEVERITY_NOTE,
    .label = "GuideLLM names these otherwise",
    .text = "GuideLLM’s “inter-token latency” is token-weighted TPOT here. Its “time per output "
            "token” includes TTFT: it is audited, and not shown.",
};

static const CaveatType CAVEAT_GUIDELLM_OLD_RENAMED_METRIC = {
    .code = "renamed-metric",
    .severity = SEVERITY_NOTE,
    .label = "GuideLLM names these otherwise",
    .text = "GuideLLM’s “inter-token latency” is token-weighted TPOT here. Its “time per output "
            "token” divides by one token more: it is audited, and not shown.",
};

static const CaveatType CAVEAT_GUIDELLM_INCOMPLETE_LEFT_OUT = {
    .code = "incomplete-left-out",
    .severity = SEVERITY_CAUTION,
    .label = "Cut-off requests left out",
    .text = "Requests that were still running at the end, {count} in all, were cut off and left "
            "out. They tend to be the slow ones, so latency can look too good, and their tokens "
            "are not counted.",
    .remedy = "Let the run go on until its requests end.",
};

static const CaveatType CAVEAT_GUIDELLM_OTHER_TIME_BASE = {
    .code = "other-time-base",
    .severity = SEVERITY_NOTE,
    .label = "Another time base",
    .text = "Throughput here runs from the first success’s start to the last one’s end. GuideLLM’s "
            "own rates have other time bases: {requests} requests/s and {tokens} tokens/s.",
};

static const CaveatType CAVEAT_GUIDELLM_OWN_TIME_BASE = {
    .code = "other-time-base",
    .severity = SEVERITY_NOTE,
    .label = "Another time base",
    .text = "These rates are GuideLLM’s own: requests that end inside its window, and tokens over "
            "the time from the first token to the last.",
};

#endif
