/* The parts of the file, each added to it by one function. */
#ifndef RENDER_PDF_WRITE_PARTS_H
#define RENDER_PDF_WRITE_PARTS_H

#include "render/pdf/layout/book.h"
#include "render/pdf/pdf.h"
#include "render/pdf/write/file.h"

/* With their tags, links and bookmarks. */
void write_pages(PdfFile *file, const Book *book, HPDF_Dict resources);

/* After the pages, which decide the glyphs that are needed. */
void write_fonts(PdfFile *file, const Typefaces *typefaces, HPDF_Dict resources, HPDF_Dict record);

void write_metadata(PdfFile *file, const Document *document);
void write_attachments(PdfFile *file, const AttachmentList *attachments, HPDF_Dict record);

#endif
