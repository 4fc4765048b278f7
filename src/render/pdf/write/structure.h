/* The structure tree, which grows as the pages are drawn. */
#ifndef RENDER_PDF_WRITE_STRUCTURE_H
#define RENDER_PDF_WRITE_STRUCTURE_H

#include "render/pdf/layout/galley.h"
#include "render/pdf/write/verbatim.h"

typedef struct Structure Structure;

Structure *structure_new(PdfFile *file);
void structure_begin_page(Structure *structure, HPDF_Page page);

/* Makes the page's next piece of marked content the tag's, and returns that piece's number. */
size_t structure_add_content(Structure *structure, Tag *tag);

/* Enters a tag that has no content, such as an empty cell. */
void structure_add_empty(Structure *structure, Tag *tag);

/* Returns the annotation's key in the parent tree. */
size_t structure_add_annotation(Structure *structure, Tag *tag, const Verbatim *annotation);

/* Enters a figure, with the corners of where it stands. */
void structure_add_figure(Structure *structure, Tag *tag, const double corners[4]);

void structure_finish(Structure *structure);

#endif
