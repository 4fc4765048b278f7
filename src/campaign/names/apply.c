/* From names to factors: paths, the names that runs give themselves, and those of --setup. */
#include "base/number.h"
#include "base/text.h"
#include "campaign/steps.h"
#include "model/declared_setups.h"

#include <string.h>

#define FACTOR_PATH_IN_CELL "file_name"

static Name *path_of(const Table *table, const Run *run) {
    return &table->paths[run->population->index];
}

bool run_is_declared_repeat(const Table *table, const Run *run) {
    return table->model->options->pools || run->population->source->role != INQUEST_ROLE_INPUT ||
           run_factor(run, FACTOR_DECLARED_NAME);
}

static void set_from_path(Arena *arena, Run *run, Factor factor) {
    factor.origin = FACT_FROM_PATH;
    factor.key = FACTOR_PATH;
    run_set_factor(arena, run, factor);
}

static void set_path(const Table *table, Run *run) {
    const Name *path = path_of(table, run);
    if (!run_is_declared_repeat(table, run)) {
        set_from_path(table->arena, run,
                      (Factor){FACTOR_PATH, .text = path->key, .weight = WEIGHT_ESSENTIAL});
        set_from_path(table->arena, run, (Factor){FACTOR_PATH_IN_CELL, .text = path->in_cell});
    }
}

/* A length starts out as a repeat's: cells_find makes it the workload's where that tells. */
static void set_told(Arena *arena, Run *run, const Name *name) {
    static const Factor TOLD[] = {
        [CUE_CONCURRENCY] = {FACTOR_CONCURRENCY, .role = ROLE_LOAD},
        [CUE_RATE] = {FACTOR_RATE, .role = ROLE_LOAD},
        [CUE_INPUT] = {FACTOR_NAMED_INPUT, .role = ROLE_REPEAT},
        [CUE_OUTPUT] = {FACTOR_NAMED_OUTPUT, .role = ROLE_REPEAT},
    };
    for (size_t cue = 0; cue < COUNT_OF(TOLD); cue++) {
        Factor factor = TOLD[cue];
        if (factor.name && name->told[cue] > 0 && !run_factor(run, factor.name)) {
            factor.text = number_exact(arena, name->told[cue]);
            set_from_path(arena, run, factor);
        }
    }
}

static void apply_paths(const Table *table) {
    Arena *arena = table->arena;
    RunList runs = table->campaign->runs;
    Name **names = ARENA_ARRAY(arena, Name *, runs.count);
    for (size_t i = 0; i < runs.count; i++) {
        names[i] = path_of(table, runs.items[i]);
        *names[i] = name_split(arena, runs.items[i]->population->source->name, true);
    }
    names_judge(arena, names, runs);
    for (size_t i = 0; i < runs.count; i++) {
        set_path(table, runs.items[i]);
        set_told(arena, runs.items[i], names[i]);
    }
}

/* Names that come to the same all take the spelling of the first. */
static void apply_own_names(const Table *table, const char *field, RunList runs) {
    Arena *arena = table->arena;
    Name **names = ARENA_ARRAY(arena, Name *, runs.count);
    for (size_t i = 0; i < runs.count; i++) {
        names[i] = ARENA_NEW(arena, Name);
        *names[i] = name_split(arena, run_text(runs.items[i], field), false);
    }
    names_judge(arena, names, runs);
    NameSieve sieve = {0};
    name_sieve_add(arena, &sieve, (const Name *const *)names, runs.count);
    Map spellings = {0};
    for (size_t i = 0; i < runs.count; i++) {
        Factor factor = *run_factor(runs.items[i], field);
        const char *key = text_format(arena, "%s %s", names[i]->key, names[i]->in_cell);
        char *spelling = map_get(&spellings, key);
        if (!spelling) {
            const char *shown = *names[i]->in_cell ? "" : name_shown(arena, names[i], &sieve);
            shown = *shown ? shown : text_trimmed(arena, key);
            spelling = text_copy_size(arena, shown, strlen(shown));
            map_put(arena, &spellings, key, spelling);
        }
        bool is_overruled =
            run_is_declared_repeat(table, runs.items[i]) && !text_is_one_of(field, "label tag");
        factor.text = is_overruled ? NULL : spelling;
        run_set_factor(arena, runs.items[i], factor);
    }
}

