/* Region allocation: small items share blocks, and each large one has a block that can grow. */
#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define ARENA_SANITIZED
#endif

/* Under AddressSanitizer a poisoned gap follows each item, so overruns inside a block are seen. */
#ifdef ARENA_SANITIZED
#include <sanitizer/asan_interface.h>
enum {
    GAP_SIZE = 16
};
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)(address), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)(address), (void)(size))
enum {
    GAP_SIZE = 0
};
#endif

enum {
    SHARED_BLOCK_SIZE = 64 * 1024,
    LARGE_SIZE = 16 * 1024,
    ALIGNMENT = alignof(double) /* no item holds a long double or a vector */
};

typedef struct Block {
    struct Block *next;
    struct Block **link; /* the pointer that leads here, mended when the block moves */
    alignas(max_align_t) unsigned char data[];
} Block;

typedef struct Deferred {
    struct Deferred *next;
    void (*cleanup)(void *handle);
    void *handle;
} Deferred;

struct Arena {
    Context *context;
    Block *blocks;
    unsigned char *spare; /* the unused end of the latest shared block */
    size_t spare_size;
    Deferred *deferred;
    Arena *children;
    Arena *next_sibling;
    Arena **link; /* the pointer that leads here from the parent; NULL for a root */
};

static _Noreturn void fail_for_memory(Context *context) {
    context_fail(context, INQUEST_ERROR_MEMORY, "out of memory");
}

static size_t total_size(const Arena *arena, size_t count, size_t item_size) {
    if (item_size != 0 && count > (SIZE_MAX / 2) / item_size) {
        fail_for_memory(arena->context);
    }
    return count * item_size;
}

static Block *block_add(Arena *arena, size_t size) {
    Block *block = context_resize(arena->context, NULL, sizeof(Block) + size);
    if (!block) {
        return NULL;
    }
    block->next = arena->blocks;
    block->link = &arena->blocks;
    if (block->next) {
        block->next->link = &block->next;
    }
    arena->blocks = block;
    return block;
}

static size_t padded_size(size_t size) {
    return (size + GAP_SIZE + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

/* Returns NULL on failure. */
static void *take(Arena *arena, size_t size) {
    if (size >= LARGE_SIZE) {
        Block *block = block_add(arena, size);
        return block ? block->data : NULL;
    }
    size_t padded = padded_size(size);
    if (!arena->spare || padded > arena->spare_size) {
        Block *block = block_add(arena, SHARED_BLOCK_SIZE);
        if (!block) {
            return NULL;
        }
        ASAN_POISON_MEMORY_REGION(block->data, SHARED_BLOCK_SIZE);
        arena->spare = block->data;
        arena->spare_size = SHARED_BLOCK_SIZE;
    }
    void *memory = arena->spare;
    arena->spare += padded;
    arena->spare_size -= padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

Arena *arena_new(Context *context) {
    Arena *arena = context_resize(context, NULL, sizeof *arena);
    if (!arena) {
        fail_for_memory(context);
    }
    *arena = (Arena){.context = context};
    return arena;
}

static void leave_parent(Arena *arena) {
    if (arena->link) {
        *arena->link = arena->next_sibling;
    }
    if (arena->next_sibling) {
        arena->next_sibling->link = arena->link;
    }
}

void arena_adopt(Arena *parent, Arena *child) {
    leave_parent(child);
    child->next_sibling = parent->children;
    child->link = &parent->children;
    if (child->next_sibling) {
        child->next_sibling->link = &child->next_sibling;
    }
    parent->children = child;
}

Arena *arena_child(Arena *parent) {
    Arena *child = arena_new(parent->context);
    arena_adopt(parent, child);
    return child;
}

void arena_release(Arena *arena) {
    if (!arena) {
        return;
    }
    for (Arena *child = arena->children, *next = NULL; child; child = next) {
        next = child->next_sibling;
        arena_release(child);
    }
    for (const Deferred *call = arena->deferred; call; call = call->next) {
        call->cleanup(call->handle);
    }
    for (Block *block = arena->blocks, *next = NULL; block; block = next) {
        next = block->next;
        context_resize(arena->context, block, 0);
    }
    leave_parent(arena);
    context_resize(arena->context, arena, 0);
}

Context *arena_context(const Arena *arena) {
    return arena->context;
}

void *arena_alloc_raw(Arena *arena, size_t count, size_t item_size) {
    void *memory = take(arena, total_size(arena, count, item_size));
    if (!memory) {
        fail_for_memory(arena->context);
    }
    return memory;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size) {
    void *memory = arena_alloc_raw(arena, count, item_size);
    return memset(memory, 0, count * item_size);
}

static void *grow_large(Arena *arena, void *items, size_t size) {
    void *start = (unsigned char *)items - offsetof(Block, data);
    Block *block = context_resize(arena->context, start, sizeof(Block) + size);
    if (!block) {
        fail_for_memory(arena->context);
    }
    *block->link = block;
    if (block->next) {
        block->next->link = &block->next;
    }
    return block->data;
}

/* The latest small item can grow into the spare bytes behind it. */
static bool grow_in_place(Arena *arena, unsigned char *items, size_t old_size, size_t size) {
    size_t added = padded_size(size) - padded_size(old_size);
    if (old_size == 0 || size >= LARGE_SIZE || items + padded_size(old_size) != arena->spare ||
        added > arena->spare_size) {
        return false;
    }
    arena->spare += added;
    arena->spare_size -= added;
    ASAN_UNPOISON_MEMORY_REGION(items, size);
    return true;
}

void *arena_grow(Arena *arena, void *items, size_t old_count, size_t new_count, size_t item_size) {
    size_t old_size = old_count * item_size;
    size_t size = total_size(arena, new_count, item_size);
    if (old_size >= LARGE_SIZE) {
        return grow_large(arena, items, size);
    }
    if (grow_in_place(arena, items, old_size, size)) {
        return items;
    }
    void *grown = arena_alloc_raw(arena, new_count, item_size);
    return old_size > 0 ? memcpy(grown, items, old_size) : grown;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = arena_alloc_raw(arena, count, item_size);
    return count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

void arena_defer(Arena *arena, void (*cleanup)(void *handle), void *handle) {
    Deferred *call = take(arena, sizeof *call);
    if (!call) {
        cleanup(handle);
        fail_for_memory(arena->context);
    }
    *call = (Deferred){.next = arena->deferred, .cleanup = cleanup, .handle = handle};
    arena->deferred = call;
}
