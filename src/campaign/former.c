/* How release 1.0 pooled and labelled runs: by the facts that it knew, and never by their paths. */
#include "campaign/former.h"

#include "base/buffer.h"
#include "base/sort.h"
#include "base/text.h"
#include "campaign/lengths.h"

#include <string.h>

#define ITS_FORMATS                                                                                \
    "observation-archive anvil sglang vllm guidellm aiperf genai-perf llmperf inference-perf "     \
    "llama-bench frontier vidur table"
#define ITS_KEYS                                                                                   \
    "revision model_revision engine framework engine_version vllm_version version hardware gpu "   \
    "gpu_type gpu_name accelerator device hw gpu_count num_gpus gpus tp tp_size tensor_parallel "  \
    "tensor_parallel_size pp pp_size pipeline_parallel_size dp dp_size data_parallel_size "        \
    "quantization quant precision dtype config configuration variant setup label"
#define RUN_AND_LOAD "run " LOAD_AXES

enum {
    MAX_KINDS = 256,
    MAX_CANDIDATES = 64,
    MAX_TELLING_FACTS = 3,
    MAX_LABEL_SIZE = 60
};

typedef struct Member {
    Population *run;
    FactList facts;
    const char *kin; /* equal for runs that differ in nothing but load */
} Member;

typedef struct Family {
    size_t index;
    const Member *first;
    Labels labels;
    bool spans_files;
} Family;

typedef struct Grouping {
    Arena *arena; /* the table's scratch */
    const Model *model;
    Member *members;
    size_t count;
    LIST(Family *) families;
    Former *former;
} Grouping;

static const Fact *find_fact(const FactList *facts, const char *field) {
    for (size_t i = 0; i < facts->count; i++) {
        if (text_equal(facts->items[i].field, field)) {
            return &facts->items[i];
        }
    }
    return NULL;
}

/* Of the details, it knew a few keys at the top of a run, and in GuideLLM's extras. */
static bool was_read(const Fact *fact) {
    const char *key = fact->pointer ? text_base_name(fact->pointer) : "";
    if (fact->kind == FACT_INCIDENTAL || fact->lender || text_equal(key, FIELD_RUN_NAME)) {
        return false;
    }
    if (!fact->is_detail || !fact->pointer) {
        return !fact->is_detail && !fact->is_usual;
    }
    size_t above = (size_t)(key - fact->pointer);
    bool is_at_top =
        strspn(fact->pointer, "/0123456789") >= above || strstr(fact->pointer, "/extras/");
    return is_at_top && text_is_one_of(key, ITS_KEYS);
}

static void add_facts(Arena *arena, FactList *known, const FactList *facts, bool declared) {
    for (size_t i = 0; i < facts->count; i++) {
        const Fact *fact = &facts->items[i];
        if (was_read(fact) && (fact->origin == FACT_DECLARED) == declared &&
            !find_fact(known, fact->field)) {
            LIST_PUSH(arena, known, *fact);
        }
    }
}

/* The first of each field counted, even an inferred one, and a declared one last. */
static FactList facts_of(Arena *arena, const Population *run) {
    FactList known = {0};
    for (int declared = 0; declared <= 1; declared++) {
        for (const Population *part = run; part; part = part->summary) {
            add_facts(arena, &known, &part->facts, declared);
            add_facts(arena, &known, &part->source->facts, declared);
        }
    }
    return known;
}

typedef struct Kind {
    Length input;
    Length output;
    const char *text;
} Kind;

typedef LIST(Kind) KindList;

static const char *kind_text(const Grouping *grouping, KindList *kinds, const Population *run) {
    Arena *arena = grouping->arena;
    Kind kind = {.input = length_of(grouping->model->arena, run, &METRIC_INPUT_TOKENS)};
    kind.output = length_of(grouping->model->arena, run, &METRIC_OUTPUT_TOKENS);
    kind.text = lengths_text(arena, kind.input, kind.output);
    for (size_t i = 0; kind.text && i < kinds->count; i++) {
        if (lengths_are_alike(kind.input, kinds->items[i].input) &&
            lengths_are_alike(kind.output, kinds->items[i].output)) {
            return kinds->items[i].text;
        }
    }
    if (kind.text && kinds->count < MAX_KINDS) {
        LIST_PUSH(arena, kinds, kind);
    }
    return kind.text;
}

static bool names_workload(const Member *member) {
    const Fact *workload = find_fact(&member->facts, FIELD_WORKLOAD);
    return workload && workload->origin != FACT_DECLARED;
}

