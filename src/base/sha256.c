/* SHA-256 by 7-Zip's code, which uses the processor's instructions for it where there are any. */
#include "base/sha256.h"

#include "base/compiler.h"

#include <Sha256.h>
#include <stdbool.h>

/* For the reason given at PER_PART. */
enum {
    PART_SIZE = 64 * 1024
};

/* Before any thread can hash. Without it, the portable code runs. */
BEFORE_MAIN static void choose_instructions(void) {
    Sha256Prepare();
}

#ifdef __EMSCRIPTEN__
/* WebAssembly has no SHA instructions, but its host may have hashed a file as it came in. Such a
 * host links its own function in place of this one. */
bool host_sha256(const void *bytes, size_t size, char *hex);

__attribute__((weak)) bool host_sha256(const void *bytes, size_t size, char *hex) {
    (void)bytes;
    (void)size;
    (void)hex;
    return false;
}
#endif

static Sha256 compute(Bytes bytes) {
    CSha256 state;
    Sha256_Init(&state);
    for (size_t done = 0; done < bytes.size; done += PART_SIZE) {
        size_t left = bytes.size - done;
        Sha256_Update(&state, bytes.data + done, left < PART_SIZE ? left : PART_SIZE);
    }
    unsigned char digest[SHA256_DIGEST_SIZE];
    Sha256_Final(&state, digest);
    Sha256 hash = {{0}};
    for (size_t i = 0; i < SHA256_HEX_LENGTH; i++) {
        hash.hex[i] = "0123456789abcdef"[digest[i / 2] >> (i % 2 == 0 ? 4 : 0) & 0xF];
    }
    return hash;
}

Sha256 sha256_of(Bytes bytes) {
#ifdef __EMSCRIPTEN__
    Sha256 known = {{0}};
    if (bytes.size > PART_SIZE && host_sha256(bytes.data, bytes.size, known.hex)) {
        return known;
    }
#endif
    return compute(bytes);
}
