/* SHA-256's compression function, in each of the ways that it can be computed. */
#ifndef BASE_SHA256_BLOCKS_H
#define BASE_SHA256_BLOCKS_H

#include "base/sha256.h"

#include <stddef.h>
#include <stdint.h>

enum {
    SHA256_BLOCK_SIZE = 64,
    SHA256_ROUNDS = 64,
    SHA256_STATE_WORDS = 8
};

extern const uint32_t SHA256_ROUND_CONSTANTS[SHA256_ROUNDS];

typedef void (*Sha256BlocksFn)(uint32_t *state, const unsigned char *blocks, size_t count);

void sha256_blocks_portable(uint32_t *state, const unsigned char *blocks, size_t count);

/* The one that uses this processor's SHA instructions, or NULL if it has none. */
Sha256BlocksFn sha256_blocks_accelerated(void);

Sha256 sha256_by(Sha256BlocksFn hash_blocks, Bytes bytes);

#endif
