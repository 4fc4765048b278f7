/* What a PDF has beyond the document's tree. */
#ifndef RENDER_PDF_LAYOUT_FURNITURE_H
#define RENDER_PDF_LAYOUT_FURNITURE_H

#include "render/pdf/layout/book.h"

void set_title_block(Galley *galley, Setting setting, const Document *document);

/* A closing section that lists the characters which no font had, if there were any. */
void set_missing_characters(Galley *galley, Setting setting);

/* Gives each page its running header and its footer. */
void furnish_pages(Book *book);

#endif
