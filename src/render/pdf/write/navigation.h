/* Links and bookmarks. */
#ifndef RENDER_PDF_WRITE_NAVIGATION_H
#define RENDER_PDF_WRITE_NAVIGATION_H

#include "render/pdf/layout/book.h"
#include "render/pdf/write/file.h"

/* The book's pages in the file. */
typedef struct Sheets {
    PdfFile *file;
    const Book *book;
    HPDF_Page *pages;
} Sheets;

/* A box as a PDF rectangle, whose y grows upwards. */
void *sheets_rectangle(const Sheets *sheets, Box box);

/* False for a link to an id that this document lacks, and for a URL too long to store. */
bool link_is_live(const Sheets *sheets, const Link *link);

/* A new annotation for a live link. */
HPDF_Dict link_annotation(const Sheets *sheets, const Link *link, Box area);

void write_outline(const Sheets *sheets);

#endif
