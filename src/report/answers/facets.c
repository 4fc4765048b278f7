/* One figure of many runs, as small multiples: a panel for each model and workload. */
#include "base/text.h"
#include "report/answers/parts.h"
#include "report/runs/block.h"

#include <math.h>

enum {
    MOST_BARS = 20
};

/* Values this far apart get a log axis, and panels their own scales. */
static const double FAR_APART = 30;
static const double LOG_LOADS = 8;

typedef struct Plotting {
    Composer *composer;
    Axis axis;
    Span values;
    Span peaks; /* each panel's greatest value */
    double least_load;
    double greatest_load;
    bool has_unlimited;
    bool is_cut;
} Plotting;

static const Value *figure_of(const Plotting *plotting, const Pool *pool) {
    return pool_figure(pool, plotting->axis.metric, plotting->axis.stat);
}

/* NULL unless one of its ladders is a curve. */
static const char *load_axis_of(const Facet *facet) {
    for (size_t i = 0; i < facet->ladders.count; i++) {
        if (facet->ladders.items[i]->load) {
            return facet->ladders.items[i]->load;
        }
    }
    return NULL;
}

static void note_extent(Plotting *plotting, const PoolList *pools) {
    Span own = {0};
    for (size_t i = 0; i < pools->count; i++) {
        span_add(&own, figure_of(plotting, pools->items[i]));
    }
    span_add(&plotting->values, own.least);
    span_add(&plotting->values, own.greatest);
    span_add(&plotting->peaks, own.greatest);
}

static void plot_ladder(Plotting *plotting, ChartSpec *panel, const Ladder *ladder,
                        const char *axis) {
    Composer *composer = plotting->composer;
    ChartSeries *line = chart_add_series(composer->arena, panel, ladder_name(composer, ladder),
                                         MARK_LINE, setup_tone(composer, ladder->setup));
    for (size_t k = 0; k < ladder->levels.count; k++) {
        double load = cell_load(ladder->levels.items[k]->cell, axis);
        plotting->has_unlimited |= isinf(load);
        if (isfinite(load)) {
            plotting->least_load = fmin(plotting->least_load, load);
            plotting->greatest_load = fmax(plotting->greatest_load, load);
            figure_plot_value(composer, line, load, figure_of(plotting, ladder->levels.items[k]));
        }
    }
}

static void plot_curves(Plotting *plotting, ChartSpec *panel, const Facet *facet) {
    CapacityList capacities = facet_capacities(plotting->composer, facet);
    plotting->is_cut |= capacities.count > MOST_CURVES;
    for (size_t i = 0; i < capacities.count && i < MOST_CURVES; i++) {
        plot_ladder(plotting, panel, capacities.items[i]->ladder, load_axis_of(facet));
    }
}

static void plot_bars(Plotting *plotting, ChartSpec *panel, const PoolList *pools,
                      bool is_one_facet) {
    Composer *composer = plotting->composer;
    Arena *arena = composer->arena;
    PoolList sorted = pools_best_first(arena, pools, plotting->axis.metric, plotting->axis.stat);
    bool is_one_cell = is_one_facet;
    for (size_t i = 1; i < sorted.count; i++) {
        is_one_cell &= sorted.items[i]->cell == sorted.items[0]->cell;
    }
    plotting->is_cut |= sorted.count > MOST_BARS;
    for (size_t i = 0; i < sorted.count && i < MOST_BARS; i++) {
        const Pool *pool = sorted.items[i];
        LIST_PUSH(arena, &panel->rows, is_one_cell ? pool->setup->system : pool->title);
        ChartSeries *bar =
            chart_add_series(arena, panel, NULL, MARK_BAR, setup_tone(composer, pool->setup));
        figure_bar_value(composer, bar, i, figure_of(plotting, pool));
    }
}

static ChartAxis value_axis(const Plotting *plotting, bool may_be_log) {
    Metric named = *plotting->axis.metric;
    named.title = statistic_title(plotting->composer->arena, &named, plotting->axis.stat);
    double least = value_number(plotting->values.least);
    bool is_log = may_be_log && named.better == BETTER_LOWER && least > 0 &&
                  value_number(plotting->values.greatest) > FAR_APART * least;
    return (ChartAxis){.title = metric_heading(plotting->composer->arena, &named),
                       .is_log = is_log,
                       .from_zero = !is_log,
                       .clips_intervals = true};
}

