/*
 * From cmark's tree to ours.
 *
 * cmark aborts when its allocator fails, and its allocator takes no user pointer. So for the span
 * of one parse, a thread-local names an arena, whose failure unwinds instead.
 */
#include "base/buffer.h"
#include "base/text.h"
#include "markdown/steps.h"

#define CMARK_NO_SHORT_NAMES
#include <cmark.h>
#include <stdalign.h>
#include <string.h>

enum {
    MAX_DEPTH = 16
};

/* Put before a cell, so that "# of requests" or "- 5" opens no block. */
#define INLINE_GUARD "| "

static _Thread_local Arena *parsing_arena;

typedef struct SizedBlock {
    size_t size;
    alignas(double) unsigned char data[];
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

/* The tree goes with the arena: never free or change it. */
static cmark_node *parse(Arena *arena, const Buffer *text) {
    cmark_mem *memory = ARENA_NEW(arena, cmark_mem);
    *memory = (cmark_mem){allocate, reallocate, leave_to_arena};
    parsing_arena = arena;
    cmark_parser *parser = cmark_parser_new_with_mem(CMARK_OPT_VALIDATE_UTF8, memory);
    cmark_parser_feed(parser, buffer_text(text), text->size);
    cmark_node *root = cmark_parser_finish(parser);
    parsing_arena = NULL;
    return root;
}

static const MarkdownKind KINDS[] = {
    [CMARK_NODE_BLOCK_QUOTE] = MARKDOWN_QUOTE,
    [CMARK_NODE_LIST] = MARKDOWN_LIST,
    [CMARK_NODE_ITEM] = MARKDOWN_ITEM,
    [CMARK_NODE_CODE_BLOCK] = MARKDOWN_CODE_BLOCK,
    [CMARK_NODE_HTML_BLOCK] = MARKDOWN_HTML_BLOCK,
    [CMARK_NODE_PARAGRAPH] = MARKDOWN_PARAGRAPH,
    [CMARK_NODE_HEADING] = MARKDOWN_HEADING,
    [CMARK_NODE_THEMATIC_BREAK] = MARKDOWN_RULE,
    [CMARK_NODE_TEXT] = MARKDOWN_TEXT,
    [CMARK_NODE_SOFTBREAK] = MARKDOWN_SOFT_BREAK,
    [CMARK_NODE_LINEBREAK] = MARKDOWN_BREAK,
    [CMARK_NODE_CODE] = MARKDOWN_CODE,
    [CMARK_NODE_HTML_INLINE] = MARKDOWN_HTML,
    [CMARK_NODE_EMPH] = MARKDOWN_EMPHASIS,
    [CMARK_NODE_STRONG] = MARKDOWN_STRONG,
    [CMARK_NODE_LINK] = MARKDOWN_LINK,
    [CMARK_NODE_IMAGE] = MARKDOWN_IMAGE,
};

static void convert(MarkdownReader *reader, cmark_node *from, MarkdownNode *parent);

static void convert_from(MarkdownReader *reader, cmark_node *first, MarkdownNode *parent) {
    if (reader->depth++ > MAX_DEPTH) {
        Place place = {.file = reader->markdown->name,
                       .line = markdown_line(reader->markdown, parent->offset)};
        context_fail_at(arena_context(reader->arena), INQUEST_ERROR_LIMIT, place,
                        "Markdown is limited to %d levels of nesting", MAX_DEPTH);
    }
    for (cmark_node *child = first; child; child = cmark_node_next(child)) {
        convert(reader, child, parent);
    }
    reader->depth--;
}

/* cmark's places are sound for blocks. Those of inline nodes are not, so places.c finds them. */
static Stretch block_stretch(const Markdown *markdown, cmark_node *block) {
    int first_line = cmark_node_get_start_line(block);
    int last_line = cmark_node_get_end_line(block);
    Stretch first = markdown_line_stretch(markdown, (size_t)first_line);
    size_t start = first.start + (size_t)cmark_node_get_start_column(block) - 1;
    size_t end =
        last_line > first_line ? markdown_line_stretch(markdown, (size_t)last_line).end : first.end;
    return (Stretch){start < first.end ? start : first.end, end};
}

/* A rule right below a table makes it a heading to cmark. */
static bool may_hold_tables(const MarkdownReader *reader, MarkdownKind kind) {
    return kind == MARKDOWN_PARAGRAPH ||
           (kind == MARKDOWN_HEADING && reader->markdown->text[reader->ahead.start] != '#');
}

static void copy_content(MarkdownReader *reader, cmark_node *from, MarkdownNode *node) {
    const char *literal = cmark_node_get_literal(from);
    if (node->kind == MARKDOWN_CODE_BLOCK) {
        node->text = text_copy(reader->arena, literal);
    } else if (node->kind == MARKDOWN_SOFT_BREAK || node->kind == MARKDOWN_BREAK) {
        places_set_text(reader, node, node->kind == MARKDOWN_BREAK ? "\n" : " ");
    } else if (literal) {
        places_set_text(reader, node, literal);
    } else if (node->kind == MARKDOWN_HEADING) {
        node->number = (size_t)cmark_node_get_heading_level(from);
    } else if (node->kind == MARKDOWN_LIST) {
        node->is_ordered = cmark_node_get_list_type(from) == CMARK_ORDERED_LIST;
        node->number = (size_t)cmark_node_get_list_start(from);
    }
    node->url = text_copy(reader->arena, cmark_node_get_url(from));
}

static void convert(MarkdownReader *reader, cmark_node *from, MarkdownNode *parent) {
    cmark_node_type type = cmark_node_get_type(from);
    if (type <= CMARK_NODE_LAST_BLOCK) {
        reader->ahead = block_stretch(reader->markdown, from);
    }
    if (may_hold_tables(reader, KINDS[type]) && pipe_tables_read(reader, parent, reader->ahead)) {
        return;
    }
    MarkdownNode *node = markdown_add(reader, parent, KINDS[type], reader->ahead.start);
    copy_content(reader, from, node);
    if (cmark_node_first_child(from)) {
        convert_from(reader, cmark_node_first_child(from), node);
    }
    if (node->url) {
        places_skip_target(reader);
    }
}

void commonmark_read_blocks(MarkdownReader *reader, size_t start) {
    Arena *scratch = arena_child(reader->arena);
    Buffer text = buffer_new(scratch);
    for (size_t line = markdown_line(reader->markdown, start); line > 1; line--) {
        buffer_add_char(&text, '\n');
    }
    buffer_add_text(&text, reader->markdown->text + start);
    convert_from(reader, cmark_node_first_child(parse(scratch, &text)), reader->markdown->root);
    arena_release(scratch);
}

void commonmark_read_inlines(MarkdownReader *reader, MarkdownNode *parent, Stretch stretch) {
    if (stretch.start == stretch.end) {
        return;
    }
    Arena *scratch = arena_child(reader->arena);
    Buffer text = buffer_new(scratch);
    buffer_add_text(&text, INLINE_GUARD);
    for (size_t i = stretch.start; i < stretch.end; i++) {
        const char *at = reader->markdown->text + i;
        if (!text_starts_with(at, "\\|")) { /* a cell escapes its pipes even in code */
            buffer_add_char(&text, *at);
        }
    }
    cmark_node *guard = cmark_node_first_child(cmark_node_first_child(parse(scratch, &text)));
    const char *literal = cmark_node_get_literal(guard);
    reader->ahead = stretch;
    if (strlen(literal) > strlen(INLINE_GUARD)) {
        MarkdownNode *node = markdown_add(reader, parent, MARKDOWN_TEXT, stretch.start);
        places_set_text(reader, node, literal + strlen(INLINE_GUARD));
    }
    convert_from(reader, cmark_node_next(guard), parent);
    arena_release(scratch);
}
