/* The rest of a block's numbers: each run on its own, and the figures that no other section shows.
 */
#include "base/text.h"
#include "report/runs/block.h"

#include <math.h>

enum {
    MAX_OTHER_ROWS = 300
};

typedef struct RunColumn {
    const Metric *metric;
    const char *stat;
} RunColumn;

typedef LIST(RunColumn) RunColumns;

static Span span_over_runs(const Pool *pool, RunColumn column) {
    Span span = {0};
    for (size_t i = 0; i < pool->runs.count; i++) {
        span_add(&span, group_find(pool->runs.items[i], column.metric->key, column.stat));
    }
    return span;
}

static RunColumns run_columns(const Block *block, const Pool *repeated) {
    static const RunColumn WANTED[] = {{&METRIC_TTFT, "p50"},
                                       {&METRIC_TTFT, "p95"},
                                       {&METRIC_TPOT, "p50"},
                                       {&METRIC_E2E, "p50"},
                                       {&METRIC_OUTPUT_THROUGHPUT, "value"}};
    RunColumns columns = {0};
    for (size_t i = 0; i < COUNT_OF(WANTED); i++) {
        if (span_over_runs(repeated, WANTED[i]).least) {
            LIST_PUSH(block->composer->arena, &columns, WANTED[i]);
        }
    }
    return columns;
}

static const char *run_name(Arena *arena, const Block *block, const Pool *pool, const Group *run) {
    const Label *label = labels_find(run->labels, "run");
    const char *own = "";
    if (label) {
        own = isnan(label->number) ? label->text : text_format(arena, "run %s", label->text);
    }
    if (block->pools.count == 1) {
        return own;
    }
    return text_format(arena, "%s%s%s", block_member_name(block, pool), label ? ", " : "", own);
}

static void add_run_table(const Block *block, Node *section, const RunColumns *columns) {
    Arena *arena = block->composer->arena;
    Table *table = table_begin(block->composer, section, section->id, "Each run on its own.");
    table_column(table, "Run");
    table_column(table, "Successful");
    table_column(table, "Failed");
    for (size_t k = 0; k < columns->count; k++) {
        const char *title =
            statistic_title(arena, columns->items[k].metric, columns->items[k].stat);
        table_column(table, title[0] == 'p' ? title : text_capitalised(arena, title));
    }
    for (size_t i = 0; i < block->pools.count; i++) {
        const Pool *pool = block->pools.items[i];
        for (size_t r = 0; r < pool->runs.count; r++) {
            const Group *run = pool->runs.items[r];
            table_text(table, run_name(arena, block, pool, run));
            table_value(table, group_find(run, METRIC_REQUESTS.key, "ok"));
            table_value(table, group_find(run, METRIC_REQUESTS.key, "failed"));
            for (size_t k = 0; k < columns->count; k++) {
                table_value(table,
                            group_find(run, columns->items[k].metric->key, columns->items[k].stat));
            }
        }
    }
    table_end(table);
}

static void add_run_chart(const Block *block, Node *section, const Pool *pool, RunColumn column) {
    Composer *composer = block->composer;
    ChartSpec *chart = figure_new_chart(composer, CHART_ROWS);
    chart->x.title = metric_heading(composer->arena, column.metric);
    ChartSeries *runs = chart_add_series(composer->arena, chart, NULL, MARK_DOTS, 0);
    for (size_t i = 0; i < pool->runs.count; i++) {
        LIST_PUSH(composer->arena, &chart->rows,
                  run_name(composer->arena, block, pool, pool->runs.items[i]));
        figure_row_value(composer, runs, i,
                         group_find(pool->runs.items[i], column.metric->key, column.stat));
    }
    const Value *pooled = pool_value(pool, column.metric, column.stat);
    if (value_is_known(pooled)) {
        figure_row_value(composer, runs, chart->rows.count, pooled);
        LIST_PUSH(composer->arena, &chart->rows, "pooled, with 95 % interval");
    }
    Node *figure = figure_add(composer, section, section->id, chart, "The ");
    prose(composer, figure->first, "{text} of each run.",
          statistic_title(composer->arena, column.metric, column.stat));
}

