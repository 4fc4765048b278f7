/* Tables of requests. */
#ifndef CAVEATS_TABLES_H
#define CAVEATS_TABLES_H

#include "caveats/type.h"

static const CaveatType CAVEAT_ROWS_MAY_BE_SUMMARIES = {
    .code = "rows-may-be-summaries",
    .severity = SEVERITY_SERIOUS,
    .kind = CAVEAT_IDENTITY,
    .label = "Rows may be summaries",
    .text = "The column \"{column}\" suggests that each row sums up many requests. If so, the "
            "counts and percentiles here are of rows, and say nothing of single requests.",
    .remedy = "Give a table with a row for each request.",
};

static const CaveatType CAVEAT_TABLE_LEFT_OUT = {
    .code = "table-left-out",
    .severity = SEVERITY_CAUTION,
    .label = "Another table left out",
    .text = "The table that starts on line {line} does not list requests, and was not read.",
    .remedy = "Save each table as its own file.",
};

static const CaveatType CAVEAT_UNKNOWN_STATUS = {
    .code = "unknown-status",
    .severity = SEVERITY_CAUTION,
    .label = "Unknown status",
    .text = "A status that inquest does not know counts as a failure: \"{statuses}\". Write \"ok\" "
            "for a request that succeeded.",
};

static const CaveatType CAVEAT_FAILURES_NOT_RECORDED = {
    .code = "failures-not-recorded",
    .severity = SEVERITY_CAUTION,
    .label = "Failures not recorded",
    .text = "The table has no status or error column. Each row with a time counts as a success, "
            "and failed requests may be absent.",
    .remedy = "Record each request’s status.",
};

static const CaveatType CAVEAT_DERIVED_FROM_TIMES = {
    .code = "derived-from-times",
    .severity = SEVERITY_NOTE,
    .label = "Derived from two columns",
    .text = "{latency} is taken as the column \"{column}\" less \"{other column}\".",
};

static const CaveatType CAVEAT_SUMMARY_ROWS = {
    .code = "summary-rows",
    .severity = SEVERITY_NOTE,
    .label = "Summary rows left out",
    .text = "From line {line} on, the table holds totals or comments. They are not counted as "
            "requests, and not checked.",
};

static const CaveatType CAVEAT_UNIT_OVERRIDDEN = {
    .code = "unit-overridden",
    .severity = SEVERITY_CAUTION,
    .label = "Unit overridden",
    .text = "The column \"{column}\" was read as --unit {unit} says, against the unit in its name.",
};

static const CaveatType CAVEAT_COLUMN_WITHOUT_UNIT = {
    .code = "column-left-out",
    .severity = SEVERITY_CAUTION,
    .label = "Column left out",
    .text = "The column \"{column}\" states no unit, so it was left out. --unit gives it one.",
};

static const CaveatType CAVEAT_COLUMN_NOT_NUMBERS = {
    .code = "column-left-out",
    .severity = SEVERITY_CAUTION,
    .label = "Column left out",
    .text = "The column \"{column}\" holds neither numbers nor ISO 8601 times, so it was left out.",
};

static const CaveatType CAVEAT_STATUSES_DISAGREE = {
    .code = "statuses-disagree",
    .severity = SEVERITY_CAUTION,
    .label = "Two statuses disagree",
    .text = "Some requests succeeded by the column “{first}”, but failed by “{second}”. They "
            "count as failed.",
};

static const CaveatType CAVEAT_ROWS_REPEATED = {
    .code = "rows-repeated",
    .severity = SEVERITY_CAUTION,
    .label = "Rows repeated",
    .text = "Rows that repeat earlier ones in every figure, {count} in all from {place} on, are "
            "counted once.",
    .remedy = "Remove the rows that were pasted twice.",
};

static const CaveatType CAVEAT_NO_TIME_SPAN = {
    .code = "no-time-span",
    .severity = SEVERITY_CAUTION,
    .label = "No throughput",
    .text = "No duration or throughput is given, since {reason}.",
    .remedy = "Give every request its arrival and its E2E, and each run a value in a column named "
              "run.",
};

static const CaveatType CAVEAT_EPOCH_UNIT = {
    .code = "epoch-unit",
    .severity = SEVERITY_NOTE,
    .label = "Times since 1970",
    .text = "The column “{name}” is read as {unit} since 1970, which alone makes it a recent "
            "date. The unit that was given holds for the durations.",
    .remedy = "To overrule that, give the column a unit of its own with --unit.",
};

#endif
