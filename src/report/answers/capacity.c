/* How much each set-up carries, and at what cost. */
#include "base/text.h"
#include "report/answers/parts.h"
#include "report/objectives/parts.h"
#include "report/topics.h"

static const char *load_of(const Composer *composer, const Pool *pool) {
    return cell_load_phrase(composer->arena, composer->analysis->campaign, pool->cell);
}

static const char *limit_of(const Composer *composer, const Capacity *capacity) {
    const Attainment *beyond = attainment_of(composer->analysis->objectives, capacity->beyond);
    if (!beyond) {
        return "limit not reached";
    }
    return beyond->obstacle ? "not judged" : capacity->limited_by;
}

static void write_limit(Composer *composer, Node *finding, const Capacity *capacity) {
    const Attainment *beyond = attainment_of(composer->analysis->objectives, capacity->beyond);
    if (!beyond) {
        prose(composer, finding, "the limit was not reached");
        return;
    }
    const char *load = load_of(composer, beyond->pool);
    prose(composer, finding, *load ? "at {text} " : "", load);
    if (!beyond->missed) {
        prose(composer, finding,
              beyond->obstacle ? "it cannot be judged" : "it gets the diagnosis {code}",
              capacity->limited_by);
        return;
    }
    prose(composer, finding, "it misses {code}", beyond->missed);
    for (size_t i = 0; i < beyond->bounds.count; i++) {
        if (beyond->bounds.items[i].bound->text == beyond->missed) {
            prose(composer, finding, ", since ");
            bound_compose_result(composer, finding, beyond->pool, &beyond->bounds.items[i]);
            return;
        }
    }
    prose(composer, finding, beyond->rate ? " ({value} pass)" : "", beyond->rate);
}

static void write_carried(Composer *composer, Node *parent, const Capacity *capacity) {
    const char *load = load_of(composer, capacity->level);
    prose(composer, parent, value_is_known(capacity->rate) ? "{value}" : "its load",
          capacity->rate);
    prose(composer, parent, *load ? " at {text}" : "", load);
}

static void write_headline(Composer *composer, Node *parent, const Capacity *best) {
    const char *title = best->facet->title;
    prose(composer, parent,
          *title ? "For {text}, within the objectives, " : "Within the objectives, ", title);
    if (!best->level) {
        prose(composer, parent, "no tested load can be carried");
        return;
    }
    const char *name = ladder_name(composer, best->ladder);
    if (best->is_level_with_next) {
        prose(composer, parent, "{text} carries most, but narrowly: ", name);
    } else {
        prose(composer, parent,
              best->facet->ladders.count > 1 ? "{text} carries most: " : "the capacity is ", name);
    }
    write_carried(composer, parent, best);
}

static void write_capacity(Composer *composer, Node *finding, const Finding *record) {
    const CapacityList *list = record->subject;
    const Capacity *best = list->items[0];
    write_headline(composer, finding, best);
    prose(composer, finding, "; ");
    write_limit(composer, finding, best);
    prose(composer, finding, ".");
    size_t failing = 0;
    for (size_t i = 1; i < list->count; i++) {
        failing += !list->items[i]->level;
    }
    if (list->count > 1 && list->items[1]->level) {
        prose(composer, finding, " Next is {text}, with ",
              ladder_name(composer, list->items[1]->ladder));
        write_carried(composer, finding, list->items[1]);
        prose(composer, finding, ".");
    }
    if (best->level && failing > 0) {
        prose(composer, finding, " {counted} met them at no load.", failing, "set-up");
    }
}

static const Capacity *cheapest_of(const CapacityList *list) {
    const Capacity *cheapest = NULL;
    for (size_t i = 0; i < list->count; i++) {
        const Capacity *capacity = list->items[i];
        cheapest = capacity->cost && (!cheapest || capacity->cost->number < cheapest->cost->number)
                       ? capacity
                       : cheapest;
    }
    return cheapest;
}

static void write_cheapest(Composer *composer, Node *parent, const Capacity *cheapest) {
    const char *title = cheapest->facet->title;
    prose(composer, parent, *title ? "For {text}, a" : "A", title);
    prose(composer, parent, " million output tokens cost ");
    prose(composer, parent, cheapest->facet->ladders.count > 1 ? "least on {text}: " : "",
          ladder_name(composer, cheapest->ladder));
    prose(composer, parent, "{value}", cheapest->cost);
}

static const char *why_no_cost(const Capacity *capacity) {
    if (!capacity->price || !capacity->gpus) {
        return capacity->price ? "the number of GPUs is not known; give it with --gpus"
                               : "there is no price";
    }
    return capacity->level ? "the output throughput is not known" : "no load qualifies";
}

