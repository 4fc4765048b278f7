/* Throughput: against load, against latency, and where it stops growing. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/quotations.h"
#include "report/runs/block.h"

#include <math.h>

const char *throughput_name(Arena *arena, const Value *rate) {
    for (size_t i = 0; i < rate->caveats.count; i++) {
        if (caveat_is(rate->caveats.items[i], &QUOTE_THROUGHPUT_IS_AN_ESTIMATE)) {
            return text_format(arena, "%s, a recorded estimate,", rate->metric->title);
        }
    }
    return rate->metric->title;
}

static void write_collapse(const Block *block, Node *parent) {
    const Pool *fallen = sweep_collapse(block->sweep);
    if (fallen) {
        prose(block->composer, parent, ", and falls to {value} at {text}",
              pool_rate(fallen, block->sweep->rate), block_member_name(block, fallen));
    }
}

void throughput_compose_trend(const Block *block, Node *parent) {
    Composer *composer = block->composer;
    const Sweep *sweep = block->sweep;
    const PoolList *levels = &block->pools;
    const Pool *last = levels->items[levels->count - 1];
    if (sweep->plateau) {
        prose(composer, parent, " stops growing at {text}, at {value}",
              block_member_name(block, sweep->plateau), pool_rate(sweep->plateau, sweep->rate));
        write_collapse(block, parent);
    } else if (value_number(sweep->gain) > 0 && isinf(sweep_load(sweep, last))) {
        prose(composer, parent, " is highest with no limit on the load");
    } else if (value_number(sweep->gain) > 0) {
        prose(composer, parent, " is still growing at {text}, the highest load tested",
              block_member_name(block, last));
    } else {
        trend_compose(block, parent, sweep->rate, pool_rate(last, sweep->rate)->stat, " goes");
    }
}

static void explain_gain(const Block *block, Node *section) {
    Composer *composer = block->composer;
    const Sweep *sweep = block->sweep;
    if (!value_is_known(sweep->gain)) {
        return;
    }
    Node *paragraph = compose_paragraph(composer, section);
    if (!sweep->plateau) {
        bool has_beyond = isfinite(sweep_load(sweep, block->pools.items[block->pools.count - 1]));
        prose(composer, paragraph, "The last step in load changes it by {value}.{text}",
              sweep->gain, has_beyond ? " Nothing was measured beyond." : "");
    } else if (sweep->gain->number > 0) {
        prose(composer, paragraph, "No higher load that was tested adds more than {size}.",
              sweep->gain);
    } else {
        prose(composer, paragraph,
              "The best of the higher loads that were tested changes it by {value}.", sweep->gain);
    }
}

static const Metric *latency_to_trade(const Block *block) {
    for (size_t i = 0; latency_at(i); i++) {
        if (pools_middle_stat(&block->pools, latency_at(i))) {
            return latency_at(i);
        }
    }
    return NULL;
}

static void add_against_latency(const Block *block, Node *section) {
    Composer *composer = block->composer;
    Arena *arena = composer->arena;
    const Metric *latency = latency_to_trade(block);
    if (!latency) {
        return;
    }
    const char *tail = pools_tail_stat(&block->pools, latency);
    const char *stat = tail ? tail : pools_middle_stat(&block->pools, latency);
    Span span = block_span(block, latency, stat);
    ChartSpec *chart = figure_new_chart(composer, CHART_PLOT);
    chart->x.title = text_format(arena, "%s %s (ms)", stat, latency->title);
    chart->x.is_log = span.greatest->number > 30 * span.least->number;
    chart->y = (ChartAxis){.title = metric_heading(arena, block->sweep->rate), .from_zero = true};
    ChartSeries *line = chart_add_series(arena, chart, NULL, MARK_LINE, 0);
    for (size_t i = 0; i < block->pools.count; i++) {
        const Pool *level = block->pools.items[i];
        const Value *time = pool_value(level, latency, stat);
        ChartPoint *point = figure_plot_value(composer, line, value_number(time),
                                              pool_rate(level, block->sweep->rate));
        double load = sweep_load(block->sweep, level);
        point->label = isinf(load) ? "unlimited" : number_setting(arena, load);
        point->is_weak = time && time->is_weak;
    }
    Node *figure =
        figure_add(composer, section, text_format(arena, "%s latency", section->id), chart, "");
    prose(composer, figure->first,
          "What throughput costs in {text}. Each point is labelled with its {text}.",
          statistic_title(arena, latency, stat), text_spaced(arena, block->sweep->load));
    for (size_t i = 0; i < block->pools.count; i++) {
        compose_cite(composer, figure, pool_value(block->pools.items[i], latency, stat));
    }
}

static void add_sweep_charts(const Block *block, Node *section, const Metric *rate) {
    const char *stat = pool_rate(block->pools.items[0], rate)->stat;
    ChartSpec *chart = sweep_new_chart(block, rate);
    sweep_plot_stat(block, chart, rate, stat, 0);
    Node *figure = figure_add(block->composer, section, section->id, chart, "");
    prose(block->composer, figure->first, "{text} against load.",
          text_capitalised(block->composer->arena, rate->title));
    sweep_explain_marks(block, figure, block_has_intervals(block, rate, stat));
    add_against_latency(block, section);
}

static void add_bars(const Block *block, Node *section, const Metric *rate) {
    Composer *composer = block->composer;
    ChartSpec *chart = figure_new_chart(composer, CHART_ROWS);
    chart->x = (ChartAxis){.title = metric_heading(composer->arena, rate), .from_zero = true};
    ChartSeries *bars = chart_add_series(composer->arena, chart, NULL, MARK_BAR, 0);
    PoolList sorted = pools_best_first(composer->arena, &block->pools, rate,
                                       pool_rate(block->pools.items[0], rate)->stat);
    for (size_t i = 0; i < sorted.count; i++) {
        LIST_PUSH(composer->arena, &chart->rows, block_member_name(block, sorted.items[i]));
        figure_bar_value(composer, bars, i, pool_rate(sorted.items[i], rate));
    }
    figure_add(composer, section, section->id, chart,
               "Each set-up under its own load and workload.");
}

typedef struct Column {
    const char *title;
    const Metric *metric;
    const char *stat;
} Column;

static void add_table(const Block *block, Node *section, const Metric *rate) {
    Composer *composer = block->composer;
    const Column columns[] = {
        {"Successful", &METRIC_REQUESTS, "ok"},
        {"Failed", &METRIC_REQUESTS, "failed"},
        {text_capitalised(composer->arena, rate->title), rate,
         pool_rate(block->pools.items[0], rate)->stat},
        {"Request throughput",
         metric_is(rate, &METRIC_OUTPUT_THROUGHPUT) ? &METRIC_REQUEST_THROUGHPUT : NULL, "value"},
        {"Mean input", &METRIC_INPUT_TOKENS, "mean"},
        {"Mean output", &METRIC_OUTPUT_TOKENS, "mean"},
    };
    Table *table =
        table_begin(composer, section, section->id, "Throughput, with the requests behind it.");
    block_name_column(block, table);
    bool shown[COUNT_OF(columns)];
    bool has_intervals = block_has_intervals(block, rate, columns[2].stat);
    for (size_t k = 0; k < COUNT_OF(columns); k++) {
        shown[k] = columns[k].metric && block_has(block, columns[k].metric, columns[k].stat);
        if (shown[k]) {
            table_column(table, columns[k].title);
        }
        if (columns[k].metric == rate && has_intervals) {
            table_column(table, "95 % interval");
        }
    }
    for (size_t i = 0; i < block->pools.count; i++) {
        block_name_cell(block, table, block->pools.items[i]);
        for (size_t k = 0; k < COUNT_OF(columns); k++) {
            const Value *value =
                shown[k] ? pool_value(block->pools.items[i], columns[k].metric, columns[k].stat)
                         : NULL;
            if (shown[k]) {
                table_value(table, value);
            }
            if (columns[k].metric == rate && has_intervals) {
                table_interval(table, value);
            }
        }
    }
    table_end(table)->showing = block->pools.count > 1 ? SHOWN_IN_BRIEF : SHOWN_IN_STANDARD;
}

static const Metric *rate_of_any(const Block *block) {
    const Metric *rate = pools_rate_metric(&block->pools);
    if (!rate && pool_rate(block->pools.items[0], &METRIC_OUTPUT_THROUGHPUT) &&
        block_has(block, &METRIC_OUTPUT_THROUGHPUT, "value")) {
        return &METRIC_OUTPUT_THROUGHPUT;
    }
    return rate;
}

void throughput_add_table(const Block *block, Node *section) {
    const Metric *rate = rate_of_any(block);
    if (rate) {
        add_table(block, section, rate);
    }
}

void throughput_compose(const Block *block) {
    Composer *composer = block->composer;
    const Metric *rate = rate_of_any(block);
    if (!rate) {
        return;
    }
    const Value *first = pool_rate(block->pools.items[0], rate);
    Node *section = block_section(block, "throughput");
    block_begin_sentence(block, section->first, throughput_name(composer->arena, first));
    if (block->sweep && block->sweep->rate) {
        throughput_compose_trend(block, section->first);
        explain_gain(block, section);
        add_sweep_charts(block, section, rate);
    } else {
        Span span = block_span(block, rate, first->stat);
        prose(composer, section->first, " is {range}", span.least, span.greatest);
        if (block->pools.count > 1) {
            add_bars(block, section, rate);
        }
    }
    add_table(block, section, rate);
}
