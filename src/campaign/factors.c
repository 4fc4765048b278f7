/* A run's factors, from its facts and labels. */
#include "base/sort.h"
#include "base/text.h"
#include "campaign/steps.h"
#include "input/decimal.h"
#include "input/words.h"

#include <math.h>
#include <string.h>

#define ESSENTIAL_FIELDS                                                                           \
    FIELD_MODEL " " FIELD_REVISION " " FIELD_ENGINE " " FIELD_ENGINE_VERSION " " FIELD_HARDWARE    \
                " " FIELD_ALIAS " model_file quantization configuration cpu gpu_count simulation"

static double number_in(const char *text) {
    Decimal decimal;
    if (text_equal(text, "inf")) {
        return INFINITY;
    }
    return decimal_read(text, &decimal) ? decimal.value : NAN;
}

static bool is_parallel_size(const char *field) {
    Words words = words_of(field);
    const char *last = words_from_end(&words, 0);
    return text_equal(last, "parallel") ||
           (text_equal(last, "size") && text_is_one_of(words_from_end(&words, 1), "tp dp pp"));
}

static FactorRole role_of(const Fact *fact) {
    switch (fact->kind) {
    case FACT_SYSTEM:
        return ROLE_SETUP;
    case FACT_WORKLOAD:
        return ROLE_WORKLOAD;
    case FACT_LOAD:
        return ROLE_LOAD;
    default:
        break;
    }
    if (field_is_own_name(fact->field)) {
        return ROLE_SETUP;
    }
    return text_is_one_of(fact->field, FIELD_DATE " finished commit") ? ROLE_TIME : ROLE_REPEAT;
}

static FactorWeight weight_of(const Fact *fact) {
    if (text_is_one_of(fact->field, ESSENTIAL_FIELDS) || is_parallel_size(fact->field)) {
        return WEIGHT_ESSENTIAL;
    }
    return field_is_own_name(fact->field) ? WEIGHT_NAME : WEIGHT_SETTING;
}

static Factor factor_of_fact(const Fact *fact) {
    const char *key = fact->pointer ? text_base_name(fact->pointer) : "";
    return (Factor){.name = fact->field,
                    .key = ascii_is_letter(*key) ? key : fact->field,
                    .text = fact->value,
                    .number = number_in(fact->value),
                    .role = role_of(fact),
                    .weight = weight_of(fact),
                    .origin = fact->origin,
                    .is_usual = fact->is_usual,
                    .is_detail = fact->is_detail};
}

static int compare_by_name(const void *a, const void *b) {
    return strcmp(((const Factor *)a)->name, ((const Factor *)b)->name);
}

