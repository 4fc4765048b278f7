/* Sweeps: set-ups that differ only in load, and where their throughput stops growing. */
#include "analysis/diagnoses.h"
#include "analysis/runs/steps.h"
#include "base/sort.h"
#include "base/text.h"

#include <math.h>

/* Throughput has stopped growing where no higher load adds more than this share to it, and the
 * load grew at least so many times as much. */
static const double PLATEAU_GAIN = 0.10;
static const double PLATEAU_LOAD_FACTOR = 4;

static const Metric METRIC_GAIN = {
    .key = "throughput_gain",
    .title = "gain in throughput",
    .unit = "%",
    .definition =
        "The most that any higher load of a sweep adds. Throughput has stopped growing where that "
        "is at most 10 %, although the load grew by at least four times as large a share.",
    .is_signed = true,
};

double sweep_load(const Sweep *sweep, const Pool *level) {
    return cell_load(level->cell, sweep->load);
}

typedef struct Placed {
    double load;
    Pool *pool;
} Placed;

static int compare_by_load(const void *a, const void *b) {
    return compare_numbers(((const Placed *)a)->load, ((const Placed *)b)->load);
}

/* Those of the set-ups that have this load, by rising load. Empty if two have the same. */
static PoolList in_order_of(Arena *arena, PoolList pools, const char *name) {
    Placed *levels = ARENA_ARRAY(arena, Placed, pools.count);
    for (size_t i = 0; i < pools.count; i++) {
        levels[i] = (Placed){cell_load(pools.items[i]->cell, name), pools.items[i]};
    }
    sort_stable(arena, levels, pools.count, sizeof *levels, compare_by_load);
    PoolList ordered = {0};
    for (size_t i = 0; i < pools.count && !isnan(levels[i].load); i++) {
        if (i > 0 && levels[i].load == levels[i - 1].load) {
            return (PoolList){0};
        }
        LIST_PUSH(arena, &ordered, levels[i].pool);
    }
    return ordered;
}

const Value *pool_rate(const Pool *pool, const Metric *metric) {
    const Value *whole = group_find(pool->pooled, metric->key, "value");
    return whole ? whole : group_find(pool->pooled, metric->key, "mean");
}

static bool all_have_rate(const PoolList *levels, const Metric *metric) {
    for (size_t i = 0; i < levels->count; i++) {
        if (!value_is_known(pool_rate(levels->items[i], metric))) {
            return false;
        }
    }
    return true;
}

const Metric *pools_rate_metric(const PoolList *pools) {
    if (all_have_rate(pools, &METRIC_OUTPUT_THROUGHPUT)) {
        return &METRIC_OUTPUT_THROUGHPUT;
    }
    if (all_have_rate(pools, &METRIC_REQUEST_THROUGHPUT)) {
        return &METRIC_REQUEST_THROUGHPUT;
    }
    const Pool *first = pools->items[0];
    for (size_t i = 0; i < first->metrics.count; i++) {
        const Metric *metric = first->metrics.items[i];
        if (metric->better == BETTER_HIGHER &&
            !group_find(first->pooled, METRIC_TTFT.key, "mean") && all_have_rate(pools, metric)) {
            return metric;
        }
    }
    return NULL;
}

static void find_plateau(Analysis *analysis, Sweep *sweep) {
    const PoolList *levels = &sweep->levels;
    double top_load = sweep_load(sweep, levels->items[levels->count - 1]);
    const Value *best_later = pool_rate(levels->items[levels->count - 1], sweep->rate);
    const Value *from = pool_rate(levels->items[levels->count - 2], sweep->rate);
    const Value *to = best_later;
    for (size_t i = levels->count - 1; i > 0; i--) {
        const Value *next = pool_rate(levels->items[i], sweep->rate);
        best_later = next->number > best_later->number ? next : best_later;
        Pool *level = levels->items[i - 1];
        const Value *rate = pool_rate(level, sweep->rate);
        double gain = best_later->number / rate->number - 1;
        double load_growth = top_load / sweep_load(sweep, level) - 1;
        bool is_flat = gain <= PLATEAU_GAIN && load_growth >= PLATEAU_LOAD_FACTOR * gain;
        if (is_flat) {
            from = rate;
            to = best_later;
            sweep->plateau = level;
        }
    }
    Group *group = group_new(analysis, from->group->labels, from->group->populations);
    Value *gain =
        group_add(analysis, group, &METRIC_GAIN, "value", 100 * (to->number / from->number - 1),
                  NAN, "100 × (best throughput at a higher load / throughput here − 1)");
    value_inherit(analysis, gain, from);
    value_inherit(analysis, gain, to);
    sweep->gain = gain;
}

