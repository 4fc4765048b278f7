/* The simulator's error on each request, and the requests that decide each bias. */
#include "report/calibration/topics.h"

#include "base/text.h"

#include <math.h>

enum {
    MAX_RANKS_NAMED = 6
};

static void add_scatter(const Story *story, Node *section) {
    Composer *composer = story->composer;
    ChartSpec *chart = figure_new_chart(composer, CHART_PLOT);
    chart->x = (ChartAxis){.title = "Real (ms)", .is_log = true};
    chart->y = (ChartAxis){.title = "Simulated (ms)", .is_log = true};
    chart->has_diagonal = true;
    const PairedErrors *errors = story->calibration->pairing->errors;
    bool is_thinned = false;
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const Curve *scatter = &errors[latency].scatter;
        if (scatter->total > 0) {
            const char *name = replay_latency_metric(latency)->title;
            figure_plot_curve(
                composer, chart,
                chart_add_series(composer->arena, chart, name, MARK_CLOUD, TONE_LATENCY + latency),
                scatter);
            is_thinned |= scatter->points.count < scatter->total;
        }
    }
    Node *figure = figure_add(composer, section, "scatter", chart,
                              "Each request, simulated against its mean over the real trials. "
                              "Below the line the simulator is faster.");
    if (is_thinned) {
        prose(composer, figure->first, " The dots are a selection that keeps the extremes.");
    }
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        compose_cite(composer, figure, errors[latency].typical);
    }
}

static void add_error_table(const Story *story, Node *section) {
    Table *table = table_begin(story->composer, section, "errors-table",
                               "The size of the simulator’s error on one request, beside that "
                               "request’s spread between the real trials.");
    table_column(table, "Latency");
    table_column(table, "Pairs");
    table_column(table, "Error, median");
    table_column(table, "Error, p90");
    table_column(table, "Spread, median");
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const PairedErrors *errors = &story->calibration->pairing->errors[latency];
        table_text(table, replay_latency_metric(latency)->title);
        table_number(table, (double)errors->scatter.total);
        table_value(table, errors->typical);
        table_value(table, errors->large);
        table_value(table, errors->typical_spread);
    }
    table_end(table);
}

static void say_errors(const Story *story, Node *parent) {
    const Value *medians[LATENCY_COUNT];
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        medians[latency] = story->calibration->pairing->errors[latency].typical;
    }
    story_say_latencies(story, parent, "Request by request, the median error is ", medians);
}

static void add_decider_chart(const Story *story, Node *section) {
    Arena *arena = story->composer->arena;
    ChartSpec *chart = figure_new_chart(story->composer, CHART_ROWS);
    chart->x =
        (ChartAxis){.title = "Part of the mean’s bias (percentage points)", .from_zero = true};
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const PairedErrors *errors = &story->calibration->pairing->errors[latency];
        ChartSeries *series =
            chart_add_series(arena, chart, NULL, MARK_BAR, TONE_LATENCY + latency);
        for (size_t i = 0; i < errors->deciders.count; i++) {
            const PairedRequest *request = errors->deciders.items[i];
            story_labelled(story, series, chart->rows.count, request->errors[latency].part);
            LIST_PUSH(arena, &chart->rows,
                      text_format(arena, "%s, request %s", replay_latency_metric(latency)->title,
                                  story_index(story, request->index)));
        }
    }
    figure_add(story->composer, section, "deciders-chart", chart,
               "The requests that weigh most in the bias of each mean. The parts of all pairs add "
               "up to the bias over the pairs.");
}

static void add_decider_table(const Story *story, Node *section) {
    static const char *const TITLES[] = {"Latency",   "Request",          "Real",
                                         "Simulated", "Part of the bias", "Bias without it"};
    Table *table = table_begin(story->composer, section, "deciders-table",
                               "Those requests, and the bias of the mean over the other pairs.");
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        table_column(table, TITLES[i]);
    }
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const PairedErrors *errors = &story->calibration->pairing->errors[latency];
        for (size_t i = 0; i < errors->deciders.count; i++) {
            const RequestError *error = &errors->deciders.items[i]->errors[latency];
            table_text(table, replay_latency_metric(latency)->title);
            table_text(table, story_index(story, errors->deciders.items[i]->index));
            table_value(table, error->real);
            table_value(table, error->sim);
            table_value(table, error->part);
            table_value(table, error->without);
        }
    }
    table_end(table);
}

