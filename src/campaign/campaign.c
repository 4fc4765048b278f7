/* The table of runs, step by step. */
#include "base/sort.h"
#include "base/text.h"
#include "campaign/former.h"
#include "campaign/steps.h"

#include <math.h>
#include <string.h>

static int compare_runs(const void *a, const void *b) {
    const Source *one = (*(Run *const *)a)->population->source;
    const Source *other = (*(Run *const *)b)->population->source;
    int order = (int)one->role - (int)other->role;
    return order != 0 ? order : strcmp(one->name, other->name);
}

static void list_runs(Table *table) {
    RunList *runs = &table->campaign->runs;
    for (size_t i = 0; i < table->reported.count; i++) {
        Run *run = ARENA_NEW(table->arena, Run);
        run->population = table->reported.items[i];
        run_gather_factors(table, run);
        LIST_PUSH(table->arena, runs, run);
    }
}

static void group_runs(Table *table) {
    RunList *runs = &table->campaign->runs;
    sort_stable(table->arena, runs->items, runs->count, sizeof(Run *), compare_runs);
    parts_set_aside(table);
    moments_find(table);
    names_apply(table);
    lengths_apply(table);
    cells_find(table);
    names_drop_workloads(table);
    passing_set_aside(table);
    setups_find(table);
}

Campaign *campaign_make(Model *model) {
    Arena *arena = model->arena;
    Campaign *campaign = ARENA_NEW(arena, Campaign);
    Table table = {.model = model, .arena = arena, .campaign = campaign};
    table.scratch = arena_child(arena);
    table.paths = ARENA_ARRAY(arena, Name, model->populations.count);
    parts_find_reported(&table);
    Former *former = former_group(&table);
    list_runs(&table);
    if (options_replay_1_0(model->options)) {
        former_impose(&table, former);
    } else {
        group_runs(&table);
    }
    campaign->by_population = ARENA_ARRAY(arena, Run *, model->populations.count);
    for (size_t i = 0; i < campaign->runs.count; i++) {
        campaign->by_population[campaign->runs.items[i]->population->index] =
            campaign->runs.items[i];
    }
    repeats_find(&table);
    setups_name(&table);
    setups_choose(&table);
    repeats_label(&table);
    former_keep_ids(&table, former);
    parts_mark_stages(&table);
    periods_split(&table);
    grouping_explain(&table);
    arena_release(table.scratch);
    return campaign;
}

const Run *campaign_run(const Campaign *campaign, const Population *population) {
    const Run *run = campaign->runs.count > 0 ? campaign->by_population[population->index] : NULL;
    return run && run->population == population ? run : NULL;
}

double cell_load(const Cell *cell, const char *axis) {
    const Label *label = labels_find(cell->load, axis);
    if (!label) {
        return NAN;
    }
    return text_equal(label->text, "inf") ? INFINITY : label->number;
}

void buckets_add(Arena *arena, Buckets *buckets, const char *key, Run *run) {
    RunList *bucket = map_get(&buckets->by_key, key);
    if (!bucket) {
        bucket = ARENA_NEW(arena, RunList);
        map_put(arena, &buckets->by_key, key, bucket);
        LIST_PUSH(arena, &buckets->lists, bucket);
    }
    LIST_PUSH(arena, bucket, run);
}
