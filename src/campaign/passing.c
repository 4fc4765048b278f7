/* In a history, a new version or setting continues a series. Only values that were run side by
 * side, night after night, tell series apart. */
#include "base/buffer.h"
#include "base/text.h"
#include "campaign/steps.h"
#include "campaign/timeline.h"

#include <string.h>

enum {
    LEAST_RETURNS = 2, /* to a value that had been left: one is a roll-back */
    MOST_DAYS_A_RETURN = 3
};

/* "v0.8" or "0.8.1rc2". A lone "3.1" may be a model's, or a setting. */
static bool is_version(const char *word) {
    const char *dot = strchr(word, '.');
    bool is_marked = word[0] == 'v';
    return dot && ascii_is_digit(word[is_marked]) && (is_marked || strchr(dot + 1, '.'));
}

/* "build 1042" or "build1042". */
static bool is_build_number(Arena *arena, const char *word, const char *before) {
    size_t letters = strcspn(word, "0123456789");
    const char *name = letters > 0 ? text_copy_size(arena, word, letters) : before;
    return word[letters] != '\0' && text_is_one_of(name, "build nightly night pipeline ci pr rev");
}

/* The words of a path that last, and the version among the others. */
typedef struct PathParts {
    const char *lasting;
    const char *version; /* may be NULL */
} PathParts;

static PathParts split_path(Arena *arena, const char *path) {
    PathParts parts = {0};
    Buffer lasting = buffer_new(arena);
    const char *before = "";
    while (path && *path != '\0') {
        size_t size = strcspn(path, " ");
        const char *word = text_copy_size(arena, path, size);
        if (is_version(word)) {
            parts.version = word;
        } else if (!is_build_number(arena, word, before)) {
            buffer_format(&lasting, "%s%s", lasting.size > 0 ? " " : "", word);
        }
        before = word;
        path += size + (path[size] != '\0');
    }
    parts.lasting = buffer_text(&lasting);
    return parts;
}

/* A version in a path stands in for one that is not recorded. */
static void settle_path(Arena *arena, Run *run) {
    const Factor *own = run_factor(run, FACTOR_PATH);
    if (!own) {
        return;
    }
    Factor factor = *own;
    PathParts parts = split_path(arena, factor.text);
    factor.text = parts.lasting;
    run_set_factor(arena, run, factor);
    if (parts.version && !run_factor(run, FIELD_ENGINE_VERSION)) {
        factor.name = FIELD_ENGINE_VERSION;
        factor.text = parts.version;
        run_set_factor(arena, run, factor);
    }
}

static bool may_pass(const Factor *factor) {
    if (factor->role != ROLE_SETUP || factor->weight == WEIGHT_CHOSEN) {
        return false;
    }
    return factor->weight <= WEIGHT_SETTING ||
           text_is_one_of(factor->name, FIELD_ENGINE_VERSION " " FIELD_REVISION);
}

const char *run_series_key(Arena *arena, const Run *run) {
    TextList names = {0};
    for (size_t i = 0; i < run->factors.count; i++) {
        const Factor *factor = &run->factors.items[i];
        if (factor->role != ROLE_REPEAT && factor->role != ROLE_TIME && !may_pass(factor) &&
            !text_equal(factor->name, FACTOR_PATH)) {
            LIST_PUSH(arena, &names, factor->name);
        }
    }
    const char *path = split_path(arena, run_text(run, FACTOR_PATH)).lasting;
    return text_format(arena, "%s%s", run_key(arena, run, &names), path);
}

static const char *value_of(const Run *run, const char *name) {
    const char *text = run_text(run, name);
    return text ? text : "";
}

/* How often the runs turn to each value of one factor. */
typedef struct Turns {
    Map by_value;
    bool is_contested;
} Turns;

static Turns turns_of(Arena *arena, const NightList *nights, const char *name) {
    Turns turns = {0};
    size_t returns = 0;
    size_t days = 0;
    const Run *previous = NULL;
    for (size_t i = 0; i < nights->count; i++) {
        for (size_t k = 0; k < nights->items[i].runs.count; k++) {
            const Run *run = nights->items[i].runs.items[k];
            const char *value = value_of(run, name);
            days += !previous || date_days(previous->moment->date) != date_days(run->moment->date);
            if (!previous || !text_equal(value, value_of(previous, name))) {
                size_t *count = map_get(&turns.by_value, value);
                returns += count != NULL;
                count = count ? count : ARENA_NEW(arena, size_t);
                map_put(arena, &turns.by_value, value, count);
                (*count)++;
            }
            previous = run;
        }
    }
    turns.is_contested = returns >= LEAST_RETURNS && returns * MOST_DAYS_A_RETURN >= days;
    return turns;
}

/* Beside a release that is run every night, the builds that come and go are one series. */
static void join_fleeting(Arena *arena, const Turns *turns, Run *run, const char *name) {
    const size_t *count = map_get(&turns->by_value, value_of(run, name));
    const Factor *own = run_factor(run, name);
    if (own && count && *count == 1) {
        Factor factor = *own;
        LIST_PUSH(arena, &run->passing, factor);
        factor.text = "of the day";
        run_set_factor(arena, run, factor);
    }
}

static void keep_lasting(Arena *arena, Run *run, const TextList *contested) {
    size_t kept = 0;
    for (size_t i = 0; i < run->factors.count; i++) {
        Factor factor = run->factors.items[i];
        if (may_pass(&factor) && !text_list_contains(contested, factor.name)) {
            LIST_PUSH(arena, &run->passing, factor);
        } else {
            run->factors.items[kept++] = factor;
        }
    }
    run->factors.count = kept;
}

static void settle_line(Arena *arena, RunList runs) {
    NightList nights = nights_of(arena, runs);
    TextList varying = runs_varying(arena, runs, ROLE_BIT(ROLE_SETUP));
    TextList contested = {0};
    for (size_t i = 0; i < varying.count; i++) {
        Arena *scratch = arena_child(arena);
        Turns turns = turns_of(scratch, &nights, varying.items[i]);
        for (size_t k = 0; turns.is_contested && k < runs.count; k++) {
            join_fleeting(arena, &turns, runs.items[k], varying.items[i]);
        }
        if (turns.is_contested) {
            LIST_PUSH(arena, &contested, varying.items[i]);
        }
        arena_release(scratch);
    }
    for (size_t i = 0; i < runs.count; i++) {
        keep_lasting(arena, runs.items[i], &contested);
    }
}

void passing_set_aside(Table *table) {
    const RunList *runs = &table->campaign->runs;
    if (table->model->options->task != TASK_HISTORY) {
        return;
    }
    Buckets lines = {0};
    for (size_t i = 0; i < runs->count; i++) {
        settle_path(table->arena, runs->items[i]);
        buckets_add(table->arena, &lines, run_series_key(table->arena, runs->items[i]),
                    runs->items[i]);
    }
    for (size_t i = 0; i < lines.lists.count; i++) {
        settle_line(table->arena, *lines.lists.items[i]);
    }
}
