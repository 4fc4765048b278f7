/* Some harnesses name no workload, yet runs with other request lengths must not be pooled. Runs are
 * sorted into kinds by their mean lengths, loosely enough that another seed is the same kind. */
#include "formats/harness/settle.h"

#include "base/text.h"
#include "formats/harness/identity.h"

#include <math.h>

#define FIXED_MARGIN 0.05
#define VARIED_MARGIN 0.25
#define STANDARD_ERRORS 3
#define MAX_KINDS 256

typedef struct Length {
    double mean; /* NAN when unknown */
    double margin;
} Length;

typedef struct Kind {
    Length input;
    Length output;
    const char *text;
} Kind;

static Length length_from_readings(const Population *run, const Metric *metric) {
    const Reading *mean = population_reading(run, metric->key, "mean");
    const Reading *sum = population_reading(run, metric->key, "sum");
    double value = mean ? mean->value : (sum ? sum->value / run->counts.ok : NAN);
    return (Length){value, value * (value == floor(value) ? FIXED_MARGIN : VARIED_MARGIN)};
}

static Length length_of(Arena *arena, const Population *run, const Metric *metric) {
    Series *series = population_series(run, metric->key);
    if (!series) {
        return length_from_readings(run, metric);
    }
    Sample *sample = series_sample(arena, run, series);
    double mean = sample_mean(sample);
    double deviation = sample_statistic(sample, (Statistic){STATISTIC_DEVIATION, 0}, (Method){0});
    double margin = mean * (deviation <= FIXED_MARGIN * mean ? FIXED_MARGIN : VARIED_MARGIN);
    double error = deviation / sqrt((double)sample_count(sample));
    return (Length){mean, fmax(margin, STANDARD_ERRORS * error)};
}

/* A length that is not known, as when every request failed, sets no run apart. */
static bool are_alike(Length a, Length b) {
    return !(fabs(a.mean - b.mean) > fmax(a.margin, b.margin));
}

static bool names_no_workload(const Population *run) {
    return run->kind == POPULATION_RUN && !run->records && !population_fact(run, FIELD_WORKLOAD);
}

typedef LIST(Kind) KindList;

static const char *kind_text(Arena *arena, KindList *kinds, const Population *run) {
    Kind kind = {.input = length_of(arena, run, &METRIC_INPUT_TOKENS)};
    kind.output = length_of(arena, run, &METRIC_OUTPUT_TOKENS);
    const char *lengths = identity_lengths(arena, kind.input.mean, kind.output.mean);
    if (!lengths) {
        return NULL;
    }
    for (size_t i = 0; i < kinds->count; i++) {
        if (are_alike(kind.input, kinds->items[i].input) &&
            are_alike(kind.output, kinds->items[i].output)) {
            return kinds->items[i].text;
        }
    }
    kind.text = text_format(arena, "about %s", lengths);
    if (kinds->count < MAX_KINDS) {
        LIST_PUSH(arena, kinds, kind);
    }
    return kind.text;
}

void settle_workloads(Model *model) {
    KindList kinds = {0};
    const char **texts = ARENA_ARRAY(model->arena, const char *, model->populations.count);
    for (size_t i = 0; i < model->populations.count; i++) {
        const Population *run = model->populations.items[i];
        texts[i] = names_no_workload(run) ? kind_text(model->arena, &kinds, run) : NULL;
    }
    for (size_t i = 0; i < model->populations.count; i++) {
        Population *run = model->populations.items[i];
        /* A level of a sweep at which nothing succeeded stays in its sweep. */
        bool joins_all =
            kinds.count == 1 && names_no_workload(run) && run->counts.failed > 0 && !texts[i];
        model_add_fact(model, run->source, run,
                       (Fact){.field = FIELD_LENGTHS,
                              .value = joins_all ? kinds.items[0].text : texts[i],
                              .kind = FACT_WORKLOAD,
                              .origin = FACT_INFERRED});
    }
}
