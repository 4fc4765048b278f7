/* Objectives. */
#ifndef CAVEATS_OBJECTIVES_H
#define CAVEATS_OBJECTIVES_H

#include "caveats/type.h"

static const CaveatType CAVEAT_NOT_JUDGED = {
    .code = "not-judged",
    .severity = SEVERITY_CAUTION,
    .label = "Requests not judged",
    .text = "Some successful requests lack a field that an objective needs. They count as misses.",
    .remedy = "Record every field that the objectives name.",
};

static const CaveatType CAVEAT_PASS_RATE_OF_ONE_RUN = {
    .code = "pass-rate-of-one-run",
    .severity = SEVERITY_CAUTION,
    .label = "Pass rate of one run",
    .text = "This interval treats the requests of one run as independent. Misses come in bursts "
            "and runs drift, so another run may well fall outside it.",
    .remedy = "Repeat the run.",
};

#endif
