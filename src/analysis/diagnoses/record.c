/* A symptom becomes a caveat on the values that it touches, and a diagnosis with its evidence. */
#include "analysis/diagnoses/examine.h"
#include "analysis/diagnoses/traps.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    MOST_POINTS = 200
};

static bool is_among(Arena *arena, const Value *value, const char *figures) {
    const char *key = value->metric->key;
    if (!figures || !strstr(figures, key)) {
        return false;
    }
    return text_is_one_of(key, figures) ||
           text_is_one_of(text_format(arena, "%s.%s", key, value->stat), figures);
}

/* Gives the values that it spoils. */
static ValueList attach(Analysis *analysis, const Group *group, const Symptom *symptom,
                        const Caveat *caveat) {
    ValueList spoiled = {0};
    for (size_t i = 0; i < group->values.count; i++) {
        Value *value = group->values.items[i];
        if (is_among(symptom->arena, value, symptom->unmeasured) && value->number == 0) {
            value->number = NAN;
            value->missing = "the replies were not streamed";
            value->interval = interval_none();
        }
        if (is_among(symptom->arena, value, symptom->spoiled)) {
            value_spoil(analysis, value, (Spoiler){caveat, symptom->harm});
            LIST_PUSH(analysis->arena, &spoiled, value);
        } else if (is_among(symptom->arena, value, symptom->marked)) {
            value_add_caveat(analysis, value, caveat);
        }
    }
    return spoiled;
}

static const char *first_sentence(Arena *arena, const Caveat *caveat) {
    CaveatType type = *caveat->type;
    const char *end = strstr(type.text, ". ");
    type.text = end ? text_copy_size(arena, type.text, (size_t)(end - type.text) + 1) : type.text;
    return caveat_type_fill(arena, &type, caveat->arguments);
}

/* Among repeats, it says which run its numbers are from. */
static const Caveat *add_caveat(Analysis *analysis, const Cohort *cohort,
                                const Incidence *incidence) {
    const Population *run = cohort->runs.items[incidence->worst];
    Arena *arena = analysis->arena;
    Caveat caveat = incidence->symptom.caveat;
    caveat.pointer = caveat.pointer ? caveat.pointer : run->pointer;
    if (cohort->runs.count > 1 && incidence->runs.count > 0) {
        const char *text = caveat_type_fill(arena, caveat.type, caveat.arguments);
        const char *name = repeat_name(arena, cohort->pool, incidence->worst);
        CaveatType *type = arena_copy(arena, caveat.type, 1, sizeof *type);
        type->text = NULL;
        caveat.type = type;
        caveat.text = text_format(arena, "%s Seen in %zu of %zu runs; these figures are from %s.",
                                  text, incidence->runs.count, cohort->runs.count, name);
    }
    return caveat_book_add(&analysis->caveats, run->source, caveat);
}

static void add_evidence(Analysis *analysis, const Cohort *cohort, const Incidence *incidence,
                         Diagnosis *diagnosis) {
    Arena *arena = analysis->arena;
    Labels labels = labels_with_text(arena, cohort->labels, "diagnosis", diagnosis->caveat->code);
    Group *group = group_of(analysis, labels, cohort->runs.items[incidence->worst]);
    for (size_t i = 0; i < incidence->symptom.evidence.count; i++) {
        const Evidence *evidence = &incidence->symptom.evidence.items[i];
        const Metric *metric = metric_new(arena, (Metric){.key = evidence->key,
                                                          .title = evidence->title,
                                                          .unit = evidence->unit,
                                                          .is_count = *evidence->unit == '\0'});
        Value *value = group_add(analysis, group, metric, "value", evidence->number, NAN,
                                 text_format(arena, "evidence: %s", evidence->title));
        value_add_caveat(analysis, value, diagnosis->caveat);
        LIST_PUSH(arena, &diagnosis->evidence, value);
        if (evidence->is_drawn) {
            LIST_PUSH(arena, &diagnosis->exhibit.bars, value);
        }
    }
}

static Exhibit exhibit_of(Arena *arena, const Symptom *symptom) {
    Exhibit exhibit = symptom->exhibit;
    exhibit.y_title = text_copy(arena, exhibit.y_title);
    for (size_t i = 0; i < COUNT_OF(exhibit.points); i++) {
        exhibit.points[i] = curve_scatter(arena, symptom->xs[i].items, symptom->ys[i].items,
                                          symptom->xs[i].count, MOST_POINTS);
    }
    return exhibit;
}

static Diagnosis *diagnosis_new(Analysis *analysis, const Cohort *cohort,
                                const Incidence *incidence, const Caveat *caveat) {
    const Symptom *symptom = &incidence->symptom;
    Diagnosis *diagnosis = ARENA_NEW(analysis->arena, Diagnosis);
    *diagnosis = (Diagnosis){.trap = incidence->trap,
                             .caveat = caveat,
                             .pool = cohort->pool,
                             .run = cohort->runs.items[incidence->worst],
                             .run_count = incidence->runs.count > 0 ? incidence->runs.count : 1,
                             .gravity = symptom->gravity};
    diagnosis->claim = first_sentence(analysis->arena, &symptom->caveat);
    diagnosis->flag = remedy_flag(diagnosis->run, symptom->caveat.type);
    diagnosis->exhibit = exhibit_of(analysis->arena, symptom);
    add_evidence(analysis, cohort, incidence, diagnosis);
    LIST_PUSH(analysis->arena, &diagnoses_of(analysis)->found[incidence->trap], diagnosis);
    return diagnosis;
}

void incidence_record(Analysis *analysis, const Cohort *cohort, const Incidence *incidence) {
    const Caveat *caveat = add_caveat(analysis, cohort, incidence);
    Diagnosis *diagnosis =
        incidence->is_found ? diagnosis_new(analysis, cohort, incidence, caveat) : NULL;
    for (size_t i = 0; cohort->groups.count > 0 && i < incidence->runs.count; i++) {
        attach(analysis, cohort->groups.items[incidence->runs.items[i]], &incidence->symptom,
               caveat);
    }
    for (size_t i = 0; i < cohort->shared.count; i++) {
        Group *group = cohort->shared.items[i];
        for (size_t k = 0; !cohort->pool && k < group->values.count; k++) {
            /* Such a run's figures were derived long since, under names of their own. */
            value_add_caveat(analysis, group->values.items[k], caveat);
        }
        ValueList spoiled = attach(analysis, group, &incidence->symptom, caveat);
        if (diagnosis) {
            diagnosis->spoiled = i == 0 ? spoiled : diagnosis->spoiled;
            LIST_PUSH(analysis->arena, &group->diagnoses, diagnosis);
        }
    }
}
