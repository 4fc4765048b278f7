/* Investigations: canaries, traces and observation archives. */
#ifndef CAVEATS_INVESTIGATIONS_H
#define CAVEATS_INVESTIGATIONS_H

#include "caveats/type.h"

static const CaveatType CAVEAT_IMPOSSIBLE_TIMES = {
    .code = "impossible-times",
    .severity = SEVERITY_SERIOUS,
    .label = "Times that disagree",
    .text = "A request’s times cannot all be true: one is negative, its phases outlast its first "
            "output, or that follows its visible output. They are shown as written.",
    .remedy = "Check that all times come from one clock.",
};

static const CaveatType CAVEAT_UNEVEN_TRIALS = {
    .code = "uneven-trials",
    .severity = SEVERITY_SERIOUS,
    .label = "Uneven trial lists",
    .text = "The per-trial lists differ in length. Their entries are matched by position, which "
            "may mix up trials.",
    .remedy = "Check the script that wrote the file.",
};

static const CaveatType CAVEAT_SUMMARIES_ONLY = {
    .code = "summaries-only",
    .severity = SEVERITY_CAUTION,
    .kind = CAVEAT_IDENTITY,
    .label = "Summaries only",
    .text = "The file holds no single requests. Its arithmetic can be checked, but its percentiles "
            "and passes cannot be recomputed.",
    .remedy = "Give the per-request tables to inquest calibrate.",
};

static const CaveatType CAVEAT_CUMULATIVE = {
    .code = "cumulative",
    .severity = SEVERITY_NOTE,
    .label = "A running total",
    .text = "Host staging is a running total, not the time of one request. It is no phase and is "
            "in no sum.",
};

#endif
