/* Looking for every trap in a set of repeats. */
#include "analysis/diagnoses/examine.h"

#include "analysis/diagnoses/traps.h"

Diagnoses *diagnoses_of(Analysis *analysis) {
    if (!analysis->diagnoses) {
        analysis->diagnoses = ARENA_NEW(analysis->arena, Diagnoses);
    }
    return analysis->diagnoses;
}

/* A trap that was found outranks any remark. */
static void add_symptom(Incidence *incidence, const Symptom *symptom, bool is_found, size_t run) {
    if (!symptom->caveat.type || (incidence->is_found && !is_found)) {
        return;
    }
    if (is_found && !incidence->is_found) {
        incidence->runs.count = 0;
    }
    if (incidence->runs.count == 0 || symptom->gravity > incidence->symptom.gravity) {
        incidence->symptom = *symptom;
        incidence->worst = run;
    }
    incidence->is_found = is_found;
    LIST_PUSH(symptom->arena, &incidence->runs, run);
}

static void examine_run(Analysis *analysis, Arena *arena, const Cohort *cohort, size_t index,
                        Incidence incidences[TRAP_COUNT]) {
    Symptom symptoms[TRAP_COUNT] = {{0}};
    Arena *scratch = arena_child(arena);
    Case run = case_open(scratch, analysis, cohort->runs.items[index]);
    traps_look_for(arena, &run, symptoms);
    arena_release(scratch);
    for (Trap trap = 0; trap < TRAP_COUNT; trap++) {
        if (trap != TRAP_RUNS_DISAGREE) {
            diagnoses_of(analysis)->runs[trap][run.sightings[trap]]++;
            add_symptom(&incidences[trap], &symptoms[trap], case_shows(&run, trap), index);
        }
    }
}

/* Each run's own figures stand: only those that pool them are at fault. */
static void compare_repeats(Analysis *analysis, Arena *arena, const Cohort *cohort,
                            Incidence *incidence) {
    Sighting sighting = SIGHTING_CANNOT_TELL;
    incidence->symptom.arena = arena;
    if (cohort->pool) {
        sighting = detect_runs_disagree(cohort->pool, &incidence->symptom, &incidence->worst);
    }
    incidence->is_found = sighting == SIGHTING_FOUND;
    size_t *tally = diagnoses_of(analysis)->runs[TRAP_RUNS_DISAGREE];
    tally[sighting]++;
    tally[incidence->is_found ? SIGHTING_CLEAR : sighting] += cohort->runs.count - 1;
}

void cohort_examine(Analysis *analysis, const Cohort *cohort) {
    diagnoses_of(analysis)->run_count += cohort->runs.count;
    Arena *arena = arena_child(analysis->arena);
    Incidence incidences[TRAP_COUNT] = {{0}};
    for (size_t i = 0; i < cohort->runs.count; i++) {
        examine_run(analysis, arena, cohort, i, incidences);
    }
    compare_repeats(analysis, arena, cohort, &incidences[TRAP_RUNS_DISAGREE]);
    for (Trap trap = 0; trap < TRAP_COUNT; trap++) {
        incidences[trap].trap = trap;
        if (incidences[trap].symptom.caveat.type) {
            incidence_record(analysis, cohort, &incidences[trap]);
        }
    }
    arena_release(arena);
}

void pool_diagnose(Analysis *analysis, const Pool *pool) {
    if (options_replay_1_0(analysis->options)) {
        return;
    }
    Group *pooled = pool->pooled;
    Cohort cohort = {.pool = pool, .runs = pool->populations, .labels = pool->labels};
    cohort.groups = pool->runs.count > 1 ? pool->runs : (GroupList){0};
    cohort.shared = (GroupList){.items = &pooled, .count = 1};
    cohort_examine(analysis, &cohort);
}
