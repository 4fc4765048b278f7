/* The chart of the field: what the hardware gives against what each user gets. */
#include "base/number.h"
#include "base/text.h"
#include "report/answers/parts.h"

#include "base/sort.h"

#include <math.h>

enum {
    MOST_UNCROWDED_POINTS = 24,
    MOST_NAMED = 3
};

static const Value *coordinate(const Composer *composer, const Pool *pool, size_t axis) {
    Axis chosen = composer->analysis->answers->axes[axis];
    const Value *value = pool_figure(pool, chosen.metric, chosen.stat);
    return value_is_known(value) && !value_is_discredited(value) ? value : NULL;
}

static bool is_placed(const Composer *composer, const Pool *pool) {
    return coordinate(composer, pool, 0) && coordinate(composer, pool, 1);
}

static size_t count_placed(const Composer *composer, const Facet *facet) {
    size_t count = 0;
    for (size_t i = 0; i < facet->pools.count; i++) {
        count += is_placed(composer, facet->pools.items[i]);
    }
    return count;
}

static const char *point_label(const Composer *composer, const Pool *pool) {
    Arena *arena = composer->arena;
    const TextList *varying = &composer->analysis->campaign->varying_loads;
    const char *label = "";
    for (size_t i = 0;
         i < pool->cell->load.count && (*label == '\0' || text_equal(label, "no limit")); i++) {
        const Label *load = &pool->cell->load.items[i];
        if (text_list_contains(varying, load->name)) {
            label = isnan(load->number) ? (text_equal(load->text, "inf") ? "no limit" : "")
                                        : number_setting(arena, load->number);
        }
    }
    double lost = 100 * pool->lost_share;
    if (lost > 0) {
        label = text_trimmed(arena, text_format(arena, "%s (%s %% lost)", label,
                                                number_significant(arena, lost, 2)));
    }
    return *label ? label : NULL;
}

static int compare_by_x(const void *a, const void *b) {
    return compare_numbers(((const ChartPoint *)a)->x, ((const ChartPoint *)b)->x);
}

static void add_frontier(Composer *composer, ChartSpec *chart, const Facet *facet) {
    ChartSeries *band = chart_add_series(composer->arena, chart, "Frontier", MARK_BAND, 0);
    for (size_t i = 0; i < facet->pools.count; i++) {
        const Pool *pool = facet->pools.items[i];
        if (composer->analysis->answers->is_on_frontier[pool->index]) {
            LIST_PUSH(composer->arena, &band->points,
                      (ChartPoint){.x = coordinate(composer, pool, 0)->number,
                                   .y = coordinate(composer, pool, 1)->number});
        }
    }
    sort_stable(composer->arena, band->points.items, band->points.count, sizeof(ChartPoint),
                compare_by_x);
}

static void plot_facet(Composer *composer, ChartSpec *chart, const Facet *facet,
                       bool names_curves) {
    CapacityList capacities = facet_capacities(composer, facet);
    for (size_t i = 0; i < capacities.count && i < MOST_CURVES; i++) {
        const Ladder *ladder = capacities.items[i]->ladder;
        ChartSeries *line = chart_add_series(composer->arena, chart, ladder_name(composer, ladder),
                                             ladder->load ? MARK_LINE : MARK_DOTS,
                                             setup_tone(composer, ladder->setup));
        line->is_named_beside = names_curves && capacities.count > 1;
        for (size_t k = 0; k < ladder->levels.count; k++) {
            const Pool *pool = ladder->levels.items[k];
            if (is_placed(composer, pool)) {
                ChartPoint *point =
                    figure_plot_value(composer, line, coordinate(composer, pool, 0)->number,
                                      coordinate(composer, pool, 1));
                point->label = point_label(composer, pool);
                point->is_weak |= coordinate(composer, pool, 0)->is_weak;
            }
        }
    }
    add_frontier(composer, chart, facet);
}

