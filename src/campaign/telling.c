/* The fewest factors that tell some runs apart, and their words. */
#include "base/number.h"
#include "base/text.h"
#include "campaign/steps.h"
#include "input/private.h"

#include <math.h>
#include <string.h>

enum {
    MOST_TELLING = 4,
    MOST_CANDIDATES = 64,
    LONGEST_PHRASE = 60,
    /* In characters of a name: what it is worth that the user chose the factor, or knows it. */
    CHOSEN_BONUS = 1000,
    ESSENTIAL_BONUS = 4
};

#define SELF_EVIDENT                                                                               \
    FIELD_MODEL " " FIELD_ENGINE " " FIELD_HARDWARE " " FIELD_WORKLOAD " " FIELD_LENGTHS           \
                " " FIELD_ALIAS " " FACTOR_DECLARED_NAME " " FACTOR_SIDE " " FACTOR_FORMAT         \
                " model_file configuration quantization study test label tag declared_hardware"

static const char *abbreviation(const char *name) {
    static const char *const SHORT[][2] = {{"tensor_parallel tp_size", "TP"},
                                           {"data_parallel dp_size", "DP"},
                                           {"pipeline_parallel pp_size", "PP"},
                                           {"ep_size", "EP"}};
    for (size_t i = 0; i < COUNT_OF(SHORT); i++) {
        if (text_is_one_of(name, SHORT[i][0])) {
            return SHORT[i][1];
        }
    }
    return NULL;
}

const char *factor_phrase(Arena *arena, const Run *run, const char *name) {
    const Factor *factor = run_factor(run, name);
    if (!factor) {
        return text_format(arena, "no %s", text_spaced(arena, name));
    }
    const char *text = text_equal(name, FIELD_MODEL) ? text_base_name(factor->text) : factor->text;
    text = text_shortened(arena, *text ? text : factor->text, LONGEST_PHRASE);
    if (abbreviation(name)) {
        return text_format(arena, "%s%s", abbreviation(name), text);
    }
    if (text_is_one_of(name, FACTOR_NAMED_INPUT " " FACTOR_NAMED_OUTPUT)) {
        return text_format(arena, "%s %s tokens", number_setting(arena, factor->number),
                           text_equal(name, FACTOR_NAMED_INPUT) ? "input" : "output");
    }
    bool is_name = factor->weight == WEIGHT_NAME && factor->role == ROLE_SETUP;
    bool is_evident =
        is_name || factor->origin == FACT_FROM_PATH || text_is_one_of(name, SELF_EVIDENT);
    if (is_evident && isnan(factor->number) && !private_is_withheld(factor->text)) {
        return text;
    }
    return text_format(arena, "%s %s", text_equal(name, FIELD_ENGINE_VERSION) ? "version" : name,
                       text);
}

typedef struct Merit {
    size_t distinct;
    double cost; /* the mean length of its phrases, less a bonus */
} Merit;

static double bonus_of(const Factor *factor) {
    if (!factor || factor->origin == FACT_FROM_PATH || factor->origin == FACT_FROM_SIDE_FILE) {
        return 0;
    }
    if (factor->weight == WEIGHT_CHOSEN) {
        return CHOSEN_BONUS;
    }
    return factor->weight == WEIGHT_ESSENTIAL ? ESSENTIAL_BONUS : 0;
}

static Merit merit_of(Arena *arena, RunList runs, const TextList *chosen) {
    Arena *scratch = arena_child(arena);
    const char *newest = chosen->items[chosen->count - 1];
    Map keys = {0};
    double cost = 0;
    for (size_t i = 0; i < runs.count; i++) {
        map_put(scratch, &keys, run_key(scratch, runs.items[i], chosen), runs.items[i]);
        cost += (double)strlen(factor_phrase(scratch, runs.items[i], newest));
        cost -= bonus_of(run_factor(runs.items[i], newest));
    }
    Merit merit = {keys.count, cost / (double)runs.count};
    arena_release(scratch);
    return merit;
}

/* What the user chose comes first, even if something else would tell more runs apart. */
static bool is_better(Merit merit, Merit best) {
    bool is_chosen = merit.cost < -LONGEST_PHRASE;
    if (is_chosen != (best.cost < -LONGEST_PHRASE)) {
        return is_chosen;
    }
    return merit.distinct > best.distinct ||
           (merit.distinct == best.distinct && merit.cost < best.cost);
}

TextList factors_telling(Arena *arena, RunList runs, const TextList *candidates) {
    TextList chosen = {0};
    size_t distinct = 1;
    while (distinct < runs.count && chosen.count < MOST_TELLING) {
        const char *best = NULL;
        Merit most = {0};
        LIST_PUSH(arena, &chosen, NULL);
        for (size_t i = 0; i < candidates->count && i < MOST_CANDIDATES; i++) {
            chosen.items[chosen.count - 1] = candidates->items[i];
            Merit merit = merit_of(arena, runs, &chosen);
            if (merit.distinct > distinct && (!best || is_better(merit, most))) {
                best = candidates->items[i];
                most = merit;
            }
        }
        if (!best) {
            chosen.count--;
            break;
        }
        chosen.items[chosen.count - 1] = best;
        distinct = most.distinct;
    }
    return chosen;
}
