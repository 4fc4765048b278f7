/* Ladders, and the facets in which they can be set side by side. */
#include "analysis/runs/steps.h"
#include "base/sort.h"
#include "base/text.h"

static const char *const AXES[] = {FACTOR_CONCURRENCY, FACTOR_RATE, FACTOR_DEPTH};

static int compare_by_load(const void *a, const void *b) {
    int order = 0;
    for (size_t i = 0; i < COUNT_OF(AXES) && order == 0; i++) {
        order = compare_numbers(cell_load((*(Pool *const *)a)->cell, AXES[i]),
                                cell_load((*(Pool *const *)b)->cell, AXES[i]));
    }
    return order;
}

static bool rises_along(const PoolList *levels, const char *axis) {
    bool rises = levels->count > 1;
    for (size_t i = 1; i < levels->count; i++) {
        rises &=
            cell_load(levels->items[i]->cell, axis) > cell_load(levels->items[i - 1]->cell, axis);
    }
    return rises;
}

static const char *joined(Arena *arena, const char *first, const char *second) {
    return text_format(arena, "%s%s%s", first, *first && *second ? ", " : "", second);
}

static void finish_ladder(const Analysis *analysis, Ladder *ladder) {
    Arena *arena = analysis->arena;
    sort_stable(arena, ladder->levels.items, ladder->levels.count, sizeof(Pool *), compare_by_load);
    for (size_t i = 0; i < COUNT_OF(AXES) && !ladder->load; i++) {
        ladder->load = rises_along(&ladder->levels, AXES[i]) ? AXES[i] : NULL;
    }
    ladder->title = joined(arena, analysis->campaign->setups.count > 1 ? ladder->setup->name : "",
                           ladder->setup->has_workloads ? ladder->workload->name : "");
}

static void gather_ladders(const Analysis *analysis, Runs *runs) {
    Arena *arena = analysis->arena;
    LIST(Ladder *) ladders = {0};
    Map by_key = {0};
    for (size_t i = 0; i < runs->pools.count; i++) {
        Pool *pool = runs->pools.items[i];
        const char *key =
            text_format(arena, "%zu %zu", pool->setup->index, pool->cell->workload->index);
        Ladder *ladder = map_get(&by_key, key);
        if (!ladder) {
            ladder = ARENA_NEW(arena, Ladder);
            *ladder = (Ladder){.setup = pool->setup, .workload = pool->cell->workload};
            map_put(arena, &by_key, key, ladder);
            LIST_PUSH(arena, &ladders, ladder);
        }
        LIST_PUSH(arena, &ladder->levels, pool);
    }
    for (size_t i = 0; i < ladders.count; i++) {
        finish_ladder(analysis, ladders.items[i]);
        LIST_PUSH(arena, &runs->ladders, ladders.items[i]);
    }
}

static int compare_by_size(const void *a, const void *b) {
    const Facet *one = *(const Facet *const *)a;
    const Facet *other = *(const Facet *const *)b;
    int order = compare_sizes(other->ladders.count, one->ladders.count);
    return order != 0 ? order : compare_sizes(other->pools.count, one->pools.count);
}

static void gather_facets(const Analysis *analysis, Runs *runs) {
    Arena *arena = analysis->arena;
    Map by_key = {0};
    for (size_t i = 0; i < runs->ladders.count; i++) {
        const Ladder *ladder = runs->ladders.items[i];
        const char *model =
            analysis->campaign->ranks_by_model && ladder->setup->model ? ladder->setup->model : "";
        const char *key = text_format(arena, "%zu %s", ladder->workload->index, model);
        Facet *facet = map_get(&by_key, key);
        if (!facet) {
            facet = ARENA_NEW(arena, Facet);
            facet->title = joined(arena, text_base_name(model), ladder->workload->name);
            map_put(arena, &by_key, key, facet);
            LIST_PUSH(arena, &runs->facets, facet);
        }
        LIST_PUSH(arena, &facet->ladders, ladder);
        for (size_t k = 0; k < ladder->levels.count; k++) {
            LIST_PUSH(arena, &facet->pools, ladder->levels.items[k]);
        }
    }
    sort_stable(arena, (void *)runs->facets.items, runs->facets.count, sizeof(Facet *),
                compare_by_size);
}

void ladders_find(Analysis *analysis, Runs *runs) {
    gather_ladders(analysis, runs);
    gather_facets(analysis, runs);
    runs->is_campaign =
        runs->ladders.count > 1 && !labels_find(runs->pools.items[0]->labels, "study");
}
