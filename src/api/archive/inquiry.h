/* One verification at work: the PDF, and what has been found so far. */
#ifndef API_ARCHIVE_INQUIRY_H
#define API_ARCHIVE_INQUIRY_H

#include "api/archive/manifest.h"
#include "render/pdf/read/reader.h"

typedef struct Inquiry {
    Arena *arena;
    const char *name;
    Bytes bytes;
    PdfReader *reader;
    Manifest *manifest;
    Buffer text;
    bool has_fault;
} Inquiry;

/* Adds a line to the text. Control characters, which a PDF may hold, are spelt out. */
void inquiry_say(Inquiry *inquiry, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same, for something that fails the verification. */
void inquiry_object(Inquiry *inquiry, const char *format, ...) PRINTF_LIKE(2, 3);

/* Finds the bytes of the manifest's files, in the PDF and among the others, and checks their
 * hashes. Returns false if one is lacking. */
bool inquiry_gather_files(Inquiry *inquiry, const inquest_file *others, size_t other_count);

/* Compares the report that the PDF stores with one computed afresh, both as JSON. */
void inquiry_compare_values(Inquiry *inquiry, Arena *scratch, Bytes stored, Bytes fresh);

void inquiry_confirm_values(Inquiry *inquiry, size_t count);

/* `fresh` is the PDF rendered again, and is not the same. */
void inquiry_tell_how_file_differs(Inquiry *inquiry, Bytes fresh);

#endif
