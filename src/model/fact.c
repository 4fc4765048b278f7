/* Recording facts, and finding those that hold for a population. */
#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "model/model.h"

#include <string.h>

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

const char *origin_name(FactOrigin origin) {
    static const char *const NAMES[] = {[FACT_RECORDED] = "recorded",
                                        [FACT_DECLARED] = "declared",
                                        [FACT_FROM_SIDE_FILE] = "side file",
                                        [FACT_FROM_PATH] = "path",
                                        [FACT_INFERRED] = "inferred"};
    return NAMES[origin];
}

const char *origin_remark(Arena *arena, const char *value, FactOrigin origin) {
    return origin == FACT_RECORDED ? value
                                   : text_format(arena, "%s (%s)", value, origin_name(origin));
}

bool field_is_own_name(const char *field) {
    return text_is_one_of(field, FIELD_RUN_NAME " suite_name table_name label tag");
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
    const Fact *best = NULL;
    for (size_t scope = 0; scope < scope_count; scope++) {
        for (size_t i = 0; i < scopes[scope]->count; i++) {
            const Fact *fact = &scopes[scope]->items[i];
            if (text_equal(fact->field, field) && (!best || fact->origin < best->origin)) {
                best = fact;
            }
        }
    }
    return best;
}

FactList population_facts(Arena *arena, const Population *population) {
    const FactList *scopes[MAX_SCOPES];
    size_t scope_count = scopes_of(population, scopes);
    Arena *scratch = arena_child(arena);
    LIST(Fact *) chosen = {0};
    Map by_field = {0};
    for (size_t scope = 0; scope < scope_count; scope++) {
        for (size_t i = 0; i < scopes[scope]->count; i++) {
            const Fact *fact = &scopes[scope]->items[i];
            Fact *best = map_get(&by_field, fact->field);
            if (!best) {
                best = arena_copy(scratch, fact, 1, sizeof *fact);
                map_put(scratch, &by_field, fact->field, best);
                LIST_PUSH(scratch, &chosen, best);
            } else if (fact->origin < best->origin) {
                *best = *fact;
            }
        }
    }
    FactList facts = {0};
    for (size_t i = 0; i < chosen.count; i++) {
        LIST_PUSH(arena, &facts, *chosen.items[i]);
    }
    arena_release(scratch);
    return facts;
}

const char *field_title(Arena *arena, const char *field) {
    Buffer title = buffer_new(arena);
    for (const char *at = text_spaced(arena, field); *at != '\0';) {
        size_t size = strcspn(at, " ");
        const char *word = text_copy_size(arena, at, size);
        bool is_acronym = text_is_one_of(word, "gpu cpu kv tp dp pp ep id ttft eos");
        for (size_t i = 0; i < size; i++) {
            buffer_format(&title, "%c", is_acronym ? word[i] - 'a' + 'A' : word[i]);
        }
        at += size;
        buffer_add(&title, at, strspn(at, " "));
        at += strspn(at, " ");
    }
    return text_capitalised(arena, buffer_text(&title));
}

const char *identity_lengths(Arena *arena, double input, double output) {
    const char *inputs = number_fixed(arena, input, 0);
    const char *outputs = number_fixed(arena, output, 0);
    if (input > 0 && output > 0) {
        return text_format(arena, "%s input and %s output tokens", inputs, outputs);
    }
    if (input > 0) {
        return text_format(arena, "%s input tokens", inputs);
    }
    return output > 0 ? text_format(arena, "%s output tokens", outputs) : NULL;
}
