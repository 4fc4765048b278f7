/* A borrowed run of bytes. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stddef.h>

typedef struct Bytes {
    const unsigned char *data;
    size_t size;
} Bytes;

#endif
