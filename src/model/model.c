/* Adding sources, populations, caveats and claims to the model. */
#include "model/model.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

Model *model_new(Arena *arena, const Options *options) {
    Model *model = ARENA_NEW(arena, Model);
    model->arena = arena;
    model->options = options;
    model->caveats.arena = arena;
    return model;
}

Source *model_add_source(Model *model, const inquest_file *file) {
    model->before_last_source = (ModelSize){.populations = model->populations.count,
                                            .claims = model->claims.count,
                                            .caveats = model->caveats.all.count,
                                            .listings = model->listings.count};
    Source *source = ARENA_NEW(model->arena, Source);
    source->index = model->sources.count;
    source->name = file->name;
    source->role = file->role;
    source->bytes = file_bytes(file);
    source->size = source->bytes.size;
    const Options *options = model->options;
    source->original = options->originals ? options->originals[file - options->files.items] : NULL;
    if (source->original) {
        source->size = source->original->size;
    }
    LIST_PUSH(model->arena, &model->sources, source);
    return source;
}

void source_take_hash(Source *source) {
    if (source->original) {
        (void)snprintf(source->sha256.hex, sizeof source->sha256.hex, "%s",
                       source->original->sha256);
    } else {
        source->sha256 = sha256_of(source->bytes);
    }
}

void model_drop_last_source(Model *model) {
    ModelSize before = model->before_last_source;
    caveat_book_truncate(&model->caveats, before.caveats);
    model->populations.count = before.populations;
    model->claims.count = before.claims;
    model->listings.count = before.listings;
    model->sources.count--;
}

Population *model_add_population(Model *model, Source *source, PopulationKind kind,
                                 const char *pointer) {
    Population *population = ARENA_NEW(model->arena, Population);
    population->index = model->populations.count;
    population->kind = kind;
    population->source = source;
    population->pointer = text_copy(model->arena, pointer);
    population->counts = (Counts){NAN, NAN, NAN, NAN};
    population->duration = NAN;
    LIST_PUSH(model->arena, &model->populations, population);
    LIST_PUSH(model->arena, &source->populations, population);
    return population;
}

const Caveat *model_add_caveat(Model *model, Source *source, Population *population,
                               Caveat caveat) {
    const Caveat *added = caveat_book_add(&model->caveats, source, caveat);
    CaveatList *list = population ? &population->caveats : &source->caveats;
    LIST_PUSH(model->arena, list, added);
    return added;
}

Claim *model_add_claim(Model *model, Claim claim) {
    Claim *copy = arena_copy(model->arena, &claim, 1, sizeof claim);
    copy->pointer = text_copy(model->arena, claim.pointer);
    copy->rule = text_copy(model->arena, claim.rule);
    copy->likely_cause = text_copy(model->arena, claim.likely_cause);
    copy->decides = text_copy(model->arena, claim.decides);
    LIST_PUSH(model->arena, &model->claims, copy);
    return copy;
}

void model_define(Model *model, Source *source, const Metric *metric, const char *text) {
    if (text && !source_definition(source, metric->key)) {
        Definition definition = {metric->key, text_copy(model->arena, text)};
        LIST_PUSH(model->arena, &source->definitions, definition);
    }
}

void model_cite(Model *model, Source *source, Citation citation) {
    citation.name = text_copy(model->arena, citation.name);
    citation.sha256 = text_copy(model->arena, citation.sha256);
    citation.pointer = text_copy(model->arena, citation.pointer);
    LIST_PUSH(model->arena, &source->citations, citation);
}

bool source_has_results(const Source *source) {
    return role_is_data(source->role) && source->use == SOURCE_RESULTS;
}

const char *source_definition(const Source *source, const char *metric_key) {
    for (size_t i = 0; i < source->definitions.count; i++) {
        if (text_equal(source->definitions.items[i].metric_key, metric_key)) {
            return source->definitions.items[i].text;
        }
    }
    return NULL;
}

bool citation_is_met_by(const Citation *citation, const char *name, const char *sha256) {
    return citation->name && text_equal_any_case(citation->sha256, sha256) &&
           text_equal(text_base_name(citation->name), text_base_name(name));
}
