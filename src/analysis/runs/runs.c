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

static Pool *pool_of(Analysis *analysis, const Repeats *repeats) {
    Pool *pool = ARENA_NEW(analysis->arena, Pool);
    *pool = (Pool){.title = repeats->title,
                   .role = repeats->setup->role,
                   .first = repeats->runs.items[0]->population,
                   .labels = repeats->labels,
                   .setup = repeats->setup,
                   .cell = repeats->cell,
                   .run = repeats->runs.items[0]};
    for (size_t i = 0; i < repeats->runs.count; i++) {
        const Run *run = repeats->runs.items[i];
        LIST_PUSH(analysis->arena, &pool->populations, run->population);
        LIST_PUSH(analysis->arena, &pool->runs,
                  run_summarise(analysis, run->labels, run->population));
    }
    pool->pooled = pool->runs.count != 1 ? pool_join_runs(analysis, pool) : pool->runs.items[0];
    pool->lost_share = group_lost_share(pool->pooled);
    pool_diagnose(analysis, pool);
    pool_describe(analysis, pool);
    pool_add_at_least(analysis, pool);
    return pool;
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
    const RepeatsList *all = &analysis->campaign->repeats;
    if (analysis->options->task == TASK_CALIBRATE || analysis->options->task == TASK_HISTORY ||
        all->count == 0) {
        return;
    }
    Runs *runs = ARENA_NEW(analysis->arena, Runs);
    PoolList counted = {0};
    for (size_t i = 0; i < all->count; i++) {
        context_progress(arena_context(analysis->arena), "Summarising", i, all->count);
        if (all->items[i]->setup->is_hidden) {
            continue;
        }
        Pool *pool = pool_of(analysis, all->items[i]);
        pool->index = runs->pools.count;
        LIST_PUSH(analysis->arena, &runs->pools, pool);
        if (!all->items[i]->is_stage) {
            LIST_PUSH(analysis->arena, &counted, pool);
        }
    }
    runs->totals = total_counts(analysis, &counted);
    sweeps_find(analysis, runs);
    contrasts_find(analysis, runs);
    ladders_find(analysis, runs);
    bundles_find(analysis, runs);
    analysis->runs = runs;
}
