/* The objectives over all set-ups, and the highest load of each sweep that meets them. */
#include "analysis/diagnoses.h"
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
    return objectives && pool ? objectives->attainments.items[pool->index] : NULL;
}

static void add_highest_load(Analysis *analysis, const Objectives *objectives, const Sweep *sweep) {
    const Attainment *highest = NULL;
    bool is_judged = false;
    for (size_t i = 0; i < sweep->levels.count; i++) {
        const Attainment *level = attainment_of(objectives, sweep->levels.items[i]);
        highest = level->is_met && !pool_load_fault(level->pool) ? level : highest;
        is_judged |= !level->obstacle;
    }
    if (!is_judged) {
        return;
    }
    const Attainment *level = highest ? highest : attainment_of(objectives, sweep->levels.items[0]);
    Labels labels = labels_without(analysis->arena, level->pool->labels, sweep->load);
    labels = labels_with_text(analysis->arena, labels, "load", sweep->load);
    Group *group = group_new(analysis, labels, level->pool->populations);
    Value *value = group_add(analysis, group, &METRIC_HIGHEST_LOAD, "value",
                             highest ? sweep_load(sweep, level->pool) : NAN, NAN,
                             "highest tested load that meets the objectives");
    value_inherit(analysis, value, level->rate);
    if (!value_is_known(value)) {
        value->missing = highest ? "unlimited" : "no tested load meets the target";
    }
}

static const char *most_broken(const Slo *slo, const Attainment *attainment) {
    size_t most = 0;
    for (size_t i = 1; i < slo->objectives.count; i++) {
        most =
            value_number(attainment->broke[i]) > value_number(attainment->broke[most]) ? i : most;
    }
    return slo->objectives.items[most].text;
}

static Attainment *judge_requests(Analysis *analysis, const Slo *slo, const Pool *pool) {
    if (slo->objectives.count == 0) {
        return arena_copy(analysis->arena, &(Attainment){.pool = pool, .meets_target = true}, 1,
                          sizeof(Attainment));
    }
    Attainment *attainment = attainment_measure(analysis, slo, pool);
    if (attainment->obstacle) {
        attainment_prove(analysis, slo, attainment);
    }
    if (!attainment->obstacle && !attainment->meets_target) {
        attainment->missed = most_broken(slo, attainment);
    }
    return attainment;
}

/* One objective that is missed settles it, even if another cannot be judged. */
static const Attainment *judge_pool(Analysis *analysis, const Slo *slo, const Pool *pool) {
    Attainment *attainment = judge_requests(analysis, slo, pool);
    attainment->is_met = attainment->meets_target;
    for (size_t i = 0; i < slo->bounds.count; i++) {
        BoundResult result = bound_judge(analysis, slo, &slo->bounds.items[i], pool);
        LIST_PUSH(analysis->arena, &attainment->bounds, result);
        attainment->is_met &= result.is_met;
        attainment->obstacle = attainment->obstacle ? attainment->obstacle : result.obstacle;
        if (!result.is_met && !result.obstacle && !attainment->missed) {
            attainment->missed = result.bound->text;
        }
    }
    attainment->obstacle = attainment->missed ? NULL : attainment->obstacle;
    return attainment;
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
    bool has_curves =
        runs && runs->ladders.count < runs->pools.count && analysis->options->task == TASK_REPORT;
    finding_add(analysis, "objectives", has_curves ? RANK_SUPPORT : RANK_LEAD, objectives);
    if (!runs) {
        analysis->objectives_missed = 1;
        return;
    }
    for (size_t i = 0; i < runs->pools.count; i++) {
        const Attainment *attainment = judge_pool(analysis, &objectives->slo, runs->pools.items[i]);
        LIST_PUSH(analysis->arena, &objectives->attainments, attainment);
        analysis->objectives_missed += !attainment->is_met;
    }
    for (size_t i = 0; i < runs->sweeps.count; i++) {
        add_highest_load(analysis, objectives, runs->sweeps.items[i]);
    }
}
