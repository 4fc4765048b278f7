/* The objectives over all set-ups, and the highest load of each sweep that meets them. */
#include "analysis/objectives/steps.h"

#include <math.h>

static const Metric METRIC_HIGHEST_LOAD = {
    .key = "slo_highest_load",
    .title = "highest load that meets the target",
    .unit = "",
    .better = BETTER_HIGHER,
    .is_count = true,
};

const Attainment *attainment_of(const Objectives *objectives, const Pool *pool) {
    for (size_t i = 0; objectives && i < objectives->attainments.count; i++) {
        if (objectives->attainments.items[i]->pool == pool) {
            return objectives->attainments.items[i];
        }
    }
    return NULL;
}

static void add_highest_load(Analysis *analysis, const Capacity *capacity) {
    const Sweep *sweep = capacity->sweep;
    const Attainment *level = capacity->highest ? capacity->highest : capacity->levels.items[0];
    Labels labels = labels_without(analysis->arena, level->pool->labels, sweep->load);
    labels = labels_with_text(analysis->arena, labels, "load", sweep->load);
    Group *group = group_new(analysis, labels, level->pool->populations);
    double load = capacity->highest ? sweep_load(sweep, level->pool) : NAN;
    Value *value = group_add(analysis, group, &METRIC_HIGHEST_LOAD, "value", load, NAN,
                             "highest tested load whose pass rate reaches the target");
    value_inherit(analysis, value, level->rate);
    if (!value_is_known(value)) {
        value->missing = capacity->highest ? "unlimited" : "no tested load meets the target";
    }
}

static void add_capacity(Analysis *analysis, Objectives *objectives, const Sweep *sweep) {
    Capacity capacity = {.sweep = sweep};
    const Attainment *first_miss = NULL;
    for (size_t i = 0; i < sweep->levels.count; i++) {
        const Attainment *level = attainment_of(objectives, sweep->levels.items[i]);
        LIST_PUSH(analysis->arena, &capacity.levels, level);
        if (level->is_met) {
            capacity.highest = level;
            capacity.lower_miss = first_miss;
            capacity.next = NULL;
        } else if (!level->obstacle) {
            first_miss = first_miss ? first_miss : level;
            capacity.next = capacity.next ? capacity.next : level;
        }
    }
    if (capacity.highest || capacity.next) {
        add_highest_load(analysis, &capacity);
        LIST_PUSH(analysis->arena, &objectives->capacities, capacity);
    }
}

/* What cannot be judged counts as missed, so that a check never passes for want of data. */
void objectives_analyse(Analysis *analysis) {
    if (analysis->options->slo.count == 0 || analysis->options->task == TASK_CALIBRATE) {
        return;
    }
    Objectives *objectives = ARENA_NEW(analysis->arena, Objectives);
    objectives->slo = slo_parse(analysis->arena, analysis->options);
    analysis->objectives = objectives;
    const Runs *runs = analysis->runs;
    if (!runs) {
        analysis->objectives_missed = 1;
        return;
    }
    for (size_t i = 0; i < runs->pools.count; i++) {
        const Attainment *attainment =
            attainment_measure(analysis, &objectives->slo, runs->pools.items[i]);
        LIST_PUSH(analysis->arena, &objectives->attainments, attainment);
        analysis->objectives_missed += !attainment->is_met;
    }
    for (size_t i = 0; i < runs->sweeps.count; i++) {
        add_capacity(analysis, objectives, runs->sweeps.items[i]);
    }
}