static void add_lengths(Grouping *grouping) {
    Arena *arena = grouping->arena;
    KindList kinds = {0};
    const char **texts = ARENA_ARRAY(arena, const char *, grouping->count);
    for (size_t i = 0; i < grouping->count; i++) {
        const Member *member = &grouping->members[i];
        texts[i] = names_workload(member) ? NULL : kind_text(grouping, &kinds, member->run);
    }
    for (size_t i = 0; i < grouping->count; i++) {
        Member *member = &grouping->members[i];
        bool joins_all =
            kinds.count == 1 && !names_workload(member) && member->run->counts.failed > 0;
        const char *text = joins_all ? kinds.items[0].text : texts[i];
        if (text) {
            LIST_PUSH(arena, &member->facts, (Fact){.field = FIELD_LENGTHS, .value = text});
        }
    }
}

static int compare_by_field(const void *a, const void *b) {
    return strcmp(((const Fact *)a)->field, ((const Fact *)b)->field);
}

static const char *kin_of(Arena *arena, const Member *member) {
    const Source *source = member->run->source;
    const char *clock = source_definition(source, METRIC_TTFT.key);
    Labels labels = labels_without(arena, member->run->labels, RUN_AND_LOAD);
    Buffer key = buffer_new(arena);
    buffer_format(&key, "%d\n%s\n%s\n%s", source->role, source->format->id,
                  labels_key(arena, labels), clock ? clock : "");
    Fact *facts = arena_copy(arena, member->facts.items, member->facts.count, sizeof *facts);
    sort_stable(arena, facts, member->facts.count, sizeof *facts, compare_by_field);
    for (size_t i = 0; i < member->facts.count; i++) {
        buffer_format(&key, "\n%s=%s", facts[i].field, facts[i].value);
    }
    return buffer_text(&key);
}

static const char *level_key(Arena *arena, const char *kin, const Population *run) {
    Labels labels = labels_without(arena, run->labels, "run");
    return text_format(arena, "%s\n%s", kin, labels_key(arena, labels));
}

/* "/run" for "run-2.csv". NULL unless the name numbers a repeat. */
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

static bool is_nameless(const Member *member) {
    return member->run->source->role == INQUEST_ROLE_INPUT &&
           !find_fact(&member->facts, FIELD_MODEL) && !labels_find(member->run->labels, "run");
}

static Map clashing_kin(const Grouping *grouping) {
    Arena *arena = grouping->arena;
    Map by_level = {0};
    Map clashing = {0};
    for (size_t i = 0; i < grouping->count; i++) {
        Member *member = &grouping->members[i];
        if (!is_nameless(member)) {
            continue;
        }
        const char *key = level_key(arena, member->kin, member->run);
        const Population *other = map_get(&by_level, key);
        const char *stem = repeat_stem(arena, member->run->source);
        if (!other) {
            map_put(arena, &by_level, key, member->run);
        } else if (!stem || !text_equal(stem, repeat_stem(arena, other->source))) {
            map_put(arena, &clashing, member->kin, member);
        }
    }
    return clashing;
}

/* Runs of no known model that met at one load were kept apart, unless their names numbered them. */
static void part_nameless(Grouping *grouping) {
    Arena *arena = grouping->arena;
    Map clashing = clashing_kin(grouping);
    Map taken = {0};
    for (size_t i = 0; i < grouping->count; i++) {
        Member *member = &grouping->members[i];
        if (!is_nameless(member) || !map_get(&clashing, member->kin)) {
            continue;
        }
        const char *stem = repeat_stem(arena, member->run->source);
        const char *own = text_format(arena, "%s\n%zu", member->kin, member->run->source->index);
        const char *key = level_key(arena, own, member->run);
        const char *suffix = map_claim_name(arena, &taken, key) + strlen(key);
        member->kin = stem ? text_format(arena, "%s\n%s", member->kin, stem)
                           : text_format(arena, "%s%s", own, suffix);
    }
}

static const Family *family_for(Grouping *grouping, Map *families, const Member *member) {
    Arena *arena = grouping->arena;
    const Source *source = member->run->source;
    Family *family = map_get(families, member->kin);
    if (!family) {
        family = ARENA_NEW(arena, Family);
        *family = (Family){.index = grouping->families.count, .first = member};
        family->labels = labels_without(arena, member->run->labels, RUN_AND_LOAD);
        if (source->role != INQUEST_ROLE_INPUT) {
            family->labels =
                labels_with_text(arena, family->labels, "side", role_name(source->role));
        }
        map_put(arena, families, member->kin, family);
        LIST_PUSH(arena, &grouping->families, family);
    }
    family->spans_files = family->spans_files || family->first->run->source != source;
    return family;
}

static void gather_pools(Grouping *grouping) {
    Arena *arena = grouping->arena;
    Map families = {0};
    Map pools = {0};
    for (size_t i = 0; i < grouping->count; i++) {
        const Member *member = &grouping->members[i];
        const Family *family = family_for(grouping, &families, member);
        const char *key = level_key(arena, member->kin, member->run);
        FormerPool *pool = map_get(&pools, key);
        if (!pool) {
            pool = ARENA_NEW(arena, FormerPool);
            pool->family = family->index;
            map_put(arena, &pools, key, pool);
            LIST_PUSH(arena, &grouping->former->pools, pool);
        }
        LIST_PUSH(arena, &pool->runs, member->run);
    }
    grouping->former->family_count = grouping->families.count;
}