static void write_cost(Composer *composer, Node *finding, const Finding *record) {
    const CapacityList *list = record->subject;
    const Capacity *cheapest = cheapest_of(list);
    if (cheapest) {
        write_cheapest(composer, finding, cheapest);
        prose(composer, finding, ", with {bare} × {value} an hour and ", cheapest->gpus,
              cheapest->price);
        write_carried(composer, finding, cheapest);
        prose(composer, finding, ".");
    }
    const Capacity *fastest = list->items[0];
    if (cheapest && fastest != cheapest && fastest->cost) {
        prose(composer, finding, " On the fastest, {text}, they cost {value}.",
              ladder_name(composer, fastest->ladder), fastest->cost);
    }
    for (size_t i = 0; i < list->count; i++) {
        if (!list->items[i]->cost && (list->items[i]->level || !cheapest)) {
            prose(composer, finding, "{text}There is no cost for {text}: {text}.",
                  cheapest ? " " : "", ladder_name(composer, list->items[i]->ladder),
                  why_no_cost(list->items[i]));
            return;
        }
    }
}

const Wording CAPACITY_WORDINGS[] = {{"capacity", write_capacity}, {"cost", write_cost}, {0}};

typedef struct Columns {
    bool has_facets;
    bool has_loads;
    bool has_gpus;
    bool has_costs;
    bool has_limits;
} Columns;

static Columns columns_of(const Analysis *analysis) {
    Columns columns = {.has_facets = analysis->runs->facets.count > 1,
                       .has_loads = analysis->campaign->varying_loads.count > 0,
                       .has_limits = analysis->objectives != NULL};
    for (size_t i = 0; i < analysis->answers->capacities.count; i++) {
        columns.has_gpus |= analysis->answers->capacities.items[i]->gpus != NULL;
        columns.has_costs |= analysis->answers->capacities.items[i]->price != NULL;
    }
    return columns;
}

static void add_figure(Table *table, const Capacity *capacity, const Value *value) {
    if (capacity->level) {
        table_value(table, value);
    } else {
        table_missing(table, "no load qualifies");
    }
}

static void add_row(Composer *composer, Table *table, Columns columns, const Capacity *capacity) {
    table_text(table, ladder_name(composer, capacity->ladder));
    if (columns.has_facets) {
        table_text(table, capacity->facet->title);
    }
    if (columns.has_gpus) {
        table_value(table, capacity->gpus);
    }
    if (columns.has_loads) {
        table_text(table, capacity->level ? load_of(composer, capacity->level) : "none");
    }
    add_figure(table, capacity, capacity->rate);
    if (columns.has_costs) {
        table_value(table, capacity->price);
        add_figure(table, capacity, capacity->cost);
    }
    if (columns.has_limits) {
        table_text(table, limit_of(composer, capacity));
    }
}

static void add_table(Composer *composer, Node *section, Columns columns) {
    const Answers *answers = composer->analysis->answers;
    const struct {
        bool is_shown;
        const char *title;
    } titles[] = {{true, "Set-up"},
                  {columns.has_facets, "For"},
                  {columns.has_gpus, "GPUs"},
                  {columns.has_loads, "Load"},
                  {true, "Throughput"},
                  {columns.has_costs, "GPU hour"},
                  {columns.has_costs, "Million tokens"},
                  {columns.has_limits, "Limited by"}};
    Table *table = table_begin(
        composer, section, "capacity",
        columns.has_limits
            ? "Each set-up at the tested load with the highest throughput that meets the "
              "objectives. Nothing is interpolated."
            : "Each set-up at the tested load with the highest throughput, whatever its latency.");
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (titles[i].is_shown) {
            table_column(table, titles[i].title);
        }
    }
    table_say_cut(table, compose_row_limit(composer), answers->capacities.count);
    for (size_t i = 0; i < answers->capacities.count && i < compose_row_limit(composer); i++) {
        add_row(composer, table, columns, answers->capacities.items[i]);
    }
    table_end(table)->showing = SHOWN_IN_BRIEF;
}

void capacity_compose(Composer *composer) {
    const Analysis *analysis = composer->analysis;
    const Runs *runs = analysis->runs;
    Columns columns = columns_of(analysis);
    bool is_summary = composer->detail == DETAIL_BRIEF && runs->is_campaign &&
                      runs->pools.count > compose_row_limit(composer);
    if (!columns.has_costs && !(columns.has_limits && runs->is_campaign) && !is_summary) {
        return;
    }
    CapacityList first = facet_capacities(composer, runs->facets.items[0]);
    Node *section = compose_section(composer, "capacity");
    if (columns.has_limits) {
        write_headline(composer, section->first, first.items[0]);
    } else if (cheapest_of(&first)) {
        write_cheapest(composer, section->first, cheapest_of(&first));
    } else {
        prose(composer, section->first, "Each set-up at its best");
    }
    add_table(composer, section, columns);
}
