/* zlib with all its memory in an arena, so that a failure may unwind through it. */
#ifndef BASE_ZLIB_STREAM_H
#define BASE_ZLIB_STREAM_H

#include "base/arena.h"
#include "base/bytes.h"

#include <zlib.h>

/* Ready for inflateInit or deflateInit. It needs no inflateEnd or deflateEnd. */
z_stream zlib_stream_in(Arena *arena, Bytes input);

#endif
