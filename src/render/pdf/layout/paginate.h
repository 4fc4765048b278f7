/* Cuts a galley into pages. */
#ifndef RENDER_PDF_LAYOUT_PAGINATE_H
#define RENDER_PDF_LAYOUT_PAGINATE_H

#include "render/pdf/layout/galley.h"

typedef struct Page {
    Slabs slabs; /* from the top */
    Slab header; /* the items of these two are placed from the paper's top */
    Slab footer;
} Page;

typedef LIST(Page) Pages;

/* Sets each slab's page and top. `top` is that of the text area. To fill a page it may adjust its
 * spaces, shrink a chart, or move a figure behind the blocks that follow it. */
Pages paginate(Galley *galley, double top);

#endif
