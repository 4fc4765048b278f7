/* The steps from a document to a PDF. */
#include "render/pdf/pdf.h"

#include "render/pdf/layout/book.h"
#include "render/pdf/write/parts.h"

void pdf_render(Buffer *out, const PdfJob *job) {
    Arena *scratch = arena_child(out->arena);
    Typefaces *typefaces = typefaces_new(scratch, job->fallbacks.items, job->fallbacks.count);
    const Book *book = book_compose(scratch, typefaces, job->document, job->paper);

    PdfFile *file = pdf_file_new(scratch);
    HPDF_Dict record = pdf_add_dict(file, file->doc->catalog, PDF_RECORD_KEY);
    HPDF_Dict resources = pdf_new_object(file, NULL);
    write_pages(file, book, resources);
    write_fonts(file, typefaces, resources, record);
    write_metadata(file, job->document);
    write_attachments(file, &job->attachments, record);
    pdf_save(file, out);
    arena_release(scratch);
}
