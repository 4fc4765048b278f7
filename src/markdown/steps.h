/* The steps of reading Markdown. */
#ifndef MARKDOWN_STEPS_H
#define MARKDOWN_STEPS_H

#include "markdown/markdown.h"

/* A part of the file's text, by offsets. */
typedef struct Stretch {
    size_t start;
    size_t end;
} Stretch;

typedef struct MarkdownReader {
    Arena *arena;
    Markdown *markdown;
    Stretch ahead; /* what is left of the block whose inline nodes are being placed */
    size_t cell_count;
    int depth;
} MarkdownReader;

MarkdownNode *markdown_add(MarkdownReader *reader, MarkdownNode *parent, MarkdownKind kind,
                           size_t offset);

/* A line, from 1, without its line end. */
Stretch markdown_line_stretch(const Markdown *markdown, size_t line);

/* Parses the file's text from `start` on, which must begin a line, into blocks below the root. */
void commonmark_read_blocks(MarkdownReader *reader, size_t start);

/* Parses a part of one line as inline nodes, whatever block it may look like. */
void commonmark_read_inlines(MarkdownReader *reader, MarkdownNode *parent, Stretch stretch);

/* If what cmark took for one paragraph holds pipe tables, appends them and the text round them. */
bool pipe_tables_read(MarkdownReader *reader, MarkdownNode *parent, Stretch paragraph);

/* Gives the node a copy of the text, and finds each of its bytes in reader->ahead. */
void places_set_text(MarkdownReader *reader, MarkdownNode *node, const char *text);

/* Steps over the "](address)" or "][label]" that ends a link, whose digits are no part of it. */
void places_skip_target(MarkdownReader *reader);

#endif