void repeats_compose(const Block *block) {
    const Pool *repeated = NULL;
    for (size_t i = 0; i < block->pools.count; i++) {
        repeated = block->pools.items[i]->runs.count > 1 ? block->pools.items[i] : repeated;
    }
    RunColumns columns = repeated ? run_columns(block, repeated) : (RunColumns){0};
    if (columns.count == 0) {
        return;
    }
    Composer *composer = block->composer;
    Span span = span_over_runs(repeated, columns.items[0]);
    Node *section = block_section(block, "runs");
    block_begin_sentence(
        block, section->first,
        statistic_title(composer->arena, columns.items[0].metric, columns.items[0].stat));
    prose(composer, section->first, " is {range} from run to run", span.least, span.greatest);
    if (block->pools.count == 1) {
        add_run_chart(block, section, repeated, columns.items[0]);
    } else {
        prose(composer, section->first, " at {text}", block_member_name(block, repeated));
        /* Their dots stand in the charts already. */
        section->role = block->sweep ? SECTION_APPENDIX : SECTION_RESULT;
    }
    add_run_table(block, section, &columns);
}

/* `rate` is the block's throughput, or NULL. */
static bool has_own_section(const Metric *metric, const Metric *rate) {
    for (size_t i = 0; latency_at(i); i++) {
        if (metric_is(metric, latency_at(i))) {
            return true;
        }
    }
    return (rate && metric_is(metric, rate)) ||
           text_is_one_of(metric->key,
                          "requests failure_rate output_throughput request_throughput");
}

static const char *row_name(const Block *block, const Pool *pool, const Metric *metric) {
    Arena *arena = block->composer->arena;
    const char *title = text_capitalised(arena, metric->title);
    return block->pools.count == 1
               ? title
               : text_format(arena, "%s, %s", title, block_member_name(block, pool));
}

static Table *table_on_demand(const Block *block, Node **section, const char *id,
                              const char *caption) {
    if (!*section) {
        *section = block_section(block, "figures");
        (*section)->role = SECTION_APPENDIX;
        block_begin_sentence(block, (*section)->first, "other figures");
    }
    Table *table = table_begin(block->composer, *section, id, caption);
    table_column(table, "Measure");
    return table;
}

static void add_other_statistics(const Block *block, const Metric *rate, Node **section) {
    static const char *const STATS[] = {"mean", "min", "p50", "p95", "p99", "max"};
    static const char *const TITLES[] = {"Mean", "Min", "p50", "p95", "p99", "Max"};
    Table *table = NULL;
    for (size_t i = 0, rows = 0; i < block->pools.count && rows < MAX_OTHER_ROWS; i++) {
        const Pool *pool = block->pools.items[i];
        for (size_t m = 0; m < pool->metrics.count; m++) {
            const Metric *metric = pool->metrics.items[m];
            if (has_own_section(metric, rate) || !value_is_known(pool_value(pool, metric, "p50"))) {
                continue;
            }
            for (size_t k = 0; rows == 0 && k < COUNT_OF(STATS); k++) {
                table = table ? table
                              : table_on_demand(block, section, "statistics",
                                                "Lengths, and the source’s own measures.");
                table_column(table, TITLES[k]);
            }
            table_text(table, row_name(block, pool, metric));
            for (size_t k = 0; k < COUNT_OF(STATS); k++) {
                table_value(table, pool_value(pool, metric, STATS[k]));
            }
            rows++;
        }
    }
    if (table) {
        table_end(table);
    }
}

static bool stands_alone(const Pool *pool, const Value *value, const Metric *rate) {
    bool is_in_statistics =
        value_is_known(pool_value(pool, value->metric, "p50")) && !text_equal(value->stat, "sum");
    return value_is_known(value) && !has_own_section(value->metric, rate) && !is_in_statistics;
}

static void add_single_figures(const Block *block, const Metric *rate, Node **section) {
    Arena *arena = block->composer->arena;
    Table *table = NULL;
    for (size_t i = 0, rows = 0; i < block->pools.count && rows < MAX_OTHER_ROWS; i++) {
        const Pool *pool = block->pools.items[i];
        for (size_t k = 0; k < pool->pooled->values.count; k++) {
            const Value *value = pool->pooled->values.items[k];
            if (!stands_alone(pool, value, rate)) {
                continue;
            }
            if (rows++ == 0) {
                table = table_on_demand(block, section, "single-figures", "Single figures.");
                table_column(table, "Value");
            }
            table_text(table, row_name(block, pool,
                                       &(Metric){.title = statistic_title(arena, value->metric,
                                                                          value->stat)}));
            table_value(table, value);
        }
    }
    if (table) {
        table_end(table);
    }
}

void leftovers_compose(const Block *block) {
    Node *section = NULL;
    const Metric *rate = pools_rate_metric(&block->pools);
    add_other_statistics(block, rate, &section);
    add_single_figures(block, rate, &section);
}
