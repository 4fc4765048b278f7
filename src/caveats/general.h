/* JSON of no known format. */
#ifndef CAVEATS_GENERAL_H
#define CAVEATS_GENERAL_H

#include "caveats/type.h"

static const CaveatType CAVEAT_VALUES_MISSING = {
    .code = "values-missing",
    .severity = SEVERITY_CAUTION,
    .label = "Values missing",
    .text = "The statistics of {figure} leave out what is null, NaN or infinite: {missing} of "
            "{all} values.",
    .remedy = "Find why they are missing: they may be failures.",
};

static const CaveatType CAVEAT_COUNTS_DIFFER = {
    .code = "counts-differ",
    .severity = SEVERITY_SERIOUS,
    .label = "Counts do not add up",
    .text = "At {place}, the count is {count}, but {rule} is {sum}.{more}",
    .remedy = "Check what each count covers.",
};

static const CaveatType CAVEAT_NEGATIVE_TIME = {
    .code = "negative-time",
    .severity = SEVERITY_SERIOUS,
    .label = "A time below zero",
    .text = "At {place}, a time is below zero. It is shown and counted as it is written.{more}",
    .remedy = "Check that all times come from one clock.",
};

static const CaveatType CAVEAT_ROWS_POOLED = {
    .code = "rows-pooled",
    .severity = SEVERITY_CAUTION,
    .label = "All rows taken together",
    .text = "The statistics of a column cover all of its rows. Whether the rows are alike, or some "
            "failed, was not checked.",
    .remedy = "Give the rows as a table of requests, with a status column.",
};

static const CaveatType CAVEAT_CONTENTS_LEFT_OUT = {
    .code = "contents-left-out",
    .severity = SEVERITY_CAUTION,
    .label = "Not all is shown",
    .text = "The file holds more than a report can show. Of its fields, lists and tables, {count} "
            "{is or are} left out.",
    .remedy = "Split the file.",
};

static const CaveatType CAVEAT_UNRECOGNISED_FORMAT = {
    .code = "unrecognised-format",
    .severity = SEVERITY_CAUTION,
    .kind = CAVEAT_IDENTITY,
    .label = "Format not recognised",
    .text = "Identity and units come from keys of the usual names alone, so the tables may say "
            "more. Not checked: how the figures were measured, whether failed requests are in "
            "them, and whether rates, differences and verdicts follow from them.",
    .remedy = "See inquest formats for what can be audited.",
};

#endif