/* Where the factor stands, or would. */
static size_t place_of(const FactorList *factors, const char *name) {
    size_t low = 0;
    size_t high = factors->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(factors->items[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Factor *run_factor(const Run *run, const char *name) {
    size_t place = place_of(&run->factors, name);
    bool is_there = place < run->factors.count && text_equal(run->factors.items[place].name, name);
    return is_there ? &run->factors.items[place] : NULL;
}

const char *run_text(const Run *run, const char *name) {
    const Factor *factor = run_factor(run, name);
    return factor ? factor->text : NULL;
}

void run_set_factor(Arena *arena, Run *run, Factor factor) {
    FactorList *factors = &run->factors;
    size_t place = place_of(factors, factor.name);
    if (run_factor(run, factor.name)) {
        factors->count--;
        memmove(factors->items + place, factors->items + place + 1,
                (factors->count - place) * sizeof factor);
    }
    if (!factor.text || text_is_blank(factor.text)) {
        return;
    }
    factor.key = factor.key ? factor.key : factor.name;
    factor.number = number_in(factor.text);
    LIST_PUSH(arena, factors, factor);
    memmove(factors->items + place + 1, factors->items + place,
            (factors->count - 1 - place) * sizeof factor);
    factors->items[place] = factor;
}

/* What is declared or lent beside another recorded value still tells runs apart. */
static void add_outranked(Arena *arena, Run *run, const FactList *facts) {
    for (size_t i = 0; i < facts->count; i++) {
        const Fact *fact = &facts->items[i];
        bool is_outside = fact->origin == FACT_DECLARED || fact->origin == FACT_FROM_SIDE_FILE;
        if (is_outside && !text_equal(run_text(run, fact->field), fact->value)) {
            Factor factor = factor_of_fact(fact);
            const char *whose = fact->origin == FACT_DECLARED ? "declared" : "configured";
            factor.name = text_format(arena, "%s_%s", whose, fact->field);
            factor.weight =
                fact->lender && factor.weight > WEIGHT_SETTING ? WEIGHT_SETTING : factor.weight;
            run_set_factor(arena, run, factor);
        }
    }
}

static Factor factor_of_label(const Run *run, const Label *label) {
    const Factor *fact = run_factor(run, label->name);
    Factor factor = {.name = label->name, .text = label->text, .weight = WEIGHT_CHOSEN};
    if (text_is_one_of(label->name, LOAD_AXES)) {
        factor.role = ROLE_LOAD;
        factor.is_usual = text_equal(label->text, "inf") ||
                          (text_equal(label->name, FACTOR_DEPTH) && label->number == 0);
    } else if (text_equal(label->name, "run")) {
        factor.role = ROLE_REPEAT;
    } else if (text_equal(label->name, "test")) {
        factor.role = ROLE_WORKLOAD;
    } else if (fact) {
        factor.role = fact->role == ROLE_WORKLOAD ? ROLE_WORKLOAD : ROLE_SETUP;
        factor.weight = text_equal(label->name, FIELD_MODEL) ? fact->weight : WEIGHT_CHOSEN;
    }
    return factor;
}

static void add_essential(Arena *arena, Run *run, const char *name, const char *text) {
    run_set_factor(arena, run, (Factor){.name = name, .text = text, .weight = WEIGHT_ESSENTIAL});
}

/* --group-by makes any field name the set-ups, even one that is otherwise a repeat's. */
static void promote_chosen(const Options *options, Run *run) {
    for (size_t i = 0; i < run->factors.count && options->group_by.count > 0; i++) {
        Factor *factor = &run->factors.items[i];
        if (text_list_contains(&options->group_by, factor->name) ||
            text_list_contains(&options->group_by, factor->key)) {
            bool keeps_role = factor->role == ROLE_WORKLOAD || factor->role == ROLE_LOAD;
            factor->role = keeps_role ? factor->role : ROLE_SETUP;
            factor->weight = WEIGHT_CHOSEN;
        }
    }
}

void run_gather_factors(Table *table, Run *run) {
    Arena *arena = table->arena;
    const Population *population = run->population;
    const Source *source = population->source;
    FactList facts = population_facts(table->scratch, population);
    for (size_t i = 0; i < facts.count; i++) {
        LIST_PUSH(arena, &run->factors, factor_of_fact(&facts.items[i]));
    }
    sort_stable(arena, run->factors.items, run->factors.count, sizeof(Factor), compare_by_name);
    add_outranked(arena, run, &source->facts);
    if (population->summary) {
        add_outranked(arena, run, &population->summary->source->facts);
    }
    for (size_t i = 0; i < population->labels.count; i++) {
        run_set_factor(arena, run, factor_of_label(run, &population->labels.items[i]));
    }
    /* A ramp leaves the rate at a default that was never used. */
    if (run_factor(run, FIELD_RAMP)) {
        run_set_factor(arena, run, (Factor){.name = FACTOR_RATE});
    }
    add_essential(arena, run, FACTOR_FORMAT, source->format->title);
    add_essential(arena, run, FACTOR_CLOCK, source_definition(source, METRIC_TTFT.key));
    if (source->role != INQUEST_ROLE_INPUT) {
        add_essential(arena, run, FACTOR_SIDE, role_name(source->role));
    }
    promote_chosen(table->model->options, run);
}

TextList run_factor_names(Arena *arena, const Run *run, FactorRole role, FactorWeight least) {
    TextList names = {0};
    for (size_t i = 0; i < run->factors.count; i++) {
        const Factor *factor = &run->factors.items[i];
        if (factor->role == role && factor->weight >= least && !factor->is_usual) {
            LIST_PUSH(arena, &names, factor->name);
        }
    }
    return names;
}

Labels labels_with_factor(Arena *arena, Labels labels, const Factor *factor) {
    if (!factor) {
        return labels;
    }
    return isnan(factor->number) ? labels_with_text(arena, labels, factor->name, factor->text)
                                 : labels_with_number(arena, labels, factor->name, factor->number);
}
