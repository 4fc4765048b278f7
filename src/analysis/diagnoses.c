/* The diagnoses of a report as a whole: runs outside any pool, the findings, and the gates. */
#include "analysis/diagnoses/examine.h"
#include "base/sort.h"
#include "base/text.h"

#include <string.h>

/* The real side of a calibration, or a trace. A simulator's traps are its errors. */
static bool is_measured_alone(const Analysis *analysis, const Population *run) {
    const Label *side = labels_find(run->labels, "side");
    if (analysis->options->task == TASK_CALIBRATE) {
        return run->kind == POPULATION_RUN && run->source->role == INQUEST_ROLE_REAL &&
               !run->records;
    }
    bool is_real = run->kind == POPULATION_TRIAL && side && text_equal(side->text, "real");
    return (is_real || run->kind == POPULATION_TRACE) &&
           (population_series(run, METRIC_E2E.key) ||
            population_reading(run, METRIC_E2E.key, "p50"));
}

static const char *population_key(Arena *arena, const Population *run) {
    return text_format(arena, "%p", (const void *)run);
}

/* The groups that stand on each population. */
static Map groups_by_population(Arena *arena, const Analysis *analysis) {
    Map groups = {0};
    for (size_t i = 0; i < analysis->values.count; i++) {
        const Value *value = analysis->values.items[i];
        Group *group = (Group *)value->group;
        for (size_t k = 0; group->values.items[0] == value && k < group->populations.count; k++) {
            const char *key = population_key(arena, group->populations.items[k]);
            GroupList *list = map_get(&groups, key);
            list = list ? list : ARENA_NEW(arena, GroupList);
            map_put(arena, &groups, key, list);
            LIST_PUSH(arena, list, group);
        }
    }
    return groups;
}

static void examine_unpooled(Analysis *analysis) {
    Arena *scratch = arena_child(analysis->arena);
    Map groups = {0};
    for (size_t i = 0; i < analysis->model->populations.count; i++) {
        Population *run = analysis->model->populations.items[i];
        if (!is_measured_alone(analysis, run)) {
            continue;
        }
        groups = groups.count > 0 ? groups : groups_by_population(scratch, analysis);
        const GroupList *own = map_get(&groups, population_key(scratch, run));
        Cohort cohort = {.runs = {.items = &run, .count = 1}, .labels = run->labels};
        cohort.shared = own ? *own : (GroupList){0};
        cohort_examine(analysis, &cohort);
    }
    arena_release(scratch);
}

const char *diagnosis_place(const Diagnosis *diagnosis) {
    return diagnosis->pool ? diagnosis->pool->title : diagnosis->run->source->name;
}

Sighting trap_sighting(const Diagnoses *diagnoses, Trap trap) {
    Sighting sighting = SIGHTING_FOUND;
    while (sighting > SIGHTING_NOT_APPLICABLE && diagnoses->runs[trap][sighting] == 0) {
        sighting--;
    }
    return sighting;
}

static int gravest_first(const void *a, const void *b) {
    const Diagnosis *one = *(const Diagnosis *const *)a;
    const Diagnosis *other = *(const Diagnosis *const *)b;
    int order = compare_numbers(other->gravity, one->gravity);
    return order != 0 ? order : strcmp(one->claim, other->claim);
}

/* A fault of all that was measured comes before the results, and otherwise it follows the answer.
 */
static Rank rank_of(const Analysis *analysis, const DiagnosisList *found, size_t graver) {
    bool is_serious = caveat_severity(found->items[0]->caveat) == SEVERITY_SERIOUS;
    if (graver > 0 || !is_serious) {
        return graver == 0 || (graver == 1 && is_serious) ? RANK_MAIN : RANK_SUPPORT;
    }
    bool is_everywhere = analysis->options->task == TASK_REPORT && analysis->runs &&
                         found->count == analysis->runs->pools.count;
    return is_everywhere ? RANK_ALARM : RANK_LEAD;
}

static void add_findings(Analysis *analysis, Diagnoses *diagnoses) {
    size_t graver = 0;
    for (Trap trap = 0; trap < TRAP_COUNT; trap++) {
        DiagnosisList *found = &diagnoses->found[trap];
        if (found->count == 0) {
            continue;
        }
        sort_stable(analysis->arena, (void *)found->items, found->count, sizeof(Diagnosis *),
                    gravest_first);
        Finding *finding =
            finding_add(analysis, trap_code(trap), rank_of(analysis, found, graver++), found);
        finding_cite_caveat(analysis, finding, found->items[0]->caveat);
        for (size_t i = 0; i < found->items[0]->evidence.count; i++) {
            finding_cite(analysis, finding, found->items[0]->evidence.items[i]);
        }
    }
}

static _Noreturn void refuse_gate(Arena *arena, const char *code) {
    TextList codes = {0};
    for (Trap trap = 0; trap < TRAP_COUNT; trap++) {
        LIST_PUSH(arena, &codes, trap_code(trap));
    }
    LIST_PUSH(arena, &codes, "any");
    context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                 "--fail-on-diagnosis: expected %s, not \"%s\"",
                 text_list_join(arena, &codes, " or "), text_shortened(arena, code, 40));
}

static void add_gate(Arena *arena, Diagnoses *diagnoses, const char *code) {
    bool is_known = false;
    for (Trap trap = 0; trap < TRAP_COUNT; trap++) {
        bool is_named =
            text_equal_any_case(code, "any") || text_equal_any_case(code, trap_code(trap));
        diagnoses->is_gate[trap] = diagnoses->is_gate[trap] || is_named;
        is_known = is_known || is_named;
    }
    if (!is_known) {
        refuse_gate(arena, code);
    }
}

/* Each option may list several codes, with commas between them. */
static void judge_gates(Analysis *analysis, Diagnoses *diagnoses) {
    Arena *arena = analysis->arena;
    const TextList *gates = &analysis->options->fail_on_diagnosis;
    for (size_t i = 0; i < gates->count; i++) {
        for (const char *rest = gates->items[i]; rest;) {
            size_t size = strcspn(rest, ",");
            add_gate(arena, diagnoses, text_trimmed(arena, text_copy_size(arena, rest, size)));
            rest = rest[size] == ',' ? rest + size + 1 : NULL;
        }
    }
    for (Trap trap = 0; trap < TRAP_COUNT; trap++) {
        analysis->gates_failed += diagnoses->is_gate[trap] && diagnoses->found[trap].count > 0;
    }
}

void diagnoses_analyse(Analysis *analysis) {
    examine_unpooled(analysis);
    if (analysis->diagnoses || analysis->options->fail_on_diagnosis.count > 0) {
        add_findings(analysis, diagnoses_of(analysis));
        judge_gates(analysis, analysis->diagnoses);
    }
}
