/* From Markdown to document nodes. The Markdown is parsed first and its {{slots}} are filled
 * afterwards, so what fills them never becomes markup. Raw HTML stays text. */
#ifndef REPORT_MARKUP_H
#define REPORT_MARKUP_H

#include "markdown/markdown.h"
#include "report/compose.h"

typedef struct Markup Markup;

struct Markup {
    Composer *composer;
    const char *name; /* of the file, for errors */
    /* Appends the blocks of a slot that stands alone in its paragraph. False if there is no such
     * slot. May be NULL. */
    bool (*fill_block)(Markup *markup, Node *parent, const char *slot);
    /* Appends a slot's inline nodes, or fails. */
    void (*fill_inline)(Markup *markup, Node *parent, const char *slot, Place place);
    /* Appends a text that has no slots, in place of fill_inline. May be NULL. */
    void (*add_text)(Markup *markup, Node *parent, const MarkdownNode *text);
    /* Space-separated ids that a heading may take with "{#id}", once each. */
    const char *fixed_ids;
    void *user;
};

/* Each heading opens a section, at `top_level` or below. */
void markup_convert(Markup *markup, Bytes text, Node *root, int top_level);
void markup_convert_tree(Markup *markup, const Markdown *markdown, Node *root, int top_level);

#endif
