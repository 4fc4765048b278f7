/*
 * The state of one call into the library: its allocator, its progress callback and its way out.
 *
 * A failure unwinds to the nearest context_try. Arenas own all memory and all library handles, so
 * unwinding leaks nothing and the code between needs no error paths.
 */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/compiler.h"
#include "inquest.h"

#include <setjmp.h>

/* All zero is valid: the C library's allocator, no progress, and one thread. */
typedef struct Context {
    inquest_resize_fn resize;
    inquest_progress_fn progress;
    inquest_overlap_fn overlap;
    void *user;
    jmp_buf *escape;
    inquest_error error;
} Context;

/* Where in an input something is. Unknown parts are NULL or 0. */
typedef struct Place {
    const char *file;
    const char *pointer;
    size_t line;
    size_t column;
    size_t offset;
} Place;

/* Runs `work`. Returns false if it failed, with the cause in context->error. Calls may nest. */
bool context_try(Context *context, void (*work)(void *data), void *data);

_Noreturn void context_fail(Context *context, inquest_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The message is prefixed with "file:line:column: at /pointer: ", as far as they are known. */
_Noreturn void context_fail_at(Context *context, inquest_status status, Place place,
                               const char *format, ...) PRINTF_LIKE(4, 5);

/* Unwinds with context->error as it stands. */
_Noreturn void context_rethrow(Context *context);

/* Puts folders before the file's name in context->error. */
void context_prefix_file(Context *context, const char *folders);

/* Lays the last failure at a file's door, if it was for want of memory and names no file yet. */
void context_blame_file(Context *context, const char *name);

/* Whether the last failure lies in an input, so that work on other inputs may go on. */
bool context_failed_on_input(const Context *context);

/* Fails with INQUEST_ERROR_CANCELLED if the host asks to stop. */
void context_progress(Context *context, const char *stage, size_t done, size_t total);

/* Runs both functions, at once if the host can. Neither may unwind, and `aside` may not allocate.
 */
void context_overlap(const Context *context, void (*work)(void *data), void (*aside)(void *data),
                     void *data);

/* Like realloc, and frees when size is 0. Returns NULL on failure: it is for libraries' allocation
 * hooks, which must not unwind. Everything else uses an arena. */
void *context_resize(const Context *context, void *block, size_t size);

#endif
