/* GenAI-Perf. */
#ifndef CAVEATS_GENAI_PERF_H
#define CAVEATS_GENAI_PERF_H

#include "caveats/type.h"

static const CaveatType CAVEAT_GENAI_PERF_UNANSWERED_REQUESTS = {
    .code = "unanswered-requests",
    .severity = SEVERITY_SERIOUS,
    .label = "Some requests unanswered?",
    .text =
        "Output throughput is {percent}\u00a0% short of request throughput × mean output length. "
        "Either that share of the requests got no answer, or one of the figures is wrong.",
    .remedy = "Give the per-request export too.",
};

static const CaveatType CAVEAT_GENAI_PERF_FAILURES_COUNT_AS_REQUESTS = {
    .code = "failures-count-as-requests",
    .severity = SEVERITY_CAUTION,
    .label = "Failures count as requests",
    .text = "GenAI-Perf records no failures. A request that got no answer drops out of the "
            "latencies, but still counts as a request and in request throughput.",
    .remedy = "Look for errors in the server’s log.",
};

static const CaveatType CAVEAT_GENAI_PERF_RENAMED_METRIC = {
    .code = "renamed-metric",
    .severity = SEVERITY_NOTE,
    .label = "GenAI-Perf’s “inter token latency”",
    .text = "GenAI-Perf calls this inter token latency. It counts tokens with the client’s "
            "tokenizer, which need not be the model’s.",
};

static const CaveatType CAVEAT_GENAI_PERF_NEVER_RECORDED = {
    .code = "never-recorded",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Not recorded by the harness",
    .text = "GenAI-Perf records no server version, model revision, hardware or date. Only its JSON "
            "summary names the model.",
    .remedy = "Declare what you know with --meta or a sidecar.",
};

#endif
