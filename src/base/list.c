/* Growable arrays in an arena. */
#include "base/list.h"

#include "base/buffer.h"
#include "base/text.h"

enum {
    FIRST_CAPACITY = 4
};

void *list_reserve(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    size_t larger = *capacity == 0 ? FIRST_CAPACITY : *capacity * 2;
    void *grown = arena_grow(arena, items, *capacity, larger, item_size);
    *capacity = larger;
    return grown;
}

bool text_list_contains(const TextList *list, const char *text) {
    for (size_t i = 0; i < list->count; i++) {
        if (text_equal(list->items[i], text)) {
            return true;
        }
    }
    return false;
}

void text_list_add_once(Arena *arena, TextList *list, const char *text) {
    if (!text_list_contains(list, text)) {
        LIST_PUSH(arena, list, text);
    }
}

const char *text_list_join(Arena *arena, const TextList *list, const char *last) {
    Buffer joined = buffer_new(arena);
    for (size_t i = 0; i < list->count; i++) {
        if (i > 0) {
            buffer_add_text(&joined, i + 1 == list->count ? last : ", ");
        }
        buffer_add_text(&joined, list->items[i]);
    }
    return buffer_text(&joined);
}
