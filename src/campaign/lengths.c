/* Some files name no workload, yet runs with other request lengths must not be pooled. Runs are
 * sorted by their mean lengths and cut at the gaps, so that their order changes nothing. */
#include "campaign/lengths.h"

#include "base/sort.h"
#include "base/text.h"
#include "campaign/steps.h"

#include <math.h>
#include <string.h>

static const double FIXED_MARGIN = 0.05;
static const double VARIED_MARGIN = 0.25;
static const double STANDARD_ERRORS = 3;

/* A chain of like neighbours is cut once its ends are this many margins apart. */
static const double WIDEST_SPAN = 2;

static Length length_from_readings(const Population *run, const Metric *metric) {
    const Reading *mean = population_reading(run, metric->key, "mean");
    const Reading *sum = population_reading(run, metric->key, "sum");
    double value = mean ? mean->value : (sum ? sum->value / run->counts.ok : NAN);
    return (Length){value, value * (value == floor(value) ? FIXED_MARGIN : VARIED_MARGIN)};
}

Length length_of(Arena *arena, const Population *run, const Metric *metric) {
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

static double margins_apart(Length one, Length other) {
    return fabs(one.mean - other.mean) / fmax(one.margin, other.margin);
}

bool lengths_are_alike(Length one, Length other) {
    return !(margins_apart(one, other) > 1);
}

const char *lengths_text(Arena *arena, Length input, Length output) {
    const char *lengths = identity_lengths(arena, input.mean, output.mean);
    return lengths ? text_format(arena, "about %s", lengths) : NULL;
}

typedef enum Direction {
    INPUT,
    OUTPUT
} Direction;

typedef struct Member {
    Run *run;
    Length lengths[2]; /* by direction */
    Length key;        /* the one that is being sorted by */
} Member;

typedef struct Kind {
    Member *members;
    size_t count;
} Kind;

typedef LIST(Kind) KindList;

static int compare_by_key(const void *a, const void *b) {
    return compare_numbers(((const Member *)a)->key.mean, ((const Member *)b)->key.mean);
}

/* The members are sorted, and all known. */
static void cut_at_gaps(Arena *arena, Kind all, KindList *kinds) {
    size_t first = 0;
    for (size_t i = 1; i <= all.count; i++) {
        bool is_cut = i == all.count ||
                      !lengths_are_alike(all.members[i - 1].key, all.members[i].key) ||
                      margins_apart(all.members[first].key, all.members[i].key) > WIDEST_SPAN;
        if (is_cut) {
            LIST_PUSH(arena, kinds, (Kind){all.members + first, i - first});
            first = i;
        }
    }
}

/* Unknown lengths sort last. They stay with the others if those are of one kind, so that a level
 * at which nothing succeeded stays in its sweep. */
static void split(Arena *arena, Kind all, Direction direction, KindList *kinds) {
    size_t known = 0;
    for (size_t i = 0; i < all.count; i++) {
        Length length = all.members[i].lengths[direction];
        all.members[i].key = length.mean > 0 ? length : (Length){NAN, NAN};
        known += length.mean > 0;
    }
    sort_stable(arena, all.members, all.count, sizeof(Member), compare_by_key);
    size_t before = kinds->count;
    cut_at_gaps(arena, (Kind){all.members, known}, kinds);
    if (kinds->count == before + 1) {
        kinds->items[before].count = all.count;
    } else if (known < all.count) {
        LIST_PUSH(arena, kinds, (Kind){all.members + known, all.count - known});
    }
}

static Length middle_length(Arena *arena, Kind kind, Direction direction) {
    NumberList means = {0};
    for (size_t i = 0; i < kind.count; i++) {
        if (kind.members[i].lengths[direction].mean > 0) {
            LIST_PUSH(arena, &means, kind.members[i].lengths[direction].mean);
        }
    }
    sort_numbers(arena, means.items, means.count);
    return (Length){.mean = means.count > 0 ? means.items[means.count / 2] : NAN};
}

static void give_lengths(Table *table, Kind kind) {
    Arena *arena = table->arena;
    Length input = middle_length(arena, kind, INPUT);
    Fact fact = {.field = FIELD_LENGTHS, .kind = FACT_WORKLOAD, .origin = FACT_INFERRED};
    fact.value = lengths_text(arena, input, middle_length(arena, kind, OUTPUT));
    for (size_t i = 0; i < kind.count; i++) {
        Run *run = kind.members[i].run;
        model_add_fact(table->model, run->population->source, run->population, fact);
        run_set_factor(arena, run,
                       (Factor){.name = fact.field,
                                .text = fact.value,
                                .role = ROLE_WORKLOAD,
                                .origin = fact.origin});
    }
}

/* Under a named data set, the replies' lengths are the system's doing. */
static void sort_into_kinds(Table *table, const RunList *runs, bool is_named) {
    Arena *arena = table->arena;
    Kind all = {ARENA_ARRAY(arena, Member, runs->count), runs->count};
    for (size_t i = 0; i < runs->count; i++) {
        const Population *population = runs->items[i]->population;
        all.members[i].run = runs->items[i];
        all.members[i].lengths[INPUT] = length_of(arena, population, &METRIC_INPUT_TOKENS);
        all.members[i].lengths[OUTPUT] = length_of(arena, population, &METRIC_OUTPUT_TOKENS);
    }
    KindList by_input = {0};
    split(arena, all, INPUT, &by_input);
    KindList kinds = is_named ? by_input : (KindList){0};
    for (size_t i = 0; !is_named && i < by_input.count; i++) {
        split(arena, by_input.items[i], OUTPUT, &kinds);
    }
    for (size_t i = 0; i < kinds.count && (!is_named || kinds.count > 1); i++) {
        give_lengths(table, kinds.items[i]);
    }
}

/* A workload that gives its own lengths, or that the author vouches for, needs no measuring. */
static bool is_settled(const Factor *workload) {
    return workload && (workload->origin == FACT_DECLARED || strstr(workload->text, "input") ||
                        strstr(workload->text, "prompt_tokens"));
}

void lengths_apply(Table *table) {
    const RunList *runs = &table->campaign->runs;
    Buckets by_workload = {0};
    for (size_t i = 0; i < runs->count; i++) {
        const Factor *workload = run_factor(runs->items[i], FIELD_WORKLOAD);
        if (!is_settled(workload)) {
            buckets_add(table->arena, &by_workload, workload ? workload->text : "", runs->items[i]);
        }
    }
    for (size_t i = 0; i < by_workload.lists.count; i++) {
        const RunList *bucket = by_workload.lists.items[i];
        sort_into_kinds(table, bucket, run_factor(bucket->items[0], FIELD_WORKLOAD) != NULL);
    }
}
