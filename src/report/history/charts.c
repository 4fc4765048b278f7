/* Small multiples: each series with its levels, its outliers, and what changed beside it. */
#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "report/figure.h"
#include "report/history/parts.h"

#include <math.h>

enum {
    MOST_PANELS = 30, /* below full detail */
    MOST_PANELS_A_FIGURE = 12,
    MOST_PANELS_IN_BRIEF = 3,
    MOST_DOTS = 300,
    MOST_MARKS = 3,
    TONE_LEVEL = 0,
    TONE_STRAY = 1
};

static double day_of(const Moment *moment) {
    return (double)date_days(moment->date) + (double)moment->date.second / SECONDS_PER_DAY;
}

static const char *tip_of(Arena *arena, const Track *track, size_t point) {
    const Moment *moment = point_moment(track, point);
    const char *when = date_text(arena, moment->date);
    const char *commit = moment->commit ? commit_text(arena, moment->commit) : NULL;
    const char *number = number_setting(arena, track->points.items[point].number);
    return text_format(arena, "%s%s%s: %s %s", when, commit ? ", " : "", commit ? commit : "",
                       number, metric_unit_text(track->metric));
}

/* The levels carry the runs' caveats, so only strays name their values. */
static void plot_runs(Arena *arena, ChartSpec *panel, const Track *track) {
    ChartSeries *runs = chart_add_series(arena, panel, "Run", MARK_CLOUD, TONE_LEVEL);
    ChartSeries *strays =
        chart_add_series(arena, panel, "Outlier or unconfirmed", MARK_DOTS, TONE_STRAY);
    size_t count = track->points.count;
    size_t stride = 1 + (count - 1) / MOST_DOTS;
    for (size_t i = 0; i < count; i++) {
        const Sounding *point = &track->points.items[i];
        if (point->is_stray || (count - 1 - i) % stride == 0) {
            ChartSeries *series = point->is_stray ? strays : runs;
            ChartPoint dot = {.x = day_of(point_moment(track, i)),
                              .y = point->number,
                              .tip = tip_of(arena, track, i)};
            dot.value_id = point->is_stray ? point->value->id : NULL;
            LIST_PUSH(arena, &series->points, dot);
        }
    }
    panel->series.count -= strays->points.count == 0;
}

static void plot_levels(Composer *composer, ChartSpec *panel, const Track *track) {
    ChartSeries *levels = chart_add_series(composer->arena, panel, "Level", MARK_TRACE, TONE_LEVEL);
    for (size_t i = 0; i < track->levels.count; i++) {
        const Period *level = &track->levels.items[i];
        size_t end = i + 1 < track->levels.count ? level[1].first : level->last;
        figure_plot_value(composer, levels, day_of(point_moment(track, level->first)), level->value)
            ->is_weak = false;
        figure_plot_value(composer, levels, day_of(point_moment(track, end)), level->value)
            ->is_weak = false;
    }
}

static void add_rule(Arena *arena, ChartSpec *panel, const Line *line, const Mark *mark) {
    enum {
        LONGEST_LABEL = 24
    };
    bool is_evident =
        text_is_one_of(mark->name, "hardware set-up") || text_equal(mark->name, "engine version");
    const char *label = is_evident ? mark->to : text_format(arena, "%s %s", mark->name, mark->to);
    label = text_equal(mark->name, FIELD_WORKLOAD) ? "new workload" : label;
    ChartRule rule = {.at = day_of(line->nights.items[mark->night].moment),
                      .label = text_shortened(arena, label, LONGEST_LABEL)};
    LIST_PUSH(arena, &panel->rules, rule);
}

static bool begins_level(const Track *track, const Mark *mark) {
    for (size_t i = 1; i < track->levels.count; i++) {
        if (track->points.items[track->levels.items[i].first].night == mark->night) {
            return true;
        }
    }
    return false;
}

