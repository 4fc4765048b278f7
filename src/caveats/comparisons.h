/* Comparisons of a base and a candidate. */
#ifndef CAVEATS_COMPARISONS_H
#define CAVEATS_COMPARISONS_H

#include "caveats/type.h"

static const CaveatType CAVEAT_MEDIAN_OF_RUNS = {
    .code = "median-of-runs",
    .severity = SEVERITY_NOTE,
    .label = "Median of the runs",
    .text = "Summaries cannot be pooled, so this is the median of the runs' own figures, not a "
            "figure over all their requests.",
    .remedy = "Save per-request data, which can be pooled.",
};

static const CaveatType CAVEAT_DEFINITION_NOT_RECORDED = {
    .code = "definition-not-recorded",
    .severity = SEVERITY_CAUTION,
    .label = "Definition not recorded",
    .text = "Only one side says how it measures this, so the two may not measure the same thing.",
    .remedy = "Measure both sides with one harness.",
};

static const CaveatType CAVEAT_PERCENTILE_RULES_DIFFER = {
    .code = "percentile-rules-differ",
    .severity = SEVERITY_CAUTION,
    .label = "Two percentile rules",
    .text = "One side states this percentile by a rule of its own, and has no samples to compute "
            "it again from.",
    .remedy = "Save per-request data on both sides.",
};

static const CaveatType CAVEAT_ONE_RUN_A_SIDE = {
    .code = "one-run-a-side",
    .severity = SEVERITY_CAUTION,
    .label = "One run a side",
    .text = "With one run a side, drift between runs is unknown, so there is no interval and a "
            "change may be drift alone. If runs drift by {drift} %, it takes {few} runs a side to "
            "find a change of 30 %, and {many} for one of 10 %.",
    .remedy = "Repeat each side, in alternation.",
};

static const CaveatType CAVEAT_ONE_RUN_ON_ONE_SIDE = {
    .code = "one-run-on-one-side",
    .severity = SEVERITY_CAUTION,
    .label = "One run on one side",
    .text = "One side has a single run. The interval takes it to drift as much as the other side's "
            "runs do.",
    .remedy = "Repeat that side too.",
};

static const CaveatType CAVEAT_RUNS_AGREE_EXACTLY = {
    .code = "runs-agree-exactly",
    .severity = SEVERITY_CAUTION,
    .label = "Runs agree exactly",
    .text = "The runs of each side give the very same figure, so the interval has no width. It may "
            "be rounded, or the runs may be copies.",
    .remedy = "Check that the runs are not copies.",
};

static const CaveatType CAVEAT_SIDE_FAILURES_NOT_RECORDED = {
    .code = "failures-not-recorded",
    .severity = SEVERITY_CAUTION,
    .label = "Failures may differ",
    .text = "One side or both do not record their failures, so a side may be faster only because "
            "it failed more requests.",
    .remedy = "Record each request’s status.",
};

static const CaveatType CAVEAT_LOST_MORE_REQUESTS = {
    .code = "lost-more-requests",
    .severity = SEVERITY_SERIOUS,
    .label = "More requests lost",
    .text = "More of the {side}'s requests failed, were cut off or came back empty. Those may be "
            "its slowest, and they put less load on it, so it may look better than it is.",
    .remedy = "Compare at a load that both sides carry.",
};

static const CaveatType CAVEAT_REPLIES_DIFFER_IN_LENGTH = {
    .code = "replies-differ-in-length",
    .severity = SEVERITY_SERIOUS,
    .label = "Replies differ in length",
    .text = "The candidate’s replies are {percent}\u00a0% {longer or shorter} on average, which by "
            "itself could explain much of this change.",
    .remedy = "Fix the output length on both sides.",
};

static const CaveatType CAVEAT_RUN_SIZES_DIFFER = {
    .code = "run-sizes-differ",
    .severity = SEVERITY_CAUTION,
    .label = "Runs of unlike size",
    .text = "One side's runs have far fewer requests. A short run spends more of its time "
            "starting and draining, which alone moves throughput and the tails.",
    .remedy = "Send as many requests on both sides.",
};

static const CaveatType CAVEAT_LENGTHS_DIFFER = {
    .code = "lengths-differ",
    .severity = SEVERITY_CAUTION,
    .label = "Lengths differ",
    .text = "The mean {length} is {base} for the base and {candidate} for the candidate. That "
            "alone moves latency and throughput.",
};

static const CaveatType CAVEAT_HARNESSES_DIFFER = {
    .code = "harnesses-differ",
    .severity = SEVERITY_CAUTION,
    .label = "Two harnesses",
    .text = "The sides' files are in different formats. Harnesses differ in how they send "
            "requests, count tokens and time a run, and a change may be theirs.",
    .remedy = "Measure both sides with one harness.",
};

static const CaveatType CAVEAT_FILE_ON_BOTH_SIDES = {
    .code = "file-on-both-sides",
    .severity = SEVERITY_SERIOUS,
    .kind = CAVEAT_IDENTITY,
    .label = "A file on both sides",
    .text = "The same file is given for the base and the candidate, which draws every change "
            "towards zero.",
};

static const CaveatType CAVEAT_IDENTITY_NOT_RECORDED = {
    .code = "identity-not-recorded",
    .severity = SEVERITY_CAUTION,
    .kind = CAVEAT_IDENTITY,
    .label = "Not known to be alike",
    .text = "One side or both do not record the {fields}. A change may come from a difference "
            "there.",
    .remedy = "Record them, or declare them with --meta.",
};

static const CaveatType CAVEAT_REPLICAS_DIFFER = {
    .code = "replicas-differ",
    .severity = SEVERITY_CAUTION,
    .label = "More replicas",
    .text = "The {side} has {factor} times the replicas, and so the hardware, of the other side. "
            "A gain in throughput is no gain in efficiency.",
};

#endif
