/* Files saved with gzip. */
#include "input/gzip.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "base/zlib_stream.h"
#include "caveats/saving.h"
#include "input/limits.h"

enum {
    GZIP_WINDOW_BITS = MAX_WBITS + 16,
    CHUNK_SIZE = 256 * 1024
};

struct GzipStream {
    z_stream zlib;
    int status;
};

bool gzip_is_compressed(Bytes bytes) {
    return bytes.size >= 2 && bytes.data[0] == 0x1F && bytes.data[1] == 0x8B;
}

GzipStream *gzip_open(Arena *arena, Bytes bytes) {
    GzipStream *gzip = ARENA_NEW(arena, GzipStream);
    gzip->zlib = zlib_stream_in(arena, bytes);
    gzip->status = inflateInit2(&gzip->zlib, GZIP_WINDOW_BITS);
    return gzip;
}

static Bytes unread(const GzipStream *gzip) {
    return (Bytes){gzip->zlib.next_in, gzip->zlib.avail_in};
}

/* Files that were compressed one by one and then joined read as one. */
size_t gzip_read(GzipStream *gzip, void *out, size_t size) {
    gzip->zlib.next_out = out;
    gzip->zlib.avail_out = (unsigned)size;
    while (gzip->status == Z_OK && gzip->zlib.avail_out > 0) {
        gzip->status = inflate(&gzip->zlib, Z_NO_FLUSH);
        if (gzip->status == Z_STREAM_END && gzip_is_compressed(unread(gzip))) {
            gzip->status = inflateReset(&gzip->zlib);
        }
    }
    return size - gzip->zlib.avail_out;
}

const char *gzip_damage(const GzipStream *gzip) {
    if (gzip->status == Z_OK || gzip->status == Z_STREAM_END) {
        return NULL;
    }
    return gzip->zlib.msg ? gzip->zlib.msg : "it ends early";
}

static bool is_whole_lines(Bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] < ' ' && !ascii_is_space((char)bytes.data[i])) {
            return false;
        }
    }
    return bytes.size > 0 && bytes.data[bytes.size - 1] == '\n';
}

/* A script that appends its results may not know that the file was compressed meanwhile. */
static void take_tail(const SourceText *text, Buffer *out, Bytes tail) {
    while (tail.size > 0 && (tail.data[0] == 0 || ascii_is_space((char)tail.data[0]))) {
        tail = (Bytes){tail.data + 1, tail.size - 1};
    }
    if (tail.size == 0) {
        return;
    }
    bool is_read =
        !text->is_as_of_1_0 && is_whole_lines(tail) && text_ends_with(buffer_text(out), "\n");
    if (is_read) {
        buffer_add(out, tail.data, tail.size);
    }
    source_text_remark(
        text, (InputRemark){.type = is_read ? &CAVEAT_GZIP_PLAIN_TAIL : &CAVEAT_GZIP_LEFT_OVER,
                            .arguments = {number_count(text->arena, tail.size)}});
}

Bytes gzip_decompress(const SourceText *text, Bytes bytes) {
    GzipStream *gzip = gzip_open(text->arena, bytes);
    void *chunk = arena_alloc_raw(text->arena, CHUNK_SIZE, 1);
    Buffer out = buffer_new(text->arena);
    while (gzip->status == Z_OK) {
        size_t size = gzip_read(gzip, chunk, CHUNK_SIZE);
        if (out.size + size > LIMIT_DECOMPRESSED_SIZE) {
            source_text_refuse(text, NULL, "decompressed size", LIMIT_DECOMPRESSED_SIZE / MEBIBYTE,
                               "MiB");
        }
        buffer_add(&out, chunk, size);
        if (out.size > CHUNK_SIZE) {
            context_progress(arena_context(text->arena), "decompressing",
                             bytes.size - unread(gzip).size, bytes.size);
        }
    }
    if (gzip->status == Z_STREAM_END) {
        take_tail(text, &out, unread(gzip));
    } else if (gzip->status == Z_BUF_ERROR && out.size > 0) {
        source_text_remark(text, (InputRemark){.type = &CAVEAT_GZIP_CUT_OFF});
    } else {
        source_text_fail(text, NULL, "the gzip data is damaged: %s", gzip_damage(gzip));
    }
    return buffer_bytes(&out);
}
