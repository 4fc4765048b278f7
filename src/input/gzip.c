/* Files saved with gzip. A small file that unpacks to a huge one is measured before it is kept. */
#include "input/gzip.h"

#include "base/zlib_stream.h"
#include "caveats/saving.h"
#include "input/limits.h"

enum {
    GZIP_WINDOW_BITS = MAX_WBITS + 16,
    USUAL_RATIO = 16, /* results seldom shrink further */
    CHUNK_SIZE = 256 * 1024
};

typedef struct Unpacked {
    unsigned char *data;
    size_t capacity;
    size_t size; /* may pass the capacity: the rest was counted and not kept */
    bool is_cut_off;
} Unpacked;

bool gzip_is_compressed(Bytes bytes) {
    return bytes.size >= 2 && bytes.data[0] == 0x1F && bytes.data[1] == 0x8B;
}

/* Returns zlib's status. */
static int unpack_chunk(z_stream *stream, Unpacked *out, unsigned char *overflow) {
    size_t room = out->size < out->capacity ? out->capacity - out->size : 0;
    size_t offered = room > 0 && room < CHUNK_SIZE ? room : CHUNK_SIZE;
    stream->next_out = room > 0 ? out->data + out->size : overflow;
    stream->avail_out = (unsigned)offered;
    int status = inflate(stream, Z_NO_FLUSH);
    out->size += offered - stream->avail_out;
    bool has_next_member = gzip_is_compressed((Bytes){stream->next_in, stream->avail_in});
    return status == Z_STREAM_END && has_next_member ? inflateReset(stream) : status;
}

static Unpacked unpack(const SourceText *text, Arena *arena, Bytes bytes, size_t capacity) {
    Unpacked out = {.data = arena_alloc_raw(arena, capacity, 1), .capacity = capacity};
    unsigned char *overflow = arena_alloc_raw(arena, CHUNK_SIZE, 1);
    z_stream stream = zlib_stream_in(arena, bytes);
    int status = inflateInit2(&stream, GZIP_WINDOW_BITS);
    while (status == Z_OK) {
        status = unpack_chunk(&stream, &out, overflow);
        if (out.size > LIMIT_DECOMPRESSED_SIZE) {
            source_text_refuse(text, NULL, "decompressed size", LIMIT_DECOMPRESSED_SIZE / MEBIBYTE,
                               "MiB");
        }
        if (out.size > CHUNK_SIZE) {
            context_progress(arena_context(arena), "decompressing", bytes.size - stream.avail_in,
                             bytes.size);
        }
    }
    out.is_cut_off = status == Z_BUF_ERROR;
    if (status != Z_STREAM_END && (!out.is_cut_off || out.size == 0)) {
        source_text_fail(text, NULL, "the gzip data is damaged: %s",
                         stream.msg ? stream.msg : "it ends early");
    }
    return out;
}

/* The size that the last four bytes state, as far as it is credible. */
static size_t likely_size(Bytes bytes) {
    size_t stated = 0;
    for (size_t i = 1; i <= sizeof(uint32_t) && i <= bytes.size; i++) {
        stated = stated << 8 | bytes.data[bytes.size - i];
    }
    return stated / USUAL_RATIO <= bytes.size && stated <= LIMIT_DECOMPRESSED_SIZE ? stated : 0;
}

Bytes gzip_decompress(const SourceText *text, Bytes bytes) {
    Arena *attempt = arena_child(text->arena);
    Unpacked out = unpack(text, attempt, bytes, likely_size(bytes));
    if (out.size > out.capacity) {
        arena_release(attempt);
        out = unpack(text, text->arena, bytes, out.size);
    }
    if (out.is_cut_off) {
        source_text_remark(text, (InputRemark){.type = &CAVEAT_GZIP_CUT_OFF});
    }
    return (Bytes){out.data, out.size};
}
