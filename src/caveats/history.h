/* Dated runs, and the levels that a history finds in them. */
#ifndef CAVEATS_HISTORY_H
#define CAVEATS_HISTORY_H

#include "caveats/type.h"

static const CaveatType CAVEAT_ORDER_OF_DATES_PRESUMED = {
    .code = "day-or-month",
    .severity = SEVERITY_SERIOUS,
    .kind = CAVEAT_IDENTITY,
    .label = "Day or month first?",
    .text = "The dates are ambiguous: none shows whether the day or the month comes first. They "
            "were read with the {part} first, which puts the runs closest together.",
    .remedy = "Write dates as YYYY-MM-DD.",
};

static const CaveatType CAVEAT_POOLED_SINCE_STEP = {
    .code = "pooled-since-step",
    .severity = SEVERITY_CAUTION,
    .label = "Latest level only",
    .text = "The figures moved to a new level on {date}, so only the runs since then are pooled. "
            "“inquest history” shows the earlier ones.",
};

static const CaveatType CAVEAT_GRADUAL_CHANGE = {
    .code = "gradual-change",
    .severity = SEVERITY_CAUTION,
    .label = "Drift, not a step",
    .text = "A steady drift fits these runs as well as a step does, so the date and the commits "
            "say little about the cause.",
};

static const CaveatType CAVEAT_FASTER_BY_FAILING = {
    .code = "faster-by-failing",
    .severity = SEVERITY_SERIOUS,
    .label = "More requests failed",
    .text = "More requests failed at the new level, and latencies leave those out, so a lower one"
            " is no improvement.",
};

#endif
