/* Where a value or a caveat comes from. */
#include "render/provenance.h"

#include "base/text.h"

static void add_once(Arena *arena, SourceList *sources, Map *seen, Source *source) {
    const char *key = text_format(arena, "%zu", source->index);
    if (!map_get(seen, key)) {
        map_put(arena, seen, key, sources);
        LIST_PUSH(arena, sources, source);
    }
}

SourceList provenance_sources(Arena *arena, const Group *group) {
    SourceList sources = {0};
    Map seen = {0};
    add_once(arena, &sources, &seen, group->source);
    for (size_t i = 0; i < group->populations.count; i++) {
        const Population *population = group->populations.items[i];
        add_once(arena, &sources, &seen, population->source);
        if (population->summary) {
            add_once(arena, &sources, &seen, population->summary->source);
        }
    }
    return sources;
}

const char *provenance_author(const Caveat *caveat) {
    return caveat->author == AUTHOR_ARCHIVE ? "archive" : "inquest";
}
