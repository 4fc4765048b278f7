/* TTFT against input length, and latency over the course of a run. */
#include "report/runs/block.h"

#include <math.h>

/* Which of a set-up's scatters, and the two medians that sum it up. */
typedef struct Split {
    const char *id;
    const char *halves[2];
    const char *column_titles[2];
    bool is_by_time;
} Split;

static const Value *const *medians_of(const Pool *pool, const Split *split) {
    return split->is_by_time ? pool->ttft_by_time_half : pool->ttft_by_input_half;
}

static const Curve *curve_of(const Pool *pool, const Split *split) {
    return split->is_by_time ? &pool->ttft_by_time : &pool->ttft_by_input;
}

/* The last set-up that has the scatter: in a sweep, the highest load. NULL when none has. */
static const Pool *leading_pool(const Block *block, const Split *split) {
    const Pool *found = NULL;
    for (size_t i = 0; i < block->pools.count; i++) {
        const Pool *pool = block->pools.items[i];
        found = curve_of(pool, split)->total > 0 && medians_of(pool, split)[0] ? pool : found;
    }
    return found;
}

static void plot(Composer *composer, ChartSpec *chart, const char *name, const Curve *curve,
                 bool *is_thinned) {
    if (curve->total > 0) {
        figure_plot_curve(
            composer, chart,
            chart_add_series(composer->arena, chart, name, MARK_CLOUD, chart->series.count), curve);
        *is_thinned = *is_thinned || curve->points.count < curve->total;
    }
}

static bool spans_decades(const ChartSpec *chart) {
    static const double LOG_FROM = 100;
    double least = INFINITY;
    double greatest = 0;
    for (size_t i = 0; i < chart->series.count; i++) {
        for (size_t k = 0; k < chart->series.items[i]->points.count; k++) {
            least = fmin(least, chart->series.items[i]->points.items[k].y);
            greatest = fmax(greatest, chart->series.items[i]->points.items[k].y);
        }
    }
    return least > 0 && greatest > LOG_FROM * least;
}

static void add_chart(const Block *block, Node *section, const Split *split, const Pool *leader) {
    Composer *composer = block->composer;
    bool shows_all = block->pools.count > 1 && block->pools.count <= MAX_OVERLAID;
    bool shows_e2e = split->is_by_time && !shows_all && leader->e2e_by_time.total > 0;
    bool is_thinned = false;
    ChartSpec *chart = figure_new_chart(composer, CHART_PLOT);
    chart->x.title =
        split->is_by_time ? "Start, since the first request (s)" : "Input length (tokens)";
    chart->x.is_whole = !split->is_by_time;
    chart->y.title = shows_e2e ? "Latency (ms)" : "TTFT (ms)";
    for (size_t i = 0; shows_all && i < block->pools.count; i++) {
        const Pool *pool = block->pools.items[i];
        plot(composer, chart, block_member_name(block, pool), curve_of(pool, split), &is_thinned);
    }
    if (!shows_all) {
        plot(composer, chart, shows_e2e ? "TTFT" : NULL, curve_of(leader, split), &is_thinned);
    }
    if (shows_e2e) {
        plot(composer, chart, "E2E", &leader->e2e_by_time, &is_thinned);
    }
    chart->y.is_log = spans_decades(chart);
    chart->y.from_zero = !chart->y.is_log;
    Node *figure =
        figure_add(composer, section, split->id, chart, "Each dot is a successful request");
    prose(composer, figure->first, !shows_all && block->pools.count > 1 ? " of {text}" : "",
          block_member_name(block, leader));
    prose(composer, figure->first,
          split->is_by_time && leader->runs.count > 1 ? ", in the first run." : ".");
    prose(composer, figure->first,
          is_thinned
              ? " Crowded dots are thinned, so their density means nothing; the extremes are kept."
              : "");
    for (size_t i = 0; i < block->pools.count; i++) {
        compose_cite(composer, figure, pool_value(block->pools.items[i], &METRIC_TTFT, "mean"));
    }
    compose_cite(composer, figure, shows_e2e ? pool_value(leader, &METRIC_E2E, "mean") : NULL);
}

static void add_table(const Block *block, Node *section, const Split *split) {
    Table *table = table_begin(block->composer, section, split->id,
                               "Median TTFT, with the requests split at their median ");
    prose(block->composer, table_caption(table), split->is_by_time ? "start." : "input length.");
    block_name_column(block, table);
    for (size_t half = 0; half < 2; half++) {
        table_column(table, split->column_titles[half]);
        table_column(table, "Requests");
    }
    for (size_t i = 0; i < block->pools.count; i++) {
        const Value *const *medians = medians_of(block->pools.items[i], split);
        if (!medians[0]) {
            continue;
        }
        block_name_cell(block, table, block->pools.items[i]);
        for (size_t half = 0; half < 2; half++) {
            table_value(table, medians[half]);
            table_number(table, medians[half]->n);
        }
    }
    table_end(table);
}

static void compose_split(const Block *block, const Split *split) {
    const Pool *leader = leading_pool(block, split);
    if (!leader) {
        return;
    }
    const Value *const *medians = medians_of(leader, split);
    Node *section = block_section(block, split->id);
    block_begin_sentence(block, section->first, "median TTFT");
    prose(block->composer, section->first, " is {value} for the {text} and {value} for the {text}",
          medians[0], split->halves[0], medians[1], split->halves[1]);
    prose(block->composer, section->first, block->pools.count > 1 ? " ({text})" : "",
          block_member_name(block, leader));
    add_chart(block, section, split, leader);
    add_table(block, section, split);
}

void scatters_compose(const Block *block) {
    static const Split BY_INPUT = {
        "input-length", {"shorter inputs", "longer"}, {"Shorter inputs", "Longer inputs"}, false};
    static const Split BY_TIME = {
        "timeline", {"earlier requests", "later"}, {"Earlier requests", "Later requests"}, true};
    compose_split(block, &BY_INPUT);
    compose_split(block, &BY_TIME);
}
