/* Which runs belong together. */
#ifndef CAVEATS_GROUPING_H
#define CAVEATS_GROUPING_H

#include "caveats/type.h"

static const CaveatType CAVEAT_DUPLICATE_FILE = {
    .code = "duplicate-file",
    .severity = SEVERITY_NOTE,
    .label = "A file given twice",
    .text = "{copy} has the same bytes as {original}, so it is counted once.",
};

static const CaveatType CAVEAT_SAME_RUN = {
    .code = "same-run",
    .severity = SEVERITY_NOTE,
    .label = "One run given twice",
    .text = "{name} holds this run too, so it is counted once.",
};

static const CaveatType CAVEAT_RUN_APPENDED_AGAIN = {
    .code = "same-run",
    .severity = SEVERITY_CAUTION,
    .label = "One run saved again",
    .text = "The file holds this run more than once. It is counted once, since copies are no "
            "repeats.",
};

static const CaveatType CAVEAT_WARM_UP_FILE = {
    .code = "warm-up-set-aside",
    .severity = SEVERITY_NOTE,
    .label = "Warm-up set aside",
    .text = "{name} holds the warm-up, which is no repeat, and is in no figure.",
};

static const CaveatType CAVEAT_PART_OF_RUN = {
    .code = "part-of-run",
    .severity = SEVERITY_NOTE,
    .label = "Part of a run",
    .text = "{name} holds a part of this run, whose requests are counted once.",
};

static const CaveatType CAVEAT_AGGREGATE = {
    .code = "statistics-over-runs",
    .severity = SEVERITY_NOTE,
    .label = "Statistics over runs",
    .text = "{name} holds the harness’s own statistics over runs. It is no run: the figures here "
            "are computed from the runs themselves.",
};

static const CaveatType CAVEAT_RETUNED = {
    .code = "settings-changed-along-curve",
    .severity = SEVERITY_CAUTION,
    .label = "Retuned along the curve",
    .text = "These runs are joined as one set-up, although they differ in {settings}. A change "
            "from one load to the next may come from that.",
    .remedy = "Keep the settings fixed through a sweep, or name the set-ups with --setup.",
};

static const CaveatType CAVEAT_POOLED_AS_DECLARED = {
    .code = "pooled-as-declared",
    .severity = SEVERITY_NOTE,
    .label = "Pooled as declared",
    .text = "The names of these runs differ in more than a repeat’s number. They are pooled "
            "because they were given as repeats.",
};

static const CaveatType CAVEAT_KEPT_APART = {
    .code = "kept-apart",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Told apart by name",
    .text = "Nothing that these files record tells their set-ups apart, so their names do.",
    .remedy = "If they are repeats, give --pool. To name the set-ups, give --setup NAME=PATH.",
};

static const CaveatType CAVEAT_PRESUMED_REPEATS = {
    .code = "presumed-repeats",
    .severity = SEVERITY_CAUTION,
    .label = "Presumed repeats",
    .text = "These runs are pooled as repeats because all that they record agrees. They do not "
            "record enough to prove that the server was the same.",
    .remedy = "Record the model and the hardware, or name them with --meta.",
};

static const CaveatType CAVEAT_STAGES_DO_NOT_ADD_UP = {
    .code = "stages-do-not-add-up",
    .severity = SEVERITY_SERIOUS,
    .kind = CAVEAT_IDENTITY,
    .label = "Stages do not add up",
    .text = "The stages that were given hold {ok} successes and {failed} failures, and the whole "
            "run {all ok} and {all failed}. A stage is missing, or a count is wrong.",
};

static const CaveatType CAVEAT_RAMP = {
    .code = "ramped-rate",
    .severity = SEVERITY_CAUTION,
    .label = "A mix of rates",
    .text = "The rate changed during the run ({ramp}), so each latency mixes all those rates and "
            "describes none of them.",
    .remedy = "Run each rate by itself.",
};

#endif
