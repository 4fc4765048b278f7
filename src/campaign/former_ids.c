/* Today's table against the grouping of release 1.0: what was right then keeps its id. */
#include "base/text.h"
#include "campaign/former.h"

#include <string.h>

static Labels labels_of_load(Arena *arena, Labels labels) {
    static const char *const AXES[] = {FACTOR_CONCURRENCY, FACTOR_RATE, FACTOR_DEPTH};
    Labels load = {0};
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        const Label *label = labels_find(labels, AXES[i]);
        load = labels_joined(arena, load, (Labels){label, label != NULL});
    }
    return load;
}

/* A pool's runs all took the cell of its first. Set-ups were told apart by their facts alone. */
void former_impose(Table *table, const Former *former) {
    Arena *arena = table->arena;
    const RunList *runs = &table->campaign->runs;
    Run **by_population = ARENA_ARRAY(arena, Run *, table->model->populations.count);
    for (size_t i = 0; i < runs->count; i++) {
        by_population[runs->items[i]->population->index] = runs->items[i];
    }
    lengths_apply(table);
    RunList *families = ARENA_ARRAY(arena, RunList, former->family_count);
    Workload *workload = ARENA_NEW(arena, Workload);
    workload->name = "";
    LIST_PUSH(arena, &table->campaign->workloads, workload);
    for (size_t i = 0; i < former->pools.count; i++) {
        const FormerPool *pool = former->pools.items[i];
        Cell *cell = ARENA_NEW(arena, Cell);
        *cell = (Cell){.index = i, .workload = workload};
        cell->load = labels_of_load(arena, pool->labels);
        LIST_PUSH(arena, &table->campaign->cells, cell);
        for (size_t k = 0; k < pool->runs.count; k++) {
            Run *run = by_population[pool->runs.items[k]->index];
            run->cell = cell;
            const Label *lengths = labels_find(pool->labels, FIELD_LENGTHS);
            if (lengths) {
                run_set_factor(
                    arena, run,
                    (Factor){FIELD_LENGTHS, .text = lengths->text, .role = ROLE_WORKLOAD});
            }
            LIST_PUSH(arena, &families[pool->family], run);
        }
    }
    for (size_t i = 0; i < former->family_count; i++) {
        setup_add(table, families[i]);
    }
}

/* Today's repeats with just the pool's runs; else NULL. */
static Repeats *same_repeats(const Campaign *campaign, const FormerPool *pool) {
    const Run *first = campaign_run(campaign, pool->runs.items[0]);
    for (size_t i = 0; i < pool->runs.count; i++) {
        const Run *run = campaign_run(campaign, pool->runs.items[i]);
        if (!run || run->repeats != first->repeats) {
            return NULL;
        }
    }
    return first && first->repeats->runs.count == pool->runs.count ? first->repeats : NULL;
}

static bool is_unchanged(const Table *table, const Former *former) {
    Arena *arena = table->scratch;
    for (size_t i = 0; i < former->pools.count; i++) {
        const FormerPool *pool = former->pools.items[i];
        const Repeats *repeats = same_repeats(table->campaign, pool);
        if (!repeats || !text_equal(labels_key(arena, labels_of_load(arena, repeats->cell->load)),
                                    labels_key(arena, labels_of_load(arena, pool->labels)))) {
            return false;
        }
    }
    return true;
}

static void take_labels(const Table *table, const FormerPool *pool) {
    same_repeats(table->campaign, pool)->labels = pool->labels;
    for (size_t i = 0; i < pool->runs.count; i++) {
        Run *run = table->campaign->by_population[pool->runs.items[i]->index];
        run->labels = run_labels_among(table->arena, pool->labels, &pool->runs, i);
    }
}

static void keep_key(const Table *table, Labels now, Labels then) {
    Arena *arena = table->arena;
    const char *former = labels_key(arena, then);
    map_put(arena, &table->campaign->former_keys, labels_key(arena, now),
            text_copy_size(arena, former, strlen(former)));
}

static void keep_keys(const Table *table, const FormerPool *pool) {
    const Repeats *repeats = same_repeats(table->campaign, pool);
    if (repeats) {
        keep_key(table, repeats->labels, pool->labels);
    }
    for (size_t i = 0; i < pool->runs.count; i++) {
        const Run *run = campaign_run(table->campaign, pool->runs.items[i]);
        if (run) {
            keep_key(table, run->labels,
                     run_labels_among(table->arena, pool->labels, &pool->runs, i));
        }
    }
}

void former_keep_ids(Table *table, const Former *former) {
    if (!former) {
        return;
    }
    bool keeps_labels = is_unchanged(table, former);
    for (size_t i = 0; i < former->pools.count; i++) {
        if (keeps_labels) {
            take_labels(table, former->pools.items[i]);
        } else {
            keep_keys(table, former->pools.items[i]);
        }
    }
}

/* A part of a group has further labels after the group's. */
const char *campaign_id_key(Arena *arena, const Campaign *campaign, Labels labels) {
    const char *key = labels_key(arena, labels);
    for (size_t count = labels.count; count > 0 && campaign->former_keys.count > 0; count--) {
        const char *start = labels_key(arena, (Labels){labels.items, count});
        const char *former = map_get(&campaign->former_keys, start);
        bool is_of_run = count < labels.count && text_equal(labels.items[count].name, "run");
        if (former && !is_of_run) {
            const char *rest = key + strlen(start);
            return text_format(arena, "%s%s", former, rest + (*former == '\0' && *rest == ','));
        }
    }
    return key;
}
