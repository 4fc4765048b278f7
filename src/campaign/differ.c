/* How runs differ. All that pools, joins, pairs or refuses runs asks here. */
#include "base/buffer.h"
#include "base/text.h"
#include "campaign/steps.h"

#include <string.h>

/* A usual value is as good as none: versions differ in which defaults they write down. */
static const char *telling_text(const Factor *factor) {
    return factor && !factor->is_usual ? factor->text : NULL;
}

static bool can_tell(const Factor *factor) {
    return factor->role != ROLE_REPEAT && factor->role != ROLE_TIME;
}

/* Below zero when the first list's next factor comes first, or the second list is spent. */
static int order_of_next(const FactorList *one, size_t i, const FactorList *other, size_t k) {
    if (i == one->count || k == other->count) {
        return i == one->count ? 1 : -1;
    }
    return strcmp(one->items[i].name, other->items[k].name);
}

DisparityList runs_differ(Arena *arena, const Run *one, const Run *other) {
    DisparityList disparities = {0};
    size_t i = 0;
    size_t k = 0;
    while (i < one->factors.count || k < other->factors.count) {
        int order = order_of_next(&one->factors, i, &other->factors, k);
        const Factor *either = order <= 0 ? &one->factors.items[i] : &other->factors.items[k];
        Disparity disparity = {.name = either->name, .role = either->role};
        disparity.one = order <= 0 ? &one->factors.items[i++] : NULL;
        disparity.other = order >= 0 ? &other->factors.items[k++] : NULL;
        if (can_tell(either) &&
            !text_equal(telling_text(disparity.one), telling_text(disparity.other))) {
            LIST_PUSH(arena, &disparities, disparity);
        }
    }
    return disparities;
}

/* Where any two differ, two neighbours do. */
TextList runs_varying(Arena *arena, RunList runs, unsigned roles) {
    Arena *scratch = arena_child(arena);
    TextList names = {0};
    Map seen = {0};
    for (size_t i = 1; i < runs.count; i++) {
        DisparityList disparities = runs_differ(scratch, runs.items[i - 1], runs.items[i]);
        for (size_t k = 0; k < disparities.count; k++) {
            const Disparity *disparity = &disparities.items[k];
            if ((roles & ROLE_BIT(disparity->role)) && !map_get(&seen, disparity->name)) {
                map_put(scratch, &seen, disparity->name, runs.items[i]);
                LIST_PUSH(arena, &names, disparity->name);
            }
        }
    }
    arena_release(scratch);
    return names;
}

const char *run_key(Arena *arena, const Run *run, const TextList *names) {
    Buffer key = buffer_new(arena);
    for (size_t i = 0; i < names->count; i++) {
        const char *text = telling_text(run_factor(run, names->items[i]));
        if (text) {
            buffer_format(&key, "%s=%zu:%s\n", names->items[i], strlen(text), text);
        }
    }
    return buffer_text(&key);
}