/* Where the version changes all the time, only its changes at a step are drawn. */
static void plot_marks(Arena *arena, ChartSpec *panel, const Track *track) {
    const Line *line = track->line;
    if (line->predecessor) {
        add_rule(arena, panel, line, &line->succession);
    }
    for (size_t i = 0; i < line->marks.count && panel->rules.count <= MOST_MARKS; i++) {
        if (line->marks.count <= MOST_MARKS || begins_level(track, &line->marks.items[i])) {
            add_rule(arena, panel, line, &line->marks.items[i]);
        }
    }
    if (line->successor) {
        add_rule(arena, panel, line->successor, &line->successor->succession);
    }
}

static bool is_same_figure(const Track *one, const Track *other) {
    return metric_is(one->metric, other->metric) && text_equal(one->stat, other->stat);
}

static const char *axis_title(Arena *arena, const Track *track) {
    const char *figure =
        text_capitalised(arena, statistic_title(arena, track->metric, track->stat));
    const char *unit = metric_unit_text(track->metric);
    return *unit ? text_format(arena, "%s (%s)", figure, unit) : figure;
}

static bool share_figure(const Track *one, const Track *other) {
    const Repeats *first = one->line->repeats;
    const Repeats *second = other->line->repeats;
    return first->setup == second->setup && first->cell->workload == second->cell->workload;
}

/* What the titles of the lines begin with, up to a comma. */
static size_t shared_title_size(TrackList tracks) {
    const char *first = tracks.items[0]->line->repeats->title;
    size_t shared = 0;
    for (size_t size = 0;; size++) {
        bool is_boundary = true;
        for (size_t i = 0; i < tracks.count; i++) {
            const char *title = tracks.items[i]->line->repeats->title;
            if (title[size] != first[size]) {
                return shared;
            }
            is_boundary &= title[size] == '\0' || text_starts_with(title + size, ", ");
        }
        shared = is_boundary ? size : shared;
        if (first[size] == '\0') {
            return shared;
        }
    }
}

static void add_figure(Composer *composer, Node *section, TrackList tracks) {
    Arena *arena = composer->arena;
    bool is_one_figure = true;
    for (size_t i = 1; i < tracks.count; i++) {
        is_one_figure &= is_same_figure(tracks.items[0], tracks.items[i]);
    }
    ChartSpec *chart = figure_new_chart(composer, CHART_PLOT);
    chart->x.is_date = true;
    chart->shares_x = true;
    chart->y.title = is_one_figure ? axis_title(arena, tracks.items[0]) : NULL;
    size_t shared = shared_title_size(tracks);
    for (size_t i = 0; i < tracks.count; i++) {
        const Track *track = tracks.items[i];
        const char *own = track->line->repeats->title + shared;
        own += shared > 0 && *own ? sizeof ", " - 1 : 0;
        ChartSpec *panel =
            tracks.count > 1 ? chart_add_panel(arena, chart, *own ? own : NULL) : chart;
        panel->y.title = is_one_figure ? panel->y.title : axis_title(arena, track);
        plot_runs(arena, panel, track);
        plot_levels(composer, panel, track);
        plot_marks(arena, panel, track);
    }
    const char *title = text_copy_size(arena, tracks.items[0]->line->repeats->title, shared);
    figure_add(composer, section, "series", chart,
               text_format(arena, "%s%s by date, with its levels. The axes do not start at zero.",
                           title, *title ? ": each series" : "Each series"));
}

static size_t interest_of(const Track *track) {
    const Track *lead = track->line->tracks.items[0];
    bool has_news = track->latest || track->points.items[track->points.count - 1].is_stray;
    bool is_worse = track->latest && track->latest->ruling == RULING_WORSE;
    return (size_t)is_worse + has_news + (track == lead);
}

/* Of the statistics of one metric, the first with news stands for the others. */
static bool is_worth_showing(const Track *track, bool is_alone) {
    for (size_t i = 0; track->line->tracks.items[i] != track; i++) {
        const Track *other = track->line->tracks.items[i];
        if (metric_is(other->metric, track->metric) && interest_of(other) >= interest_of(track)) {
            return false;
        }
    }
    return interest_of(track) > 0 || (is_alone && text_is_one_of(track->metric->key, "ttft tpot"));
}

