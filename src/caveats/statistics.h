/* Statistics, pooling and the audit. */
#ifndef CAVEATS_STATISTICS_H
#define CAVEATS_STATISTICS_H

#include "caveats/type.h"

static const CaveatType CAVEAT_CONTRADICTED_RUN = {
    .code = "contradicted-run",
    .severity = SEVERITY_SERIOUS,
    .label = "Contradicted run",
    .text = "The audit contradicts a figure stated for this run, so its other figures are in doubt "
            "too.",
    .remedy = "Read the audit, and take the figures from the harness’s own file.",
};

static const CaveatType CAVEAT_CONFOUNDED = {
    .code = "confounded",
    .severity = SEVERITY_SERIOUS,
    .label = "More than one difference",
    .text = "The study {study} also has {differences}, so the ratio cannot be put down to the "
            "{field} alone.",
    .remedy = "Change one thing at a time.",
};

static const CaveatType CAVEAT_TAIL_FROM_ONE_RUN = {
    .code = "tail-from-one-run",
    .severity = SEVERITY_CAUTION,
    .label = "Tail from one run",
    .text = "Every sample above this p95 comes from a single run, so the tail describes that run "
            "more than the set-up.",
    .remedy = "Look at that run, and add repeats.",
};

static const CaveatType CAVEAT_WEAK_PERCENTILE = {
    .code = "weak-percentile",
    .severity = SEVERITY_CAUTION,
    .label = "Too few samples (†)",
    .text = "A percentile marked † has too few samples for a two-sided 95 % interval: {needs}.",
    .remedy = "Send more requests, or read a lower percentile.",
};

static const CaveatType CAVEAT_CONTRADICTED = {
    .code = "contradicted",
    .severity = SEVERITY_SERIOUS,
    .label = "Contradicted figure",
    .text = "This rests on the figure stated at {place}, which the audit contradicts.",
    .remedy = "Read the audit, and use the recomputed figure.",
};

#endif