/* The set-up, the workload and the rest of the load, each where the campaign has several. */
static const char *sweep_title(const Analysis *analysis, const Sweep *sweep) {
    Arena *arena = analysis->arena;
    const Pool *first = sweep->levels.items[0];
    const Pool *last = sweep->levels.items[sweep->levels.count - 1];
    TextList phrases = {0};
    if (analysis->campaign->setups.count > 1) {
        LIST_PUSH(arena, &phrases, first->setup->name);
    }
    if (first->setup->has_workloads) {
        LIST_PUSH(arena, &phrases, first->cell->workload->name);
    }
    for (size_t i = 0; i < first->cell->load.count; i++) {
        const Label *own = &first->cell->load.items[i];
        const Label *other = labels_find(last->cell->load, own->name);
        if (other && text_equal(other->text, own->text) && !text_equal(own->text, "inf") &&
            text_list_contains(&analysis->campaign->varying_loads, own->name)) {
            LIST_PUSH(arena, &phrases, labels_phrase(arena, (Labels){own, 1}));
        }
    }
    return text_list_join(arena, &phrases, ", ");
}

/* A level that was never reached is no point of a sweep. Past an overload, throughput is not still
 * growing, however much the last step added. */
static void add_sweep(Analysis *analysis, Runs *runs, PoolList stated, const char *load) {
    bool is_load = !text_equal(load, FACTOR_DEPTH);
    Sweep *sweep = ARENA_NEW(analysis->arena, Sweep);
    sweep->load = load;
    for (size_t i = 0; i < stated.count; i++) {
        Pool *level = stated.items[i];
        if (!is_load || !pool_diagnosis(level, TRAP_LOAD_NOT_REACHED)) {
            LIST_PUSH(analysis->arena, &sweep->levels, level);
        }
        if (!sweep->overload && pool_diagnosis(level, TRAP_SATURATED)) {
            sweep->overload = level;
        }
    }
    if (sweep->levels.count < 2) {
        return;
    }
    sweep->rate = pools_rate_metric(&sweep->levels);
    sweep->title = sweep_title(analysis, sweep);
    if (sweep->rate && is_load) {
        find_plateau(analysis, sweep);
    }
    if (sweep->overload && !sweep->plateau) {
        sweep->gain = NULL;
    }
    LIST_PUSH(analysis->arena, &runs->sweeps, sweep);
}

typedef LIST(PoolList *) Buckets;

static void bucket_add(Arena *arena, Buckets *buckets, Map *by_key, const char *key, Pool *pool) {
    PoolList *bucket = map_get(by_key, key);
    if (!bucket) {
        bucket = ARENA_NEW(arena, PoolList);
        map_put(arena, by_key, key, bucket);
        LIST_PUSH(arena, buckets, bucket);
    }
    LIST_PUSH(arena, bucket, pool);
}

/* Where two loads vary as a grid, each row of the grid is a sweep. Returns whether it found any. */
static bool sweep_by_rows(Analysis *analysis, Runs *runs, PoolList family, const char *load) {
    Arena *arena = analysis->arena;
    Buckets rows = {0};
    Map by_key = {0};
    for (size_t i = 0; i < family.count; i++) {
        const char *key =
            labels_key(arena, labels_without(arena, family.items[i]->cell->load, load));
        bucket_add(arena, &rows, &by_key, key, family.items[i]);
    }
    size_t before = runs->sweeps.count;
    for (size_t i = 0; i < rows.count; i++) {
        PoolList levels = in_order_of(arena, *rows.items[i], load);
        if (levels.count >= 2) {
            add_sweep(analysis, runs, levels, load);
        }
    }
    return runs->sweeps.count > before;
}

static void sweep_family(Analysis *analysis, Runs *runs, PoolList family) {
    static const char *const LOADS[] = {FACTOR_CONCURRENCY, FACTOR_RATE, FACTOR_DEPTH};
    for (size_t i = 0; i < COUNT_OF(LOADS); i++) {
        PoolList levels = in_order_of(analysis->arena, family, LOADS[i]);
        if (levels.count >= 2 && levels.count == family.count) {
            add_sweep(analysis, runs, levels, LOADS[i]);
            return;
        }
    }
    for (size_t i = 0; i < COUNT_OF(LOADS); i++) {
        if (sweep_by_rows(analysis, runs, family, LOADS[i])) {
            return;
        }
    }
}

void sweeps_find(Analysis *analysis, Runs *runs) {
    Buckets families = {0};
    Map by_key = {0};
    for (size_t i = 0; i < runs->pools.count; i++) {
        Pool *pool = runs->pools.items[i];
        Labels manner =
            labels_without(analysis->arena, pool->cell->load, LOAD_AXES " concurrency_cap");
        const char *key =
            text_format(analysis->arena, "%zu %zu %s", pool->setup->index,
                        pool->cell->workload->index, labels_key(analysis->arena, manner));
        bucket_add(analysis->arena, &families, &by_key, key, pool);
    }
    for (size_t i = 0; i < families.count; i++) {
        if (families.items[i]->count >= 2) {
            sweep_family(analysis, runs, *families.items[i]);
        }
    }
}
