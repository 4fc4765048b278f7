/* The analysis of benchmark runs, step by step. */
#include "analysis/diagnoses.h"
#include "analysis/runs/steps.h"
#include "base/text.h"

const Metric *latency_at(size_t index) {
    static const Metric *const LATENCIES[] = {&METRIC_TTFT, &METRIC_FIRST_OUTPUT, &METRIC_TPOT,
                                              &METRIC_ITL, &METRIC_E2E};
    return index < COUNT_OF(LATENCIES) ? LATENCIES[index] : NULL;
}

const Curve *pool_distribution(const Pool *pool, const char *metric_key) {
    for (size_t i = 0; i < pool->distributions.count; i++) {
        if (text_equal(pool->distributions.items[i].metric->key, metric_key)) {
            return &pool->distributions.items[i].cumulative;
        }
    }
    return NULL;
}

/* A run is known by its own number, else by its file, else by its place among the repeats. */
static Labels run_labels(Arena *arena, const Pool *pool, size_t index) {
    const Population *run = pool->populations.items[index];
    const Label *own = labels_find(run->labels, "run");
    bool spans_files =
        pool->first->source != pool->populations.items[pool->populations.count - 1]->source;
    if (own && !spans_files) {
        return labels_joined(arena, pool->labels, (Labels){own, 1});
    }
    if (spans_files && run->source->populations.count == 1) {
        return labels_with_text(arena, pool->labels, "run", run->source->name);
    }
    return labels_with_number(arena, pool->labels, "run", (double)index + 1);
}

static void summarise(Analysis *analysis, Pool *pool) {
    bool is_repeated = pool->populations.count > 1;
    for (size_t i = 0; i < pool->populations.count; i++) {
        Labels labels = is_repeated ? run_labels(analysis->arena, pool, i) : pool->labels;
        LIST_PUSH(analysis->arena, &pool->runs,
                  run_summarise(analysis, labels, pool->populations.items[i]));
    }
    pool->pooled = is_repeated ? pool_join_runs(analysis, pool) : pool->runs.items[0];
    pool_diagnose(analysis, pool);
    pool_describe(analysis, pool);
}

static const char *folder_key(Arena *arena, const Pool *pool) {
    const Source *source = pool->first->source;
    int size = (int)(text_base_name(source->name) - source->name);
    return text_format(arena, "%d %s %.*s", source->role, source->format->id, size, source->name);
}

/* The requests of a stage are not counted again beside an overview of all stages. */
static PoolList without_stages(Arena *arena, const PoolList *pools) {
    Map overviews = {0};
    for (size_t i = 0; i < pools->count; i++) {
        if (pools->items[i]->first->is_overview) {
            map_put(arena, &overviews, folder_key(arena, pools->items[i]), pools->items[i]);
        }
    }
    PoolList kept = {0};
    for (size_t i = 0; i < pools->count; i++) {
        Pool *pool = pools->items[i];
        if (pool->first->is_overview || !map_get(&overviews, folder_key(arena, pool))) {
            LIST_PUSH(arena, &kept, pool);
        }
    }
    return kept;
}

static Group *total_counts(Analysis *analysis, const PoolList *pools) {
    if (pools->count == 1) {
        return pools->items[0]->pooled;
    }
    PopulationList all = {0};
    GroupList parts = {0};
    for (size_t i = 0; i < pools->count; i++) {
        const Pool *pool = pools->items[i];
        LIST_PUSH(analysis->arena, &parts, pool->pooled);
        for (size_t k = 0; k < pool->populations.count; k++) {
            LIST_PUSH(analysis->arena, &all, pool->populations.items[k]);
        }
    }
    Group *totals =
        group_new(analysis, labels_with_text(analysis->arena, (Labels){0}, "scope", "all"), all);
    group_sum_counts(analysis, totals, parts);
    return totals;
}

void runs_analyse(Analysis *analysis) {
    if (analysis->options->task == TASK_CALIBRATE) {
        return;
    }
    PoolList pools = pools_gather(analysis);
    if (pools.count == 0) {
        return;
    }
    Runs *runs = ARENA_NEW(analysis->arena, Runs);
    runs->pools = pools;
    for (size_t i = 0; i < pools.count; i++) {
        context_progress(arena_context(analysis->arena), "Summarising", i, pools.count);
        summarise(analysis, pools.items[i]);
    }
    PoolList counted = without_stages(analysis->arena, &pools);
    runs->totals = total_counts(analysis, &counted);
    sweeps_find(analysis, runs);
    contrasts_find(analysis, runs);
    analysis->runs = runs;
}
