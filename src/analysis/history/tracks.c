/* One series: its levels, the changes between them, and the runs that stray from them. */
#include "analysis/history/steps.h"
#include "base/text.h"

#include <math.h>

enum {
    LONGEST_SPELL = 4,
    NEAR_NIGHTS = 2 /* a step's place is known to about so many */
};

/* A change is undone once all but this share of it is. */
static const double UNDONE_REST = 0.25;

typedef struct Fitting {
    Analysis *analysis;
    Track *track;
    Shifts *shifts;
    const double *points;
    LevelFit fit;
} Fitting;

static const double *points_of(Arena *arena, const Track *track) {
    double *figures = ARENA_ARRAY(arena, double, track->points.count);
    bool is_share = metric_is(track->metric, &METRIC_FAILURE_RATE);
    for (size_t i = 0; i < track->points.count; i++) {
        figures[i] = track->points.items[i].number / (is_share ? 100 : 1);
    }
    return is_share ? figures : levels_logarithms(arena, figures, track->points.count);
}

/* Of caveats with one code, the first stands for all, or a long history would drown in them. */
static void add_new_kinds(Analysis *analysis, Value *level, const Value *run) {
    for (size_t i = 0; i < run->caveats.count; i++) {
        const Caveat *caveat = run->caveats.items[i];
        bool is_new = true;
        for (size_t k = 0; is_new && k < level->caveats.count; k++) {
            is_new = !text_equal(level->caveats.items[k]->code, caveat->code);
        }
        if (is_new) {
            value_add_caveat(analysis, level, caveat);
        }
    }
}

static Group *level_group(Analysis *analysis, const Track *track, const Stretch *stretch) {
    Arena *arena = analysis->arena;
    PopulationList runs = {0};
    for (size_t i = stretch->first; i <= stretch->last; i++) {
        if (!track->points.items[i].is_stray) {
            LIST_PUSH(arena, &runs, track->points.items[i].value->group->populations.items[0]);
        }
    }
    const char *since = date_day_text(arena, point_moment(track, stretch->first)->date);
    Labels labels = labels_with_text(arena, track->line->repeats->labels, "since", since);
    Group *group = group_new(analysis, labels, runs);
    group->caveats = (CaveatList){0};
    return group;
}

/* The run nearest to the level lends it what spoils it. */
static void add_level(const Fitting *fitting, const Stretch *stretch) {
    Analysis *analysis = fitting->analysis;
    Track *track = fitting->track;
    NumberList figures = {0};
    size_t typical = stretch->first;
    for (size_t i = stretch->first; i <= stretch->last; i++) {
        const double *points = fitting->points;
        bool is_nearer =
            fabs(points[i] - stretch->centre) < fabs(points[typical] - stretch->centre);
        typical = is_nearer ? i : typical;
    }
    track->points.items[typical].is_stray = false;
    for (size_t i = stretch->first; i <= stretch->last; i++) {
        if (!track->points.items[i].is_stray) {
            LIST_PUSH(analysis->arena, &figures, track->points.items[i].number);
        }
    }
    Sample *sample = sample_new(analysis->arena, figures.items, figures.count);
    Value *level = group_add(analysis, level_group(analysis, track, stretch), track->metric,
                             track->stat, sample_percentile(sample, 50, PERCENTILE_LINEAR), NAN,
                             "median over the nights at this level, without outliers");
    value_inherit(analysis, level, track->points.items[typical].value);
    for (size_t i = stretch->first; i <= stretch->last; i++) {
        if (!track->points.items[i].is_stray) {
            add_new_kinds(analysis, level, track->points.items[i].value);
        }
    }
    LIST_PUSH(analysis->arena, &track->levels, (Period){stretch->first, stretch->last, level});
}

/* The stretch that holds the point, or between two, the one that it lies nearer to. */
static size_t stretch_at(const Fitting *fitting, size_t point, size_t from) {
    const Stretch *stretches = fitting->fit.stretches.items;
    size_t next = from + 1;
    if (next == fitting->fit.stretches.count || point <= stretches[from].last) {
        return from;
    }
    double own = fitting->points[point];
    bool is_nearer = fabs(own - stretches[next].centre) < fabs(own - stretches[from].centre);
    return point >= stretches[next].first || is_nearer ? next : from;
}

/* The first of the newest points that are far off on one side, and too few to be a level. */
static size_t first_unconfirmed(const Fitting *fitting) {
    size_t count = fitting->track->points.count;
    double centre = fitting->fit.stretches.items[fitting->fit.stretches.count - 1].centre;
    double reach = levels_newest_distance(&fitting->fit);
    double side = fitting->points[count - 1] > centre ? 1 : -1;
    size_t first = count;
    while (first > LEVEL_LEAST_POINTS && side * (fitting->points[first - 1] - centre) > reach) {
        first--;
    }
    return fitting->track->line->successor ? count : first;
}