static void add_figure(const Plotting *plotting, Node *section, ChartSpec *chart,
                       const char *axis) {
    Composer *composer = plotting->composer;
    bool shares =
        value_number(plotting->peaks.greatest) <= FAR_APART * value_number(plotting->peaks.least);
    if (axis) {
        chart->x = (ChartAxis){.title = load_heading(axis), .ticks_at_data = true};
        chart->x.is_log =
            plotting->least_load > 0 && plotting->greatest_load >= LOG_LOADS * plotting->least_load;
        chart->y = value_axis(plotting, true);
        chart->shares_y = shares || chart->y.is_log;
    } else {
        chart->x = value_axis(plotting, false);
    }
    chart->shares_x = axis || shares;
    Node *figure = figure_add(composer, section, section->id, chart, "");
    prose(composer, figure->first, "{text}{text}.",
          text_capitalised(composer->arena, statistic_title(composer->arena, plotting->axis.metric,
                                                            plotting->axis.stat)),
          axis ? " against load" : ", the best first");
    prose(composer, figure->first,
          plotting->has_unlimited ? " The unlimited level is in the table alone." : "");
    prose(composer, figure->first, plotting->is_cut ? " Only the leading set-ups are drawn." : "");
}

typedef LIST(const Facet *) FacetList;

/* Those with something to compare, whose curves run along the axis; with NULL, those without any.
 */
static FacetList facets_along(const Plotting *plotting, const char *axis) {
    const Runs *runs = plotting->composer->analysis->runs;
    FacetList list = {0};
    for (size_t i = 0; i < runs->facets.count && list.count < MOST_PANELS; i++) {
        const Facet *facet = runs->facets.items[i];
        size_t known = 0;
        for (size_t k = 0; k < facet->pools.count; k++) {
            known += value_is_known(figure_of(plotting, facet->pools.items[k]));
        }
        if (known > 1 && text_equal(load_axis_of(facet), axis)) {
            LIST_PUSH(plotting->composer->arena, &list, facet);
        }
    }
    return list;
}

static bool add_chart(Plotting plotting, Node *section, const char *axis) {
    Composer *composer = plotting.composer;
    FacetList facets = facets_along(&plotting, axis);
    ChartSpec *chart = figure_new_chart(composer, axis ? CHART_PLOT : CHART_ROWS);
    for (size_t i = 0; i < facets.count; i++) {
        const Facet *facet = facets.items[i];
        ChartSpec *panel = facets.count > 1 || *facet->title
                               ? chart_add_panel(composer->arena, chart, facet->title)
                               : chart;
        note_extent(&plotting, &facet->pools);
        if (axis) {
            plot_curves(&plotting, panel, facet);
        } else {
            plot_bars(&plotting, panel, &facet->pools, true);
        }
    }
    if (facets.count > 0) {
        add_figure(&plotting, section, chart, axis);
    }
    return facets.count > 0;
}

void facets_add_charts(Composer *composer, Node *section, Axis axis) {
    static const char *const LOADS[] = {FACTOR_CONCURRENCY, FACTOR_RATE, FACTOR_DEPTH, NULL};
    Plotting plotting = {composer, axis, .least_load = INFINITY};
    bool has_chart = false;
    for (size_t i = 0; i < COUNT_OF(LOADS); i++) {
        has_chart |= add_chart(plotting, section, LOADS[i]);
    }
    const PoolList *all = &composer->analysis->runs->pools;
    note_extent(&plotting, all);
    if (!has_chart && plotting.values.least != plotting.values.greatest) {
        ChartSpec *chart = figure_new_chart(composer, CHART_ROWS);
        plot_bars(&plotting, chart, all, false);
        add_figure(&plotting, section, chart, NULL);
        prose(composer, section->last->first, " Each ran another workload, so this is no ranking.");
    }
}
