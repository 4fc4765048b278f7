/* cmark's parse tree, in an arena. */
#ifndef REPORT_MARKDOWN_TREE_H
#define REPORT_MARKDOWN_TREE_H

#include "base/arena.h"
#include "base/bytes.h"

#define CMARK_NO_SHORT_NAMES /* they are the names of our own nodes */
#include <cmark.h>

/* Decodes and parses. The tree goes with the arena: never free or change it. */
cmark_node *markdown_parse(Arena *arena, const char *name, Bytes bytes);

/* The text of a file that a person wrote, as UTF-8. Fails if it is past the size limit. */
const char *written_text(Arena *arena, const char *name, Bytes bytes);

#endif
