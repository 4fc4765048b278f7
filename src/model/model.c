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
    return model;
}

Source *model_add_source(Model *model, const inquest_file *file) {
    model->before_last_source = (ModelSize){.populations = model->populations.count,
                                            .claims = model->claims.count,
                                            .caveats = model->caveats.count,
                                            .listings = model->listings.count};
    Source *source = ARENA_NEW(model->arena, Source);
    source->index = model->sources.count;
    source->name = file->name;
    source->role = file->role;
    source->bytes = file_bytes(file);
    source->sha256 = sha256_of(source->bytes);
    source->size = source->bytes.size;
    const Options *options = model->options;
    source->original = options->originals ? options->originals[file - options->files.items] : NULL;
    if (source->original) {
        (void)snprintf(source->sha256.hex, sizeof source->sha256.hex, "%s",
                       source->original->sha256);
        source->size = source->original->size;
    }
    LIST_PUSH(model->arena, &model->sources, source);
    return source;
}

static const char *note_key(Model *model, const Caveat *caveat) {
    return text_format(model->arena, "%d %d %s", caveat->author, caveat->kind, caveat->text);
}

void model_drop_last_source(Model *model) {
    ModelSize before = model->before_last_source;
    for (size_t i = before.caveats; i < model->caveats.count; i++) {
        const Caveat *caveat = model->caveats.items[i];
        if (caveat->note->first == caveat) {
            map_put(model->arena, &model->notes, note_key(model, caveat), NULL);
        }
    }
    model->loose_caveats = (Map){0};
    model->populations.count = before.populations;
    model->claims.count = before.claims;
    model->caveats.count = before.caveats;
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

static Note *note_for(Model *model, const Caveat *caveat) {
    const char *key = note_key(model, caveat);
    Note *note = map_get(&model->notes, key);
    if (note) {
        note->is_shared = true;
        return note;
    }
    note = ARENA_NEW(model->arena, Note);
    note->first = caveat;
    map_put(model->arena, &model->notes, key, note);
    return note;
}

static Caveat *caveat_new(Model *model, const Source *source, Caveat given) {
    Arena *arena = model->arena;
    Caveat *caveat = arena_copy(arena, &given, 1, sizeof given);
    caveat->code = given.type ? given.type->code : text_copy(arena, given.code);
    caveat->label = given.type ? given.type->label : text_copy(arena, given.label);
    caveat->text = text_copy(arena, given.text);
    memset(caveat->arguments, 0, sizeof caveat->arguments);
    caveat->pointer = text_copy(arena, given.pointer);
    caveat->metrics = text_copy(arena, given.metrics);
    caveat->id = text_format(arena, "c%zu", model->caveats.count + 1);
    caveat->source = source;
    caveat->note = note_for(model, caveat);
    LIST_PUSH(arena, &model->caveats, caveat);
    return caveat;
}

const Caveat *model_loose_caveat(Model *model, const Source *source, Caveat caveat) {
    if (caveat.type) {
        caveat.kind = caveat.type->kind;
        caveat.text = caveat.type->text
                          ? caveat_type_fill(model->arena, caveat.type, caveat.arguments)
                          : caveat.text;
    }
    const char *key = text_format(model->arena, "%zu\n%s\n%s\n%s", source->index,
                                  caveat.pointer ? caveat.pointer : "",
                                  caveat.metrics ? caveat.metrics : "", note_key(model, &caveat));
    Caveat *found = map_get(&model->loose_caveats, key);
    if (!found) {
        found = caveat_new(model, source, caveat);
        map_put(model->arena, &model->loose_caveats, key, found);
    }
    return found;
}

const Caveat *model_add_caveat(Model *model, Source *source, Population *population,
                               Caveat caveat) {
    const Caveat *added = model_loose_caveat(model, source, caveat);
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
