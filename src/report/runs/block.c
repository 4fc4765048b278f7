/* What the sections of a block share: looking up values, and naming its set-ups. */
#include "report/runs/block.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>

static bool spans_hardware(const PoolList *pools) {
    const Fact *first = population_fact(pools->items[0]->first, FIELD_HARDWARE);
    for (size_t i = 1; first && i < pools->count; i++) {
        const Fact *other = population_fact(pools->items[i]->first, FIELD_HARDWARE);
        if (other && !text_equal(other->value, first->value)) {
            return true;
        }
    }
    return false;
}

Block block_of(Composer *composer, const Bundle *bundle) {
    return (Block){composer, bundle->pools, bundle->sweep, bundle->title,
                   spans_hardware(&bundle->pools)};
}

bool block_is_whole(const Block *block) {
    return block->composer->detail == DETAIL_FULL ||
           labels_find(block->pools.items[0]->labels, "study");
}

Span block_span(const Block *block, const Metric *metric, const char *stat) {
    Span span = {0};
    for (size_t i = 0; i < block->pools.count; i++) {
        span_add(&span, pool_value(block->pools.items[i], metric, stat));
    }
    return span;
}

bool block_has(const Block *block, const Metric *metric, const char *stat) {
    return block_span(block, metric, stat).least != NULL;
}

bool block_has_intervals(const Block *block, const Metric *metric, const char *stat) {
    for (size_t i = 0; i < block->pools.count; i++) {
        const Value *value = pool_value(block->pools.items[i], metric, stat);
        if (value && interval_is_known(value->interval)) {
            return true;
        }
    }
    return false;
}

void block_begin_sentence(const Block *block, Node *parent, const char *words) {
    Composer *composer = block->composer;
    if (*block->title != '\0') {
        prose(composer, parent, "For {text}: {text}", block->title, words);
    } else {
        prose(composer, parent, "{text}",
              text_starts_with(words, "p9") ? words : text_capitalised(composer->arena, words));
    }
}

Node *block_section(const Block *block, const char *id) {
    return compose_section(block->composer, text_spaced(block->composer->arena, id));
}

static const char *load_text(const Block *block, const Pool *level) {
    double load = sweep_load(block->sweep, level);
    return isinf(load) ? "unlimited" : number_setting(block->composer->arena, load);
}

static bool block_names_by_study(const Block *block) {
    const PoolList *pools = &block->pools;
    return pools->count == 2 && labels_find(pools->items[0]->labels, "study") &&
           !text_equal(pool_study(pools->items[0]), pool_study(pools->items[1]));
}

const char *block_member_name(const Block *block, const Pool *pool) {
    Arena *arena = block->composer->arena;
    if (block->sweep) {
        return labels_phrase(arena, (Labels){labels_find(pool->labels, block->sweep->load), 1});
    }
    const char *name = block_names_by_study(block) ? pool_study(pool) : pool->title;
    const Fact *hardware = population_fact(pool->first, FIELD_HARDWARE);
    bool needs_hardware = hardware && labels_find(pool->labels, "study") && block->spans_hardware;
    return needs_hardware ? text_format(arena, "%s on %s", name, hardware->value) : name;
}

typedef struct LoadWords {
    const char *label;
    const char *heading;
    const char *unit;
} LoadWords;

static const LoadWords *load_words(const char *axis) {
    static const LoadWords WORDS[] = {
        {"concurrency", "Concurrent requests", "concurrent requests"},
        {"request_rate", "Request rate (requests/s)", "requests/s offered"},
        {"depth", "Context depth (tokens)", "tokens of context"}};
    size_t index = 0;
    while (index + 1 < COUNT_OF(WORDS) && !text_equal(WORDS[index].label, axis)) {
        index++;
    }
    return &WORDS[index];
}

const char *load_heading(const char *axis) {
    return load_words(axis)->heading;
}

void block_name_column(const Block *block, Table *table) {
    table_column(table, block->sweep ? load_words(block->sweep->load)->heading
                        : block->composer->analysis->campaign->setups.count > 1 ? "Set-up"
                                                                                : "Case");
}

void block_name_cell(const Block *block, Table *table, const Pool *pool) {
    const char *name = block->sweep ? load_text(block, pool) : block_member_name(block, pool);
    table_text(table, *name != '\0' ? name : "All requests");
}

void sweep_compose_range(const Block *block, Node *parent) {
    const PoolList *levels = &block->pools;
    prose(block->composer, parent, "{text} to {text} {text}", load_text(block, levels->items[0]),
          load_text(block, levels->items[levels->count - 1]), load_words(block->sweep->load)->unit);
}

ChartSpec *sweep_new_chart(const Block *block, const Metric *metric) {
    static const double LOG_FROM = 16; /* the ratio of the last load to the first */
    ChartSpec *chart = figure_new_chart(block->composer, CHART_PLOT);
    size_t last = block->pools.count - 1;
    last -= isinf(sweep_load(block->sweep, block->pools.items[last])) ? 1 : 0;
    double lowest = sweep_load(block->sweep, block->pools.items[0]);
    chart->x.title = load_words(block->sweep->load)->heading;
    chart->x.ticks_at_data = true;
    chart->x.is_log =
        lowest > 0 && sweep_load(block->sweep, block->pools.items[last]) >= LOG_FROM * lowest;
    chart->y.title = metric_heading(block->composer->arena, metric);
    chart->y.from_zero = true;
    chart->y.clips_intervals = true;
    return chart;
}

void sweep_plot_stat(const Block *block, ChartSpec *chart, const Metric *metric, const char *stat,
                     size_t tone) {
    Composer *composer = block->composer;
    ChartSeries *dots = NULL;
    for (size_t i = 0; i < block->pools.count; i++) {
        const Pool *level = block->pools.items[i];
        for (size_t k = 0; level->runs.count > 1 && k < level->runs.count; k++) {
            dots = dots ? dots : chart_add_series(composer->arena, chart, NULL, MARK_CLOUD, tone);
            figure_plot_value(composer, dots, sweep_load(block->sweep, level),
                              group_find(level->runs.items[k], metric->key, stat));
        }
    }
    ChartSeries *line = chart_add_series(composer->arena, chart,
                                         text_equal(stat, "value") ? NULL : stat, MARK_LINE, tone);
    for (size_t i = 0; i < block->pools.count; i++) {
        const Pool *level = block->pools.items[i];
        figure_plot_value(composer, line, sweep_load(block->sweep, level),
                          pool_value(level, metric, stat));
    }
}

void sweep_explain_marks(const Block *block, Node *figure, bool has_intervals) {
    if (has_intervals) {
        prose(block->composer, figure->first,
              " Lines join the pooled values, small dots are single runs, and whiskers are 95 % "
              "intervals over runs.");
    }
    if (isinf(sweep_load(block->sweep, block->pools.items[block->pools.count - 1]))) {
        prose(block->composer, figure->first, " The unlimited level is in the table alone.");
    }
}
