/* A name as people should see it: their own spelling of the parts that tell it from the others. */
#include "base/buffer.h"
#include "base/text.h"
#include "campaign/names/name.h"

#include <string.h>

typedef struct Tally {
    size_t names;
    const Name *last;
} Tally;

static void tally_parts(Arena *arena, Map *tallies, const Name *name) {
    for (size_t i = 0; i < name->parts.count; i++) {
        const Part *part = &name->parts.items[i];
        Tally *tally = map_get(tallies, part->text);
        if (!tally) {
            tally = ARENA_NEW(arena, Tally);
            map_put(arena, tallies, part->text, tally);
        }
        if (part->fate == FATE_COUNTS && tally->last != name) {
            *tally = (Tally){tally->names + 1, name};
        }
    }
}

void name_sieve_add(Arena *arena, NameSieve *sieve, const Name *const *names, size_t count) {
    Map tallies = {0};
    for (size_t i = 0; i < count; i++) {
        tally_parts(arena, &tallies, names[i]);
    }
    for (size_t i = 0; i < count && count > 1; i++) {
        for (size_t k = 0; k < names[i]->parts.count; k++) {
            const char *text = names[i]->parts.items[k].text;
            Tally *tally = map_get(&tallies, text);
            if (tally->names > 0) {
                map_put(arena, tally->names < count ? &sieve->telling : &sieve->common, text,
                        tally);
            }
        }
    }
}

static bool is_telling(const Part *part, const NameSieve *sieve) {
    return part->fate == FATE_COUNTS && map_get(&sieve->telling, part->text);
}

/* A name that was raced against no other may have parts that the sieve has never seen. */
static bool is_shown(const Part *part, const NameSieve *sieve, bool is_beside_telling) {
    bool is_unseen = part->fate == FATE_COUNTS && !map_get(&sieve->common, part->text);
    return is_telling(part, sieve) || (is_unseen && is_beside_telling);
}

static bool component_tells(const Name *name, size_t component, const NameSieve *sieve) {
    bool any_tells = false;
    for (size_t i = 0; i < name->parts.count; i++) {
        const Part *part = &name->parts.items[i];
        if (is_telling(part, sieve) && part->component == component) {
            return true;
        }
        any_tells |= is_telling(part, sieve);
    }
    return !any_tells;
}

static bool is_joined(const Part *before, const Part *part) {
    const char *gap = before->start + strlen(before->text);
    return before->component == part->component && before->fate <= FATE_FILLER &&
           part->start - gap <= 1;
}

/* A number alone says nothing: "gpu_4", "max_num_seqs=4". */
static size_t with_its_word(const Name *name, size_t first) {
    const Part *parts = name->parts.items;
    if (first == 0 || !parts[first].is_bare || !is_joined(&parts[first - 1], &parts[first])) {
        return first;
    }
    bool is_assigned = parts[first].start[-1] == '=';
    first--;
    while (first > 0 && is_assigned && parts[first].start[-1] == '_') {
        first--;
    }
    return first;
}

const char *name_shown(Arena *arena, const Name *name, const NameSieve *sieve) {
    Buffer shown = buffer_new(arena);
    const Part *parts = name->parts.items;
    const char *written = NULL; /* the end of what is shown, while the next part may follow it */
    for (size_t i = 0; i < name->parts.count; i++) {
        bool may_follow = i > 0 && is_joined(&parts[i - 1], &parts[i]);
        written = may_follow ? written : NULL;
        if (!is_shown(&parts[i], sieve, component_tells(name, parts[i].component, sieve))) {
            continue;
        }
        if (!written) {
            buffer_add_text(&shown, shown.size > 0 ? " " : "");
            written = parts[with_its_word(name, i)].start;
        }
        const char *end = parts[i].start + strlen(parts[i].text);
        buffer_add(&shown, written, (size_t)(end - written));
        written = end;
    }
    return buffer_text(&shown);
}
