/* Picks the runs that a calibration sets against each other, and refuses those that it cannot. */
#include "analysis/calibration/steps.h"

#include "base/text.h"
#include "caveats/calibration.h"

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

static bool is_step_log(const Population *population) {
    return population->kind == POPULATION_TRIAL &&
           population_series(population, METRIC_DECODE_BATCH.key) && population->labels.count == 0;
}

/* A summary that comes with its records is audited against them, and is no replay of its own. */
static void add_runs(const Analysis *analysis, const Source *source, PopulationList *runs) {
    bool is_used = !source_has_results(source);
    for (size_t i = 0; i < source->populations.count; i++) {
        Population *population = source->populations.items[i];
        bool is_aside =
            population->kind == POPULATION_RUN && !campaign_run(analysis->campaign, population);
        if (!is_aside && has_timed_rows(population)) {
            LIST_PUSH(analysis->arena, runs, population);
            is_used = true;
        }
        is_used |= is_aside || is_step_log(population);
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

/* A side's logs of steps go to its replays in the order given. */
static void attach_step_logs(const Analysis *analysis, inquest_role role, Replay *replays,
                             size_t count) {
    PopulationList logs = {0};
    for (size_t i = 0; i < analysis->model->populations.count; i++) {
        Population *population = analysis->model->populations.items[i];
        if (population->source->role == role && is_step_log(population)) {
            LIST_PUSH(analysis->arena, &logs, population);
        }
    }
    if (logs.count > 0 && logs.count != count) {
        refuse(analysis, logs.items[0]->source,
               text_format(analysis->arena,
                           "expected a batch log for each --%s run, in the same order, or none; "
                           "found %zu for %zu",
                           role_name(role), logs.count, count));
    }
    for (size_t i = 0; i < logs.count; i++) {
        replays[i].steps = logs.items[i];
    }
}

static void require_repeat(const Analysis *analysis, const Population *first,
                           const Population *trial) {
    const Run *one = campaign_run(analysis->campaign, first);
    const Run *other = campaign_run(analysis->campaign, trial);
    DisparityList disparities = runs_differ(analysis->arena, one, other);
    for (size_t i = 0; i < disparities.count; i++) {
        const Disparity *disparity = &disparities.items[i];
        bool is_of_file = text_is_one_of(disparity->name, FACTOR_FORMAT " " FACTOR_CLOCK);
        if (disparity->one && disparity->other && disparity->role != ROLE_WORKLOAD && !is_of_file) {
            refuse(
                analysis, trial->source,
                text_format(analysis->arena,
                            "its %s is \"%s\", but the first real trial's is \"%s\": trials must "
                            "repeat one set-up",
                            disparity->name, disparity->other->text, disparity->one->text));
        }
    }
}

static void require_fields(const Analysis *analysis, const Slo *slo, const Population *population) {
    const Metric *lacking = slo_lacking_metric(slo, population);
    if (lacking) {
        refuse(analysis, population->source,
               text_format(analysis->arena, "--slo needs each request’s %s, which is not recorded",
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
    attach_step_logs(analysis, INQUEST_ROLE_REAL, calibration->replays.items, trials.count);
    attach_step_logs(analysis, INQUEST_ROLE_SIM, calibration_sim(calibration), 1);
}

static void warn_of_definitions(Analysis *analysis, const Calibration *calibration) {
    const Source *sim = calibration_sim(calibration)->population->source;
    const Source *real = calibration->replays.items[0].population->source;
    const char *simulated = source_definition(sim, METRIC_TTFT.key);
    const char *measured = source_definition(real, METRIC_TTFT.key);
    if (simulated && measured && !text_equal(simulated, measured)) {
        group_warn(analysis, calibration->both,
                   (Caveat){.type = &CAVEAT_DEFINITIONS_DIFFER,
                            .metrics = "ttft_bias ttft_error tpot_bias tpot_error"});
    }
}

static void warn_of_identity(Analysis *analysis, const Calibration *calibration,
                             const char *field) {
    const Fact *sim = population_fact(calibration_sim(calibration)->population, field);
    const Fact *real = population_fact(calibration->replays.items[0].population, field);
    if (sim && real && !text_equal_any_case(sim->value, real->value)) {
        group_warn(analysis, calibration->both,
                   (Caveat){.type = &CAVEAT_IDENTITY_DIFFERS,
                            .arguments = {field, real->value, sim->value}});
    }
}

static bool are_copies(const Replay *one, const Replay *other) {
    const Source *first = one->population->source;
    const Source *second = other->population->source;
    return first != second && text_equal(first->sha256.hex, second->sha256.hex);
}

static void warn_of_copies(Analysis *analysis, const Calibration *calibration) {
    const Replay *replays = calibration->replays.items;
    for (size_t later = 1; later < calibration->replays.count; later++) {
        size_t earlier = 0;
        while (earlier < later && !are_copies(&replays[earlier], &replays[later])) {
            earlier++;
        }
        if (earlier < later) {
            group_warn(analysis, replays[later].group,
                       (Caveat){.type = &CAVEAT_SAME_FILE,
                                .arguments = {replays[earlier].population->source->name,
                                              replays[later].population->source->name}});
        }
    }
}

void calibration_warn_of_inputs(Analysis *analysis, const Calibration *calibration) {
    warn_of_definitions(analysis, calibration);
    warn_of_identity(analysis, calibration, FIELD_MODEL);
    warn_of_identity(analysis, calibration, FIELD_HARDWARE);
    warn_of_copies(analysis, calibration);
}
