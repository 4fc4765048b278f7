/* Figures as SVG that wikis accept: no scripts, no styles, no outside references. */
#ifndef RENDER_SVG_H
#define RENDER_SVG_H

#include "base/buffer.h"
#include "document/document.h"
#include "font/font.h"

/* A NODE_FIGURE. With view->bare it is an element for a page, whose style sheet may recolour it
 * by class. Otherwise it is a file, with the caption, the source and the caveats in it. */
void svg_render(Buffer *out, const Fonts *fonts, const Node *figure, const inquest_view *view);

#endif
