/* The parts of the report on a history. */
#ifndef REPORT_HISTORY_PARTS_H
#define REPORT_HISTORY_PARTS_H

#include "analysis/history.h"
#include "report/topics.h"

/* "median TTFT" where the history has several figures, then its line where it has several. */
const char *track_name(const Composer *composer, const Track *track);

/* "3f34dbb to 24c7697"; NULL unless the shift's commit is known. */
const char *shift_commits(Arena *arena, const Shift *shift);

const char *moment_day(Arena *arena, const Moment *moment);

/* Shortened, if it is a hash. */
const char *commit_text(Arena *arena, const char *commit);

void history_charts_compose(Composer *composer, const History *history);

#endif
