/* The report on a campaign: the frontier, the capacities, then each figure over all runs. */
#include "base/text.h"
#include "report/answers/parts.h"
#include "report/topics.h"

#include <string.h>

const char *ladder_name(const Composer *composer, const Ladder *ladder) {
    bool is_alone = composer->analysis->campaign->setups.count == 1;
    return is_alone ? ladder->setup->name : ladder->setup->system;
}

const char *cell_phrase(const Composer *composer, const Facet *facet, const Cell *cell) {
    Arena *arena = composer->arena;
    const char *load = cell_load_phrase(arena, composer->analysis->campaign, cell);
    return text_trimmed(arena, text_format(arena, "%s%s%s%s", *facet->title ? "for " : "",
                                           facet->title, *load ? " at " : "", load));
}

CapacityList facet_capacities(const Composer *composer, const Facet *facet) {
    const CapacityList *all = &composer->analysis->answers->capacities;
    size_t first = 0;
    while (all->items[first]->facet != facet) {
        first++;
    }
    return (CapacityList){.items = all->items + first, .count = facet->ladders.count};
}

typedef LIST(Axis) AxisList;

static Axis rate_axis(const Analysis *analysis) {
    const Metric *metric = analysis->answers->rate;
    for (size_t i = 0; metric && i < analysis->runs->pools.count; i++) {
        const Value *rate = pool_rate(analysis->runs->pools.items[i], metric);
        if (rate) {
            return (Axis){metric, rate->stat};
        }
    }
    return (Axis){0};
}

/* The statistic that the findings quote, if they quote one. */
static Axis latency_axis(const Analysis *analysis, const Metric *metric) {
    const Standings *lead = analysis->answers->lead;
    if (lead && metric_is(lead->example->metric, metric)) {
        return (Axis){metric, lead->example->stat};
    }
    return (Axis){metric, pools_middle_stat(&analysis->runs->pools, metric)};
}

static AxisList table_columns(const Composer *composer) {
    const Analysis *analysis = composer->analysis;
    const Axis wanted[] = {rate_axis(analysis),
                           latency_axis(analysis, &METRIC_TTFT),
                           {&METRIC_TTFT, pools_tail_stat(&analysis->runs->pools, &METRIC_TTFT)},
                           latency_axis(analysis, &METRIC_TPOT),
                           latency_axis(analysis, &METRIC_E2E)};
    AxisList columns = {0};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (wanted[i].stat) {
            LIST_PUSH(composer->arena, &columns, wanted[i]);
        }
    }
    if (value_number(group_find(analysis->runs->totals, METRIC_REQUESTS.key, "failed")) > 0) {
        LIST_PUSH(composer->arena, &columns, (Axis){&METRIC_FAILURE_RATE, "value"});
    }
    return columns;
}

static void add_row(Composer *composer, Table *table, const AxisList *columns,
                    const Capacity *capacity, const Pool *pool) {
    const Analysis *analysis = composer->analysis;
    table_text(table, ladder_name(composer, capacity->ladder));
    if (analysis->runs->facets.count > 1) {
        table_text(table, capacity->facet->title);
    }
    if (analysis->campaign->varying_loads.count > 0) {
        const char *load = cell_load_phrase(composer->arena, analysis->campaign, pool->cell);
        const char *name =
            text_format(composer->arena, "%s ",
                        text_spaced(composer->arena, analysis->campaign->varying_loads.items[0]));
        bool is_headed = analysis->campaign->varying_loads.count == 1;
        load = is_headed && text_starts_with(load, "unlimited") ? "unlimited" : load;
        table_text(table, is_headed && text_starts_with(load, name) ? load + strlen(name) : load);
    }
    for (size_t k = 0; k < columns->count; k++) {
        table_value(table, pool_figure(pool, columns->items[k].metric, columns->items[k].stat));
    }
}

static void add_table(Composer *composer, Node *section) {
    Arena *arena = composer->arena;
    const Analysis *analysis = composer->analysis;
    const TextList *loads = &analysis->campaign->varying_loads;
    AxisList columns = table_columns(composer);
    Table *table = table_begin(composer, section, "results",
                               "Each set-up at each load. Latencies are of successful requests.");
    table_column(table, "Set-up");
    if (analysis->runs->facets.count > 1) {
        table_column(table, "For");
    }
    if (loads->count > 0) {
        table_column(table, loads->count == 1
                                ? text_capitalised(arena, text_spaced(arena, loads->items[0]))
                                : "Load");
    }
    for (size_t k = 0; k < columns.count; k++) {
        const char *title = statistic_title(arena, columns.items[k].metric, columns.items[k].stat);
        table_column(table, text_starts_with(title, "p9") ? title : text_capitalised(arena, title));
    }
    size_t limit = compose_row_limit(composer);
    table_say_cut(table, limit, analysis->runs->pools.count);
    for (size_t i = 0, rows = 0; i < analysis->answers->capacities.count; i++) {
        const Capacity *capacity = analysis->answers->capacities.items[i];
        for (size_t k = 0; k < capacity->ladder->levels.count && rows < limit; k++, rows++) {
            add_row(composer, table, &columns, capacity, capacity->ladder->levels.items[k]);
        }
    }
    table_end(table)->showing = SHOWN_IN_BRIEF;
}

static const Standings *standings_in(const Analysis *analysis, const Metric *metric) {
    for (size_t i = 0; i < analysis->findings.count; i++) {
        const Finding *finding = analysis->findings.items[i];
        const Standings *standings = finding->subject;
        if (text_ends_with(finding->code, "winner") && finding->rank < RANK_DETAIL &&
            metric_is(standings->example->metric, metric)) {
            return standings;
        }
    }
    return NULL;
}

static Node *add_section(Composer *composer, const char *id, Axis axis) {
    const PoolList *pools = &composer->analysis->runs->pools;
    const Standings *standings = standings_in(composer->analysis, axis.metric);
    Node *section = compose_section(composer, id);
    Span span = {0};
    for (size_t i = 0; i < pools->count; i++) {
        span_add(&span, pool_figure(pools->items[i], axis.metric, axis.stat));
    }
    if (standings) {
        standings_compose_headline(composer, section->first, standings);
    } else {
        prose(composer, section->first, "{text} is {range} over the runs",
              text_capitalised(composer->arena,
                               statistic_title(composer->arena, axis.metric, axis.stat)),
              span.least, span.greatest);
    }
    facets_add_charts(composer, section, axis);
    return section;
}

static void compose_figures(Composer *composer) {
    const Analysis *analysis = composer->analysis;
    Axis ttft = latency_axis(analysis, &METRIC_TTFT);
    Axis tpot = latency_axis(analysis, &METRIC_TPOT);
    const Axis axes[] = {rate_axis(analysis), ttft, tpot,
                         ttft.stat && tpot.stat && !standings_in(analysis, &METRIC_E2E)
                             ? (Axis){0}
                             : latency_axis(analysis, &METRIC_E2E)};
    bool has_table = false;
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        Node *section =
            axes[i].stat
                ? add_section(composer, i == 0 ? "throughput" : axes[i].metric->key, axes[i])
                : NULL;
        if (section && !has_table) {
            add_table(composer, section);
            has_table = true;
        }
    }
}

void answers_compose(Composer *composer) {
    const Analysis *analysis = composer->analysis;
    if (!analysis->answers) {
        return;
    }
    frontier_compose(composer);
    capacity_compose(composer);
    if (analysis->runs->is_campaign && analysis->options->task == TASK_REPORT) {
        compose_figures(composer);
    }
}
