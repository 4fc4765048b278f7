/* Workloads, and the cells that they make with each load. */
#include "base/text.h"
#include "campaign/steps.h"

static const char *role_key(Arena *arena, const Run *run, FactorRole role) {
    TextList names = run_factor_names(arena, run, role, WEIGHT_NAME);
    return run_key(arena, run, &names);
}

static Buckets by_workload(Arena *arena, const RunList *runs) {
    Buckets buckets = {0};
    for (size_t i = 0; i < runs->count; i++) {
        buckets_add(arena, &buckets, role_key(arena, runs->items[i], ROLE_WORKLOAD),
                    runs->items[i]);
    }
    return buckets;
}

/* A length in a file's name splits a workload only where the names give several. */
static void weigh_named_length(Arena *arena, const RunList *runs, const char *name) {
    Map texts = {0};
    for (size_t i = 0; i < runs->count; i++) {
        if (run_factor(runs->items[i], name)) {
            map_put(arena, &texts, run_text(runs->items[i], name), runs->items[i]);
        }
    }
    for (size_t i = 0; i < runs->count && texts.count > 1; i++) {
        const Factor *factor = run_factor(runs->items[i], name);
        if (factor) {
            Factor telling = *factor;
            telling.role = ROLE_WORKLOAD;
            run_set_factor(arena, runs->items[i], telling);
        }
    }
}

static const char *workload_name(Arena *arena, const Run *run, const TextList *telling) {
    TextList phrases = {0};
    for (size_t i = 0; i < telling->count; i++) {
        if (run_factor(run, telling->items[i])) {
            LIST_PUSH(arena, &phrases, factor_phrase(arena, run, telling->items[i]));
        }
    }
    return phrases.count > 0 ? text_list_join(arena, &phrases, ", ") : "workload not recorded";
}

static void add_workloads(Table *table, const Buckets *buckets) {
    Arena *arena = table->arena;
    RunList firsts = {0};
    for (size_t i = 0; i < buckets->lists.count; i++) {
        LIST_PUSH(arena, &firsts, buckets->lists.items[i]->items[0]);
    }
    TextList varying = runs_varying(arena, firsts, ROLE_BIT(ROLE_WORKLOAD));
    TextList telling = factors_telling(arena, firsts, &varying);
    Map taken = {0};
    for (size_t i = 0; i < firsts.count; i++) {
        Workload *workload = ARENA_NEW(arena, Workload);
        *workload = (Workload){.index = i, .name = ""};
        for (size_t k = 0; k < telling.count; k++) {
            const Factor *factor = run_factor(firsts.items[i], telling.items[k]);
            workload->labels = labels_with_factor(arena, workload->labels, factor);
        }
        if (firsts.count > 1) {
            const char *name = workload_name(arena, firsts.items[i], &telling);
            workload->name = map_claim_name(arena, &taken, name);
        }
        LIST_PUSH(arena, &table->campaign->workloads, workload);
    }
}

static Labels load_of(Arena *arena, const Run *run) {
    TextList names = {0};
    LIST_PUSH(arena, &names, FACTOR_CONCURRENCY);
    LIST_PUSH(arena, &names, FACTOR_RATE);
    LIST_PUSH(arena, &names, FACTOR_DEPTH);
    TextList unusual = run_factor_names(arena, run, ROLE_LOAD, WEIGHT_NAME);
    for (size_t i = 0; i < unusual.count; i++) {
        text_list_add_once(arena, &names, unusual.items[i]);
    }
    Labels load = {0};
    for (size_t i = 0; i < names.count; i++) {
        load = labels_with_factor(arena, load, run_factor(run, names.items[i]));
    }
    return load;
}

/* A run that states no load at all is not one that states an unlimited rate. */
static const char *load_key(Arena *arena, const Run *run) {
    const char *key = role_key(arena, run, ROLE_LOAD);
    return *key == '\0' && run_factor(run, FACTOR_RATE) ? "unlimited" : key;
}

static void add_cells(Table *table, const Workload *workload, const RunList *runs) {
    Arena *arena = table->arena;
    Map cells = {0};
    for (size_t i = 0; i < runs->count; i++) {
        Run *run = runs->items[i];
        const char *key = load_key(table->scratch, run);
        run->cell = map_get(&cells, key);
        if (!run->cell) {
            run->cell = ARENA_NEW(arena, Cell);
            *run->cell = (Cell){.index = table->campaign->cells.count, .workload = workload};
            run->cell->load = load_of(arena, run);
            map_put(table->scratch, &cells, key, run->cell);
            LIST_PUSH(arena, &table->campaign->cells, run->cell);
        }
    }
}

void cells_find(Table *table) {
    Campaign *campaign = table->campaign;
    Buckets measured = by_workload(table->scratch, &campaign->runs);
    for (size_t i = 0; i < measured.lists.count; i++) {
        weigh_named_length(table->arena, measured.lists.items[i], FACTOR_NAMED_INPUT);
        weigh_named_length(table->arena, measured.lists.items[i], FACTOR_NAMED_OUTPUT);
    }
    Buckets workloads = by_workload(table->scratch, &campaign->runs);
    add_workloads(table, &workloads);
    for (size_t i = 0; i < workloads.lists.count; i++) {
        add_cells(table, campaign->workloads.items[i], workloads.lists.items[i]);
    }
}
