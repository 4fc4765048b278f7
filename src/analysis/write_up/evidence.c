/* The table of subjects and measures, and its indexes. */
#include "analysis/write_up/evidence.h"

#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

const char *place_key(Arena *arena, const Source *source, const char *pointer) {
    return text_format(arena, "%zu %s", source->index, pointer ? pointer : "");
}

/* The same key always gives the same index, and a new one the next of `count`. */
static size_t index_of(Evidence *evidence, const char *key, size_t *count) {
    size_t *index = map_get(&evidence->indexes, key);
    if (!index) {
        index = ARENA_NEW(evidence->arena, size_t);
        *index = (*count)++;
        map_put(evidence->arena, &evidence->indexes, key, index);
    }
    return *index;
}

Subject *evidence_add_subject(Evidence *evidence, const char *name, const Source *source) {
    Subject *subject = ARENA_NEW(evidence->arena, Subject);
    *subject = (Subject){
        .index = evidence->subjects.count, .name = name, .source = source, .family = subject};
    LIST_PUSH(evidence->arena, &evidence->subjects, subject);
    return subject;
}

static void add_word(Evidence *evidence, Subject *subject, const char *word) {
    SubjectList *named = map_get(&evidence->subjects_by_word, word);
    if (!named) {
        named = ARENA_NEW(evidence->arena, SubjectList);
        map_put(evidence->arena, &evidence->subjects_by_word, word, named);
    }
    if (named->count == 0 || named->items[named->count - 1] != subject) {
        LIST_PUSH(evidence->arena, named, subject);
    }
}

/* A file's "rtx5070ti" is a write-up's "RTX 5070 Ti". */
static void add_halves(Evidence *evidence, Subject *subject, const char *word) {
    size_t size = strlen(word);
    size_t cut = size;
    while (cut > 0 && ascii_is_letter(word[cut - 1])) {
        cut--;
    }
    if (ascii_is_letter(word[0]) && cut > 0 && size - cut > 1) {
        add_word(evidence, subject, text_copy_size(evidence->arena, word, cut));
        add_word(evidence, subject, word + cut);
    }
}

static void add_loads(Evidence *evidence, Subject *subject, const TextList *loads) {
    for (size_t i = 0; i < loads->count; i++) {
        add_word(evidence, subject, loads->items[i]);
        text_list_add_once(evidence->arena, &subject->loads, loads->items[i]);
    }
}

void subject_add_load(Evidence *evidence, Subject *subject, const Measure *measure, double number) {
    if (!measure->stat && measure->gist.words.count == 0) {
        Gist gist = {0};
        gist_add_load(evidence->arena, &gist, &measure->gist, number);
        add_loads(evidence, subject, &gist.loads);
    }
}

void subject_add_words(Evidence *evidence, Subject *subject, const char *text) {
    Gist gist = gist_of(evidence->arena, text, strlen(text));
    for (size_t i = 0; i < gist.words.count; i++) {
        add_word(evidence, subject, gist.words.items[i]);
        add_halves(evidence, subject, gist.words.items[i]);
    }
    add_loads(evidence, subject, &gist.loads);
}

void subject_place(Evidence *evidence, Subject *subject, const char *const texts[AXIS_REPEAT]) {
    for (Axis axis = 0; axis < AXIS_REPEAT; axis++) {
        const char *key =
            text_format(evidence->arena, "%d %s", axis, texts[axis] ? texts[axis] : "");
        subject->places[axis] = index_of(evidence, key, &evidence->axis_sizes[axis]);
    }
}

/* Subjects that share all other places are numbered, a pool before its runs. */
static void number_repeats(Evidence *evidence, bool of_pools) {
    for (size_t i = 0; i < evidence->subjects.count; i++) {
        Subject *subject = evidence->subjects.items[i];
        if ((subject->family == subject && !subject->is_part) != of_pools) {
            continue;
        }
        size_t *places = subject->places;
        const char *key =
            text_format(evidence->arena, "repeats %zu %zu %zu %zu", places[AXIS_MODEL],
                        places[AXIS_SYSTEM], places[AXIS_WORKLOAD], places[AXIS_LOAD]);
        size_t none = 0;
        index_of(evidence, key, &none);
        size_t *count = map_get(&evidence->indexes, key);
        places[AXIS_REPEAT] = (*count)++;
        if (*count > evidence->axis_sizes[AXIS_REPEAT]) {
            evidence->axis_sizes[AXIS_REPEAT] = *count;
        }
    }
}

