/* Recording facts, and finding those that hold for a population. */
#include "base/text.h"
#include "model/model.h"

static const struct {
    const char *field;
    FactKind kind;
} IDENTITY_FIELDS[] = {
    {FIELD_MODEL, FACT_SYSTEM},      {FIELD_REVISION, FACT_SYSTEM},
    {FIELD_ENGINE, FACT_SYSTEM},     {FIELD_ENGINE_VERSION, FACT_SYSTEM},
    {FIELD_HARDWARE, FACT_SYSTEM},   {FIELD_DATE, FACT_INCIDENTAL},
    {FIELD_WORKLOAD, FACT_WORKLOAD},
};

const char *identity_field_at(size_t index) {
    return index < COUNT_OF(IDENTITY_FIELDS) ? IDENTITY_FIELDS[index].field : NULL;
}

void model_add_fact(Model *model, Source *source, Population *population, Fact fact) {
    if (text_is_blank(fact.value)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(IDENTITY_FIELDS); i++) {
        if (text_equal(fact.field, IDENTITY_FIELDS[i].field)) {
            fact.kind = IDENTITY_FIELDS[i].kind;
        }
    }
    fact.field = text_copy(model->arena, fact.field);
    fact.value = text_copy(model->arena, fact.value);
    fact.pointer = text_copy(model->arena, fact.pointer);
    FactList *list = population ? &population->facts : &source->facts;
    LIST_PUSH(model->arena, list, fact);
}

enum {
    MAX_SCOPES = 4
};

/* The lists that hold a population's facts, the narrowest first. Returns how many. */
static size_t scopes_of(const Population *population, const FactList *scopes[MAX_SCOPES]) {
    size_t count = 0;
    scopes[count++] = &population->facts;
    scopes[count++] = &population->source->facts;
    if (population->summary) {
        scopes[count++] = &population->summary->facts;
        scopes[count++] = &population->summary->source->facts;
    }
    return count;
}

const Fact *population_fact(const Population *population, const char *field) {
    const FactList *scopes[MAX_SCOPES];
    size_t scope_count = scopes_of(population, scopes);
    const Fact *declared = NULL;
    for (size_t scope = 0; scope < scope_count; scope++) {
        for (size_t i = 0; i < scopes[scope]->count; i++) {
            const Fact *fact = &scopes[scope]->items[i];
            if (!text_equal(fact->field, field)) {
                continue;
            }
            if (fact->origin != FACT_DECLARED) {
                return fact;
            }
            declared = declared ? declared : fact;
        }
    }
    return declared;
}

FactList population_facts(Arena *arena, const Population *population) {
    const FactList *scopes[MAX_SCOPES];
    size_t scope_count = scopes_of(population, scopes);
    FactList facts = {0};
    for (size_t scope = 0; scope < scope_count; scope++) {
        for (size_t i = 0; i < scopes[scope]->count; i++) {
            const Fact *fact = &scopes[scope]->items[i];
            if (population_fact(population, fact->field) == fact) {
                LIST_PUSH(arena, &facts, *fact);
            }
        }
    }
    return facts;
}
