/* The numbered objects of a PDF file. Damage fails with INQUEST_ERROR_INPUT, naming the file. */
#ifndef RENDER_PDF_READ_OBJECTS_H
#define RENDER_PDF_READ_OBJECTS_H

#include "base/map.h"
#include "render/pdf/read/syntax.h"

typedef struct PdfObjects {
    Arena *arena;
    const char *name;
    Bytes bytes;
    Map by_number;
    Bytes root;        /* a reference to the catalogue */
    size_t expandable; /* the bytes that streams may still expand to */
    uint64_t readable; /* the bytes that look-ups may still scan */
} PdfObjects;

/* Borrows the bytes. */
PdfObjects *objects_read(Arena *arena, const char *name, Bytes bytes);

/* The value itself, or the object that it refers to. Absent if there is no such object. */
Bytes objects_resolve(PdfObjects *objects, Bytes value);

/* A member of a dictionary, or of the one referred to. The member is not resolved. */
Bytes objects_member(PdfObjects *objects, Bytes dictionary, const char *key);

/* The decoded data of the stream referred to; absent if that is no stream. `what` names it in a
 * message, and it may expand to `limit` bytes. */
Bytes objects_stream(PdfObjects *objects, Bytes reference, const char *what, size_t limit);

_Noreturn void objects_fail(const PdfObjects *objects, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
