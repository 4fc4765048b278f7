/* The structure tree, which grows as the pages are drawn. */
#ifndef RENDER_PDF_WRITE_STRUCTURE_H
#define RENDER_PDF_WRITE_STRUCTURE_H

#include "render/pdf/layout/galley.h"
#include "render/pdf/write/file.h"

typedef struct Structure Structure;

Structure *structure_new(PdfFile *file);
void structure_begin_page(Structure *structure, HPDF_Page page);

/* Makes the page's next piece of marked content the tag's, and returns that piece's number. */
size_t structure_add_content(Structure *structure, Tag *tag);

/* Enters a tag that has no content, such as an empty cell. */
void structure_add_empty(Structure *structure, Tag *tag);

void structure_add_annotation(Structure *structure, Tag *tag, HPDF_Dict annotation);

/* Says where a figure stands. `corners` is a PDF rectangle. */
void structure_set_bounds(Structure *structure, Tag *tag, void *corners);

#endif
