/*
 * A document as a tagged, archival PDF (PDF/A-3a and PDF/UA-1).
 *
 * text/ turns inline nodes into lines of glyphs, layout/ stacks them and cuts the stack into
 * pages, write/ makes the file with libharu, and read/ takes such a file apart again.
 */
#ifndef RENDER_PDF_PDF_H
#define RENDER_PDF_PDF_H

#include "base/buffer.h"
#include "document/document.h"
#include "font/font.h"
#include "model/options.h"

/* The catalogue's dictionary of the streams that verification needs, and its keys. Files that
 * people keep hold these names, so they never change. */
#define PDF_RECORD_KEY "Inquest"
#define PDF_MANIFEST_KEY "Manifest"
#define PDF_REPORT_KEY "Report"
#define PDF_NOTES_KEY "Notes"
#define PDF_FONT_KEY_FORMAT "Font%zu"

typedef struct Attachment {
    const char *name; /* unique, and safe as a file name; NULL keeps it off the attachments' list */
    const char *description;
    const char *media_type;
    const char *relationship; /* to the pages, in PDF/A's words: "Source", "Data", "Supplement" */
    const char *record_key;   /* its key in the record; may be NULL */
    Bytes bytes;
} Attachment;

typedef LIST(Attachment) AttachmentList;
typedef LIST(const Font *) FontList;

typedef struct PdfJob {
    const Document *document;
    Paper paper;
    FontList fallbacks; /* tried in order; a NULL holds the place of a font that is not needed */
    AttachmentList attachments;
} PdfJob;

/* Appends to `out`, and takes scratch memory from a child of that buffer's arena. */
void pdf_render(Buffer *out, const PdfJob *job);

#endif