static void apply_all_own_names(const Table *table) {
    const RunList *runs = &table->campaign->runs;
    Buckets by_field = {0};
    TextList fields = {0};
    for (size_t i = 0; i < runs->count; i++) {
        const FactorList *factors = &runs->items[i]->factors;
        for (size_t k = 0; k < factors->count; k++) {
            const Factor *factor = &factors->items[k];
            if (factor->role != ROLE_SETUP || factor->weight != WEIGHT_NAME) {
                continue;
            }
            if (!map_get(&by_field.by_key, factor->name)) {
                LIST_PUSH(table->arena, &fields, factor->name);
            }
            buckets_add(table->arena, &by_field, factor->name, runs->items[i]);
        }
    }
    for (size_t i = 0; i < fields.count; i++) {
        apply_own_names(table, fields.items[i], *by_field.lists.items[i]);
    }
}

static void apply_declared(const Table *table, Run *run) {
    const char *name = NULL;
    for (const Population *part = run->population; part && !name; part = part->summary) {
        name = declared_setup_of(table->model->options, part->source->name);
    }
    run_set_factor(table->arena, run,
                   (Factor){FACTOR_DECLARED_NAME, .text = name, .weight = WEIGHT_CHOSEN,
                            .origin = FACT_DECLARED});
}

void names_apply(Table *table) {
    for (size_t i = 0; i < table->campaign->runs.count; i++) {
        apply_declared(table, table->campaign->runs.items[i]);
    }
    apply_all_own_names(table);
    apply_paths(table);
}

/* Where one word of the paths occurs. */
typedef struct Occurrence {
    const Workload *workload; /* NULL once it has been seen in two */
    size_t runs;
    const Run *last;
    const char *first_key;
    bool has_other_names; /* it stands in paths that differ, so it is not what tells them apart */
} Occurrence;

static bool may_name_workload(const Part *part) {
    return part->fate == FATE_COUNTS && !strpbrk(part->text, "0123456789") &&
           !word_is_engine(part->text);
}

static void note_words(Arena *arena, Map *words, const Run *run, const Name *path) {
    for (size_t i = 0; i < path->parts.count; i++) {
        const Part *part = &path->parts.items[i];
        Occurrence *word = map_get(words, part->text);
        if (!may_name_workload(part) || (word && word->last == run)) {
            continue;
        }
        if (!word) {
            word = ARENA_NEW(arena, Occurrence);
            *word = (Occurrence){.workload = run->cell->workload, .first_key = path->key};
            map_put(arena, words, part->text, word);
        }
        word->workload = word->workload == run->cell->workload ? word->workload : NULL;
        word->has_other_names |= !text_equal(word->first_key, path->key);
        word->last = run;
        word->runs++;
    }
}

/* "chat" and "rag" in vllm_chat, vllm_rag, sgl_chat and sgl_rag. */
void names_drop_workloads(Table *table) {
    const Campaign *campaign = table->campaign;
    size_t *sizes = ARENA_ARRAY(table->arena, size_t, campaign->workloads.count);
    Map words = {0};
    for (size_t i = 0; i < campaign->runs.count && campaign->workloads.count > 1; i++) {
        const Run *run = campaign->runs.items[i];
        sizes[run->cell->workload->index]++;
        note_words(table->arena, &words, run, path_of(table, run));
    }
    for (size_t i = 0; i < campaign->runs.count && words.count > 0; i++) {
        Name *path = path_of(table, campaign->runs.items[i]);
        for (size_t k = 0; k < path->parts.count; k++) {
            const Occurrence *word = map_get(&words, path->parts.items[k].text);
            if (word && word->workload && word->has_other_names &&
                word->runs == sizes[word->workload->index]) {
                path->parts.items[k].fate = FATE_DROPPED;
            }
        }
        name_settle(table->arena, path);
        set_path(table, campaign->runs.items[i]);
    }
}