static const char *indexes_text(const Story *story, const NumberList *indexes) {
    Arena *arena = story->composer->arena;
    TextList texts = {0};
    for (size_t i = 0; i < indexes->count && i < MAX_RANKS_NAMED; i++) {
        LIST_PUSH(arena, &texts, story_index(story, indexes->items[i]));
    }
    return text_format(arena, "%s%s", text_list_join(arena, &texts, ", "),
                       indexes->count > texts.count ? " and others" : "");
}

static void add_rank_table(const Story *story, Node *section) {
    Table *table = table_begin(story->composer, section, "ranks-table",
                               "A percentile is read from one or two requests of each replay, and "
                               "these decide its bias.");
    table_column(table, "Statistic");
    table_column(table, "Bias");
    table_column(table, "Real requests");
    table_column(table, "Simulated requests");
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const PairedErrors *errors = &story->calibration->pairing->errors[latency];
        const Bias *bias = &story->calibration->latencies[latency];
        for (BiasStat stat = BIAS_P50; stat < BIAS_STAT_COUNT; stat++) {
            if (bias->bias[stat]) {
                table_text(table, story_statistic(story, latency, stat));
                table_value(table, bias->bias[stat]);
                table_text(table, indexes_text(story, &errors->real_ranks[stat]));
                table_text(table, indexes_text(story, &errors->sim_ranks[stat]));
            }
        }
    }
    table_end(table);
}

static double weight(const PairedRequest *decider, Latency latency) {
    return fabs(value_number(decider->errors[latency].part));
}

static void compose_deciders(const Story *story) {
    const PairedRequest *weightiest = NULL;
    Latency its_latency = 0;
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const PairedErrors *errors = &story->calibration->pairing->errors[latency];
        if (errors->deciders.count == 0) {
            continue;
        }
        const PairedRequest *first = errors->deciders.items[0];
        if (!weightiest || weight(first, latency) > weight(weightiest, its_latency)) {
            weightiest = first;
            its_latency = latency;
        }
    }
    if (!weightiest) {
        return;
    }
    Node *section = story_section(story, "deciders");
    prose(story->composer, section->first,
          "Request {text} weighs most: it moves the bias of mean {text} by {value}",
          story_index(story, weightiest->index), replay_latency_metric(its_latency)->title,
          weightiest->errors[its_latency].part);
    add_decider_chart(story, section);
    add_decider_table(story, section);
    add_rank_table(story, section);
}

void story_say_errors(const Story *story, Node *finding) {
    Span spreads = {0};
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        span_add(&spreads, story->calibration->pairing->errors[latency].typical_spread);
    }
    say_errors(story, finding);
    if (spreads.least) {
        prose(story->composer, finding, "; the real trials differ from each other by {range}.",
              spreads.least, spreads.greatest);
    } else {
        prose(story->composer, finding,
              ". With one real trial, the spread between trials is unknown.");
    }
}

void story_errors(const Story *story) {
    const Pairing *pairing = story->calibration->pairing;
    Span errors = {0};
    for (Latency latency = 0; pairing && latency < LATENCY_COUNT; latency++) {
        span_add(&errors, pairing->errors[latency].typical);
    }
    if (!errors.least) {
        return;
    }
    Node *section = story_section(story, "paired-errors");
    say_errors(story, section->first);
    add_scatter(story, section);
    add_error_table(story, section);
    compose_deciders(story);
}

void story_requests(const Story *story) {
    Arena *arena = story->composer->arena;
    const Pairing *pairing = story->calibration->pairing;
    if (!pairing || pairing->listed.count == 0) {
        return;
    }
    bool is_all = (double)pairing->listed.count == pairing->paired->number;
    Node *section = story_section(story, "requests");
    section->role = SECTION_APPENDIX;
    prose(story->composer, section->first,
          is_all ? "The error on each of {counted}" : "The {counted} with the largest errors",
          pairing->listed.count, "paired request");
    Table *table =
        table_begin(story->composer, section, "requests-table",
                    "Each request’s mean over the real trials, and the simulator’s error.");
    table_column(table, "Request");
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const char *title = replay_latency_metric(latency)->title;
        table_column(table, text_format(arena, "Real %s", title));
        table_column(table, text_format(arena, "%s error", title));
    }
    for (size_t i = 0; i < pairing->listed.count; i++) {
        const PairedRequest *request = pairing->listed.items[i];
        table_text(table, story_index(story, request->index));
        for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
            table_value(table, request->errors[latency].real);
            table_value(table, request->errors[latency].relative);
        }
    }
    table_end(table);
}
