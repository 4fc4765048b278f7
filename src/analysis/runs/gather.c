/* Which runs are repeats of one set-up, and how to tell the set-ups apart. */
#include "analysis/runs/steps.h"
#include "base/buffer.h"
#include "base/sort.h"
#include "base/text.h"

#include <string.h>

enum {
    MAX_TELLING_FACTS = 3,
    MAX_LABEL_SIZE = 60
};

/* Set-ups that differ in nothing but load. */
typedef struct Family {
    size_t index;
    const Population *first;
    Labels labels; /* no load among them */
    bool spans_files;
} Family;

typedef struct Gathering {
    Analysis *analysis;
    Arena *arena;
    PoolList pools;
    LIST(Family *) families;
    Map pools_by_key;
    Map families_by_key;
    Map unnamed_runs; /* by kin and load */
    Map clashing_kin;
    Map unpooled_keys;
    Map sources_by_bytes;
} Gathering;

static int compare_by_field(const void *a, const void *b) {
    return strcmp(((const Fact *)a)->field, ((const Fact *)b)->field);
}

static const char *family_key(Arena *arena, const Population *run) {
    Buffer key = buffer_new(arena);
    const Source *source = run->source;
    Labels labels = labels_without(arena, run->labels, "run " LOAD_LABELS);
    buffer_format(&key, "%d\n%s\n%s", source->role, source->format->id, labels_key(arena, labels));
    FactList facts = population_facts(arena, run);
    sort_stable(arena, facts.items, facts.count, sizeof *facts.items, compare_by_field);
    for (size_t i = 0; i < facts.count; i++) {
        if (facts.items[i].kind != FACT_INCIDENTAL) {
            buffer_format(&key, "\n%s=%s", facts.items[i].field, facts.items[i].value);
        }
    }
    const char *clock = source_definition(source, METRIC_TTFT.key);
    buffer_format(&key, "\n%s", clock ? clock : "");
    return buffer_text(&key);
}

/* Runs that do not even record their model may be of anything, unless someone says otherwise. */
static bool may_pool(const Population *run) {
    return run->source->role != INQUEST_ROLE_INPUT || population_fact(run, FIELD_MODEL) ||
           labels_find(run->labels, "run");
}

static Family *family_for(Gathering *gathering, const char *key, const Population *run) {
    Family *family = map_get(&gathering->families_by_key, key);
    if (!family) {
        family = ARENA_NEW(gathering->arena, Family);
        *family = (Family){.index = gathering->families.count, .first = run};
        family->labels = labels_without(gathering->arena, run->labels, "run " LOAD_LABELS);
        if (run->source->role != INQUEST_ROLE_INPUT) {
            const char *side = role_name(run->source->role);
            family->labels = labels_with_text(gathering->arena, family->labels, "side", side);
        }
        map_put(gathering->arena, &gathering->families_by_key, key, family);
        LIST_PUSH(gathering->arena, &gathering->families, family);
    }
    family->spans_files = family->spans_files || family->first->source != run->source;
    return family;
}

/* "run-" for "run-2.csv". NULL unless the name numbers a repeat. */
static const char *repeat_stem(Arena *arena, const Source *source) {
    static const char *const WORDS[] = {"run", "trial", "repeat", "rep", "seed", "-r", "_r", "/r"};
    const char *name = text_lower(arena, text_format(arena, "/%s", source->name));
    const char *dot = strrchr(text_base_name(name), '.');
    size_t end = dot ? (size_t)(dot - name) : strlen(name);
    size_t size = end;
    while (ascii_is_digit(name[size - 1])) {
        size--;
    }
    bool is_numbered = size < end;
    const char *stem = text_copy_size(arena, name, size - (strchr("-_ ", name[size - 1]) != NULL));
    for (size_t i = 0; is_numbered && i < COUNT_OF(WORDS); i++) {
        if (text_ends_with(stem, WORDS[i])) {
            return stem;
        }
    }
    return NULL;
}

static const char *level_key(Arena *arena, const char *kin, const Population *run) {
    Labels labels = labels_without(arena, run->labels, "run");
    return text_format(arena, "%s\n%s", kin, labels_key(arena, labels));
}

/* Two runs of no known model at one load may be of two systems. Then nothing says which of the
 * others go with which. */
static void note_clash(Gathering *gathering, Population *run) {
    Arena *arena = gathering->arena;
    const char *kin = family_key(arena, run);
    const char *key = level_key(arena, kin, run);
    const Population *other = map_get(&gathering->unnamed_runs, key);
    const char *stem = repeat_stem(arena, run->source);
    if (!other) {
        map_put(arena, &gathering->unnamed_runs, key, run);
    } else if (!stem || !text_equal(stem, repeat_stem(arena, other->source))) {
        map_put(arena, &gathering->clashing_kin, kin, run);
    }
}

