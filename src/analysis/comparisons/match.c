/* Which set-up of the base goes with which of the candidate. */
#include "analysis/comparisons/steps.h"
#include "base/buffer.h"
#include "base/text.h"

/* One workload setting outweighs any number of the system's, which are meant to differ. */
enum {
    WORKLOAD_WEIGHT = 1000
};

typedef struct Matching {
    Analysis *analysis;
    PoolList bases;
    PoolList candidates;
    TextList varying; /* the labels that tell the set-ups of one side apart */
    PairList pairs;
} Matching;

const char *pool_label_text(const Pool *pool, const char *name) {
    const Label *label = labels_find(pool->first->labels, name);
    return label ? label->text : "inf";
}

static bool agree_in(const Pool *a, const Pool *b, const char *label) {
    return text_equal(pool_label_text(a, label), pool_label_text(b, label));
}

static void note_disagreements(Matching *matching, const Pool *pool, const Pool *other) {
    Labels labels = pool->first->labels;
    for (size_t i = 0; i < labels.count; i++) {
        const char *name = labels.items[i].name;
        if (!text_equal(name, "run") && !agree_in(pool, other, name)) {
            text_list_add_once(matching->analysis->arena, &matching->varying, name);
        }
    }
}

static void note_varying_labels(Matching *matching, const PoolList *side) {
    for (size_t i = 1; i < side->count; i++) {
        note_disagreements(matching, side->items[0], side->items[i]);
        note_disagreements(matching, side->items[i], side->items[0]);
    }
}

static bool are_at_one_level(const Matching *matching, const Pool *a, const Pool *b) {
    for (size_t i = 0; i < matching->varying.count; i++) {
        if (!agree_in(a, b, matching->varying.items[i])) {
            return false;
        }
    }
    return true;
}

static size_t distance_between(const FactList *facts, const Pool *other) {
    size_t distance = 0;
    for (size_t i = 0; i < facts->count; i++) {
        const Fact *own = &facts->items[i];
        const Fact *theirs = population_fact(other->first, own->field);
        if (own->kind != FACT_INCIDENTAL && theirs && !text_equal(own->value, theirs->value)) {
            distance += own->kind == FACT_WORKLOAD ? WORKLOAD_WEIGHT : 1;
        }
    }
    return distance;
}

typedef struct Nearest {
    Pool *pool; /* NULL when there is none, or a tie */
    bool is_tied;
} Nearest;

static Nearest nearest_to(const Matching *matching, const Pool *pool, const PoolList *others) {
    FactList facts = population_facts(matching->analysis->arena, pool->first);
    Nearest nearest = {0};
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < others->count; i++) {
        if (are_at_one_level(matching, pool, others->items[i])) {
            size_t distance = distance_between(&facts, others->items[i]);
            if (distance < least) {
                nearest = (Nearest){others->items[i], false};
                least = distance;
            } else if (distance == least) {
                nearest = (Nearest){NULL, true};
            }
        }
    }
    return nearest;
}

/* A label in which the sides differ is given for each: "base_file" and "candidate_file". */
static Labels with_own_labels(Arena *arena, Labels labels, const Pool *pool, const Pool *other) {
    for (size_t i = 0; pool && i < pool->labels.count; i++) {
        Label label = pool->labels.items[i];
        const Label *theirs = other ? labels_find(other->labels, label.name) : NULL;
        if (text_equal(label.name, "side")) {
            continue;
        }
        if (theirs && !text_equal(theirs->text, label.text)) {
            label.name = text_format(arena, "%s_%s", role_name(pool->role), label.name);
        }
        labels = labels_joined(arena, labels, (Labels){&label, 1});
    }
    return labels;
}

static void add_populations(Arena *arena, PopulationList *all, const Pool *pool) {
    for (size_t i = 0; pool && i < pool->populations.count; i++) {
        LIST_PUSH(arena, all, pool->populations.items[i]);
    }
}

static Pair *add_pair(Matching *matching, Pool *base, Pool *candidate) {
    Arena *arena = matching->analysis->arena;
    Labels labels = with_own_labels(arena, (Labels){0}, base, candidate);
    labels = with_own_labels(arena, labels, candidate, base);
    PopulationList populations = {0};
    add_populations(arena, &populations, base);
    add_populations(arena, &populations, candidate);
    Pair *pair = ARENA_NEW(arena, Pair);
    *pair = (Pair){.base = base, .candidate = candidate};
    pair->group = group_new(matching->analysis, labels, populations);
    LIST_PUSH(arena, &matching->pairs, pair);
    return pair;
}