static ChartSpec *new_chart(Composer *composer) {
    const Axis *axes = composer->analysis->answers->axes;
    ChartSpec *chart = figure_new_chart(composer, CHART_PLOT);
    ChartAxis *titled[] = {&chart->x, &chart->y};
    for (size_t i = 0; i < COUNT_OF(titled); i++) {
        Metric named = *axes[i].metric;
        named.title = statistic_title(composer->arena, axes[i].metric, axes[i].stat);
        *titled[i] = (ChartAxis){.title = metric_heading(composer->arena, &named),
                                 .from_zero = true,
                                 .clips_intervals = true};
    }
    return chart;
}

static void cite_facet(Composer *composer, Node *figure, const Facet *facet) {
    for (size_t i = 0; i < facet->pools.count; i++) {
        compose_cite(composer, figure, coordinate(composer, facet->pools.items[i], 0));
    }
}

static void write_heading(Composer *composer, Node *heading, const Facet *facet) {
    TextList names = {0};
    for (size_t i = 0; i < facet->pools.count && names.count <= MOST_NAMED; i++) {
        if (composer->analysis->answers->is_on_frontier[facet->pools.items[i]->index]) {
            text_list_add_once(composer->arena, &names, facet->pools.items[i]->setup->system);
        }
    }
    prose(composer, heading, *facet->title ? "For {text}, " : "", facet->title);
    const char *the = *facet->title ? "the" : "The";
    if (names.count == 0 || names.count > MOST_NAMED || facet->ladders.count == 1) {
        prose(composer, heading, "{text} frontier trades one figure for the other", the);
    } else {
        prose(composer, heading, "{text} frontier is held by {text}{text}", the,
              text_list_join(composer->arena, &names, " and "), names.count == 1 ? " alone" : "");
    }
}

static void add_other_facets(Composer *composer, Node *section) {
    const Runs *runs = composer->analysis->runs;
    ChartSpec *chart = new_chart(composer);
    chart->shares_x = true;
    chart->shares_y = true;
    LIST(const Facet *) shown = {0};
    for (size_t i = 1; i < runs->facets.count && shown.count < MOST_PANELS; i++) {
        const Facet *facet = runs->facets.items[i];
        if (count_placed(composer, facet) > 1) {
            plot_facet(composer, chart_add_panel(composer->arena, chart, facet->title), facet,
                       false);
            LIST_PUSH(composer->arena, &shown, facet);
        }
    }
    Node *figure = shown.count > 0
                       ? figure_add(composer, section, "frontiers", chart,
                                    shown.count > 1 ? "The same for the others, on shared scales."
                                                    : "The same for the other.")
                       : NULL;
    for (size_t i = 0; i < shown.count; i++) {
        cite_facet(composer, figure, shown.items[i]);
    }
}

void frontier_compose(Composer *composer) {
    const Facet *facet = composer->analysis->runs->facets.items[0];
    if (!composer->analysis->answers->axes[0].metric || count_placed(composer, facet) < 2) {
        return;
    }
    Node *section = compose_section(composer, "frontier");
    write_heading(composer, section->first, facet);
    ChartSpec *chart = new_chart(composer);
    plot_facet(composer, chart, facet, true);
    chart->is_crowded = count_placed(composer, facet) > MOST_UNCROWDED_POINTS;
    Node *figure = figure_add(composer, section, "frontier", chart,
                              "No other point beats one on the shaded frontier in both figures.");
    figure->showing = SHOWN_IN_BRIEF;
    const TextList *loads = &composer->analysis->campaign->varying_loads;
    prose(composer, figure->first, loads->count > 0 ? " Each is labelled with its load." : "");
    if (facet->ladders.count > MOST_CURVES) {
        prose(composer, figure->first, " These are the {count} of {count} set-ups that carry most.",
              (size_t)MOST_CURVES, facet->ladders.count);
    }
    cite_facet(composer, figure, facet);
    add_other_facets(composer, section);
}
