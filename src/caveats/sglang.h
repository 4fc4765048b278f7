/* SGLang. */
#ifndef CAVEATS_SGLANG_H
#define CAVEATS_SGLANG_H

#include "caveats/type.h"

static const CaveatType CAVEAT_SGLANG_TOKEN_COUNTS_DIFFER = {
    .code = "token-counts-differ",
    .severity = SEVERITY_CAUTION,
    .label = "Token counts disagree",
    .text = "The replies hold {again} tokens when tokenised again, against the {counted} counted. "
            "Where the server reports no usage the client counts the length that it asked for, so "
            "token rates may be off by as much.",
    .remedy = "Fix the output length, and have the server report its usage.",
};

static const CaveatType CAVEAT_SGLANG_GAPS_SPREAD = {
    .code = "gaps-spread",
    .severity = SEVERITY_CAUTION,
    .label = "Gaps spread over tokens",
    .text = "SGLang's own back end divides each chunk's gap evenly among its tokens, which hides "
            "stalls.",
    .remedy = "Use the OpenAI-compatible back end to see stalls.",
};

static const CaveatType CAVEAT_SGLANG_FAILURES_UNKNOWN = {
    .code = "failures-unknown",
    .severity = SEVERITY_CAUTION,
    .label = "Failures not recorded",
    .text = "Without --output-details, SGLang does not save how many requests failed, nor whether "
            "empty replies were averaged in with a TTFT of 0.",
    .remedy = "Run with --output-details.",
};

static const CaveatType CAVEAT_SGLANG_NEVER_RECORDED = {
    .code = "never-recorded",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Not recorded by the harness",
    .text = "SGLang's benchmark records no date and no GPU model. Older versions do not name the "
            "model or the server's version either.",
    .remedy = "Declare what you know with --meta or a sidecar.",
};

#endif
