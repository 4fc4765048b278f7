/* A whole document, laid out on pages. */
#ifndef RENDER_PDF_LAYOUT_BOOK_H
#define RENDER_PDF_LAYOUT_BOOK_H

#include "model/options.h"
#include "render/pdf/layout/paginate.h"

typedef struct Book {
    const Document *document;
    double paper_width;
    double paper_height;
    Box text_area;
    Galley galley;
    Tag *root;
    Pages pages;
} Book;

Book *book_compose(Arena *arena, Typefaces *typefaces, const Document *document, Paper paper);

/* The slab that a link to "#id" leads to. NULL for an unknown id, and for a URL. */
const Slab *book_find(const Book *book, const char *target);

#endif
