/* Failure, progress and raw allocation for one call into the library. */
#include "base/context.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool context_try(Context *context, void (*work)(void *data), void *data) {
    jmp_buf escape;
    jmp_buf *outer = context->escape;
    context->escape = &escape;
    if (setjmp(escape) != 0) {
        context->escape = outer;
        return false;
    }
    work(data);
    context->escape = outer;
    return true;
}

_Noreturn void context_rethrow(Context *context) {
    longjmp(*context->escape, 1);
}

/* Appends what fits, and never leaves half a character at the end. */
static void append(char *field, size_t capacity, const char *text) {
    size_t used = strlen(field);
    size_t size = utf8_prefix_size(text, capacity - used - 1);
    memcpy(field + used, text, size);
    field[used + size] = '\0';
}

static void append_position(inquest_error *error, size_t position) {
    char digits[24];
    snprintf(digits, sizeof digits, ":%zu", position);
    append(error->message, sizeof error->message, digits);
}

static void describe_place(inquest_error *error) {
    if (error->file[0] != '\0') {
        append(error->message, sizeof error->message, error->file);
        if (error->line > 0) {
            append_position(error, error->line);
        }
        if (error->line > 0 && error->column > 0) {
            append_position(error, error->column);
        }
        append(error->message, sizeof error->message, ": ");
    }
    if (error->pointer[0] != '\0') {
        append(error->message, sizeof error->message, "at ");
        append(error->message, sizeof error->message, error->pointer);
        append(error->message, sizeof error->message, ": ");
    }
}

/* The error is built aside, because the arguments may point into the one it replaces. */
PRINTF_LIKE(3, 0)
static inquest_error make_error(inquest_status status, Place place, const char *format,
                                va_list arguments) {
    inquest_error error = {
        .status = status, .line = place.line, .column = place.column, .offset = place.offset};
    char cause[sizeof error.message + UTF8_MAX_SIZE];
    vsnprintf(cause, sizeof cause, format, arguments);
    append(error.file, sizeof error.file, place.file ? place.file : "");
    append(error.pointer, sizeof error.pointer, place.pointer ? place.pointer : "");
    describe_place(&error);
    append(error.message, sizeof error.message, cause);
    return error;
}

_Noreturn void context_fail(Context *context, inquest_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    context->error = make_error(status, (Place){0}, format, arguments);
    va_end(arguments);
    context_rethrow(context);
}

_Noreturn void context_fail_at(Context *context, inquest_status status, Place place,
                               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    context->error = make_error(status, place, format, arguments);
    va_end(arguments);
    context_rethrow(context);
}

void context_prefix_file(Context *context, const char *folders) {
    inquest_error *error = &context->error;
    const inquest_error old = *error;
    if (strlen(folders) + strlen(old.file) < sizeof error->file) {
        error->file[0] = '\0';
        append(error->file, sizeof error->file, folders);
        append(error->file, sizeof error->file, old.file);
        error->message[0] = '\0';
        append(error->message, sizeof error->message, folders);
        append(error->message, sizeof error->message, old.message);
    }
}

void context_blame_file(Context *context, const char *name) {
    inquest_error *error = &context->error;
    if (error->status == INQUEST_ERROR_MEMORY && error->file[0] == '\0') {
        *error = (inquest_error){.status = INQUEST_ERROR_MEMORY};
        append(error->file, sizeof error->file, name);
        describe_place(error);
        append(error->message, sizeof error->message, "there is not enough memory for it");
    }
}

bool context_failed_on_input(const Context *context) {
    inquest_status status = context->error.status;
    return status == INQUEST_ERROR_INPUT || status == INQUEST_ERROR_UNITS ||
           status == INQUEST_ERROR_LIMIT ||
           (status == INQUEST_ERROR_MEMORY && context->error.file[0] != '\0');
}

void context_progress(Context *context, const char *stage, size_t done, size_t total) {
    if (context->progress && !context->progress(context->user, stage, done, total)) {
        context_fail(context, INQUEST_ERROR_CANCELLED, "cancelled");
    }
}

void context_overlap(const Context *context, void (*work)(void *data), void (*aside)(void *data),
                     void *data) {
    if (context->overlap) {
        context->overlap(context->user, work, aside, data);
        return;
    }
    aside(data);
    work(data);
}

void *context_resize(const Context *context, void *block, size_t size) {
    if (context->resize) {
        return context->resize(context->user, block, size);
    }
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}
