/* Dated runs as series: their levels, the changes between those, and the runs that fit none. */
#ifndef ANALYSIS_HISTORY_H
#define ANALYSIS_HISTORY_H

#include "analysis/comparisons.h"
#include "campaign/timeline.h"

/* What the report says changed beside the figures: a version, a setting, the hardware. */
typedef struct Mark {
    size_t night;     /* the first with the new value */
    const char *name; /* as in the middle of a sentence: "engine version" */
    const char *from;
    const char *to;
} Mark;

typedef struct Track Track;
typedef LIST(Track *) TrackList;

/* One set-up in one cell, through time. */
typedef struct Line {
    const Repeats *repeats;
    NightList nights;
    TrackList tracks; /* the throughput first */
    LIST(Mark) marks;
    const struct Line *predecessor; /* ended before it began, on other hardware or workload */
    const struct Line *successor;
    Mark succession; /* what differs from the predecessor */
} Line;

/* One night of a series. */
typedef struct Sounding {
    size_t night;       /* in its line */
    const Value *value; /* of the night's middle run */
    double number;      /* the median over the night's runs */
    bool is_stray;
} Sounding;

/* The nights at one level. */
typedef struct Period {
    size_t first; /* points */
    size_t last;
    const Value *value;
} Period;

/* One figure of a line: a series. */
struct Track {
    const Line *line;
    const Metric *metric;
    const char *stat;
    LIST(Sounding) points;
    LIST(Period) levels;        /* at least one */
    const struct Shift *latest; /* the change to the current level; NULL when there is none */
};

/* A change of level, or one point's distance from its level. */
typedef struct Shift {
    const Track *track;
    const Moment *moment;
    const Moment *previous; /* of the last run at the old level; NULL if there is none */
    const Value *before;
    const Value *after;
    const Value *change; /* in percent; missing from a level of zero */
    const Value *size;   /* the same, but in points for a share */
    double harm;         /* orders shifts; below zero for an improvement */
    Ruling ruling;
    bool is_gradual;
    const Moment *undone;       /* when the series was back at the old level; else NULL */
    const struct Shift *undoes; /* the change before, if this one takes it back */
    bool ends_spell;            /* and that had lasted only a few nights */
    const Mark *mark;           /* one that coincides with it; may be NULL */
} Shift;

typedef LIST(const Shift *) ShiftList;

/* The shifts of one day. */
typedef struct Event {
    ShiftList shifts; /* the one that stands for them, then the worst first */
    size_t alike;     /* those with the ruling of the first */
    size_t undone;    /* of those */
} Event;

typedef LIST(Event *) EventList;

typedef struct HistoryGate {
    Gate rule;          /* its `decider` is NULL */
    const Shift *worst; /* of the current levels; NULL if none follows a change */
    size_t tested;      /* the series that are long enough to show a change */
} HistoryGate;

typedef struct History {
    LIST(Line *) lines;
    TrackList tracks;
    size_t tested; /* the tracks that are long enough to show a change */
    size_t run_count;
    const Moment *oldest; /* NULL when no run is dated */
    const Moment *newest;
    RunList undated;
    EventList events; /* each of these, worst first */
    EventList outliers;
    EventList unconfirmed;
    LIST(const Line *) successors; /* one for each date and kind of succession */
    LIST(HistoryGate) gates;
    double least_step; /* a share */
} History;

/* In a plain report, it only says that there is a history, and keeps the runs that are not pooled.
 */
void history_analyse(Analysis *analysis);

const Moment *point_moment(const Track *track, size_t point);
const Value *track_current(const Track *track);

/* The line's series of the same figure; NULL when it has none. */
const Track *line_track(const Line *line, const char *metric_key, const char *stat);

#endif
