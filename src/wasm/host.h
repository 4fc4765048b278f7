/* What JavaScript provides. All that the engine says leaves as named pieces of bytes. */
#ifndef WASM_HOST_H
#define WASM_HOST_H

#include "inquest.h"

/* Defined in imports.js, with the types of the library's callbacks. `user` is not used. */
bool host_emit(void *user, const char *name, const void *bytes, size_t size);
bool host_progress(void *user, const char *stage, size_t done, size_t total);

/* An inquest_write_fn that emits pieces without a name. */
bool host_write(void *user, const void *bytes, size_t size);

void host_emit_text(const char *name, const char *text);
void host_emit_count(const char *name, size_t count);

/* Emits the error's fields, "code" first. */
void host_emit_error(const inquest_error *error);

/* The same. Returns false, for the caller to pass on. */
bool host_fail(const inquest_error *error);

/* Writes the 64 digits of a file's SHA-256, if JavaScript has it. The core calls the second. */
bool host_copy_sha256(const void *bytes, size_t size, char *hex);
bool host_sha256(const void *bytes, size_t size, char *hex);

#endif
