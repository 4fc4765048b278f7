/* The sections of a history: its events, its charts, its outliers and its undated runs. */
#include "base/text.h"
#include "report/history/parts.h"
#include "report/table.h"

enum {
    MOST_EVENTS = 8, /* these, below full detail */
    MOST_ROWS_AN_EVENT = 3,
    MOST_OUTLIERS = 3,
    MOST_UNDATED = 12
};

static size_t shown_of(const Composer *composer, size_t count, size_t most) {
    return composer->detail == DETAIL_FULL || count < most ? count : most;
}

static Table *begin(Composer *composer, Node *section, const char *id, const char *caption,
                    const char *const *titles) {
    Table *table = table_begin(composer, section, id, caption);
    for (; *titles; titles++) {
        table_column(table, *titles);
    }
    return table;
}

static void say_rest(Composer *composer, const Table *table, size_t shown, size_t count) {
    if (shown < count) {
        prose(composer, table_caption(table), " Full detail and the JSON output have {count} more.",
              count - shown);
    }
}

static void add_state(Composer *composer, Node *cell, const Shift *shift) {
    Mood mood = shift->ruling == RULING_BETTER ? MOOD_GOOD : MOOD_NEUTRAL;
    compose_verdict(composer, cell, ruling_name(shift->ruling),
                    shift->ruling == RULING_WORSE ? MOOD_BAD : mood);
    if (shift->undone) {
        prose(composer, cell,
              shift->ruling == RULING_WORSE ? ", recovered {text}" : " until {text}",
              moment_day(composer->arena, shift->undone));
    } else if (shift->undoes) {
        prose(composer, cell, ", undoes {text}",
              moment_day(composer->arena, shift->undoes->moment));
    } else if (shift->ruling == RULING_WORSE) {
        prose(composer, cell, ", not recovered");
    }
}

/* The row stands for `more` other shifts of its day too. */
static void add_shift_row(Composer *composer, Table *table, const Shift *shift, size_t more,
                          bool has_commits) {
    const char *commits = shift_commits(composer->arena, shift);
    table_text(table, moment_day(composer->arena, shift->moment));
    if (has_commits) {
        prose(composer, table_cell(table), commits ? "{code}" : "not recorded", commits);
    }
    Node *series = table_cell(table);
    prose(composer, series, "{text}", track_name(composer, shift->track));
    if (shift->mark) {
        prose(composer, series, " ({text} {text})", shift->mark->name, shift->mark->to);
    }
    if (more > 0) {
        prose(composer, series, "; and {count} more", more);
    }
    table_value(table, shift->size);
}

static bool has_commits(const EventList *events) {
    for (size_t i = 0; i < events->count; i++) {
        if (events->items[i]->shifts.items[0]->moment->commit) {
            return true;
        }
    }
    return false;
}

static Table *begin_shifts(Composer *composer, Node *section, const char *id, const char *caption,
                           const EventList *events) {
    const char *const with[] = {"Date", "Commits", "Series", "Change", NULL};
    const char *const without[] = {"Date", "Series", "Change", NULL};
    return begin(composer, section, id, caption, has_commits(events) ? with : without);
}

static void add_every_change(Composer *composer, Node *section, const EventList *events) {
    Table *table = begin_shifts(composer, section, "changes", "Every change, by event.", events);
    table_column(table, "95 % interval");
    table_column(table, "Levels");
    table_column(table, "Verdict");
    bool with_commits = has_commits(events);
    for (size_t i = 0; i < events->count; i++) {
        for (size_t k = 0; k < events->items[i]->shifts.count; k++) {
            const Shift *shift = events->items[i]->shifts.items[k];
            add_shift_row(composer, table, shift, 0, with_commits);
            table_interval(table, shift->size);
            prose(composer, table_cell(table), "{value} to {value}", shift->before, shift->after);
            add_state(composer, table_cell(table), shift);
        }
    }
    table_end(table);
}

static bool repeats_metric(const ShiftList *rows, const Shift *shift) {
    for (size_t i = 0; i < rows->count; i++) {
        const Track *shown = rows->items[i]->track;
        if (shown->line == shift->track->line && metric_is(shown->metric, shift->track->metric)) {
            return true;
        }
    }
    return false;
}