static const char *kin_apart(Gathering *gathering, const char *kin, Population *run) {
    Arena *arena = gathering->arena;
    model_add_caveat(gathering->analysis->model, run->source, run,
                     (Caveat){.kind = CAVEAT_IDENTITY,
                              .code = "kept-apart",
                              .label = "Runs kept apart",
                              .text = "These runs record no model, so they may be of different "
                                      "systems, and are neither pooled nor joined in a sweep. If "
                                      "they are of one, name it with --meta."});
    const char *stem = repeat_stem(arena, run->source);
    if (stem) {
        return text_format(arena, "%s\n%s", kin, stem);
    }
    const char *own = text_format(arena, "%s\n%zu", kin, run->source->index);
    const char *key = level_key(arena, own, run);
    const char *unique = map_claim_name(arena, &gathering->unpooled_keys, key);
    return text_format(arena, "%s%s", own, unique + strlen(key));
}

static void add_run(Gathering *gathering, Population *run) {
    Arena *arena = gathering->arena;
    const char *kin = family_key(arena, run);
    if (!may_pool(run) && map_get(&gathering->clashing_kin, kin)) {
        kin = kin_apart(gathering, kin, run);
    }
    const char *key = level_key(arena, kin, run);
    const Family *family = family_for(gathering, kin, run);
    Pool *pool = map_get(&gathering->pools_by_key, key);
    if (!pool) {
        pool = ARENA_NEW(arena, Pool);
        *pool = (Pool){.role = run->source->role, .first = run, .family = family->index};
        map_put(arena, &gathering->pools_by_key, key, pool);
        LIST_PUSH(arena, &gathering->pools, pool);
    }
    LIST_PUSH(arena, &pool->populations, run);
}

/* A file given twice would pass for a repeat that agrees perfectly. */
static bool is_copy(Gathering *gathering, Source *source) {
    const char *key = text_format(gathering->arena, "%d %s", source->role, source->sha256.hex);
    Source *original = map_get(&gathering->sources_by_bytes, key);
    if (!original) {
        map_put(gathering->arena, &gathering->sources_by_bytes, key, source);
        return false;
    }
    Caveat caveat = {.code = "duplicate-file", .label = "A file given twice"};
    caveat.text =
        text_format(gathering->arena, "%s has the same bytes as %s, so it is counted once.",
                    source->name, original->name);
    model_add_caveat(gathering->analysis->model, original, NULL, caveat);
    return true;
}

static Labels with_fact(Arena *arena, const Family *family, const char *field) {
    const Fact *fact = population_fact(family->first, field);
    const char *text = fact ? text_shortened(arena, fact->value, MAX_LABEL_SIZE) : NULL;
    return labels_find(family->labels, field)
               ? family->labels
               : labels_with_text(arena, family->labels, field, text);
}

/* How many families would differ in their labels, were the fact `field` (if any) among them. */
static size_t count_distinct(const Gathering *gathering, const char *field) {
    Arena *scratch = arena_child(gathering->arena);
    Map keys = {0};
    for (size_t i = 0; i < gathering->families.count; i++) {
        Family *family = gathering->families.items[i];
        map_put(scratch, &keys,
                labels_key(scratch, field ? with_fact(scratch, family, field) : family->labels),
                family);
    }
    size_t count = keys.count;
    arena_release(scratch);
    return count;
}

static TextList telling_candidates(const Gathering *gathering) {
    enum {
        MAX_CANDIDATES = 64
    };
    TextList fields = {0};
    for (size_t i = 0; i < gathering->families.count; i++) {
        FactList facts = population_facts(gathering->arena, gathering->families.items[i]->first);
        for (size_t k = 0; k < facts.count && fields.count < MAX_CANDIDATES; k++) {
            if (facts.items[k].kind != FACT_INCIDENTAL) {
                text_list_add_once(gathering->arena, &fields, facts.items[k].field);
            }
        }
    }
    return fields;
}

/* Adds the fact that tells the most families apart. False when none tells any more apart. */
static bool label_by_best_fact(Gathering *gathering, const TextList *fields) {
    size_t most = count_distinct(gathering, NULL);
    const char *best = NULL;
    for (size_t i = 0; i < fields->count && most < gathering->families.count; i++) {
        size_t distinct = count_distinct(gathering, fields->items[i]);
        if (distinct > most) {
            most = distinct;
            best = fields->items[i];
        }
    }
    for (size_t i = 0; best && i < gathering->families.count; i++) {
        Family *family = gathering->families.items[i];
        family->labels = with_fact(gathering->arena, family, best);
    }
    return best != NULL;
}

