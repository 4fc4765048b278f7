/* Growable arrays in an arena. All zero is an empty list. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include "base/arena.h"

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Appends the last argument. Items may move, and a list must always grow in the same arena. */
#define LIST_PUSH(arena, list, ...)                                                                \
    do {                                                                                           \
        (list)->items = list_reserve((arena), (void *)(list)->items, (list)->count,                \
                                     &(list)->capacity, sizeof *(list)->items);                    \
        (list)->items[(list)->count] = (__VA_ARGS__);                                              \
        (list)->count++;                                                                           \
    } while (0)

typedef LIST(const char *) TextList;
typedef LIST(double) NumberList;

/* Returns `items` with room for one more. */
void *list_reserve(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

bool text_list_contains(const TextList *list, const char *text);

/* Appends unless an equal text is there. Linear: for short lists. */
void text_list_add_once(Arena *arena, TextList *list, const char *text);

/* "a, b and c", with `last` (such as " and ") before the last item. */
const char *text_list_join(Arena *arena, const TextList *list, const char *last);

#endif