size_t datum_place(const Datum *datum, Axis axis) {
    if (axis < SUBJECT_AXIS_COUNT) {
        return datum->subject->places[axis];
    }
    return axis == AXIS_METRIC ? datum->measure->metric_index : datum->measure->stat_index;
}

static unsigned implied_topics(Measure *measure) {
    Gist *gist = &measure->gist;
    bool is_offered = unit_dimension(measure->unit) != DIMENSION_TOKEN_RATE &&
                      (gist->topics & (TOPIC_RATE | TOPIC_THROUGHPUT)) == TOPIC_RATE;
    if (unit_is_rate(measure->unit) && !is_offered) {
        gist->topics = (gist->topics & ~(unsigned)(TOPIC_RATE | TOPIC_LENGTH)) | TOPIC_THROUGHPUT;
    }
    unsigned topics = gist->topics;
    topics |= topics & TOPICS_OF_LATENCY ? TOPIC_LATENCY : 0;
    if (unit_dimension(measure->unit) == DIMENSION_TOKEN_RATE &&
        !(topics & (TOPIC_INPUT | TOPIC_TOTAL))) {
        topics |= TOPIC_OUTPUT | TOPIC_DECODE;
    }
    return topics;
}

static const char *metric_key(Arena *arena, const Measure *measure, const char *name) {
    if (!measure->stat) {
        return text_format(arena, "metric %s", name);
    }
    return text_format(arena, "metric %u %s %s", measure->gist.topics,
                       text_list_join(arena, &measure->gist.words, " "),
                       measure->unit ? measure->unit->spellings : "");
}

Measure *evidence_measure(Evidence *evidence, const char *name, const char *stat, const char *title,
                          const TextUnit *unit) {
    Arena *arena = evidence->arena;
    const char *key = text_format(arena, "%s\n%s\n%s\n%.4s", name, stat ? stat : "",
                                  title ? title : "", unit ? unit->spellings : "");
    Measure *measure = map_get(&evidence->measures_by_key, key);
    if (measure) {
        return measure;
    }
    measure = ARENA_NEW(arena, Measure);
    *measure = (Measure){.index = evidence->measures.count, .stat = stat, .unit = unit};
    measure->gist = gist_of_name(arena, name);
    measure->title = title ? title : text_copy(arena, name);
    if (stat) {
        measure->title =
            text_format(arena, "%s %s", text_equal(stat, "p50") ? "median" : stat, measure->title);
    } else if (measure->gist.stats.count == 1) {
        measure->stat = measure->gist.stats.items[0];
    }
    measure->topics = implied_topics(measure);
    measure->metric_index =
        index_of(evidence, metric_key(arena, measure, name), &evidence->axis_sizes[AXIS_METRIC]);
    measure->stat_index =
        index_of(evidence, text_format(arena, "stat %s", measure->stat ? measure->stat : ""),
                 &evidence->axis_sizes[AXIS_STAT]);
    for (size_t i = 0; i < measure->gist.words.count; i++) {
        map_put(arena, &evidence->measure_words, measure->gist.words.items[i], measure);
    }
    map_put(arena, &evidence->measures_by_key, key, measure);
    LIST_PUSH(arena, &evidence->measures, measure);
    return measure;
}

Measure *evidence_measure_of(Evidence *evidence, const Metric *metric, const char *stat) {
    size_t size;
    const TextUnit *unit = unit_at(metric->unit, &size);
    unit = metric->unit[size] == '\0' ? unit : NULL;
    Statistic statistic;
    if (text_equal(stat, "value")) {
        return evidence_measure(evidence, metric->key, NULL, metric->title, unit);
    }
    if (statistic_from_name(stat, &statistic) && statistic.kind != STATISTIC_SUM) {
        return evidence_measure(evidence, metric->key, stat, metric->title, unit);
    }
    const char *word = text_equal(stat, "sum") ? "total" : stat;
    const char *name = text_format(evidence->arena, "%s %s", word, metric->key);
    const char *title = text_format(evidence->arena, "%s (%s)", metric->title, word);
    return evidence_measure(evidence, name, NULL, title, unit);
}

