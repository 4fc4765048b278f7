/* Picks the runs that a calibration sets against each other, and refuses those that it cannot. */
#include "analysis/calibration/steps.h"

#include "base/text.h"

static _Noreturn void refuse(const Analysis *analysis, const Source *source, const char *why) {
    context_fail_at(arena_context(analysis->arena), INQUEST_ERROR_INPUT,
                    (Place){.file = source->name}, "%s", why);
}

static bool has_timed_rows(const Population *population) {
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const Series *series = population_series(population, replay_latency_metric(latency)->key);
        if (series && series->is_aligned) {
            return population->kind == POPULATION_RUN && population->row_count > 0;
        }
    }
    return false;
}

/* A summary that comes with its records is audited against them, and is no replay of its own. */
static void add_runs(const Analysis *analysis, const Source *source, PopulationList *runs) {
    bool is_used = false;
    for (size_t i = 0; i < source->populations.count; i++) {
        Population *population = source->populations.items[i];
        if (!population->records && has_timed_rows(population)) {
            LIST_PUSH(analysis->arena, runs, population);
            is_used = true;
        }
        is_used |= population->records != NULL;
    }
    if (!is_used) {
        refuse(analysis, source,
               "expected a row with a latency for each request, which calibrate pairs; "
               "\"inquest report\" reads summaries");
    }
}

static PopulationList runs_in_role(const Analysis *analysis, inquest_role role) {
    PopulationList runs = {0};
    for (size_t i = 0; i < analysis->model->sources.count; i++) {
        if (analysis->model->sources.items[i]->role == role) {
            add_runs(analysis, analysis->model->sources.items[i], &runs);
        }
    }
    if (runs.count == 0) {
        context_fail(arena_context(analysis->arena), INQUEST_ERROR_USAGE,
                     "calibrate needs a per-request file for %s",
                     role == INQUEST_ROLE_SIM ? "--sim" : "--real");
    }
    return runs;
}

static void require_same(const Analysis *analysis, const Population *trial, const char *field,
                         const char *value, const char *first) {
    if (!text_equal(value, first)) {
        refuse(analysis, trial->source,
               text_format(analysis->arena,
                           "its %s is \"%s\", but the first real trial's is \"%s\": trials must "
                           "repeat one set-up",
                           field, value, first));
    }
}

static void require_repeat(const Analysis *analysis, const Population *first,
                           const Population *trial) {
    FactList facts = population_facts(analysis->arena, trial);
    for (size_t i = 0; i < facts.count; i++) {
        const Fact *fact = &facts.items[i];
        const Fact *other = population_fact(first, fact->field);
        if (fact->kind == FACT_SYSTEM && other) {
            require_same(analysis, trial, fact->field, fact->value, other->value);
        }
    }
    for (size_t i = 0; i < trial->labels.count; i++) {
        const Label *label = &trial->labels.items[i];
        const Label *other = labels_find(first->labels, label->name);
        if (other && text_is_one_of(label->name, "concurrency request_rate")) {
            require_same(analysis, trial, label->name, label->text, other->text);
        }
    }
}

static void require_fields(const Analysis *analysis, const Slo *slo, const Population *population) {
    const Metric *lacking = slo_lacking_metric(slo, population);
    if (lacking) {
        refuse(analysis, population->source,
               text_format(analysis->arena, "--slo needs each request's %s, which is not recorded",
                           lacking->title));
    }
}

void calibration_choose_replays(Analysis *analysis, Calibration *calibration) {
    PopulationList trials = runs_in_role(analysis, INQUEST_ROLE_REAL);
    PopulationList sims = runs_in_role(analysis, INQUEST_ROLE_SIM);
    if (sims.count > 1) {
        refuse(analysis, sims.items[1]->source, "expected one simulated run, and found several");
    }
    for (size_t i = 0; i < trials.count; i++) {
        require_repeat(analysis, trials.items[0], trials.items[i]);
        require_fields(analysis, &calibration->slo, trials.items[i]);
        calibration_add_replay(analysis, calibration, trials.items[i], i + 1);
    }
    require_fields(analysis, &calibration->slo, sims.items[0]);
    calibration_add_replay(analysis, calibration, sims.items[0], 0);
}
