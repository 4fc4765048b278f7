/* Links and bookmarks. */
#ifndef RENDER_PDF_WRITE_NAVIGATION_H
#define RENDER_PDF_WRITE_NAVIGATION_H

#include "render/pdf/layout/book.h"
#include "render/pdf/write/verbatim.h"

/* The book's pages in the file. */
typedef struct Sheets {
    PdfFile *file;
    const Book *book;
    HPDF_Page *pages;
} Sheets;

/* A box as a PDF rectangle, whose y grows upwards. */
void sheets_corners(const Sheets *sheets, Box box, double corners[4]);

/* False for a link to an id that this document lacks, and for a URL too long to store. */
bool link_is_live(const Sheets *sheets, const Link *link);

/* Spells out the empty annotation of a live link. `key` is its own in the parent tree. */
void link_annotate(const Sheets *sheets, const Link *link, Box area, Verbatim *annotation,
                   size_t key);

void write_outline(const Sheets *sheets);

#endif
