/* A set-up's name: the shortest text that tells it from the others. */
#include "base/buffer.h"
#include "base/sort.h"
#include "base/text.h"
#include "campaign/steps.h"

#include <string.h>

enum {
    MOST_TOLD_BY = 12,
    MOST_SETUP_LABELS = 40,
    LONGEST_ID = 60
};

typedef struct Naming {
    Table *table;
    Arena *arena;
    RunList faces;    /* one a set-up: its first run, with only what holds for all its runs */
    TextList rivalry; /* the factors in which set-ups that are raced differ */
    TextList telling; /* those that name them */
} Naming;

static Run *face_of(Arena *arena, const Setup *setup) {
    const Run *first = setup->runs.items[0];
    TextList varying = runs_varying(arena, setup->runs, ROLE_BIT(ROLE_SETUP));
    Run *face = arena_copy(arena, first, 1, sizeof *first);
    face->factors = (FactorList){0};
    for (size_t i = 0; i < first->factors.count; i++) {
        const Factor *factor = &first->factors.items[i];
        if (factor->role == ROLE_SETUP && !text_list_contains(&varying, factor->name)) {
            LIST_PUSH(arena, &face->factors, *factor);
        }
    }
    return face;
}

static Buckets by_model(Arena *arena, RunList faces) {
    Buckets models = {0};
    for (size_t i = 0; i < faces.count; i++) {
        const Setup *setup = faces.items[i]->setup;
        buckets_add(arena, &models, setup->model ? setup->model : "", faces.items[i]);
    }
    return models;
}

/* Models are raced against each other unless some model was run on several systems. */
static bool ranks_by_model(const Table *table, const Buckets *models) {
    bool is_plain = table->model->options->task == TASK_REPORT;
    bool has_shared_model = false;
    for (size_t i = 0; i < models->lists.count; i++) {
        const RunList *faces = models->lists.items[i];
        has_shared_model |= faces->count > 1 && faces->items[0]->setup->model;
    }
    return is_plain && has_shared_model && models->lists.count > 1;
}

/* Where models are raced, "groq_70b" says more than "groq", and in fewer words than the model. */
static const Name *path_to_show(const Naming *naming, const Run *face) {
    Name *path = &naming->table->paths[face->population->index];
    bool keeps_model = !naming->table->campaign->ranks_by_model;
    for (size_t i = 0; keeps_model && i < path->parts.count; i++) {
        Part *part = &path->parts.items[i];
        part->fate = part->fate == FATE_MODEL ? FATE_COUNTS : part->fate;
    }
    return path;
}

