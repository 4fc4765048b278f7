/* Sidecars that nobody named as such: they lie among the inputs, as in a folder. */
#ifndef FORMATS_SIDECAR_H
#define FORMATS_SIDECAR_H

#include "formats/reader.h"

/* Whether it has a sidecar's schema, or keys that only a sidecar has. */
bool sidecar_recognise(const Input *input);

/* Fails for a faulty one. */
void sidecar_check(const Reader *reader);

/* Whether a file that has not been parsed is a sidecar without a fault. */
bool sidecar_is_file(Arena *arena, const inquest_file *file);

#endif
