/* Which set-up of the base goes with which of the candidate. */
#include "analysis/comparisons/steps.h"
#include "base/buffer.h"
#include "base/text.h"

enum {
    /* One workload setting outweighs any number of the system's, which are meant to differ. */
    WORKLOAD_WEIGHT = 1000,
    /* So many set-ups at one level are weighed for one that has no twin. */
    MOST_WEIGHED = 200
};

/* One side's pools. */
typedef struct Side {
    PoolList pools;
    Map by_level; /* PoolLists */
    Map by_twin;  /* likewise, by all that tells the pools of either side apart */
} Side;

typedef struct Matching {
    Analysis *analysis;
    Side bases;
    Side candidates;
    TextList levels;  /* the loads and labels in which the pools of one side differ */
    TextList varying; /* all factors in which they do */
    PairList pairs;
} Matching;

static void note_varying(Matching *matching, const PoolList *pools) {
    Arena *arena = matching->analysis->arena;
    RunList runs = {0};
    for (size_t i = 0; i < pools->count; i++) {
        LIST_PUSH(arena, &runs, pools->items[i]->run->repeats->runs.items[0]);
    }
    TextList loads = runs_varying(arena, runs, 1U << ROLE_LOAD);
    TextList all = runs_varying(arena, runs, ~0U);
    for (size_t i = 0; i < all.count; i++) {
        text_list_add_once(arena, &matching->varying, all.items[i]);
        if (text_list_contains(&loads, all.items[i]) ||
            labels_find(runs.items[0]->population->labels, all.items[i])) {
            text_list_add_once(arena, &matching->levels, all.items[i]);
        }
    }
}

static void enter(Arena *arena, Map *map, const char *key, Pool *pool) {
    PoolList *pools = map_get(map, key);
    if (!pools) {
        pools = ARENA_NEW(arena, PoolList);
        map_put(arena, map, key, pools);
    }
    LIST_PUSH(arena, pools, pool);
}

static void index_side(const Matching *matching, Side *side) {
    Arena *arena = matching->analysis->arena;
    for (size_t i = 0; i < side->pools.count; i++) {
        Pool *pool = side->pools.items[i];
        enter(arena, &side->by_level, run_key(arena, pool->run, &matching->levels), pool);
        enter(arena, &side->by_twin, run_key(arena, pool->run, &matching->varying), pool);
    }
}

static size_t distance(Arena *arena, const Pool *one, const Pool *other) {
    DisparityList disparities = runs_differ(arena, one->run, other->run);
    size_t sum = 0;
    for (size_t i = 0; i < disparities.count; i++) {
        const Disparity *disparity = &disparities.items[i];
        if (disparity->one && disparity->other) {
            sum += disparity->role == ROLE_SETUP ? 1 : WORKLOAD_WEIGHT;
        }
    }
    return sum;
}

typedef struct Nearest {
    Pool *pool; /* NULL when there is none, or a tie */
    bool is_tied;
} Nearest;

static Nearest nearest_to(const Matching *matching, const Pool *pool, const Side *side) {
    Arena *scratch = arena_child(matching->analysis->arena);
    const PoolList *others =
        map_get(&side->by_twin, run_key(scratch, pool->run, &matching->varying));
    others =
        others ? others : map_get(&side->by_level, run_key(scratch, pool->run, &matching->levels));
    Nearest nearest = {.is_tied = others && others->count > MOST_WEIGHED};
    size_t least = SIZE_MAX;
    for (size_t i = 0; others && others->count <= MOST_WEIGHED && i < others->count; i++) {
        size_t apart = distance(scratch, pool, others->items[i]);
        if (apart <= least) {
            nearest = apart < least ? (Nearest){others->items[i], false} : (Nearest){NULL, true};
            least = apart;
        }
    }
    arena_release(scratch);
    return nearest;
}

/* A label in which the sides differ is given for each: "base_file" and "candidate_file". */
static Labels with_own_labels(Arena *arena, Labels labels, const Pool *pool, const Pool *other) {
    for (size_t i = 0; pool && i < pool->labels.count; i++) {
        Label label = pool->labels.items[i];
        const Label *theirs = other ? labels_find(other->labels, label.name) : NULL;
        if (text_equal(label.name, FACTOR_SIDE)) {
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

static bool is_among(const PoolList *pools, const Pool *pool) {
    for (size_t i = 0; i < pools->count; i++) {
        if (pools->items[i] == pool) {
            return true;
        }
    }
    return false;
}

/* Two go together if either is the other's nearest, so one base may meet several candidates. */
static void pair_up(Matching *matching) {
    Arena *arena = matching->analysis->arena;
    const PoolList *candidates = &matching->candidates.pools;
    size_t count = matching->analysis->model->populations.count;
    PoolList *suitors = ARENA_ARRAY(arena, PoolList, count); /* these two by first population */
    bool *is_taken = ARENA_ARRAY(arena, bool, count);
    Nearest *choices = ARENA_ARRAY(arena, Nearest, candidates->count);
    for (size_t k = 0; k < candidates->count; k++) {
        choices[k] = nearest_to(matching, candidates->items[k], &matching->bases);
        if (choices[k].pool) {
            LIST_PUSH(arena, &suitors[choices[k].pool->first->index], candidates->items[k]);
        }
    }
    for (size_t i = 0; i < matching->bases.pools.count; i++) {
        Pool *base = matching->bases.pools.items[i];
        PoolList *partners = &suitors[base->first->index];
        Nearest choice = nearest_to(matching, base, &matching->candidates);
        if (choice.pool && !is_among(partners, choice.pool)) {
            LIST_PUSH(arena, partners, choice.pool);
        }
        for (size_t k = 0; k < partners->count; k++) {
            add_pair(matching, base, partners->items[k]);
            is_taken[partners->items[k]->first->index] = true;
        }
        if (partners->count == 0) {
            add_lone(matching, base, choice);
        }
    }
    for (size_t k = 0; k < candidates->count; k++) {
        if (!is_taken[candidates->items[k]->first->index]) {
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
    matching.bases.pools = require_side(analysis, INQUEST_ROLE_BASE);
    matching.candidates.pools = require_side(analysis, INQUEST_ROLE_CANDIDATE);
    note_varying(&matching, &matching.bases.pools);
    note_varying(&matching, &matching.candidates.pools);
    index_side(&matching, &matching.bases);
    index_side(&matching, &matching.candidates);
    pair_up(&matching);
    give_titles(analysis->arena, &matching.pairs);
    return matching.pairs;
}
