/* A libharu document and its objects. All of libharu's memory is in the arena, so it is never
 * freed, and every function here unwinds on failure. */
#ifndef RENDER_PDF_WRITE_FILE_H
#define RENDER_PDF_WRITE_FILE_H

#include "render/pdf/flate.h"

/* libharu's helpers stop at PDF/A-1, so its internal object interface is used too. */
#include <hpdf_doc.h>
#include <hpdf_pages.h>

#include <hpdf.h>

typedef struct PdfFile {
    Arena *arena;
    HPDF_Doc doc;
    Deflater *deflater;
    size_t packed_from; /* the objects numbered from here to before packed_to are compressed */
    size_t packed_to;   /* together; none of them may be a stream */
} PdfFile;

PdfFile *pdf_file_new(Arena *arena);

/* Unwinds if libharu has met an error. */
void pdf_check(const PdfFile *file);

size_t pdf_next_number(const PdfFile *file);
void pdf_give_number(PdfFile *file, void *object);
size_t pdf_number_of(const void *object);

/* A numbered dictionary, which may be referred to any number of times. `type` may be NULL. */
HPDF_Dict pdf_new_object(PdfFile *file, const char *type);

/* A numbered dictionary with compressed data. */
HPDF_Dict pdf_new_stream(PdfFile *file, Bytes data);

/* Makes a numbered dictionary a stream. Plain data is borrowed. */
void pdf_set_plain_data(PdfFile *file, HPDF_Dict stream, Bytes data);
void pdf_set_data(PdfFile *file, HPDF_Dict stream, Bytes data);

/* NULL unless the object is a stream. */
const Bytes *pdf_stream_data(const void *object);

/* Values, each for one use. */
HPDF_Dict pdf_dict(PdfFile *file);
HPDF_Array pdf_array(PdfFile *file);
void *pdf_name(PdfFile *file, const char *name);
void *pdf_integer(PdfFile *file, long value);
void *pdf_true(PdfFile *file);

/* A text string, shortened by pdf_shortened. */
void *pdf_text(PdfFile *file, const char *text);

/* Whether it is stored as it stands. Other text is stored in UTF-16, which sorts after it. */
bool pdf_is_plain_text(const char *text);

/* The text, or as much of it as a PDF string can hold. */
const char *pdf_shortened(Arena *arena, const char *text);

/* These take a value or a numbered object. */
void pdf_set(PdfFile *file, HPDF_Dict dict, const char *key, void *value);
void pdf_push(PdfFile *file, HPDF_Array array, void *value);

void pdf_set_name(PdfFile *file, HPDF_Dict dict, const char *key, const char *name);
void pdf_set_integer(PdfFile *file, HPDF_Dict dict, const char *key, long value);
void pdf_set_text(PdfFile *file, HPDF_Dict dict, const char *key, const char *text);

/* A new, empty member. */
HPDF_Dict pdf_add_dict(PdfFile *file, HPDF_Dict dict, const char *key);
HPDF_Array pdf_add_array(PdfFile *file, HPDF_Dict dict, const char *key);

/* In hexadecimal, without delimiters. */
void pdf_write_utf16(Buffer *out, uint32_t codepoint);

/* A string in UTF-16. */
void pdf_write_wide_text(Buffer *out, const char *text);

/* With a space after it. */
void pdf_write_count(Buffer *out, size_t count);

void pdf_save(PdfFile *file, Buffer *out);

#endif
