/* One section for each latency: its trend or its level, a chart, and the table behind it. */
#include "base/text.h"
#include "report/runs/block.h"

#include <math.h>

/* Values further apart than this are drawn on a log axis. */
static const double LOG_FROM = 30;

static const char *const SHOWN_STATS[] = {"mean", "p50", "p90", "p95", "p99", "max"};

static void write_heading(const Block *block, Node *heading, const Metric *metric,
                          const char *middle) {
    Composer *composer = block->composer;
    const PoolList *pools = &block->pools;
    const Value *first = pool_value(pools->items[0], metric, middle);
    block_begin_sentence(block, heading, statistic_title(composer->arena, metric, middle));
    if (block->sweep) {
        trend_compose(block, heading, metric, middle, " goes");
        Trend trend = levels_trend(pools, metric, middle);
        prose(composer, heading, trend.first.pool != trend.last.pool ? " as the load rises" : "");
    } else if (pools->count > 1) {
        Span span = block_span(block, metric, middle);
        prose(composer, heading, " is {range} across the set-ups", span.least, span.greatest);
    } else {
        const char *tail = pools_tail_stat(&block->pools, metric);
        const Value *high = pool_value(pools->items[0], metric, tail);
        prose(composer, heading, " is {value}", first);
        if (high && !high->is_weak) {
            prose(composer, heading, ", and {text} {value}", tail, high);
        }
    }
}

Node *latency_add_distributions(const Block *block, Node *section, const Metric *metric) {
    Composer *composer = block->composer;
    ChartSpec *chart = figure_new_chart(composer, CHART_PLOT);
    chart->x.title = metric_heading(composer->arena, metric);
    chart->y = (ChartAxis){.title = "Share at or below (%)", .from_zero = true};
    double least = INFINITY;
    double greatest = 0;
    for (size_t i = 0; i < block->pools.count && block->pools.count <= MAX_OVERLAID; i++) {
        const Pool *pool = block->pools.items[i];
        const Curve *curve = pool_distribution(pool, metric->key);
        if (curve) {
            const char *name = block->pools.count > 1 ? block_member_name(block, pool) : NULL;
            figure_plot_curve(composer, chart,
                              chart_add_series(composer->arena, chart, name, MARK_STEPS, i), curve);
            least = fmin(least, curve->points.items[0].x);
            greatest = fmax(greatest, curve->points.items[curve->points.count - 1].x);
        }
    }
    if (chart->series.count == 0) {
        return NULL;
    }
    chart->x.is_log = least > 0 && greatest > LOG_FROM * least;
    Node *figure = figure_add(
        composer, section, text_format(composer->arena, "%s distribution", section->id), chart, "");
    prose(composer, figure->first, "Cumulative distribution of {text}, over successful requests.",
          metric->title);
    for (size_t i = 0; i < block->pools.count; i++) {
        compose_cite(composer, figure, pool_value(block->pools.items[i], metric, "mean"));
    }
    return figure;
}

static void add_against_load(const Block *block, Node *section, const Metric *metric,
                             const char *middle) {
    const char *tail = pools_tail_stat(&block->pools, metric);
    ChartSpec *chart = sweep_new_chart(block, metric);
    sweep_plot_stat(block, chart, metric, middle, 0);
    Span span = block_span(block, metric, middle);
    if (tail) {
        sweep_plot_stat(block, chart, metric, tail, 1);
        span_add(&span, block_span(block, metric, tail).greatest);
    }
    chart->y.is_log =
        span.least->number > 0 && span.greatest->number > LOG_FROM * span.least->number;
    chart->y.from_zero = !chart->y.is_log;
    Node *figure = figure_add(block->composer, section, section->id, chart, "");
    prose(block->composer, figure->first, "{text} against load.",
          text_capitalised(block->composer->arena, metric->title));
    sweep_explain_marks(block, figure, block_has_intervals(block, metric, middle));
}

/* Where there are no samples, or too many set-ups to overlay: the statistics as they are. */
static void add_statistic_dots(const Block *block, Node *section, const Metric *metric,
                               const char *middle) {
    Composer *composer = block->composer;
    ChartSpec *chart = figure_new_chart(composer, CHART_ROWS);
    chart->x = (ChartAxis){.title = metric_heading(composer->arena, metric), .from_zero = true};
    if (block->pools.count == 1) {
        ChartSeries *dots = chart_add_series(composer->arena, chart, NULL, MARK_DOTS, 0);
        for (size_t i = 0; i < COUNT_OF(SHOWN_STATS); i++) {
            if (block_has(block, metric, SHOWN_STATS[i])) {
                figure_row_value(composer, dots, chart->rows.count,
                                 pool_value(block->pools.items[0], metric, SHOWN_STATS[i]));
                LIST_PUSH(composer->arena, &chart->rows, SHOWN_STATS[i]);
            }
        }
    } else {
        const char *stats[] = {middle, pools_tail_stat(&block->pools, metric)};
        for (size_t k = 0; k < COUNT_OF(stats) && stats[k]; k++) {
            ChartSeries *dots = chart_add_series(composer->arena, chart, stats[k], MARK_DOTS, k);
            for (size_t i = 0; i < block->pools.count; i++) {
                figure_row_value(composer, dots, i,
                                 pool_value(block->pools.items[i], metric, stats[k]));
            }
        }
        for (size_t i = 0; i < block->pools.count; i++) {
            LIST_PUSH(composer->arena, &chart->rows,
                      block_member_name(block, block->pools.items[i]));
        }
    }
    if (chart->rows.count > 1) {
        Node *figure = figure_add(composer, section, section->id, chart, "");
        prose(composer, figure->first, "Statistics of {text}.", metric->title);
    }
}