/* What got worse is named series by series, with one statistic for each metric. */
static void add_event_rows(Composer *composer, Table *table, const Event *event,
                           bool with_commits) {
    size_t most = composer->detail > DETAIL_BRIEF ? MOST_ROWS_AN_EVENT : 1;
    ShiftList rows = {0};
    for (size_t i = 0; i < event->shifts.count && rows.count < most; i++) {
        const Shift *shift = event->shifts.items[i];
        if (i == 0 || (shift->ruling == RULING_WORSE && !repeats_metric(&rows, shift))) {
            LIST_PUSH(composer->arena, &rows, shift);
        }
    }
    for (size_t i = 0; i < rows.count; i++) {
        size_t more = i + 1 == rows.count ? event->shifts.count - rows.count : 0;
        add_shift_row(composer, table, rows.items[i], more, with_commits);
        add_state(composer, table_cell(table), rows.items[i]);
    }
}

static void add_events(Composer *composer, const History *history) {
    const EventList *events = &history->events;
    size_t worse = 0;
    for (size_t i = 0; i < events->count; i++) {
        worse += events->items[i]->shifts.items[0]->ruling == RULING_WORSE;
    }
    Node *section = compose_section(composer, "events");
    prose(composer, section->first, "{counted}, ", events->count, "event");
    prose(composer, section->first,
          worse == 0           ? "none for the worse"
          : events->count == 1 ? "for the worse"
                               : "{count} for the worse",
          worse);
    Table *table = begin_shifts(composer, section, "event-table",
                                "The dates on which a level changed, worst first.", events);
    table_column(table, "Verdict");
    size_t shown = shown_of(composer, events->count,
                            composer->detail == DETAIL_BRIEF ? MOST_OUTLIERS : MOST_EVENTS);
    bool with_commits = has_commits(events);
    for (size_t i = 0; i < shown; i++) {
        add_event_rows(composer, table, events->items[i], with_commits);
    }
    say_rest(composer, table, shown, events->count);
    table_end(table)->showing = SHOWN_IN_BRIEF;
    if (composer->detail == DETAIL_FULL) {
        add_every_change(composer, section, events);
    }
}

static void add_stray_rows(Composer *composer, Table *table, const EventList *events, size_t shown,
                           const char *kind) {
    for (size_t i = 0; i < shown; i++) {
        add_shift_row(composer, table, events->items[i]->shifts.items[0],
                      events->items[i]->shifts.count - 1, false);
        table_text(table, kind);
    }
}

static void add_strays(Composer *composer, const History *history) {
    static const char *const TITLES[] = {"Date", "Series", "From its level", "Kind", NULL};
    size_t count = history->outliers.count + history->unconfirmed.count;
    size_t newest = shown_of(composer, history->unconfirmed.count, MOST_OUTLIERS);
    size_t outliers = shown_of(composer, history->outliers.count, MOST_OUTLIERS);
    Node *section = compose_section(composer, "outliers");
    prose(composer, section->first, "{counted} far from the level", count, "night");
    Table *table = begin(
        composer, section, "outlier-table",
        "Runs that are far off, and too few to make a level. No level includes them.", TITLES);
    add_stray_rows(composer, table, &history->unconfirmed, newest, "newest, unconfirmed");
    add_stray_rows(composer, table, &history->outliers, outliers, "outlier");
    say_rest(composer, table, newest + outliers, count);
    table_end(table);
}

static void add_undated(Composer *composer, const RunList *undated) {
    Node *section = compose_section(composer, "undated");
    prose(composer, section->first, "{counted} without a date", undated->count, "run");
    Node *list = compose_paragraph(composer, section);
    size_t shown = shown_of(composer, undated->count, MOST_UNDATED);
    for (size_t i = 0; i < shown; i++) {
        const Population *run = undated->items[i]->population;
        bool is_part = run->source->populations.count > 1 && run->pointer;
        prose(composer, list, i > 0 ? ", {code}" : "{code}", run->source->name);
        prose(composer, list, is_part ? " at {code}" : "", run->pointer);
    }
    prose(composer, list, shown < undated->count ? " and {count} more." : ".",
          undated->count - shown);
}

static const char *subject_of(Arena *arena, const Campaign *campaign) {
    const char *model = campaign->setups.count > 0 ? campaign->setups.items[0]->model : NULL;
    for (size_t i = 1; i < campaign->setups.count; i++) {
        model = text_equal(model, campaign->setups.items[i]->model) ? model : NULL;
    }
    return model ? text_format(arena, "History of %s", text_base_name(model)) : "Benchmark history";
}

void history_compose(Composer *composer) {
    const History *history = composer->analysis->history;
    if (!history) {
        return;
    }
    compose_subject(composer, subject_of(composer->arena, composer->analysis->campaign));
    if (history->events.count > 0) {
        add_events(composer, history);
    }
    if (history->tracks.count > 0) {
        history_charts_compose(composer, history);
    }
    if (history->outliers.count + history->unconfirmed.count > 0) {
        add_strays(composer, history);
    }
    if (history->undated.count > 0) {
        add_undated(composer, &history->undated);
    }
}
