/* Objects that their makers spell out. They serve for the thousands of tags and links, for which
 * libharu's dictionaries take several times the time and memory. */
#ifndef RENDER_PDF_WRITE_VERBATIM_H
#define RENDER_PDF_WRITE_VERBATIM_H

#include "render/pdf/write/file.h"

/* A numbered object, like any of libharu's. */
typedef struct Verbatim {
    HPDF_Obj_Header header;
    Buffer text;
} Verbatim;

Verbatim *verbatim_new(PdfFile *file, const char *start);

/* NULL unless the object is verbatim. */
const Buffer *verbatim_text(const void *object);

/* Each adds `before`, such as a key, and then the value. */
void verbatim_add_word(Verbatim *object, const char *before, const char *word);
void verbatim_add_count(Verbatim *object, const char *before, size_t count);
void verbatim_add_reference(Verbatim *object, const char *before, const void *target);
void verbatim_add_text(Verbatim *object, const char *before, const char *text);

/* A rectangle from its left, bottom, right and top. */
void verbatim_add_corners(Verbatim *object, const char *before, const double corners[4]);

#endif
