/* The steps of the analysis of a history, in their order. */
#ifndef ANALYSIS_HISTORY_STEPS_H
#define ANALYSIS_HISTORY_STEPS_H

#include "analysis/history.h"
#include "stats/levels.h"

/* The shifts of all series, before they are gathered by day. */
typedef struct Shifts {
    ShiftList changes;
    ShiftList outliers;
    ShiftList unconfirmed;
} Shifts;

void history_gates_parse(Analysis *analysis, History *history);

/* The values of one run, with its diagnoses. */
Group *dated_run_summarise(Analysis *analysis, const Run *run);

/* Adds a line and its tracks, unless none of the runs is dated. */
void line_add(Analysis *analysis, History *history, const Repeats *repeats);

void line_find_marks(Arena *arena, Line *line);
void lines_find_successions(Arena *arena, History *history);

/* Finds the track's levels, and adds its shifts. */
void track_fit(Analysis *analysis, const History *history, Track *track, Shifts *shifts);

/* Fills in the change, the harm and the ruling from `before` and `after`. `step` is on the scale
 * of the fit. */
Shift *shift_new(Analysis *analysis, Shift shift, const char *kind, Interval step);

EventList events_of(Arena *arena, ShiftList shifts);

void history_gates_decide(Analysis *analysis, History *history);

#endif
