/*
 * cmark aborts when its allocator fails, and its allocator takes no user pointer. So for the span
 * of one parse, a thread-local names an arena, whose failure unwinds instead.
 */
#include "report/markdown_tree.h"

#include "base/text.h"
#include "input/encoding.h"

#include <stdalign.h>
#include <string.h>

enum {
    MAX_WRITTEN_BYTES = 1024 * 1024
};

static _Thread_local Arena *parsing_arena;

typedef struct SizedBlock {
    size_t size;
    alignas(max_align_t) unsigned char data[];
} SizedBlock;

static void *allocate(size_t count, size_t item_size) {
    SizedBlock *block = arena_alloc(parsing_arena, 1, sizeof *block + count * item_size);
    block->size = count * item_size;
    return block->data;
}

static void *reallocate(void *old, size_t size) {
    void *fresh = allocate(1, size);
    if (old) {
        const void *start = (const unsigned char *)old - offsetof(SizedBlock, data);
        size_t old_size = ((const SizedBlock *)start)->size;
        memcpy(fresh, old, old_size < size ? old_size : size);
    }
    return fresh;
}

static void leave_to_arena(void *block) {
    (void)block;
}

const char *written_text(Arena *arena, const char *name, Bytes bytes) {
    Input input = {.name = name};
    SourceText text = {.arena = arena, .input = &input};
    encoding_decode(&text, bytes);
    size_t size = (size_t)(text.end - text.start);
    if (size > MAX_WRITTEN_BYTES) {
        context_fail_at(arena_context(arena), INQUEST_ERROR_LIMIT, (Place){.file = name},
                        "notes and templates are limited to 1 MiB");
    }
    return text_copy_size(arena, text.start, size);
}

cmark_node *markdown_parse(Arena *arena, const char *name, Bytes bytes) {
    const char *text = written_text(arena, name, bytes);
    cmark_mem *memory = ARENA_NEW(arena, cmark_mem);
    *memory = (cmark_mem){allocate, reallocate, leave_to_arena};
    parsing_arena = arena;
    cmark_parser *parser = cmark_parser_new_with_mem(CMARK_OPT_VALIDATE_UTF8, memory);
    cmark_parser_feed(parser, text, strlen(text));
    cmark_node *root = cmark_parser_finish(parser);
    parsing_arena = NULL;
    return root;
}
