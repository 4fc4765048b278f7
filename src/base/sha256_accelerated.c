/*
 * SHA-256's compression function on the SHA instructions of x86-64 and of 64-bit Arm. Both take
 * four rounds at a step, and keep the last sixteen words of the schedule in four vectors.
 */
#include "base/compiler.h"
#include "base/sha256_blocks.h"

enum {
    LANES = 4,
    STEPS = SHA256_ROUNDS / LANES,
    VECTOR_SIZE = 16
};

#if defined(__x86_64__) && defined(__GNUC__)

#include <cpuid.h>
#include <immintrin.h>

#define WITH_SHA __attribute__((target("sha,ssse3")))

WITH_SHA static ALWAYS_INLINE __m128i next_words(const __m128i *words, int step) {
    __m128i newest = words[(step + 3) % LANES];
    __m128i partial = _mm_sha256msg1_epu32(words[step % LANES], words[(step + 1) % LANES]);
    __m128i seven_back = _mm_alignr_epi8(newest, words[(step + 2) % LANES], 4);
    return _mm_sha256msg2_epu32(_mm_add_epi32(partial, seven_back), newest);
}

WITH_SHA static ALWAYS_INLINE __m128i load(const void *bytes) {
    return _mm_loadu_si128(bytes);
}

WITH_SHA static ALWAYS_INLINE __m128i load_big_endian(const unsigned char *bytes) {
    const __m128i order = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    return _mm_shuffle_epi8(load(bytes), order);
}

WITH_SHA static void hash_blocks(uint32_t *state, const unsigned char *blocks, size_t count) {
    /* The instructions want the variables a to h in this order. */
    static const int ORDER[SHA256_STATE_WORDS] = {5, 4, 1, 0, 7, 6, 3, 2};
    uint32_t arranged[SHA256_STATE_WORDS];
    for (int i = 0; i < SHA256_STATE_WORDS; i++) {
        arranged[i] = state[ORDER[i]];
    }
    __m128i abef = load(arranged);
    __m128i cdgh = load(arranged + LANES);
    for (; count > 0; count--, blocks += SHA256_BLOCK_SIZE) {
        __m128i abef_before = abef;
        __m128i cdgh_before = cdgh;
        __m128i words[LANES];
        UNROLLED
        for (int step = 0; step < STEPS; step++) {
            words[step % LANES] = step < LANES ? load_big_endian(blocks + step * VECTOR_SIZE)
                                               : next_words(words, step);
            __m128i input =
                _mm_add_epi32(words[step % LANES], load(SHA256_ROUND_CONSTANTS + step * LANES));
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, input);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(input, input));
        }
        abef = _mm_add_epi32(abef, abef_before);
        cdgh = _mm_add_epi32(cdgh, cdgh_before);
    }
    _mm_storeu_si128((void *)arranged, abef);
    _mm_storeu_si128((void *)(arranged + LANES), cdgh);
    for (int i = 0; i < SHA256_STATE_WORDS; i++) {
        state[ORDER[i]] = arranged[i];
    }
}

/* Every processor with the SHA instructions has SSSE3 too. */
Sha256BlocksFn sha256_blocks_accelerated(void) {
    enum {
        EXTENDED_FEATURES = 7
    };
    unsigned features = 0;
    unsigned unused[3];
    __get_cpuid_count(EXTENDED_FEATURES, 0, &unused[0], &features, &unused[1], &unused[2]);
    return features & bit_SHA ? hash_blocks : NULL;
}

/* Clang before version 16 offers the instructions only to a whole program. */
#elif defined(__AARCH64EL__) && defined(__linux__) && !(defined(__clang__) && __clang_major__ < 16)

#include <arm_neon.h>
#include <sys/auxv.h>

#define WITH_SHA __attribute__((target("+crypto")))

WITH_SHA static ALWAYS_INLINE uint32x4_t next_words(const uint32x4_t *words, int step) {
    uint32x4_t partial = vsha256su0q_u32(words[step % LANES], words[(step + 1) % LANES]);
    return vsha256su1q_u32(partial, words[(step + 2) % LANES], words[(step + 3) % LANES]);
}

static ALWAYS_INLINE uint32x4_t load_big_endian(const unsigned char *bytes) {
    return vreinterpretq_u32_u8(vrev32q_u8(vld1q_u8(bytes)));
}

WITH_SHA static void hash_blocks(uint32_t *state, const unsigned char *blocks, size_t count) {
    for (; count > 0; count--, blocks += SHA256_BLOCK_SIZE) {
        uint32x4_t abcd = vld1q_u32(state);
        uint32x4_t efgh = vld1q_u32(state + LANES);
        uint32x4_t words[LANES];
        UNROLLED
        for (int step = 0; step < STEPS; step++) {
            words[step % LANES] = step < LANES ? load_big_endian(blocks + step * VECTOR_SIZE)
                                               : next_words(words, step);
            uint32x4_t input =
                vaddq_u32(words[step % LANES], vld1q_u32(SHA256_ROUND_CONSTANTS + step * LANES));
            uint32x4_t abcd_before = abcd;
            abcd = vsha256hq_u32(abcd, efgh, input);
            efgh = vsha256h2q_u32(efgh, abcd_before, input);
        }
        vst1q_u32(state, vaddq_u32(vld1q_u32(state), abcd));
        vst1q_u32(state + LANES, vaddq_u32(vld1q_u32(state + LANES), efgh));
    }
}

Sha256BlocksFn sha256_blocks_accelerated(void) {
    return getauxval(AT_HWCAP) & HWCAP_SHA2 ? hash_blocks : NULL;
}

#else

Sha256BlocksFn sha256_blocks_accelerated(void) {
    return NULL;
}

#endif
