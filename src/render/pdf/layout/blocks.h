/* Sets the document's block nodes in a galley. */
#ifndef RENDER_PDF_LAYOUT_BLOCKS_H
#define RENDER_PDF_LAYOUT_BLOCKS_H

#include "render/pdf/layout/galley.h"

void set_block(Galley *galley, Setting setting, const Node *node);
void set_children(Galley *galley, Setting setting, const Node *parent);

/* Also enters it in the galley's headings. */
void set_heading(Galley *galley, Setting setting, const Node *heading, const char *prefix);

/* A top-level heading that the document's tree does not have. */
void set_plain_heading(Galley *galley, Setting setting, const char *text);

/* The node's caption, if it has one, unbroken. */
void set_caption(Galley *galley, Setting setting, const Node *node);

/* NODE_LIST and NODE_NOTES. */
void set_list(Galley *galley, Setting setting, const Node *list);
void set_notes(Galley *galley, Setting setting, const Node *notes);

void set_facts(Galley *galley, Setting setting, const Node *facts);
void set_table(Galley *galley, Setting setting, const Node *table);
void set_figure(Galley *galley, Setting setting, const Node *figure);

#endif
