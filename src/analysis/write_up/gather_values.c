/* The report's own values as evidence, and the figures that readers took from the files. */
#include "analysis/runs.h"
#include "analysis/write_up/evidence.h"
#include "base/text.h"

#include <math.h>

static bool is_same_number(double a, double b) {
    static const double NEGLIGIBLE = 1e-6;
    return fabs(a - b) <= NEGLIGIBLE * fabs(a);
}

static bool is_observation(const Group *group) {
    return group->populations.items[0]->kind == POPULATION_OBSERVATION;
}

static bool is_first_of_group(const Value *value) {
    return value->group->values.items[0] == value;
}

static const char *name_of(Arena *arena, const Group *group) {
    const char *phrase = labels_phrase(arena, labels_without(arena, group->labels, "file run"));
    if (group->populations.count > 1) {
        return text_format(arena, "%s and %zu more", group->source->name,
                           group->populations.count - 1);
    }
    bool is_whole_file = group->source->populations.count == 1 || *phrase == '\0';
    return is_whole_file ? group->source->name
                         : text_format(arena, "%s (%s)", group->source->name, phrase);
}

static void add_labels(Evidence *evidence, Subject *subject, Labels labels, const char *pointer) {
    for (size_t i = 0; i < labels.count; i++) {
        const Label *label = &labels.items[i];
        subject_add_words(evidence, subject, label->text);
        if (!isnan(label->number)) {
            const char *title = text_spaced(evidence->arena, label->name);
            Measure *measure = evidence_measure(evidence, label->name, NULL, title, NULL);
            subject_add_load(evidence, subject, measure, label->number);
            evidence_add(evidence, (Datum){subject, measure, label->number, STANDING_COMPUTED,
                                           .pointer = pointer});
        }
    }
}

static void place(const Gathering *gathering, Subject *subject) {
    Evidence *evidence = gathering->evidence;
    const Group *group = subject->group;
    const Run *run = campaign_run(gathering->analysis->campaign, group->populations.items[0]);
    const char *texts[AXIS_REPEAT] = {[AXIS_SYSTEM] = group->source->name};
    subject->is_part = run != NULL;
    if (run && group->setup) {
        texts[AXIS_MODEL] = run->setup->model;
        texts[AXIS_SYSTEM] = run->setup->system;
        texts[AXIS_WORKLOAD] = run->cell->workload->name;
        texts[AXIS_LOAD] = labels_key(evidence->arena, run->cell->load);
        subject_add_words(evidence, subject, run->setup->name);
    } else {
        texts[AXIS_LOAD] = labels_key(evidence->arena, group->labels);
    }
    subject_place(evidence, subject, texts);
}

static Subject *add_subject(const Gathering *gathering, const Group *group) {
    Evidence *evidence = gathering->evidence;
    Arena *arena = evidence->arena;
    const Population *first = group->populations.items[0];
    Subject *subject = evidence_add_subject(evidence, name_of(arena, group), group->source);
    subject->group = group;
    subject_add_words(evidence, subject, group->source->name);
    place(gathering, subject);
    add_labels(evidence, subject, labels_joined(arena, first->labels, group->labels),
               first->pointer);
    FactList facts = population_facts(arena, first);
    for (size_t i = 0; i < facts.count; i++) {
        if (!text_equal(facts.items[i].field, FIELD_DATE)) {
            subject_add_words(evidence, subject, facts.items[i].value);
        }
    }
    if (first->title) {
        subject_add_words(evidence, subject, first->title);
    }
    return subject;
}

static void add_readings(Gathering *gathering, Subject *subject, const Population *population) {
    Evidence *evidence = gathering->evidence;
    Arena *arena = evidence->arena;
    for (size_t i = 0; i < population->readings.count; i++) {
        const Reading *reading = &population->readings.items[i];
        const Value *basis = group_find(subject->group, reading->metric->key, reading->stat);
        bool is_value = is_same_number(reading->value, value_number(basis));
        evidence_add(evidence,
                     (Datum){subject, evidence_measure_of(evidence, reading->metric, reading->stat),
                             reading->value, STANDING_READ, is_value ? basis : NULL, basis,
                             population->source, reading->pointer, NULL});
        map_put(arena, &gathering->taken, place_key(arena, population->source, reading->pointer),
                subject);
    }
}