static bool takes_interval_column(const Block *block, const Metric *metric, const char *stat) {
    bool is_headline = text_equal(stat, pools_middle_stat(&block->pools, metric)) ||
                       text_equal(stat, pools_tail_stat(&block->pools, metric));
    return is_headline && block_has_intervals(block, metric, stat);
}

/* Intervals need the room that the least asked-for percentile would take. */
static bool takes_column(const Block *block, const Metric *metric, const char *stat) {
    bool gives_way = text_equal(stat, "p90") && block_has_intervals(block, metric, stat) &&
                     !takes_interval_column(block, metric, stat);
    return block_has(block, metric, stat) && !gives_way;
}

static double sample_count_of(const Pool *pool, const Metric *metric) {
    const Value *mean = pool_value(pool, metric, "mean");
    const Value *any = mean ? mean : pool_value(pool, metric, "p50");
    return any ? any->n : NAN;
}

void latency_add_table(const Block *block, Node *section, const Metric *metric) {
    Composer *composer = block->composer;
    Table *table = table_begin(composer, section, section->id, "");
    prose(composer, table_caption(table), "{text} of successful requests.",
          text_capitalised(composer->arena, metric->title));
    block_name_column(block, table);
    table_column(table, "Samples");
    table_column(table, "Failed");
    bool shown[COUNT_OF(SHOWN_STATS)];
    bool with_interval[COUNT_OF(SHOWN_STATS)];
    for (size_t k = 0; k < COUNT_OF(SHOWN_STATS); k++) {
        shown[k] = takes_column(block, metric, SHOWN_STATS[k]);
        with_interval[k] = takes_interval_column(block, metric, SHOWN_STATS[k]);
        if (shown[k]) {
            table_column(table, SHOWN_STATS[k][0] == 'p'
                                    ? SHOWN_STATS[k]
                                    : text_capitalised(composer->arena, SHOWN_STATS[k]));
        }
        if (with_interval[k]) {
            table_column(table, "95 % interval");
        }
    }
    for (size_t i = 0; i < block->pools.count; i++) {
        const Pool *pool = block->pools.items[i];
        block_name_cell(block, table, pool);
        table_number(table, sample_count_of(pool, metric));
        table_value(table, pool_value(pool, &METRIC_REQUESTS, "failed"));
        for (size_t k = 0; k < COUNT_OF(SHOWN_STATS); k++) {
            if (shown[k]) {
                table_value(table, pool_value(pool, metric, SHOWN_STATS[k]));
            }
            if (with_interval[k]) {
                table_interval(table, pool_value(pool, metric, SHOWN_STATS[k]));
            }
        }
    }
    table_end(table);
}

/* One run's latencies need no table each. */
static void add_all_latencies(const Block *block, Node *section) {
    Composer *composer = block->composer;
    const Pool *pool = block->pools.items[0];
    Table *table = table_begin(composer, section, section->id, "Latencies of successful requests.");
    table_column(table, "Latency");
    table_column(table, "Samples");
    bool shown[COUNT_OF(SHOWN_STATS)] = {false};
    for (size_t k = 0; k < COUNT_OF(SHOWN_STATS); k++) {
        for (size_t i = 0; latency_at(i); i++) {
            shown[k] |= block_has(block, latency_at(i), SHOWN_STATS[k]);
        }
        if (shown[k]) {
            table_column(table, SHOWN_STATS[k][0] == 'p'
                                    ? SHOWN_STATS[k]
                                    : text_capitalised(composer->arena, SHOWN_STATS[k]));
        }
    }
    for (size_t i = pools_next_latency(&block->pools, 0); latency_at(i);
         i = pools_next_latency(&block->pools, i + 1)) {
        table_text(table, text_capitalised(composer->arena, latency_at(i)->title));
        table_number(table, sample_count_of(pool, latency_at(i)));
        for (size_t k = 0; k < COUNT_OF(SHOWN_STATS); k++) {
            if (shown[k]) {
                table_value(table, pool_value(pool, latency_at(i), SHOWN_STATS[k]));
            }
        }
    }
    table_end(table);
}

void latency_compose(const Block *block, const Metric *metric) {
    const char *middle = pools_middle_stat(&block->pools, metric);
    bool is_first = metric == latency_at(pools_next_latency(&block->pools, 0));
    bool is_alone =
        block->pools.count == 1 && block->pools.items[0]->runs.count == 1 && !block_is_whole(block);
    if (!middle ||
        (!is_first && !block_is_whole(block) && (is_alone || metric_is(metric, &METRIC_ITL)))) {
        return;
    }
    Node *section = block_section(block, metric->key);
    write_heading(block, section->first, metric, middle);
    Trend trend = levels_trend(&block->pools, metric, middle);
    if (block->sweep && trend.first.pool != trend.last.pool) {
        add_against_load(block, section, metric, middle);
    }
    bool has_room = block->composer->detail == DETAIL_FULL ||
                    (is_first && (!block->sweep || block_is_whole(block)));
    if (has_room && !latency_add_distributions(block, section, metric) && !block->sweep) {
        add_statistic_dots(block, section, metric, middle);
    }
    if (is_alone) {
        add_all_latencies(block, section);
    } else {
        latency_add_table(block, section, metric);
    }
}
