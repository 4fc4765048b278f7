/* The size of a shift and its verdict, and the events that the shifts of one day make. */
#include "analysis/diagnoses.h"
#include "analysis/history/steps.h"
#include "base/sort.h"
#include "base/text.h"
#include "caveats/history.h"
#include "stats/portable_math.h"

#include <math.h>
#include <string.h>

/* In points: a rise of the failure rate that can explain a lower latency. */
static const double TELLING_FAILURES = 1;
static const double NEARLY_AS_BAD = 0.5;

static Value *add_size(Analysis *analysis, const Shift *shift, const char *kind, bool in_points) {
    Arena *arena = analysis->arena;
    const Metric *of = shift->track->metric;
    double before = shift->before->number;
    double difference = shift->after->number - before;
    Metric metric = {.unit = in_points ? "points" : "%", .better = of->better, .is_signed = true};
    metric.key = text_format(arena, "%s_%s%s", of->key, kind, in_points ? "_points" : "");
    metric.title = text_format(arena, "%s %s", of->title, kind);
    Group *group = (Group *)shift->after->group;
    Value *size = group_add(analysis, group, metric_new(arena, metric), shift->track->stat,
                            in_points ? difference : 100 * difference / fabs(before), NAN,
                            in_points ? "after − before" : "100 × (after / before − 1)");
    size->missing = value_is_known(size) ? NULL : "the level before is zero";
    value_inherit(analysis, size, shift->before);
    value_inherit(analysis, size, shift->after);
    return size;
}

/* The mean failure rate of the runs behind a value. */
static double failure_rate_behind(const Value *value) {
    double failed = 0;
    double sent = 0;
    for (size_t i = 0; i < value->group->populations.count; i++) {
        Counts counts = value->group->populations.items[i]->counts;
        if (counts.ok + counts.failed > 0) {
            failed += counts.failed;
            sent += counts.ok + counts.failed;
        }
    }
    return 100 * failed / sent;
}

static Ruling ruling_of(Analysis *analysis, const Shift *shift, Value *size) {
    if (shift->harm > 0) {
        /* Under a fault that was there all along, worse is still worse. */
        const Caveat *old = value_spoiler(shift->before);
        const Caveat *own = value_spoiler(shift->after);
        bool is_alike = old && own && text_equal(old->code, own->code);
        return !is_alike && win_spoiler(shift->before, shift->after) ? RULING_INCOMPARABLE
                                                                     : RULING_WORSE;
    }
    bool sheds =
        failure_rate_behind(shift->after) > failure_rate_behind(shift->before) + TELLING_FAILURES;
    if (sheds && shift->track->metric->better == BETTER_LOWER) {
        value_warn(analysis, size, (Caveat){.type = &CAVEAT_FASTER_BY_FAILING});
        return RULING_INCOMPARABLE;
    }
    return win_spoiler(shift->after, shift->before) ? RULING_INCOMPARABLE : RULING_BETTER;
}

/* The interval keeps its width, and lies round the change as it is shown. */
static Interval interval_of(const Value *size, Interval step, bool is_share) {
    double reach = (step.high - step.low) / 2;
    if (is_share) {
        return (Interval){size->number - 100 * reach, size->number + 100 * reach};
    }
    double factor = isnan(reach) ? NAN : portable_exp(reach);
    double percent = 100 + size->number;
    return percent > 0 ? (Interval){percent / factor - 100, percent * factor - 100}
                       : interval_none();
}

Shift *shift_new(Analysis *analysis, Shift shift, const char *kind, Interval step) {
    bool is_share = metric_is(shift.track->metric, &METRIC_FAILURE_RATE);
    Value *change = add_size(analysis, &shift, kind, false);
    Value *size = is_share ? add_size(analysis, &shift, kind, true) : change;
    size->interval = interval_of(size, step, is_share);
    if (shift.is_gradual) {
        value_warn(analysis, size, (Caveat){.type = &CAVEAT_GRADUAL_CHANGE});
    }
    double rise = value_is_known(size) ? size->number : INFINITY;
    shift.harm = shift.track->metric->better == BETTER_HIGHER ? -rise : rise;
    shift.change = change;
    shift.size = size;
    shift.ruling = ruling_of(analysis, &shift, size);
    return arena_copy(analysis->arena, &shift, 1, sizeof shift);
}

/* The end of a few good nights is a return to normal, and comes after the regressions. */
static int standing_of(const Shift *shift) {
    if (shift->ruling == RULING_WORSE) {
        return shift->ends_spell;
    }
    return shift->ruling == RULING_INCOMPARABLE ? 2 : 3;
}

static int worst_first(const void *a, const void *b) {
    const Shift *one = *(const Shift *const *)a;
    const Shift *other = *(const Shift *const *)b;
    int order = standing_of(one) - standing_of(other);
    return order != 0 ? order : compare_numbers(fabs(other->harm), fabs(one->harm));
}

static size_t place_in_line(const Track *track) {
    size_t place = 0;
    while (track->line->tracks.items[place] != track) {
        place++;
    }
    return place;
}

/* Where a line's figures move together, its throughput or a median says so better than a tail. */
static void lead_with_plainest(Event *event) {
    const Shift **shifts = event->shifts.items;
    const Shift *worst = shifts[0];
    size_t lead = 0;
    for (size_t i = 1; i < event->shifts.count; i++) {
        const Shift *shift = shifts[i];
        if (shift->track->line == worst->track->line && shift->ruling == worst->ruling &&
            fabs(shift->harm) >= NEARLY_AS_BAD * fabs(worst->harm) &&
            place_in_line(shift->track) < place_in_line(shifts[lead]->track)) {
            lead = i;
        }
    }
    const Shift *plainest = shifts[lead];
    memmove((void *)(shifts + 1), (const void *)shifts, lead * sizeof(Shift *));
    shifts[0] = plainest;
}

/* The shifts are sorted first, so the events come in the order of their worst. */
EventList events_of(Arena *arena, ShiftList shifts) {
    sort_stable(arena, (void *)shifts.items, shifts.count, sizeof(Shift *), worst_first);
    EventList events = {0};
    Map by_day = {0};
    for (size_t i = 0; i < shifts.count; i++) {
        const Shift *shift = shifts.items[i];
        const char *day = date_day_text(arena, shift->moment->date);
        Event *event = map_get(&by_day, day);
        if (!event) {
            event = ARENA_NEW(arena, Event);
            map_put(arena, &by_day, day, event);
            LIST_PUSH(arena, &events, event);
        }
        LIST_PUSH(arena, &event->shifts, shift);
        bool is_alike = shift->ruling == event->shifts.items[0]->ruling;
        event->alike += is_alike;
        event->undone += is_alike && shift->undone;
    }
    for (size_t i = 0; i < events.count; i++) {
        lead_with_plainest(events.items[i]);
    }
    return events;
}
