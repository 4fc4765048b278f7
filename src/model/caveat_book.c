/* Filling in, numbering and merging caveats. */
#include "model/caveat_book.h"

#include "base/text.h"
#include "model/model.h"

#include <string.h>

static const char *note_key(Arena *arena, const Caveat *caveat) {
    return text_format(arena, "%d %d %s", caveat->author, caveat->kind, caveat->text);
}

static Note *note_for(CaveatBook *book, const Caveat *caveat) {
    const char *key = note_key(book->arena, caveat);
    Note *note = map_get(&book->notes, key);
    if (note) {
        note->is_shared = true;
        return note;
    }
    note = ARENA_NEW(book->arena, Note);
    note->first = caveat;
    map_put(book->arena, &book->notes, key, note);
    return note;
}

static Caveat *caveat_new(CaveatBook *book, const Source *source, Caveat given) {
    Arena *arena = book->arena;
    Caveat *caveat = arena_copy(arena, &given, 1, sizeof given);
    caveat->code = given.type ? given.type->code : text_copy(arena, given.code);
    caveat->label = given.type ? given.type->label : text_copy(arena, given.label);
    caveat->text = text_copy(arena, given.text);
    memset(caveat->arguments, 0, sizeof caveat->arguments);
    caveat->pointer = text_copy(arena, given.pointer);
    caveat->metrics = text_copy(arena, given.metrics);
    caveat->id = text_format(arena, "c%zu", book->all.count + 1);
    caveat->source = source;
    caveat->note = note_for(book, caveat);
    LIST_PUSH(arena, &book->all, caveat);
    return caveat;
}

static const Caveat *enter(CaveatBook *book, const Source *source, Caveat caveat) {
    Arena *arena = book->arena;
    const char *key = text_format(
        arena, "%zu\n%s\n%s\n%d %d %s", source->index, caveat.pointer ? caveat.pointer : "",
        caveat.metrics ? caveat.metrics : "", caveat.author, caveat.kind, caveat.text);
    Caveat *found = map_get(&book->by_place, key);
    if (!found) {
        found = caveat_new(book, source, caveat);
        map_put(arena, &book->by_place, key, found);
    }
    return found;
}

const Caveat *caveat_book_add(CaveatBook *book, const Source *source, Caveat caveat) {
    if (caveat.type) {
        caveat.kind = caveat.type->kind;
        caveat.text = caveat.type->text
                          ? caveat_type_fill(book->arena, caveat.type, caveat.arguments)
                          : caveat.text;
    }
    return enter(book, source, caveat);
}

const Caveat *caveat_book_copy(CaveatBook *book, const Source *source, const Caveat *other) {
    Caveat caveat = *other;
    caveat.kind = CAVEAT_LIMIT;
    return enter(book, source, caveat);
}

void caveat_book_truncate(CaveatBook *book, size_t count) {
    for (size_t i = count; i < book->all.count; i++) {
        const Caveat *caveat = book->all.items[i];
        if (caveat->note->first == caveat) {
            map_put(book->arena, &book->notes, note_key(book->arena, caveat), NULL);
        }
    }
    book->by_place = (Map){0};
    book->all.count = count;
}

CaveatBook caveat_book_continued(const CaveatBook *book) {
    CaveatBook copy = {.arena = book->arena};
    for (size_t i = 0; i < book->all.count; i++) {
        LIST_PUSH(copy.arena, &copy.all, book->all.items[i]);
    }
    copy.by_place = map_copy(copy.arena, book->by_place);
    copy.notes = map_copy(copy.arena, book->notes);
    return copy;
}
