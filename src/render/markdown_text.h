/*
 * Inline Markdown that CommonMark, GitHub, GitLab, Python-Markdown and MDX all read alike.
 *
 * Each call writes one line and no line feed. A character is escaped only where one of those
 * parsers could take it for markup, so that quotations stay searchable in the raw file.
 */
#ifndef RENDER_MARKDOWN_TEXT_H
#define RENDER_MARKDOWN_TEXT_H

#include "base/buffer.h"
#include "document/document.h"

typedef enum MarkdownPlace {
    MARKDOWN_PARAGRAPH,
    MARKDOWN_HEADING,
    MARKDOWN_CELL,
    MARKDOWN_LABEL, /* part of a line, such as the words of an image */
    MARKDOWN_HTML   /* inside a block of HTML, where only entities escape */
} MarkdownPlace;

/* The children of a block that holds inline nodes. */
void markdown_write_inlines(Buffer *out, const Node *block, MarkdownPlace place);

void markdown_write_text(Buffer *out, const char *text, MarkdownPlace place);

#endif