void evidence_add(Evidence *evidence, Datum datum) {
    if (isfinite(datum.number)) {
        datum.source = datum.source ? datum.source : datum.subject->source;
        datum.basis = datum.basis ? datum.basis : datum.value;
        const Datum *kept = arena_copy(evidence->arena, &datum, 1, sizeof datum);
        LIST_PUSH(evidence->arena, &datum.subject->data, kept);
        LIST_PUSH(evidence->arena, &datum.measure->data, kept);
    }
}

const Datum *subject_datum(const Subject *subject, const Measure *measure) {
    for (size_t i = 0; i < subject->data.count; i++) {
        if (subject->data.items[i]->measure == measure) {
            return subject->data.items[i];
        }
    }
    return NULL;
}

static Shelf *shelf_for(Evidence *evidence, const TextUnit *unit) {
    for (size_t i = 0; i < evidence->shelves.count; i++) {
        if (evidence->shelves.items[i].unit == unit) {
            return &evidence->shelves.items[i];
        }
    }
    LIST_PUSH(evidence->arena, &evidence->shelves, (Shelf){.unit = unit});
    return &evidence->shelves.items[evidence->shelves.count - 1];
}

static int compare_by_magnitude(const void *a, const void *b) {
    return compare_numbers(fabs((*(const Datum *const *)a)->number),
                           fabs((*(const Datum *const *)b)->number));
}

static void shelve(Evidence *evidence) {
    for (size_t i = 0; i < evidence->measures.count; i++) {
        const Measure *measure = evidence->measures.items[i];
        Shelf *shelf = shelf_for(evidence, measure->unit);
        for (size_t k = 0; k < measure->data.count; k++) {
            LIST_PUSH(evidence->arena, &shelf->data, measure->data.items[k]);
        }
    }
    for (size_t i = 0; i < evidence->shelves.count; i++) {
        DatumList *data = &evidence->shelves.items[i].data;
        sort_stable(evidence->arena, (void *)data->items, data->count, sizeof(const Datum *),
                    compare_by_magnitude);
    }
}

/* Finds each subject's family by the runs' groups, so it follows the steps that add their data. */
static void gather_families(Evidence *evidence) {
    SubjectList *runs = ARENA_ARRAY(evidence->arena, SubjectList, evidence->subjects.count);
    for (size_t i = 0; i < evidence->subjects.count; i++) {
        Subject *subject = evidence->subjects.items[i];
        if (subject->family == subject) {
            evidence->family_count += !subject->is_part;
        } else {
            LIST_PUSH(evidence->arena, &runs[subject->family->index], subject);
        }
    }
    for (size_t i = 0; i < evidence->subjects.count; i++) {
        if (runs[i].count > 1) {
            gather_repeats(evidence, evidence->subjects.items[i], &runs[i]);
        }
    }
}

Evidence *evidence_gather(Arena *arena, const Analysis *analysis) {
    Evidence *evidence = ARENA_NEW(arena, Evidence);
    evidence->arena = arena;
    Gathering gathering = {.evidence = evidence, .analysis = analysis};
    gather_runs(&gathering);
    const Model *model = analysis->model;
    for (size_t i = 0; i < model->sources.count; i++) {
        context_progress(arena_context(arena), "Gathering figures", i, model->sources.count);
        if (role_is_data(model->sources.items[i]->role)) {
            gather_stated(&gathering, model->sources.items[i]);
        }
    }
    gather_observations(&gathering);
    for (size_t i = 0; i < evidence->subjects.count; i++) {
        gather_other_ways(evidence, evidence->subjects.items[i]);
    }
    gather_families(evidence);
    number_repeats(evidence, true);
    number_repeats(evidence, false);
    shelve(evidence);
    return evidence;
}