static void flag_strays(const Fitting *fitting, size_t unconfirmed) {
    Track *track = fitting->track;
    double reach = levels_outlier_distance(&fitting->fit);
    for (size_t i = 0, at = 0; i < track->points.count; i++) {
        at = stretch_at(fitting, i, at);
        double distance = fabs(fitting->points[i] - fitting->fit.stretches.items[at].centre);
        track->points.items[i].is_stray =
            i >= unconfirmed || (distance > reach && track->points.count > LEVEL_LEAST_POINTS);
    }
}

/* One between the two nights, or else one close by. */
static const Mark *mark_near(const Track *track, size_t old_point, size_t new_point) {
    const Line *line = track->line;
    size_t old = track->points.items[old_point].night;
    size_t first = track->points.items[new_point].night;
    const Mark *near = NULL;
    for (size_t i = 0; i < line->marks.count; i++) {
        const Mark *mark = &line->marks.items[i];
        if (mark->night > old && mark->night <= first) {
            return mark;
        }
        if (mark->night + NEAR_NIGHTS > old && mark->night <= first + NEAR_NIGHTS) {
            near = mark;
        }
    }
    return near;
}

static const Moment *undone_at(const Fitting *fitting, size_t index) {
    const Stretch *stretches = fitting->fit.stretches.items;
    double old = stretches[index - 1].centre;
    double step = stretches[index].centre - old;
    for (size_t i = index + 1; i < fitting->fit.stretches.count; i++) {
        /* A fall to nothing is without bound, so its rest is measured as that of a halving. */
        double rest = (step > 0 ? 1 : -1) * (stretches[i].centre - old);
        if (rest <= UNDONE_REST * fmin(fabs(step), 0.7)) {
            return point_moment(fitting->track, stretches[i].first);
        }
    }
    return NULL;
}

static void add_change(const Fitting *fitting, size_t index) {
    Track *track = fitting->track;
    const Period *before = &track->levels.items[index - 1];
    const Period *after = &track->levels.items[index];
    Shift change = {.track = track,
                    .moment = point_moment(track, after->first),
                    .previous = point_moment(track, before->last),
                    .before = before->value,
                    .after = after->value,
                    .is_gradual = fitting->fit.stretches.items[index].is_gradual,
                    .undone = undone_at(fitting, index)};
    change.mark = change.is_gradual ? NULL : mark_near(track, before->last, after->first);
    if (track->latest && track->latest->undone == change.moment) {
        change.undoes = track->latest;
        change.ends_spell = before->last - before->first < LONGEST_SPELL;
    }
    track->latest =
        shift_new(fitting->analysis, change, "change", levels_step_interval(&fitting->fit, index));
    LIST_PUSH(fitting->analysis->arena, &fitting->shifts->changes, track->latest);
}

static void add_strays(const Fitting *fitting, size_t unconfirmed) {
    const Track *track = fitting->track;
    for (size_t i = 0, at = 0; i < track->points.count && i <= unconfirmed; i++) {
        at = stretch_at(fitting, i, at);
        if (!track->points.items[i].is_stray) {
            continue;
        }
        bool is_newest = i == unconfirmed;
        Shift stray = {.track = track,
                       .moment = point_moment(track, i),
                       .previous = i > 0 ? point_moment(track, i - 1) : NULL,
                       .before = track->levels.items[at].value,
                       .after = track->points.items[i].value,
                       .mark = is_newest ? mark_near(track, i - 1, i) : NULL};
        ShiftList *list = is_newest ? &fitting->shifts->unconfirmed : &fitting->shifts->outliers;
        const Shift *shift = shift_new(fitting->analysis, stray, "departure", interval_none());
        LIST_PUSH(fitting->analysis->arena, list, shift);
    }
}

void track_fit(Analysis *analysis, const History *history, Track *track, Shifts *shifts) {
    Arena *scratch = arena_child(analysis->arena);
    Fitting fitting = {analysis, track, shifts, .points = points_of(scratch, track)};
    fitting.fit = levels_fit(scratch, fitting.points, track->points.count,
                             history->tested > 0 ? history->tested : 1, history->least_step);
    size_t unconfirmed = first_unconfirmed(&fitting);
    flag_strays(&fitting, unconfirmed);
    for (size_t i = 0; i < fitting.fit.stretches.count; i++) {
        add_level(&fitting, &fitting.fit.stretches.items[i]);
        if (i > 0) {
            add_change(&fitting, i);
        }
    }
    add_strays(&fitting, unconfirmed);
    arena_release(scratch);
}
