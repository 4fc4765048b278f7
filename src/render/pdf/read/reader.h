/* What verification needs from a PDF that inquest wrote. Bytes whose data is NULL are absent. */
#ifndef RENDER_PDF_READ_READER_H
#define RENDER_PDF_READ_READER_H

#include "base/bytes.h"
#include "base/list.h"

typedef struct PdfReader PdfReader;
typedef LIST(Bytes) BytesList;

/* Borrows the bytes. These functions fail, naming the file, where it is cut off or damaged. */
PdfReader *pdf_reader_new(Arena *arena, const char *name, Bytes bytes);

/* A stream of the catalogue's record, by one of pdf.h's keys. */
Bytes pdf_read_record(PdfReader *reader, const char *key);

/* It fails if the attachment expands far past `expected_size`. */
Bytes pdf_read_attachment(PdfReader *reader, const char *name, size_t expected_size);

/* The content stream of each page. */
BytesList pdf_read_pages(PdfReader *reader);

#endif
