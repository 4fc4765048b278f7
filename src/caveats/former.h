/* Values that notes cite by an id of release 1.0. */
#ifndef CAVEATS_FORMER_H
#define CAVEATS_FORMER_H

#include "caveats/type.h"

static const CaveatType CAVEAT_FORMER_VALUE = {
    .code = "former-value",
    .severity = SEVERITY_CAUTION,
    .label = "As inquest 1.0 read it",
    .text = "This figure is cited as inquest 1.0 read it, without knowing its file's format. "
            "The rest of this report reads that file otherwise, and its checks do not cover "
            "this figure.",
    .remedy = "Cite the figure by its present id.",
};

static const CaveatType CAVEAT_FORMER_FAILURES = {
    .code = "former-value",
    .severity = SEVERITY_CAUTION,
    .label = "All failures of those runs",
    .text =
        "inquest 1.0 counted failures by their errors' text, which is withheld now. This counts "
        "all failures of those runs, whatever their errors.",
    .remedy = "Cite the figure by its present id.",
};

static const CaveatType CAVEAT_WITHDRAWN_VALUE = {
    .code = "withdrawn-value",
    .severity = SEVERITY_SERIOUS,
    .label = "Withdrawn figure",
    .text = "inquest 1.0 gave a figure here that is withdrawn: it pooled unlike runs, or misread "
            "a file. What the text says of it may be wrong.",
    .remedy = "Cite one of the present figures, and read the text again.",
};

static const CaveatType CAVEAT_WITHDRAWN_FILE = {
    .code = "withdrawn-value",
    .severity = SEVERITY_SERIOUS,
    .label = "Figure of a file left out",
    .text = "inquest 1.0 gave a figure of {file} here. That file is left out now, so the figure is "
            "withdrawn. What the text says of it may be wrong.",
    .remedy = "Mend the file, and cite one of its present figures.",
};

#endif
