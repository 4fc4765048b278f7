/* Region allocation. Nothing here returns NULL: a failed allocation unwinds (see context.h). */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/context.h"

typedef struct Arena Arena;

/* A root arena. The context must outlive it. Call this inside context_try. */
Arena *arena_new(Context *context);

/* A scratch arena: release it when done, or it goes with its parent. */
Arena *arena_child(Arena *parent);

/* From now on `child` goes with this parent, which has the same context. */
void arena_adopt(Arena *parent, Arena *child);

/* Releases the children, runs the deferred calls and frees the memory. Accepts NULL. */
void arena_release(Arena *arena);

Context *arena_context(const Arena *arena);

/* Zeroed memory for `count` items, aligned for any type. */
void *arena_alloc(Arena *arena, size_t count, size_t item_size);

/* The same, not zeroed: for large arrays that are about to be filled. */
void *arena_alloc_raw(Arena *arena, size_t count, size_t item_size);

/* Enlarges an allocation of this arena, which must hold exactly `old_count` items (or be NULL).
 * The old pointer becomes invalid. The new items are not zeroed. */
void *arena_grow(Arena *arena, void *items, size_t old_count, size_t new_count, size_t item_size);

void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_size);

/* Calls cleanup(handle) when the arena is released, latest first, or at once if that cannot be
 * recorded. */
void arena_defer(Arena *arena, void (*cleanup)(void *handle), void *handle);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))

#endif
