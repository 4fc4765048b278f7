/* What a write-up should say of the figures that it quotes. */
#ifndef CAVEATS_WRITE_UP_H
#define CAVEATS_WRITE_UP_H

#include "caveats/type.h"

static const CaveatType CAVEAT_SOME_FAILURES = {
    .code = "some-failures",
    .severity = SEVERITY_CAUTION,
    .label = "Some requests failed",
    .text = "{failed} of {sent} requests failed, and the figures describe the others.",
    .remedy = "Give the number of failed requests beside the figures.",
};

#endif