static int most_interesting_first(const void *a, const void *b) {
    return compare_sizes(interest_of(*(Track *const *)b), interest_of(*(Track *const *)a));
}

static int compare_by_place(const void *a, const void *b) {
    const Repeats *one = (*(Track *const *)a)->line->repeats;
    const Repeats *other = (*(Track *const *)b)->line->repeats;
    int order = compare_sizes(one->setup->index, other->setup->index);
    order = order != 0 ? order
                       : compare_sizes(one->cell->workload->index, other->cell->workload->index);
    static const char *const AXES[] = {FACTOR_CONCURRENCY, FACTOR_RATE, FACTOR_DEPTH};
    for (size_t i = 0; order == 0 && i < COUNT_OF(AXES); i++) {
        order = compare_numbers(cell_load(one->cell, AXES[i]), cell_load(other->cell, AXES[i]));
    }
    return order;
}

static TrackList choose_tracks(const Composer *composer, const History *history) {
    Arena *arena = composer->arena;
    TrackList tracks = {0};
    if (composer->detail == DETAIL_BRIEF && history->events.count > 0) {
        for (size_t i = 0; i < history->events.count && tracks.count < MOST_PANELS_IN_BRIEF; i++) {
            Track *track = (Track *)history->events.items[i]->shifts.items[0]->track;
            bool is_new = true;
            for (size_t k = 0; k < tracks.count; k++) {
                is_new &= tracks.items[k] != track;
            }
            if (is_new) {
                LIST_PUSH(arena, &tracks, track);
            }
        }
        return tracks;
    }
    for (size_t i = 0; i < history->tracks.count; i++) {
        Track *track = history->tracks.items[i];
        if (composer->detail == DETAIL_FULL || is_worth_showing(track, history->lines.count == 1)) {
            LIST_PUSH(arena, &tracks, track);
        }
    }
    size_t most = composer->detail == DETAIL_BRIEF ? MOST_PANELS_IN_BRIEF : MOST_PANELS;
    if (composer->detail != DETAIL_FULL && tracks.count > most) {
        sort_stable(arena, tracks.items, tracks.count, sizeof(Track *), most_interesting_first);
        tracks.count = most;
    }
    sort_stable(arena, tracks.items, tracks.count, sizeof(Track *), compare_by_place);
    return tracks;
}

/* A figure holds one set-up and workload, unless that would leave it nearly empty. */
static size_t figure_size(Track *const *tracks, size_t count) {
    size_t size = 1;
    while (size < count && size < MOST_PANELS_A_FIGURE &&
           (share_figure(tracks[size - 1], tracks[size]) ||
            !share_figure(tracks[0], tracks[size - 1]) || size <= MOST_PANELS_IN_BRIEF)) {
        size++;
    }
    return size;
}

void history_charts_compose(Composer *composer, const History *history) {
    TrackList tracks = choose_tracks(composer, history);
    Node *section = compose_section(composer, "levels");
    const char *oldest = moment_day(composer->arena, history->oldest);
    prose(composer, section->first, "{counted} in {count} series, from {text} to {text}",
          history->run_count, "run", history->tracks.count, oldest,
          moment_day(composer->arena, history->newest));
    prose(composer, compose_paragraph(composer, section),
          "A level is the median of three or more nights. Steps are placed by least absolute "
          "error, as in PELT (Killick and others, 2012), with a penalty that allows for the "
          "noise and for the number of series. Those under {number} % are left out.",
          100 * history->least_step);
    if (tracks.count < history->tracks.count) {
        prose(composer, section->last, " Full detail draws every series, not only these {count}.",
              tracks.count);
    }
    for (size_t done = 0; done < tracks.count;) {
        size_t size = figure_size(tracks.items + done, tracks.count - done);
        add_figure(composer, section, (TrackList){.items = tracks.items + done, .count = size});
        done += size;
    }
}
