/* Tables of runs, and other figures that come without their requests. */
#ifndef CAVEATS_RECAPS_H
#define CAVEATS_RECAPS_H

#include "caveats/type.h"

static const CaveatType CAVEAT_TABLE_OF_RUNS = {
    .code = "table-of-runs",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Figures from a table",
    .text = "These figures are as a table of runs states them. It does not say how they were "
            "measured, and no request is at hand to check them by.",
    .remedy = "Give the harness’s own result files.",
};

static const CaveatType CAVEAT_STATISTIC_NOT_NAMED = {
    .code = "statistic-not-named",
    .severity = SEVERITY_CAUTION,
    .label = "Mean or median?",
    .text = "The column “{name}” does not say which statistic it holds, so it is shown as a plain "
            "value and meets no objective on a mean or a percentile.",
    .remedy = "Put mean, median or the percentile in the column’s name.",
};

static const CaveatType CAVEAT_FIGURE_IS_TEXT = {
    .code = "figure-is-text",
    .severity = SEVERITY_CAUTION,
    .label = "A figure is no number",
    .text = "Something other than a number stands where this run has a figure, so that figure is "
            "missing.",
};

static const CaveatType CAVEAT_ROW_IS_NO_RUN = {
    .code = "row-left-out",
    .severity = SEVERITY_CAUTION,
    .label = "Part of a table left out",
    .text = "Rows that hold no figure, or that sum up or compare other runs, are not counted as "
            "runs. A run that gave no result is among them.",
};

static const CaveatType CAVEAT_TABLE_IS_NOT_OF_RUNS = {
    .code = "table-left-out",
    .severity = SEVERITY_NOTE,
    .label = "Another table left out",
    .text = "The file holds another table, which does not list runs and was not read.",
};

static const CaveatType CAVEAT_CELL_AS_ABOVE = {
    .code = "cell-as-above",
    .severity = SEVERITY_NOTE,
    .label = "Empty cell filled in",
    .text = "An empty cell in the column “{name}” is read as the one above it, since that is how "
            "merged cells are saved.",
};

static const CaveatType CAVEAT_DAY_OR_MONTH = {
    .code = "day-or-month",
    .severity = SEVERITY_CAUTION,
    .label = "Day or month first?",
    .text = "No date in the table shows whether the day or the month comes first, so its dates "
            "stand as they are written.",
    .remedy = "Write dates as YYYY-MM-DD.",
};

#endif