/* The first group of a run alone takes what its files state. */
static void claim_places(Gathering *gathering, Subject *subject) {
    Arena *arena = gathering->evidence->arena;
    for (const Population *part = subject->group->populations.items[0]; part;
         part = part->summary) {
        const char *key = place_key(arena, part->source, part->pointer);
        if (!map_get(&gathering->subjects_by_place, key)) {
            map_put(arena, &gathering->subjects_by_place, key, subject);
            add_readings(gathering, subject, part);
        }
    }
}

static void add_value(Evidence *evidence, Subject *subject, const Value *value) {
    Measure *measure = evidence_measure_of(evidence, value->metric, value->stat);
    const Datum *stated = subject_datum(subject, measure);
    if (!stated || stated->value != value) {
        evidence_add(evidence, (Datum){subject, measure, value->number, STANDING_COMPUTED, value,
                                       .pointer = value->pointer});
    }
}

static Subject *subject_of(const Map *subjects, const Group *group) {
    return group->values.count > 0 ? map_get(subjects, group->values.items[0]->id) : NULL;
}

static void link_repeats(const Runs *runs, const Map *subjects) {
    for (size_t i = 0; runs && i < runs->pools.count; i++) {
        const Pool *pool = runs->pools.items[i];
        Subject *family = subject_of(subjects, pool->pooled);
        for (size_t k = 0; family && k < pool->runs.count; k++) {
            Subject *run = subject_of(subjects, pool->runs.items[k]);
            family->is_part = false;
            if (run) {
                run->family = family;
                run->is_part = false;
            }
        }
    }
}

/* A group that only adds values to a run, such as its objectives, is no subject of its own. */
static Subject *subject_for(Gathering *gathering, const Group *group, Map *by_runs) {
    Arena *arena = gathering->evidence->arena;
    const Population *first = group->populations.items[0];
    const char *key =
        text_format(arena, "%s\n%zu\n%s", place_key(arena, first->source, first->pointer),
                    group->populations.count, labels_key(arena, group->labels));
    Subject *subject = map_get(by_runs, key);
    if (!subject) {
        subject = add_subject(gathering, group);
        map_put(arena, by_runs, key, subject);
        if (group->populations.count == 1) {
            claim_places(gathering, subject);
        }
    }
    return subject;
}

/* The counts over all set-ups. With one set-up, they are its own group. */
static bool is_total(const Runs *runs, const Group *group) {
    return runs && runs->pools.count > 1 && group == runs->totals;
}

void gather_runs(Gathering *gathering) {
    Evidence *evidence = gathering->evidence;
    Arena *arena = evidence->arena;
    const Analysis *analysis = gathering->analysis;
    Map by_runs = {0};
    Map by_first_value = {0};
    for (size_t i = 0; i < analysis->values.count; i++) {
        Value *value = analysis->values.items[i];
        const Group *group = value->group;
        if (is_observation(group) && !value->formula) {
            const char *key = place_key(arena, group->source, value->pointer);
            map_put(arena, &gathering->values_by_place, key, value);
        }
        if (is_observation(group) || !is_first_of_group(value) || is_total(analysis->runs, group)) {
            continue;
        }
        Subject *subject = subject_for(gathering, group, &by_runs);
        map_put(arena, &by_first_value, value->id, subject);
        for (size_t k = 0; k < group->values.count; k++) {
            add_value(evidence, subject, group->values.items[k]);
        }
    }
    link_repeats(analysis->runs, &by_first_value);
}

/* What gather_stated did not come upon: statistics of lists, for the most part. */
static void gather_observation(Gathering *gathering, const Group *group) {
    Evidence *evidence = gathering->evidence;
    const Population *population = group->populations.items[0];
    Subject *subject = map_get(&gathering->subjects_by_place,
                               place_key(evidence->arena, group->source, population->pointer));
    for (size_t i = 0; i < group->values.count; i++) {
        const Value *value = group->values.items[i];
        const char *key = place_key(evidence->arena, group->source, value->pointer);
        if (value->formula || !map_get(&gathering->taken, key)) {
            subject = subject ? subject : add_subject(gathering, group);
            add_value(evidence, subject, value);
        }
    }
}

void gather_observations(Gathering *gathering) {
    const ValueList *values = &gathering->analysis->values;
    for (size_t i = 0; i < values->count; i++) {
        if (is_observation(values->items[i]->group) && is_first_of_group(values->items[i])) {
            gather_observation(gathering, values->items[i]->group);
        }
    }
}
