/* SHA-256. */
#ifndef BASE_SHA256_H
#define BASE_SHA256_H

#include "base/bytes.h"

enum {
    SHA256_HEX_LENGTH = 64
};

typedef struct Sha256 {
    char hex[SHA256_HEX_LENGTH + 1]; /* lower case */
} Sha256;

Sha256 sha256_of(Bytes bytes);

#endif
