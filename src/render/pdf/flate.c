/* Compression and expansion of whole streams. */
#include "render/pdf/flate.h"

#include "base/zlib_stream.h"

enum {
    USUAL_LEVEL = 2,
    LARGE_STREAM_SIZE = 4 * 1024 * 1024, /* from here on, speed matters more than size */
    CHUNK_SIZE = 16 * 1024
};

struct Deflater {
    Arena *arena;
    z_stream stream;
};

static void check(Arena *arena, int status) {
    if (status != Z_OK && status != Z_STREAM_END) {
        context_fail(arena_context(arena), INQUEST_ERROR_INTERNAL, "zlib failed with status %d",
                     status);
    }
}

Deflater *deflater_new(Arena *arena) {
    Deflater *deflater = ARENA_NEW(arena, Deflater);
    deflater->arena = arena;
    deflater->stream = zlib_stream_in(arena, (Bytes){0});
    check(arena, deflateInit(&deflater->stream, USUAL_LEVEL));
    return deflater;
}

Bytes deflater_compress(Deflater *deflater, Bytes bytes) {
    z_stream *stream = &deflater->stream;
    bool is_large = bytes.size >= LARGE_STREAM_SIZE;
    check(deflater->arena, deflateReset(stream));
    check(deflater->arena,
          deflateParams(stream, is_large ? Z_BEST_SPEED : USUAL_LEVEL, Z_DEFAULT_STRATEGY));
    stream->next_in = (unsigned char *)bytes.data;
    stream->avail_in = (unsigned)bytes.size;
    Buffer out = buffer_new(deflater->arena);
    unsigned char chunk[CHUNK_SIZE];
    for (int status = Z_OK; status == Z_OK;) {
        stream->next_out = chunk;
        stream->avail_out = sizeof chunk;
        status = deflate(stream, Z_FINISH);
        check(deflater->arena, status);
        buffer_add(&out, chunk, sizeof chunk - stream->avail_out);
        if (is_large) {
            context_progress(arena_context(deflater->arena), "attaching",
                             bytes.size - stream->avail_in, bytes.size);
        }
    }
    return buffer_bytes(&out);
}

InflateResult flate_expand(Buffer *out, Bytes compressed, size_t limit) {
    Arena *scratch = arena_child(out->arena);
    z_stream stream = zlib_stream_in(scratch, compressed);
    unsigned char chunk[CHUNK_SIZE];
    int status = inflateInit(&stream);
    while (status == Z_OK && out->size <= limit) {
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_add(out, chunk, sizeof chunk - stream.avail_out);
    }
    arena_release(scratch);
    if (out->size > limit) {
        return INFLATE_TOO_LARGE;
    }
    return status == Z_STREAM_END ? INFLATE_DONE : INFLATE_DAMAGED;
}
