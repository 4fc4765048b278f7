/* The latencies themselves: real and simulated percentiles, and the statistics of each replay. */
#include "report/calibration/topics.h"

#include "base/text.h"

static const char *const STATS[] = {"mean", "p50", "p90", "p95", "p99", "max"};

static void say_sides(const Story *story, Node *heading) {
    size_t compared = 0;
    size_t lower = 0;
    size_t higher = 0;
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        for (BiasStat stat = BIAS_P50; stat < BIAS_STAT_COUNT; stat++) {
            const Value *bias = story->calibration->latencies[latency].bias[stat];
            compared += bias != NULL;
            lower += value_number(bias) < 0;
            higher += value_number(bias) > 0;
        }
    }
    if (compared == 0) {
        prose(story->composer, heading, "No percentile is recorded on both sides");
    } else if (lower + higher == 0) {
        prose(story->composer, heading, "The simulated percentiles equal the real ones");
    } else {
        prose(story->composer, heading,
              "The simulator is {text} than the server at {count} of {counted}",
              lower >= higher ? "faster" : "slower", lower >= higher ? lower : higher, compared,
              "percentile");
    }
}

static void add_chart(const Story *story, Node *section) {
    Composer *composer = story->composer;
    Arena *arena = composer->arena;
    ChartSpec *chart = figure_new_chart(composer, CHART_ROWS);
    chart->x = (ChartAxis){.title = "Latency (ms)", .is_log = true};
    ChartSeries *real = chart_add_series(arena, chart, "Real", MARK_DOTS, TONE_REAL);
    ChartSeries *sim = chart_add_series(arena, chart, "Simulated", MARK_DOTS, TONE_SIM);
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const Bias *bias = &story->calibration->latencies[latency];
        for (BiasStat stat = BIAS_P50; stat < BIAS_STAT_COUNT && bias_is_recorded(bias); stat++) {
            figure_row_value(composer, real, chart->rows.count, bias->real[stat]);
            figure_row_value(composer, sim, chart->rows.count, bias->sim[stat]);
            LIST_PUSH(arena, &chart->rows, story_statistic(story, latency, stat));
        }
    }
    figure_add(composer, section, "percentiles-chart", chart,
               "Real and simulated percentiles. A real one is the mean of the trials’ own.");
}

static void add_row(const Story *story, Table *table, const Bias *bias, const char *title,
                    const Group *group) {
    const Metric *metric = replay_latency_metric(bias->latency);
    Arena *arena = story->composer->arena;
    table_text(table, text_format(arena, "%s, %s", metric->title, text_lower(arena, title)));
    for (size_t i = 0; i < COUNT_OF(STATS); i++) {
        table_value(table, group_find(group, metric->key, STATS[i]));
    }
}

static void add_table(const Story *story, Node *section) {
    const Calibration *calibration = story->calibration;
    Table *table = table_begin(story->composer, section, "percentiles-table",
                               "The statistics of each replay.");
    table_column(table, "Latency");
    for (size_t i = 0; i < COUNT_OF(STATS); i++) {
        table_column(table, STATS[i][0] == 'p'
                                ? STATS[i]
                                : text_capitalised(story->composer->arena, STATS[i]));
    }
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const Bias *bias = &calibration->latencies[latency];
        for (size_t i = 0; i < calibration->replays.count && bias_is_recorded(bias); i++) {
            if (i == calibration->trial_count && calibration->trial_count != 1) {
                add_row(story, table, bias, "Trials pooled", bias->pooled);
            }
            add_row(story, table, bias, calibration->replays.items[i].title, bias->replays[i]);
        }
    }
    table_end(table);
}

void story_percentiles(const Story *story) {
    bool is_recorded = false;
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        is_recorded |= bias_is_recorded(&story->calibration->latencies[latency]);
    }
    if (is_recorded) {
        Node *section = story_section(story, "percentiles");
        say_sides(story, section->first);
        add_chart(story, section);
        add_table(story, section);
    }
}
