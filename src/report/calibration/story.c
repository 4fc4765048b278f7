/* What the topics of a calibration's report share. */
#include "report/calibration/topics.h"

#include "base/number.h"
#include "base/text.h"
#include "report/quantity.h"

#include <math.h>

Node *story_section(const Story *story, const char *id) {
    Node *section = compose_section(story->composer, id);
    if (story->name) {
        prose(story->composer, section->first, "{text}: ", story->name);
    }
    return section;
}

const Value *replay_value(const Replay *replay, ReplayValue which) {
    return *(const Value *const *)(const void *)((const char *)replay + which);
}

Span story_span_of_trials(const Story *story, ReplayValue which) {
    Span span = {0};
    for (size_t i = 0; i < story->calibration->trial_count; i++) {
        span_add(&span, replay_value(&story->calibration->replays.items[i], which));
    }
    return span;
}

Span story_span_of_all(const Story *story, ReplayValue which) {
    Span span = story_span_of_trials(story, which);
    span_add(&span, replay_value(story->sim, which));
    return span;
}

/* A replay's times run from milliseconds to minutes, so each takes the unit that suits it. */
static void add_figure(const Story *story, Table *table, const Value *value) {
    if (!value_is_known(value) || !text_equal(value->metric->unit, "ms")) {
        table_value(table, value);
        return;
    }
    Node *cell = table_cell(table);
    cell->is_numeric = true;
    prose(story->composer, cell, "{precise}", value);
}

void story_replay_table(const Story *story, Node *section, const char *id, const char *caption,
                        const ReplayFigure *figures, size_t count) {
    const Calibration *calibration = story->calibration;
    Table *table = table_begin(story->composer, section, id, caption);
    table_column(table, "Figure");
    for (size_t i = 0; i < calibration->replays.count; i++) {
        table_column(table, calibration->replays.items[i].title);
    }
    for (size_t row = 0; row < count; row++) {
        if (!story_span_of_all(story, figures[row].value).least) {
            continue;
        }
        table_text(table, figures[row].title);
        for (size_t i = 0; i < calibration->replays.count; i++) {
            add_figure(story, table,
                       replay_value(&calibration->replays.items[i], figures[row].value));
        }
    }
    table_end(table);
}

ChartPoint *story_labelled(const Story *story, ChartSeries *series, size_t row,
                           const Value *value) {
    if (!value) {
        return NULL;
    }
    ChartPoint *point = figure_row_value(story->composer, series, row, value);
    point->label = value_text(story->composer->arena, value, PROSE_DIGITS);
    return point;
}

ChartSpec *story_replay_chart(const Story *story, ReplayValue which, ChartMark mark) {
    Arena *arena = story->composer->arena;
    ChartSpec *chart = figure_new_chart(story->composer, CHART_ROWS);
    ChartSeries *real = chart_add_series(arena, chart, NULL, mark, TONE_REAL);
    ChartSeries *sim = chart_add_series(arena, chart, NULL, mark, TONE_SIM);
    for (size_t i = 0; i < story->calibration->replays.count; i++) {
        const Replay *replay = &story->calibration->replays.items[i];
        LIST_PUSH(arena, &chart->rows, replay->title);
        story_labelled(story, replay == story->sim ? sim : real, i, replay_value(replay, which));
    }
    return chart;
}

bool story_say_latencies(const Story *story, Node *parent, const char *opening,
                         const Value *const values[LATENCY_COUNT]) {
    size_t left = 0;
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        left += values[latency] != NULL;
    }
    const char *joint = opening;
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        if (values[latency]) {
            prose(story->composer, parent, "{text}{value} in {text}", joint, values[latency],
                  replay_latency_metric(latency)->title);
            joint = --left > 1 ? ", " : " and ";
        }
    }
    return joint != opening;
}

const char *story_statistic(const Story *story, Latency latency, BiasStat stat) {
    return text_format(story->composer->arena, "%s" NO_BREAK_SPACE "%s",
                       replay_latency_metric(latency)->title, bias_stat_name(stat));
}

const char *story_index(const Story *story, double index) {
    return isnan(index) ? NUMBER_MISSING : number_exact(story->composer->arena, index);
}
