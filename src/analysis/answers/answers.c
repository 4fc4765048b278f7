/* The answers, step by step. */
#include "analysis/answers/steps.h"

/* One run that failed outright takes no throughput away from the others. */
static const Metric *rate_of(const Runs *runs) {
    const Metric *common = pools_rate_metric(&runs->pools);
    for (size_t i = 0; !common && i < runs->pools.count; i++) {
        common = pools_rate_metric(&(PoolList){.items = runs->pools.items + i, .count = 1});
    }
    return common;
}

void answers_analyse(Analysis *analysis) {
    const Runs *runs = analysis->runs;
    const Equipment *equipment = equipment_find(analysis);
    if (!runs) {
        return;
    }
    Answers *answers = ARENA_NEW(analysis->arena, Answers);
    answers->rate = rate_of(runs);
    analysis->answers = answers;
    frontier_find(analysis, answers, equipment);
    if (runs->is_campaign && analysis->options->task == TASK_REPORT) {
        rankings_find(analysis, answers);
        standings_find(analysis, answers, equipment);
    }
    capacities_find(analysis, answers, equipment);
}
