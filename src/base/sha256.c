/* SHA-256, as in FIPS 180-4. */
#include "base/sha256.h"

#include "base/compiler.h"
#include "base/sha256_blocks.h"

#include <stdbool.h>
#include <string.h>

/* In a virtual machine, asking the processor what it can do takes as long as hashing this much. */
enum {
    SMALL_SIZE = 16 * 1024
};

const uint32_t SHA256_ROUND_CONSTANTS[SHA256_ROUNDS] = {
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2,
};

static uint32_t rotate(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

static void expand_schedule(uint32_t *words, const unsigned char *block) {
    for (int i = 0; i < 16; i++) {
        const unsigned char *b = block + 4 * i;
        words[i] = (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
    }
    for (int i = 16; i < SHA256_ROUNDS; i++) {
        uint32_t far = words[i - 15];
        uint32_t near = words[i - 2];
        words[i] = words[i - 16] + (rotate(far, 7) ^ rotate(far, 18) ^ far >> 3) + words[i - 7] +
                   (rotate(near, 17) ^ rotate(near, 19) ^ near >> 10);
    }
}

/* The standard moves its variables a to h along by one in each round. Here they stay, and `a` says
 * where they start. It is always a constant, so they can live in registers. */
static ALWAYS_INLINE void run_round(uint32_t *v, int a, uint32_t input) {
    enum {
        WRAP = SHA256_STATE_WORDS - 1
    };
    uint32_t b = v[(a + 1) & WRAP];
    uint32_t c = v[(a + 2) & WRAP];
    uint32_t e = v[(a + 4) & WRAP];
    uint32_t f = v[(a + 5) & WRAP];
    uint32_t g = v[(a + 6) & WRAP];
    uint32_t first = v[(a + 7) & WRAP] + input + (g ^ (e & (f ^ g))) +
                     (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25));
    uint32_t second =
        (rotate(v[a], 2) ^ rotate(v[a], 13) ^ rotate(v[a], 22)) + (b ^ ((v[a] ^ b) & (b ^ c)));
    v[(a + 3) & WRAP] += first;
    v[(a + 7) & WRAP] = first + second;
}

void sha256_blocks_portable(uint32_t *state, const unsigned char *blocks, size_t count) {
    for (; count > 0; count--, blocks += SHA256_BLOCK_SIZE) {
        uint32_t words[SHA256_ROUNDS];
        expand_schedule(words, blocks);
        uint32_t v[SHA256_STATE_WORDS];
        memcpy(v, state, sizeof v);
        for (int i = 0; i < SHA256_ROUNDS; i += SHA256_STATE_WORDS) {
            UNROLLED
            for (int j = 0; j < SHA256_STATE_WORDS; j++) {
                int a = (SHA256_STATE_WORDS - j) % SHA256_STATE_WORDS;
                run_round(v, a, SHA256_ROUND_CONSTANTS[i + j] + words[i + j]);
            }
        }
        UNROLLED
        for (int i = 0; i < SHA256_STATE_WORDS; i++) {
            state[i] += v[i];
        }
    }
}

/* Pads the last bytes with a 1 bit, zeros, and the whole length in bits. */
static void finish(uint32_t *state, Bytes bytes) {
    unsigned char tail[2 * SHA256_BLOCK_SIZE] = {0};
    size_t rest = bytes.size % SHA256_BLOCK_SIZE;
    if (rest > 0) {
        memcpy(tail, bytes.data + bytes.size - rest, rest);
    }
    tail[rest] = 0x80;
    uint64_t bits = (uint64_t)bytes.size * 8;
    size_t count = rest + sizeof bits < SHA256_BLOCK_SIZE ? 1 : 2;
    for (size_t i = 0; i < sizeof bits; i++) {
        tail[count * SHA256_BLOCK_SIZE - 1 - i] = (unsigned char)(bits >> (8 * i));
    }
    sha256_blocks_portable(state, tail, count);
}

Sha256 sha256_by(Sha256BlocksFn hash_blocks, Bytes bytes) {
    uint32_t state[SHA256_STATE_WORDS] = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                                          0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19};
    /* A WebAssembly engine swaps in its optimised code between calls, and never during one. */
    const size_t blocks_a_call = 1024;
    size_t count = bytes.size / SHA256_BLOCK_SIZE;
    for (size_t done = 0; done < count; done += blocks_a_call) {
        hash_blocks(state, bytes.data + done * SHA256_BLOCK_SIZE,
                    count - done < blocks_a_call ? count - done : blocks_a_call);
    }
    finish(state, bytes);
    Sha256 digest = {{0}};
    for (int i = 0; i < SHA256_HEX_LENGTH; i++) {
        digest.hex[i] = "0123456789abcdef"[state[i / 8] >> (28 - 4 * (i % 8)) & 0xF];
    }
    return digest;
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

Sha256 sha256_of(Bytes bytes) {
#ifdef __EMSCRIPTEN__
    Sha256 known = {{0}};
    if (bytes.size > SMALL_SIZE && host_sha256(bytes.data, bytes.size, known.hex)) {
        return known;
    }
#endif
    Sha256BlocksFn accelerated = bytes.size > SMALL_SIZE ? sha256_blocks_accelerated() : NULL;
    return sha256_by(accelerated ? accelerated : sha256_blocks_portable, bytes);
}