static Labels with_fact(Arena *arena, const Family *family, const char *field) {
    const Fact *fact = find_fact(&family->first->facts, field);
    if (!fact || labels_find(family->labels, field)) {
        return family->labels;
    }
    return labels_with_text(arena, family->labels, field,
                            text_shortened(arena, fact->value, MAX_LABEL_SIZE));
}

/* How many families would differ in their labels, were the fact `field` (if any) among them. */
static size_t count_distinct(const Grouping *grouping, const char *field) {
    Arena *scratch = arena_child(grouping->arena);
    Map keys = {0};
    for (size_t i = 0; i < grouping->families.count; i++) {
        Family *family = grouping->families.items[i];
        map_put(scratch, &keys, labels_key(scratch, with_fact(scratch, family, field)), family);
    }
    size_t count = keys.count;
    arena_release(scratch);
    return count;
}

static bool label_by_best_fact(Grouping *grouping) {
    TextList fields = {0};
    for (size_t i = 0; i < grouping->families.count; i++) {
        const FactList *facts = &grouping->families.items[i]->first->facts;
        for (size_t k = 0; k < facts->count && fields.count < MAX_CANDIDATES; k++) {
            text_list_add_once(grouping->arena, &fields, facts->items[k].field);
        }
    }
    size_t most = count_distinct(grouping, NULL);
    const char *best = NULL;
    for (size_t i = 0; i < fields.count && most < grouping->families.count; i++) {
        size_t distinct = count_distinct(grouping, fields.items[i]);
        best = distinct > most ? fields.items[i] : best;
        most = distinct > most ? distinct : most;
    }
    for (size_t i = 0; best && i < grouping->families.count; i++) {
        Family *family = grouping->families.items[i];
        family->labels = with_fact(grouping->arena, family, best);
    }
    return best != NULL;
}

static bool label_by_file(Grouping *grouping) {
    Map files = {0};
    for (size_t i = 0; i < grouping->families.count; i++) {
        Family *family = grouping->families.items[i];
        if (family->spans_files || map_get(&files, family->first->run->source->name)) {
            return false;
        }
        map_put(grouping->arena, &files, family->first->run->source->name, family);
    }
    for (size_t i = 0; i < grouping->families.count; i++) {
        Family *family = grouping->families.items[i];
        family->labels = labels_with_text(grouping->arena, family->labels, "file",
                                          family->first->run->source->name);
    }
    return true;
}

static void label_families(Grouping *grouping) {
    size_t count = grouping->families.count;
    if (count_distinct(grouping, NULL) == count || label_by_file(grouping)) {
        return;
    }
    size_t added = 0;
    while (added < MAX_TELLING_FACTS && label_by_best_fact(grouping)) {
        added++;
    }
    bool needs_numbers = count_distinct(grouping, NULL) < count;
    for (size_t i = 0; needs_numbers && i < count; i++) {
        Family *family = grouping->families.items[i];
        family->labels =
            labels_with_number(grouping->arena, family->labels, "setup", (double)i + 1);
    }
}

static bool was_possible(const Table *table) {
    const Options *options = table->model->options;
    bool is_possible = options->setups.count == 0 && !options->pools;
    for (size_t i = 0; i < table->reported.count; i++) {
        is_possible &= text_is_one_of(table->reported.items[i]->source->format->id, ITS_FORMATS);
    }
    return is_possible || options_replay_1_0(options);
}

Former *former_group(const Table *table) {
    if (!was_possible(table)) {
        return NULL;
    }
    Arena *arena = table->scratch;
    Grouping grouping = {.arena = arena, .model = table->model, .count = table->reported.count};
    grouping.former = ARENA_NEW(arena, Former);
    grouping.members = ARENA_ARRAY(arena, Member, grouping.count);
    for (size_t i = 0; i < grouping.count; i++) {
        grouping.members[i].run = table->reported.items[i];
        grouping.members[i].facts = facts_of(arena, table->reported.items[i]);
    }
    add_lengths(&grouping);
    for (size_t i = 0; i < grouping.count; i++) {
        grouping.members[i].kin = kin_of(arena, &grouping.members[i]);
    }
    part_nameless(&grouping);
    gather_pools(&grouping);
    label_families(&grouping);
    for (size_t i = 0; grouping.families.count > 0 && i < grouping.former->pools.count; i++) {
        FormerPool *pool = grouping.former->pools.items[i];
        Labels own = labels_without(arena, pool->runs.items[0]->labels, "run");
        Labels labels = labels_joined(arena, grouping.families.items[pool->family]->labels, own);
        pool->labels = labels_copy(table->arena, labels);
    }
    return grouping.former;
}
