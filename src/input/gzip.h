/* Files saved with gzip. */
#ifndef INPUT_GZIP_H
#define INPUT_GZIP_H

#include "input/source_text.h"

bool gzip_is_compressed(Bytes bytes);

/* Failures and remarks go through `text`. A stream that was cut off gives what it holds. */
Bytes gzip_decompress(const SourceText *text, Bytes bytes);

/* The same data, a piece at a time. */
typedef struct GzipStream GzipStream;

GzipStream *gzip_open(Arena *arena, Bytes bytes);

/* Returns how many bytes it gave: fewer than `size` once the data has ended, or is damaged. */
size_t gzip_read(GzipStream *gzip, void *out, size_t size);

/* What is wrong with the data that has been read; NULL if nothing is. */
const char *gzip_damage(const GzipStream *gzip);

#endif
