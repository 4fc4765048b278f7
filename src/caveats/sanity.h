/* Figures that cannot be, or look wrong. */
#ifndef CAVEATS_SANITY_H
#define CAVEATS_SANITY_H

#include "caveats/type.h"

static const CaveatType CAVEAT_DURATION_NOT_POSITIVE = {
    .code = "duration-not-positive",
    .severity = SEVERITY_SERIOUS,
    .label = "Impossible duration",
    .text = "The run's duration is zero or negative, so no throughput can be computed from it, and "
            "none that is stated can be trusted.",
    .remedy = "Check the clock of the machine that ran the benchmark.",
};

static const CaveatType CAVEAT_STATED_TTFT_AFTER_END = {
    .code = "first-token-after-end",
    .severity = SEVERITY_SERIOUS,
    .label = "First token after the end",
    .text = "A stated TTFT exceeds the same statistic of E2E, which cannot be true of the same "
            "requests.",
    .remedy = "Check the units, and that all times come from one clock.",
};

static const CaveatType CAVEAT_STATED_LONGER_THAN_RUN = {
    .code = "longer-than-run",
    .severity = SEVERITY_SERIOUS,
    .label = "Requests outlast their run",
    .text =
        "A stated latency exceeds the duration of the whole run, so one of the two must be wrong.",
    .remedy = "Check the units of the times and of the duration.",
};

static const CaveatType CAVEAT_NEGATIVE_GAPS = {
    .code = "negative-value",
    .severity = SEVERITY_SERIOUS,
    .label = "Negative values",
    .text = "Of the gaps between chunks, {count} went back in time. They are counted as written.",
    .remedy = "Check that all times come from one clock.",
};

static const CaveatType CAVEAT_MANY_FAILURES = {
    .code = "many-failures",
    .severity = SEVERITY_SERIOUS,
    .label = "Many requests failed",
    .text = "More than 5\u00a0% of a run’s requests failed. Its latencies cover only the rest, and "
            "may look too good.",
    .remedy = "Find why they failed, or lower the load.",
};

static const CaveatType CAVEAT_SUCCESS_WITH_ERROR = {
    .code = "success-with-error",
    .severity = SEVERITY_CAUTION,
    .label = "Success with an error",
    .text = "{requests} passed as successful but also had an error, and counted here as failed.",
    .remedy = "Read those errors.",
};

static const CaveatType CAVEAT_EMPTY_REPLIES = {
    .code = "empty-replies",
    .severity = SEVERITY_CAUTION,
    .label = "Empty replies set aside",
    .text = "{requests} succeeded with no output. Empty replies have no first token, so they are "
            "set aside from the latencies.",
    .remedy = "Have the server ignore the end-of-sequence token.",
};

static const CaveatType CAVEAT_NEGATIVE_VALUE = {
    .code = "negative-value",
    .severity = SEVERITY_SERIOUS,
    .label = "Negative values",
    .text = "{requests} had a negative time or length, which is counted as written.",
    .remedy = "Check that all times come from one clock.",
};

static const CaveatType CAVEAT_INFINITE_TIME = {
    .code = "infinite-time",
    .severity = SEVERITY_CAUTION,
    .label = "Infinite times left out",
    .text = "{requests} had an infinite time, which the statistics leave out.",
    .remedy = "Record those requests as failed.",
};

static const CaveatType CAVEAT_ZERO_TIME = {
    .code = "zero-time",
    .severity = SEVERITY_CAUTION,
    .label = "Times of zero",
    .text = "{requests} took no time at all to answer, which is counted as written.",
    .remedy = "Record those requests as failed.",
};

static const CaveatType CAVEAT_FIRST_TOKEN_AFTER_END = {
    .code = "first-token-after-end",
    .severity = SEVERITY_SERIOUS,
    .label = "First token after the end",
    .text = "{requests} had a first token after the end of the reply. Both times are counted as "
            "written.",
    .remedy = "Check the units, and that all times come from one clock.",
};

static const CaveatType CAVEAT_LONGER_THAN_RUN = {
    .code = "longer-than-run",
    .severity = SEVERITY_SERIOUS,
    .label = "Requests outlast their run",
    .text = "{requests} took longer than the whole run, so either those times or the duration must "
            "be wrong.",
    .remedy = "Check the units of the times and of the duration.",
};

static const CaveatType CAVEAT_OFF_SCALE = {
    .code = "off-scale",
    .severity = SEVERITY_SERIOUS,
    .label = "A thousand times off?",
    .text = "{requests} had {time} hundreds of times off the others', as if in another unit. It is "
            "counted as written.",
    .remedy = "Write each column in one unit.",
};

static const CaveatType CAVEAT_UNIT_SUSPECT = {
    .code = "unit-suspect",
    .severity = SEVERITY_SERIOUS,
    .label = "Unit looks wrong",
    .text = "A typical {latency} of {time} ms looks a thousand times too {short or long}: the "
            "times may be in another unit than the file says. Nothing was rescaled.",
    .remedy = "Check the unit. For a table, give it with --unit.",
};

static const CaveatType CAVEAT_PARTS_DO_NOT_ADD_UP = {
    .code = "unit-suspect",
    .severity = SEVERITY_SERIOUS,
    .label = "Unit looks wrong",
    .text = "The stated E2E is hundreds of times off what the stated TTFT, TPOT and output length "
            "add up to, as if one were in another unit. Nothing was rescaled.",
    .remedy = "Check the unit. For a table, give it with --unit.",
};

#endif
