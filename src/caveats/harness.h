/* Traps that several harnesses share. */
#ifndef CAVEATS_HARNESS_H
#define CAVEATS_HARNESS_H

#include "caveats/type.h"

static const CaveatType CAVEAT_PARTIAL_LIST = {
    .code = "partial-list",
    .severity = SEVERITY_CAUTION,
    .label = "Only some requests listed",
    .text = "Only {some} of {all} requests are listed: the list was sampled or cut short. Stated "
            "statistics are given as stated, and cannot be checked. Any others cover only the "
            "listed requests.",
    .remedy = "Have the harness save every request.",
};

static const CaveatType CAVEAT_HIDDEN_REASONING = {
    .code = "hidden-reasoning",
    .severity = SEVERITY_CAUTION,
    .label = "Reasoning precedes the text",
    .text = "TTFT waits for visible text, so it includes the time spent reasoning. TPOT divides "
            "the time after that by all output tokens, reasoning included, and so is too low: "
            "decode time per token gives the pace of generation.",
    .remedy = "Read time to first output and decode time per token.",
};

static const CaveatType CAVEAT_WARM_UP = {
    .code = "warm-up",
    .severity = SEVERITY_NOTE,
    .label = "Warm-up left out",
    .text = "The file also lists requests from warm-up or cool-down, {count} in all. They are left "
            "out, as the harness leaves them out.",
};

static const CaveatType CAVEAT_STATED_FAILURES = {
    .code = "stated-failures",
    .severity = SEVERITY_NOTE,
    .label = "Why requests failed",
    .text = "The failures of one run, by its summary: {reasons}.",
};

static const CaveatType CAVEAT_CLIENT_QUEUEING = {
    .code = "client-queueing",
    .severity = SEVERITY_NOTE,
    .label = "Client queueing left out",
    .text = "Times start when a request is sent. The wait for one of the client's concurrency "
            "slots is left out.",
    .remedy = "Use a fixed request rate to see queueing.",
};

static const CaveatType CAVEAT_ITL_INCLUDES_TTFT = {
    .code = "itl-includes-ttft",
    .severity = SEVERITY_NOTE,
    .label = "Stated ITL includes TTFT",
    .text = "This client counted each request's TTFT among its gaps. The ITL that it states is "
            "audited that way; the ITL shown leaves those out.",
};

static const CaveatType CAVEAT_INCOMPLETE_LEFT_OUT = {
    .code = "incomplete-left-out",
    .severity = SEVERITY_CAUTION,
    .label = "Unfinished requests left out",
    .text = "Requests that had not finished when the simulation ended are left out. They tend to "
            "be the slow ones, so the latencies may look too good.",
    .remedy = "Let the run go on until its requests end.",
};

static const CaveatType CAVEAT_SIMULATED = {
    .code = "simulated",
    .severity = SEVERITY_CAUTION,
    .kind = CAVEAT_IDENTITY,
    .label = "Simulated, not measured",
    .text = "These figures were simulated by {simulator}, not measured. Times run from a request's "
            "arrival, so they include queueing and no network.",
    .remedy = "Hold it against a real replay with inquest calibrate.",
};

static const CaveatType CAVEAT_INPUT_COUNTS_DIFFER = {
    .code = "input-counts-differ",
    .severity = SEVERITY_NOTE,
    .label = "Two counts of the input",
    .text = "The stated total of {total} input tokens, which the rates use, is the dataset’s "
            "count. The list has the server’s counts, {listed} in all.",
};

static const CaveatType CAVEAT_REBUILT_IS_SHORT = {
    .code = "rebuilt-is-short",
    .severity = SEVERITY_NOTE,
    .label = "Rebuilt times fall a little short",
    .text = "Each request’s E2E is rebuilt from its TTFT and its gaps. That leaves out the wait "
            "for the end of its stream, so E2E and TPOT here are lower bounds, within 1 % of the "
            "stated means.",
};

static const CaveatType CAVEAT_REBUILT_IS_BOUND = {
    .code = "rebuilt-is-bound",
    .severity = SEVERITY_CAUTION,
    .label = "Streams ended after their last text",
    .text = "TTFT plus the gaps leaves out the wait for the end of each stream, which is not "
            "saved. E2E and TPOT are as stated, and the rebuilt ones are only lower bounds.",
};

static const CaveatType CAVEAT_TWO_CLOCKS = {
    .code = "hidden-reasoning",
    .severity = SEVERITY_CAUTION,
    .label = "Reasoning precedes the text",
    .text = "TTFT waits for visible text, so it includes the time spent reasoning, and replies "
            "without such text have none. TPOT counts from the first output, where the tokens "
            "began.",
    .remedy = "Read time to first output beside TTFT.",
};

#endif