/* From here on, a face's path reads as people should see it. */
static void shorten_paths(const Naming *naming, const Buckets *races) {
    NameSieve sieve = {0};
    for (size_t i = 0; i < races->lists.count; i++) {
        const RunList *faces = races->lists.items[i];
        const Name **names = ARENA_ARRAY(naming->arena, const Name *, faces->count);
        for (size_t k = 0; k < faces->count; k++) {
            names[k] = path_to_show(naming, faces->items[k]);
        }
        name_sieve_add(naming->arena, &sieve, names, faces->count);
    }
    for (size_t i = 0; i < naming->faces.count; i++) {
        Run *face = naming->faces.items[i];
        if (!run_is_declared_repeat(naming->table, face) && naming->faces.count > 1) {
            Factor shown = {FACTOR_PATH, .weight = WEIGHT_ESSENTIAL, .origin = FACT_FROM_PATH};
            shown.text =
                name_shown(naming->arena, &naming->table->paths[face->population->index], &sieve);
            run_set_factor(naming->table->scratch, face, shown);
        }
    }
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool is_essential(RunList faces, const char *name) {
    for (size_t i = 0; i < faces.count; i++) {
        const Factor *factor = run_factor(faces.items[i], name);
        if (factor) {
            return factor->weight >= WEIGHT_ESSENTIAL;
        }
    }
    return false;
}

/* The essential ones come first. A clock's definition is a sentence, and goes with the format. */
static TextList rivalry_in(const Naming *naming, const Buckets *races) {
    Arena *arena = naming->arena;
    TextList all = {0};
    for (size_t i = 0; i < races->lists.count; i++) {
        TextList varying = runs_varying(arena, *races->lists.items[i], ROLE_BIT(ROLE_SETUP));
        for (size_t k = 0; k < varying.count; k++) {
            LIST_PUSH(arena, &all, varying.items[k]);
        }
    }
    sort_stable(arena, all.items, all.count, sizeof *all.items, compare_texts);
    TextList rivalry = {0};
    for (int essential = 1; essential >= 0; essential--) {
        for (size_t i = 0; i < all.count; i++) {
            bool is_new = i == 0 || !text_equal(all.items[i], all.items[i - 1]);
            if (is_new && !text_equal(all.items[i], FACTOR_CLOCK) &&
                is_essential(naming->faces, all.items[i]) == essential) {
                LIST_PUSH(arena, &rivalry, all.items[i]);
            }
        }
    }
    return rivalry;
}

static TextList telling_in(const Naming *naming, const Buckets *races) {
    Arena *arena = naming->table->scratch;
    const RunList *largest = races->lists.items[0];
    for (size_t i = 1; i < races->lists.count; i++) {
        largest = races->lists.items[i]->count > largest->count ? races->lists.items[i] : largest;
    }
    TextList telling = {0};
    if (run_factor(largest->items[0], FACTOR_SIDE)) {
        LIST_PUSH(arena, &telling, FACTOR_SIDE);
    }
    for (size_t i = 0; i <= races->lists.count; i++) {
        const RunList *race = i == 0 ? largest : races->lists.items[i - 1];
        Buckets alike = {0};
        for (size_t k = 0; k < race->count; k++) {
            buckets_add(arena, &alike, run_key(arena, race->items[k], &telling), race->items[k]);
        }
        for (size_t k = 0; k < alike.lists.count; k++) {
            TextList more = factors_telling(arena, *alike.lists.items[k], &naming->rivalry);
            for (size_t m = 0; m < more.count; m++) {
                text_list_add_once(arena, &telling, more.items[m]);
            }
        }
    }
    return telling;
}

static const char *file_stem(Arena *arena, const Run *run) {
    const char *name = text_base_name(run->population->source->name);
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? text_copy_size(arena, name, (size_t)(dot - name)) : name;
}

/* A factor that a set-up lacks is left unsaid, unless nothing else would be said. */
static const char *system_name(const Naming *naming, const Run *face) {
    Arena *arena = naming->arena;
    TextList phrases = {0};
    for (size_t i = 0; i < naming->telling.count; i++) {
        if (run_factor(face, naming->telling.items[i])) {
            LIST_PUSH(arena, &phrases, factor_phrase(arena, face, naming->telling.items[i]));
        }
    }
    Buffer name = buffer_new(arena);
    for (size_t i = 0; i < phrases.count; i++) {
        buffer_format(&name, "%s%s", i > 0 ? " " : "", phrases.items[i]);
    }
    if (phrases.count > 0) {
        return buffer_text(&name);
    }
    const char *lacking = naming->telling.count > 0 ? naming->telling.items[0] : NULL;
    if (!lacking) {
        lacking = run_factor(face, FACTOR_DECLARED_NAME) ? FACTOR_DECLARED_NAME : FIELD_MODEL;
        return run_factor(face, lacking) ? factor_phrase(arena, face, lacking) : "the set-up";
    }
    bool is_unnamed = text_is_one_of(lacking, FACTOR_PATH " " FACTOR_DECLARED_NAME);
    return is_unnamed ? file_stem(arena, face) : factor_phrase(arena, face, lacking);
}

static const char *told_by_word(const Naming *naming, const char *name) {
    if (text_equal(name, FACTOR_DECLARED_NAME)) {
        return "--setup";
    }
    for (size_t i = 0; i < naming->faces.count; i++) {
        const Factor *factor = run_factor(naming->faces.items[i], name);
        if (factor) {
            return text_equal(name, FIELD_MODEL) ? name : factor->key;
        }
    }
    return name;
}

static void note_told_by(const Naming *naming) {
    Campaign *campaign = naming->table->campaign;
    TextList names = {0};
    for (size_t i = 0; i < naming->telling.count; i++) {
        LIST_PUSH(naming->arena, &names, naming->telling.items[i]);
    }
    if (campaign->ranks_by_model) {
        LIST_PUSH(naming->arena, &names, FIELD_MODEL);
    }
    for (size_t i = 0; i < naming->rivalry.count && names.count < MOST_TOLD_BY; i++) {
        text_list_add_once(naming->arena, &names, naming->rivalry.items[i]);
    }
    for (size_t i = 0; i < names.count; i++) {
        text_list_add_once(naming->arena, &campaign->told_by, told_by_word(naming, names.items[i]));
    }
}

static Labels labels_of(const Naming *naming, const Run *face) {
    Labels labels = {0};
    for (size_t i = 0; identity_field_at(i); i++) {
        const char *field = identity_field_at(i);
        labels = labels_with_text(naming->arena, labels, field, run_text(face, field));
    }
    for (size_t i = 0; i < naming->rivalry.count && i < MOST_SETUP_LABELS; i++) {
        const char *name = naming->rivalry.items[i];
        if (!labels_find(labels, name)) {
            labels = labels_with_factor(naming->arena, labels, run_factor(face, name));
        }
    }
    return labels;
}

/* The same model of two owners keeps its owner. */
static const char *model_name(Arena *arena, Map *owners, const char *model) {
    const char *base = text_base_name(model);
    const char *first = map_get(owners, base);
    if (!first) {
        map_put(arena, owners, base, text_copy_size(arena, model, strlen(model)));
    }
    return *base && (!first || text_equal(first, model)) ? base : model;
}

static Buckets by_declared_name(Arena *arena, const RunList *faces) {
    Buckets declared = {0};
    for (size_t i = 0; i < faces->count; i++) {
        const char *name = run_text(faces->items[i], FACTOR_DECLARED_NAME);
        if (name) {
            buckets_add(arena, &declared, name, faces->items[i]);
        }
    }
    return declared;
}

/* What the user called it is enough, unless it fits several. */
static const char *chosen_name(const Naming *naming, const Buckets *declared, const Run *face) {
    const char *name = run_text(face, FACTOR_DECLARED_NAME);
    const RunList *namesakes = name ? map_get(&declared->by_key, name) : NULL;
    return namesakes && namesakes->count == 1 ? name : system_name(naming, face);
}

static void give_names(const Naming *naming, const Buckets *races) {
    Arena *arena = naming->arena;
    const Campaign *campaign = naming->table->campaign;
    Map owners = {0};
    Map ids = {0};
    for (size_t i = 0; i < races->lists.count; i++) {
        Map taken = {0};
        Buckets declared = by_declared_name(arena, races->lists.items[i]);
        for (size_t k = 0; k < races->lists.items[i]->count; k++) {
            const Run *face = races->lists.items[i]->items[k];
            Setup *setup = face->setup;
            setup->system = map_claim_name(arena, &taken, chosen_name(naming, &declared, face));
            setup->name = setup->system;
            setup->label = setup->system;
            if (campaign->ranks_by_model && setup->model) {
                setup->name = text_format(arena, "%s, %s", setup->system,
                                          model_name(arena, &owners, setup->model));
            }
            const char *slug = text_slug(arena, text_shortened(arena, setup->name, LONGEST_ID));
            setup->id = map_claim_name(arena, &ids, *slug ? slug : "setup");
            setup->labels = labels_of(naming, face);
            setup->told_by = campaign->told_by;
        }
    }
}

void setups_name(Table *table) {
    Campaign *campaign = table->campaign;
    Naming naming = {.table = table, .arena = table->arena};
    Buckets all = {0};
    for (size_t i = 0; i < campaign->setups.count; i++) {
        LIST_PUSH(table->scratch, &naming.faces,
                  face_of(table->scratch, campaign->setups.items[i]));
        buckets_add(table->arena, &all, "", naming.faces.items[i]);
    }
    if (naming.faces.count == 0) {
        return;
    }
    Buckets models = by_model(table->arena, naming.faces);
    campaign->ranks_by_model = ranks_by_model(table, &models);
    const Buckets *races = campaign->ranks_by_model ? &models : &all;
    shorten_paths(&naming, races);
    naming.rivalry = rivalry_in(&naming, races);
    naming.telling = telling_in(&naming, races);
    note_told_by(&naming);
    give_names(&naming, races);
}
