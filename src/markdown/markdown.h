/* Markdown as a tree: CommonMark as cmark reads it, with pipe tables, and with the place in the
 * file of every character. */
#ifndef MARKDOWN_MARKDOWN_H
#define MARKDOWN_MARKDOWN_H

#include "base/bytes.h"
#include "base/list.h"

#include <stdint.h>

typedef enum MarkdownKind {
    /* Blocks that hold blocks. */
    MARKDOWN_ROOT,
    MARKDOWN_QUOTE,
    MARKDOWN_LIST, /* of MARKDOWN_ITEM; is_ordered, number (the first item's) */
    MARKDOWN_ITEM,
    MARKDOWN_TABLE, /* of MARKDOWN_ROW, the first of headers */
    MARKDOWN_ROW,   /* of MARKDOWN_CELL, as many in every row */
    /* Blocks that hold inline nodes. */
    MARKDOWN_PARAGRAPH,
    MARKDOWN_HEADING, /* number: its level */
    MARKDOWN_CELL,    /* is_right_aligned */
    /* Blocks with text. */
    MARKDOWN_CODE_BLOCK, /* also the front matter of a model card or a blog's post */
    MARKDOWN_HTML_BLOCK,
    MARKDOWN_RULE,
    /* Inline nodes with children. */
    MARKDOWN_EMPHASIS,
    MARKDOWN_STRONG,
    MARKDOWN_LINK, /* url */
    MARKDOWN_IMAGE,
    /* Inline nodes with text. */
    MARKDOWN_TEXT,
    MARKDOWN_CODE,
    MARKDOWN_HTML,
    MARKDOWN_SOFT_BREAK,
    MARKDOWN_BREAK
} MarkdownKind;

typedef struct MarkdownNode MarkdownNode;

struct MarkdownNode {
    MarkdownKind kind;
    MarkdownNode *parent;
    MarkdownNode *first;
    MarkdownNode *last;
    MarkdownNode *next;
    size_t offset;           /* where it starts in the file's text */
    const char *text;        /* with escapes and entities resolved */
    const uint32_t *offsets; /* the same for each byte of `text`; NULL in a block of code */
    const char *url;
    size_t number;
    bool is_ordered;
    bool is_right_aligned;
};

typedef struct Markdown {
    const char *name;
    const char *text; /* the whole file, as UTF-8 */
    size_t size;
    LIST(size_t) line_starts;
    MarkdownNode *root;
} Markdown;

/* Decodes and parses. Fails past the limits on size, nesting and table cells. */
const Markdown *markdown_parse(Arena *arena, const char *name, Bytes bytes);

/* The line, from 1, that holds an offset. */
size_t markdown_line(const Markdown *markdown, size_t offset);

/* The node after this one in the order of the text, within `root`. NULL at the end. */
const MarkdownNode *markdown_following(const MarkdownNode *node, const MarkdownNode *root);

/* The text of a file that a person wrote, as UTF-8. Fails if it is past the size limit. */
const char *written_text(Arena *arena, const char *name, Bytes bytes);

#endif
