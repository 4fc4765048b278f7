/* Which runs are of one set-up. Runs of one cell pool only where nothing tells them apart. Joining
 * a curve pools nothing, so it asks for less: people retune a server as they raise the load. */
#include "base/text.h"
#include "campaign/steps.h"

Setup *setup_add(Table *table, RunList runs) {
    Setup *setup = ARENA_NEW(table->arena, Setup);
    *setup = (Setup){.index = table->campaign->setups.count,
                     .model = run_text(runs.items[0], FIELD_MODEL),
                     .role = runs.items[0]->population->source->role,
                     .runs = runs};
    for (size_t i = 0; i < runs.count; i++) {
        runs.items[i]->setup = setup;
        setup->has_workloads |= runs.items[i]->cell->workload != runs.items[0]->cell->workload;
    }
    LIST_PUSH(table->arena, &table->campaign->setups, setup);
    return setup;
}

static Buckets by_cell(Arena *arena, const RunList *runs) {
    Buckets cells = {0};
    for (size_t i = 0; i < runs->count; i++) {
        const char *key = text_format(arena, "%zu", runs->items[i]->cell->index);
        buckets_add(arena, &cells, key, runs->items[i]);
    }
    return cells;
}

/* The settings that were tried side by side, in any one cell. */
static TextList contested_settings(Arena *arena, const RunList *system) {
    Buckets cells = by_cell(arena, system);
    TextList contested = {0};
    Map seen = {0};
    for (size_t i = 0; i < cells.lists.count; i++) {
        TextList varying = runs_varying(arena, *cells.lists.items[i], ROLE_BIT(ROLE_SETUP));
        for (size_t k = 0; k < varying.count; k++) {
            if (!map_get(&seen, varying.items[k])) {
                map_put(arena, &seen, varying.items[k], cells.lists.items[i]);
                LIST_PUSH(arena, &contested, varying.items[k]);
            }
        }
    }
    return contested;
}

static bool is_setting(const RunList *runs, const char *name) {
    for (size_t i = 0; i < runs->count; i++) {
        const Factor *factor = run_factor(runs->items[i], name);
        if (factor) {
            return factor->weight == WEIGHT_SETTING;
        }
    }
    return false;
}

static void note_retuned(Arena *arena, Setup *setup) {
    TextList varying = runs_varying(arena, setup->runs, ROLE_BIT(ROLE_SETUP));
    for (size_t i = 0; i < varying.count; i++) {
        if (is_setting(&setup->runs, varying.items[i])) {
            LIST_PUSH(arena, &setup->retuned, varying.items[i]);
        }
    }
}

static void split_system(Table *table, const RunList *system) {
    Arena *arena = table->arena;
    TextList contested = contested_settings(table->scratch, system);
    Buckets setups = {0};
    for (size_t i = 0; i < system->count; i++) {
        const char *key = run_key(table->scratch, system->items[i], &contested);
        buckets_add(arena, &setups, key, system->items[i]);
    }
    for (size_t i = 0; i < setups.lists.count; i++) {
        note_retuned(arena, setup_add(table, *setups.lists.items[i]));
    }
}

void setups_find(Table *table) {
    Arena *arena = table->scratch;
    const RunList *runs = &table->campaign->runs;
    Buckets systems = {0};
    for (size_t i = 0; i < runs->count; i++) {
        TextList essentials = run_factor_names(arena, runs->items[i], ROLE_SETUP, WEIGHT_ESSENTIAL);
        buckets_add(arena, &systems, run_key(arena, runs->items[i], &essentials), runs->items[i]);
    }
    for (size_t i = 0; i < systems.lists.count; i++) {
        split_system(table, systems.lists.items[i]);
    }
}

static void add_repeats(Table *table, RunList runs) {
    Repeats *repeats = ARENA_NEW(table->arena, Repeats);
    *repeats = (Repeats){.setup = runs.items[0]->setup, .cell = runs.items[0]->cell, .runs = runs};
    for (size_t i = 0; i < runs.count; i++) {
        runs.items[i]->repeats = repeats;
    }
    LIST_PUSH(table->arena, &runs.items[0]->cell->repeats, repeats);
    LIST_PUSH(table->arena, &table->campaign->repeats, repeats);
}

void repeats_find(Table *table) {
    const Campaign *campaign = table->campaign;
    for (size_t i = 0; i < campaign->setups.count; i++) {
        Buckets cells = by_cell(table->arena, &campaign->setups.items[i]->runs);
        for (size_t k = 0; k < cells.lists.count; k++) {
            add_repeats(table, *cells.lists.items[k]);
        }
    }
}
