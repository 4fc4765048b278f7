/* How much each set-up carries, and at what cost. Nothing is interpolated. */
#include "analysis/answers/steps.h"
#include "analysis/derive.h"
#include "analysis/diagnoses.h"
#include "base/sort.h"

#include <math.h>

const Metric METRIC_COST = {.key = "cost_per_million_output_tokens",
                            .title = "cost of a million output tokens",
                            .unit = "dollars",
                            .definition = "The price of the GPUs for as long as they take to write "
                                          "a million tokens, with none standing idle.",
                            .better = BETTER_LOWER};

static const double SECONDS_PER_HOUR = 3600;
static const double MILLION = 1e6;

static const Value *add_cost(Analysis *analysis, const Pool *pool, const Equipment *equipment) {
    const Value *output = pool_value(pool, &METRIC_OUTPUT_THROUGHPUT, "value");
    double per_second =
        value_number(equipment->price) * value_number(equipment->gpus) / SECONDS_PER_HOUR * MILLION;
    Value *cost = derive_value(
        analysis, pool->pooled, &METRIC_COST, per_second / value_number(output),
        "price × GPUs / (output throughput × 3,600) × 1,000,000", output, equipment->gpus);
    if (cost && output->interval.low > 0) {
        cost->interval =
            (Interval){per_second / output->interval.high, per_second / output->interval.low};
    }
    return cost;
}

/* What keeps a level from counting; NULL when nothing does. */
static const char *fault_of(const Analysis *analysis, const Pool *pool, const Value *rate) {
    const Attainment *attainment = attainment_of(analysis->objectives, pool);
    if (attainment && !attainment->is_met) {
        return attainment->missed ? attainment->missed : "not-judged";
    }
    const Diagnosis *diagnosis = attainment ? pool_load_fault(pool) : NULL;
    if (diagnosis) {
        return trap_code(diagnosis->trap);
    }
    return value_is_discredited(rate) ? "contradicted" : NULL;
}

/* The levels rise, so a tie goes to the higher load. */
static bool carries_as_much(const Value *rate, const Value *best) {
    return !value_is_known(best) || value_number(rate) >= value_number(best);
}

static Capacity *capacity_of(Analysis *analysis, const Ladder *ladder, const Equipment *equipment) {
    const Metric *metric = analysis->answers->rate;
    Capacity *capacity = ARENA_NEW(analysis->arena, Capacity);
    *capacity = (Capacity){.ladder = ladder, .gpus = equipment->gpus, .price = equipment->price};
    for (size_t i = 0; i < ladder->levels.count; i++) {
        const Pool *level = ladder->levels.items[i];
        const Value *rate = metric ? pool_rate(level, metric) : NULL;
        const char *fault = fault_of(analysis, level, rate);
        if (fault && !capacity->beyond) {
            capacity->beyond = level;
            capacity->limited_by = fault;
        } else if (!fault && carries_as_much(rate, capacity->rate)) {
            capacity->level = level;
            capacity->rate = rate;
            capacity->beyond = NULL;
            capacity->limited_by = NULL;
        }
    }
    for (size_t i = 0; i < ladder->levels.count; i++) {
        const Pool *level = ladder->levels.items[i];
        if (level != capacity->level && !analysis->objectives) {
            add_cost(analysis, level, equipment);
        }
    }
    capacity->cost = capacity->level ? add_cost(analysis, capacity->level, equipment) : NULL;
    return capacity;
}

static int compare_by_rate(const void *a, const void *b) {
    return compare_numbers(-value_number((*(const Capacity *const *)a)->rate),
                           -value_number((*(const Capacity *const *)b)->rate));
}

static void find_in_facet(Analysis *analysis, const CapacityList *list, bool is_first) {
    const Runs *runs = analysis->runs;
    bool has_price = false;
    bool is_judged = false;
    for (size_t i = 0; i < list->count; i++) {
        const Capacity *capacity = list->items[i];
        has_price |= capacity->price != NULL;
        is_judged |= capacity->level ||
                     attainment_of(analysis->objectives, capacity->beyond) == NULL ||
                     !attainment_of(analysis->objectives, capacity->beyond)->obstacle;
    }
    bool has_curves = runs->ladders.count < runs->pools.count;
    if (analysis->objectives && is_judged && (has_curves || runs->is_campaign) &&
        analysis->options->task == TASK_REPORT) {
        finding_add(analysis, "capacity",
                    is_first ? RANK_LEAD : (runs->is_campaign ? RANK_DETAIL : RANK_MAIN), list);
    }
    if (has_price) {
        finding_add(analysis, "cost", is_first ? RANK_LEAD : RANK_SUPPORT, list);
    }
}

void capacities_find(Analysis *analysis, Answers *answers, const Equipment *equipment) {
    Arena *arena = analysis->arena;
    for (size_t i = 0; i < analysis->runs->facets.count; i++) {
        const Facet *facet = analysis->runs->facets.items[i];
        CapacityList *list = ARENA_NEW(arena, CapacityList);
        for (size_t k = 0; k < facet->ladders.count; k++) {
            const Ladder *ladder = facet->ladders.items[k];
            Capacity *capacity = capacity_of(analysis, ladder, &equipment[ladder->setup->index]);
            capacity->facet = facet;
            LIST_PUSH(arena, list, capacity);
        }
        sort_stable(arena, (void *)list->items, list->count, sizeof(Capacity *), compare_by_rate);
        if (list->count > 1) {
            Capacity *best = list->items[0];
            best->is_level_with_next =
                value_number(best->rate) < CLOSE_LEAD * value_number(list->items[1]->rate);
        }
        for (size_t k = 0; k < list->count; k++) {
            LIST_PUSH(arena, &answers->capacities, list->items[k]);
        }
        find_in_facet(analysis, list, i == 0);
    }
}