static bool are_told_apart(const Gathering *gathering) {
    return count_distinct(gathering, NULL) == gathering->families.count;
}

/* Where each family is a file, the names that the user chose tell them apart best. */
static bool label_by_file(Gathering *gathering) {
    Map files = {0};
    for (size_t i = 0; i < gathering->families.count; i++) {
        Family *family = gathering->families.items[i];
        if (family->spans_files || map_get(&files, family->first->source->name)) {
            return false;
        }
        map_put(gathering->arena, &files, family->first->source->name, family);
    }
    for (size_t i = 0; i < gathering->families.count; i++) {
        Family *family = gathering->families.items[i];
        family->labels =
            labels_with_text(gathering->arena, family->labels, "file", family->first->source->name);
    }
    return true;
}

static void label_families(Gathering *gathering) {
    if (are_told_apart(gathering) || label_by_file(gathering)) {
        return;
    }
    TextList fields = telling_candidates(gathering);
    size_t added = 0;
    while (added < MAX_TELLING_FACTS && label_by_best_fact(gathering, &fields)) {
        added++;
    }
    bool needs_numbers = !are_told_apart(gathering);
    for (size_t i = 0; needs_numbers && i < gathering->families.count; i++) {
        Family *family = gathering->families.items[i];
        family->labels =
            labels_with_number(gathering->arena, family->labels, "setup", (double)i + 1);
    }
}

/* The names of the labels that all set-ups have alike, which a title can do without. */
static const char *common_label_names(Arena *arena, const PoolList *pools) {
    Buffer names = buffer_new(arena);
    Labels first = pools->items[0]->labels;
    for (size_t i = 0; i < first.count; i++) {
        bool is_common = true;
        for (size_t k = 1; k < pools->count && is_common; k++) {
            const Label *other = labels_find(pools->items[k]->labels, first.items[i].name);
            is_common = other && text_equal(other->text, first.items[i].text);
        }
        buffer_format(&names, "%s ", is_common ? first.items[i].name : "");
    }
    return buffer_text(&names);
}

/* For the one set-up that lacks the labels by which the others differ. */
static const char *untitled_name(const Population *run) {
    if (run->is_overview) {
        return "all stages";
    }
    return run->source->populations.count > 1 ? "the usual settings" : run->source->name;
}

static void label_pools(Gathering *gathering) {
    Arena *arena = gathering->arena;
    for (size_t i = 0; i < gathering->pools.count; i++) {
        Pool *pool = gathering->pools.items[i];
        Labels own = labels_without(arena, pool->first->labels, "run");
        pool->labels = labels_joined(arena, gathering->families.items[pool->family]->labels, own);
    }
    const char *common = common_label_names(arena, &gathering->pools);
    for (size_t i = 0; i < gathering->pools.count; i++) {
        Pool *pool = gathering->pools.items[i];
        pool->title = labels_phrase(arena, labels_without(arena, pool->labels, common));
        if (*pool->title == '\0' && gathering->pools.count > 1) {
            pool->title = untitled_name(pool->first);
        }
    }
}

static PopulationList reported_runs(Gathering *gathering) {
    const Model *model = gathering->analysis->model;
    PopulationList runs = {0};
    for (size_t i = 0; i < model->sources.count; i++) {
        Source *source = model->sources.items[i];
        size_t count = is_copy(gathering, source) ? 0 : source->populations.count;
        for (size_t k = 0; k < count; k++) {
            Population *run = source->populations.items[k];
            if (run->kind == POPULATION_RUN && !run->records) {
                LIST_PUSH(gathering->arena, &runs, run);
            }
        }
    }
    return runs;
}

PoolList pools_gather(Analysis *analysis) {
    Gathering gathering = {.analysis = analysis, .arena = analysis->arena};
    PopulationList runs = reported_runs(&gathering);
    for (size_t i = 0; i < runs.count; i++) {
        if (!may_pool(runs.items[i])) {
            note_clash(&gathering, runs.items[i]);
        }
    }
    for (size_t i = 0; i < runs.count; i++) {
        add_run(&gathering, runs.items[i]);
    }
    if (gathering.pools.count > 0) {
        label_families(&gathering);
        label_pools(&gathering);
    }
    return gathering.pools;
}
