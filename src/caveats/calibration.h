/* Calibration: a simulator against real replays. */
#ifndef CAVEATS_CALIBRATION_H
#define CAVEATS_CALIBRATION_H

#include "caveats/type.h"

static const CaveatType CAVEAT_POOLED_REPEATS = {
    .code = "pooled-repeats",
    .severity = SEVERITY_NOTE,
    .label = "The same requests again",
    .text = "Pooling repeats each request once for every trial, so the count is that of one trial. "
            "No bias is taken against the pool.",
};

static const CaveatType CAVEAT_DRAIN_OPEN = {
    .code = "drain-open",
    .severity = SEVERITY_CAUTION,
    .label = "Requests without an end",
    .text = "{replay} has no end time for {count} of its requests, so its drain may be longer.",
    .remedy = "Let every request finish before the replay ends.",
};

static const CaveatType CAVEAT_DEFINITIONS_DIFFER = {
    .code = "definitions-differ",
    .severity = SEVERITY_CAUTION,
    .label = "Two definitions of TTFT",
    .text = "The two sides’ formats define TTFT differently (see the method), and some of the bias "
            "may come from that.",
    .remedy = "Record both sides with the same clocks.",
};

static const CaveatType CAVEAT_IDENTITY_DIFFERS = {
    .code = "identity-differs",
    .severity = SEVERITY_SERIOUS,
    .kind = CAVEAT_IDENTITY,
    .label = "Two set-ups",
    .text = "The real trials give their {field} as “{real}”, and the simulator as “{simulated}”. "
            "The bias may come from that.",
    .remedy = "Simulate the system that was measured.",
};

static const CaveatType CAVEAT_SAME_FILE = {
    .code = "same-file",
    .severity = SEVERITY_SERIOUS,
    .kind = CAVEAT_IDENTITY,
    .label = "One file twice",
    .text = "{file} and {other file} have the same bytes, so their agreement shows nothing.",
    .remedy = "Give each trial once.",
};

static const CaveatType CAVEAT_REPLIES_MISSING = {
    .code = "replies-missing",
    .severity = SEVERITY_CAUTION,
    .label = "Replies missing",
    .text = "Requests without a reply are in no latency and no bias: {counts}.",
    .remedy = "Find why they failed, and replay them.",
};

static const CaveatType CAVEAT_ARRIVALS_DIFFER = {
    .code = "arrivals-differ",
    .severity = SEVERITY_SERIOUS,
    .label = "Another pace of arrivals",
    .text = "Requests arrive {ratio} times as fast in the simulator as in the first real trial, so "
            "the load differs and the bias may come from that.",
    .remedy = "Replay the same arrival times on both sides.",
};

static const CaveatType CAVEAT_UNPAIRED_ROWS = {
    .code = "unpaired-rows",
    .severity = SEVERITY_SERIOUS,
    .label = "Rows that do not pair",
    .text = "Not every file has exactly one row for {requests}. Each row still counts in its own "
            "replay’s statistics, so the biases and verdicts are not over the same requests.",
    .remedy = "Replay the same trace on both sides, to its end.",
};

static const CaveatType CAVEAT_PAIRED_TOKENS_DIFFER = {
    .code = "token-counts-differ",
    .severity = SEVERITY_CAUTION,
    .label = "Token counts differ",
    .text = "Token counts differ between the files for {requests}. Those rows are kept, so some of "
            "the bias may come from different work.",
    .remedy = "Fix the output length, and have the server report its usage.",
};

static const CaveatType CAVEAT_PAIRED_BY_POSITION = {
    .code = "paired-by-position",
    .severity = SEVERITY_CAUTION,
    .label = "Paired by position",
    .text = "A file has no request index, so its rows are numbered from 0 in their order.",
    .remedy = "Add a request index to each file.",
};

static const CaveatType CAVEAT_REPLAY_FAILURES = {
    .code = "failures",
    .severity = SEVERITY_CAUTION,
    .label = "Requests without a reply",
    .text = "{replay}: {lost} of {all} requests failed, were cut off or came back empty. Its "
            "latencies are those of the rest.",
    .remedy = "Find why they failed, and replay them.",
};

static const CaveatType CAVEAT_ROWS_NOT_JUDGED = {
    .code = "not-judged",
    .severity = SEVERITY_CAUTION,
    .label = "Requests not judged",
    .text = "{replay} lacks a field that an objective needs in {count} of its rows. They count as "
            "misses.",
    .remedy = "Record every field that the objectives name.",
};

static const CaveatType CAVEAT_REPEAT_DIFFERS = {
    .code = "repeat-differs",
    .severity = SEVERITY_SERIOUS,
    .label = "Stated twice, differently",
    .text = "TPOT over all requests and over those of 2 or more output tokens should be one "
            "figure, but the file states two.",
    .remedy = "Check the script that wrote the file.",
};

static const CaveatType CAVEAT_ONE_WORKLOAD = {
    .code = "one-workload",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "One workload",
    .text = "Each bias holds for these requests at this load, and need not carry over to others.",
    .remedy = "Calibrate at each load that matters to you.",
};

#endif
