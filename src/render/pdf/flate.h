/* The compression of PDF streams. */
#ifndef RENDER_PDF_FLATE_H
#define RENDER_PDF_FLATE_H

#include "base/buffer.h"

typedef struct Deflater Deflater;

typedef enum InflateResult {
    INFLATE_DONE,
    INFLATE_DAMAGED,
    INFLATE_TOO_LARGE
} InflateResult;

/* Setting one up costs more than compressing a page, so a file keeps one for all its streams. */
Deflater *deflater_new(Arena *arena);

/* The result lives in the deflater's arena. */
Bytes deflater_compress(Deflater *deflater, Bytes bytes);

/* Gives up soon after `out` passes `limit` bytes. */
InflateResult flate_expand(Buffer *out, Bytes compressed, size_t limit);

#endif