static void add_lone(Matching *matching, Pool *pool, Nearest nearest) {
    bool is_base = pool->role == INQUEST_ROLE_BASE;
    Pair *pair = add_pair(matching, is_base ? pool : NULL, is_base ? NULL : pool);
    const char *other = is_base ? "candidate" : "base";
    Arena *arena = matching->analysis->arena;
    pair->obstacle = nearest.is_tied
                         ? text_format(arena, "several set-ups of the %s match equally well", other)
                         : text_format(arena, "the %s has no run at this level", other);
}

/* Two go together if either is the other's nearest, so one base may meet several candidates. */
static void pair_up(Matching *matching) {
    Arena *arena = matching->analysis->arena;
    const PoolList *candidates = &matching->candidates;
    Nearest *choices = ARENA_ARRAY(arena, Nearest, candidates->count);
    bool *is_taken = ARENA_ARRAY(arena, bool, candidates->count);
    for (size_t k = 0; k < candidates->count; k++) {
        choices[k] = nearest_to(matching, candidates->items[k], &matching->bases);
    }
    for (size_t i = 0; i < matching->bases.count; i++) {
        Pool *base = matching->bases.items[i];
        Nearest choice = nearest_to(matching, base, candidates);
        size_t before = matching->pairs.count;
        for (size_t k = 0; k < candidates->count; k++) {
            if (choice.pool == candidates->items[k] || choices[k].pool == base) {
                add_pair(matching, base, candidates->items[k]);
                is_taken[k] = true;
            }
        }
        if (matching->pairs.count == before) {
            add_lone(matching, base, choice);
        }
    }
    for (size_t k = 0; k < candidates->count; k++) {
        if (!is_taken[k]) {
            add_lone(matching, candidates->items[k], choices[k]);
        }
    }
}

static bool is_common(const PairList *pairs, const Label *label) {
    for (size_t i = 0; i < pairs->count; i++) {
        const Label *own = labels_find(pairs->items[i]->group->labels, label->name);
        if (!own || !text_equal(own->text, label->text)) {
            return false;
        }
    }
    return true;
}

static void give_titles(Arena *arena, const PairList *pairs) {
    Labels first = pairs->items[0]->group->labels;
    Buffer common = buffer_new(arena);
    for (size_t i = 0; i < first.count; i++) {
        buffer_format(&common, "%s ", is_common(pairs, &first.items[i]) ? first.items[i].name : "");
    }
    for (size_t i = 0; i < pairs->count; i++) {
        Labels telling =
            labels_without(arena, pairs->items[i]->group->labels, buffer_text(&common));
        pairs->items[i]->title = labels_phrase(arena, telling);
    }
}

/* The levels of sweeps come first, by rising load, whatever the order of the files. */
static PoolList side_in_order(Arena *arena, const Runs *runs, inquest_role role) {
    PoolList side = {0};
    Map taken = {0};
    for (size_t i = 0; i <= runs->sweeps.count; i++) {
        const PoolList *pools =
            i < runs->sweeps.count ? &runs->sweeps.items[i]->levels : &runs->pools;
        for (size_t k = 0; k < pools->count; k++) {
            const char *key = labels_key(arena, pools->items[k]->labels);
            if (pools->items[k]->role == role && !map_get(&taken, key)) {
                map_put(arena, &taken, key, pools->items[k]);
                LIST_PUSH(arena, &side, pools->items[k]);
            }
        }
    }
    return side;
}

static PoolList require_side(Analysis *analysis, inquest_role role) {
    PoolList side = {0};
    if (analysis->runs) {
        side = side_in_order(analysis->arena, analysis->runs, role);
    }
    if (side.count == 0) {
        context_fail_at(arena_context(analysis->arena), INQUEST_ERROR_USAGE,
                        (Place){.file = options_file(analysis->options, role)->name},
                        "--%s holds no benchmark run to compare: expected a harness's results or "
                        "a table of requests",
                        role_name(role));
    }
    return side;
}

PairList pairs_match(Analysis *analysis) {
    Matching matching = {.analysis = analysis};
    matching.bases = require_side(analysis, INQUEST_ROLE_BASE);
    matching.candidates = require_side(analysis, INQUEST_ROLE_CANDIDATE);
    note_varying_labels(&matching, &matching.bases);
    note_varying_labels(&matching, &matching.candidates);
    pair_up(&matching);
    give_titles(analysis->arena, &matching.pairs);
    return matching.pairs;
}
