/* Runs in time: their dates and commits, and what a series of them may outlast. */
#ifndef CAMPAIGN_TIMELINE_H
#define CAMPAIGN_TIMELINE_H

#include "base/date.h"
#include "campaign/campaign.h"

enum {
    HISTORY_LEAST_DAYS = 6 /* with runs of one series, for a folder to count as a history */
};

typedef struct Moment {
    Date date;
    const char *commit; /* may be NULL */
} Moment;

/* Repeats share their night's luck, so the runs of one day, commit and version are one point. */
typedef struct Night {
    RunList runs;
    const Moment *moment; /* the first run's */
} Night;

typedef LIST(Night) NightList;

/* The dated ones among the runs, oldest first. */
NightList nights_of(Arena *arena, RunList runs);

/* Equal for runs that could be of one series, even in different campaigns. */
const char *run_series_key(Arena *arena, const Run *run);

/* Counts the days on which each series was run. All zero is empty. */
typedef struct Diary {
    Map entries;
    Map days_by_series;
    size_t most_days; /* of any one series */
} Diary;

void diary_add(Arena *arena, Diary *diary, const char *series_key, Date date);

/* NULL when the run has none. */
const Factor *run_passing(const Run *run, const char *name);

#endif
