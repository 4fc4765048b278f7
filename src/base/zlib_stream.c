/* zlib's allocation hooks. */
#include "base/zlib_stream.h"

static void *allocate(void *arena, unsigned count, unsigned size) {
    return arena_alloc_raw(arena, count, size);
}

static void keep(void *arena, void *block) {
    (void)arena;
    (void)block;
}

z_stream zlib_stream_in(Arena *arena, Bytes input) {
    return (z_stream){.next_in = (unsigned char *)input.data,
                      .avail_in = (unsigned)input.size,
                      .zalloc = allocate,
                      .zfree = keep,
                      .opaque = arena};
}
