/* gzip and the text encodings. */
#include "../fuzz.h"

#include "input/encoding.h"
#include "input/gzip.h"

static void decode(Arena *arena, Bytes bytes) {
    Input input = {.arena = arena, .name = "input"};
    SourceText text = {.arena = arena, .input = &input};
    if (gzip_is_compressed(bytes)) {
        bytes = gzip_decompress(&text, bytes);
    }
    if (bytes.size > 0) {
        encoding_decode(&text, bytes);
        fuzz_require_utf8(text.start, (size_t)(text.end - text.start));
    }
}

void fuzz_encoding(Bytes bytes) {
    fuzz_in_arena(decode, bytes);
}
