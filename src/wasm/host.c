/* Turns text, counts and errors into named pieces for JavaScript. */
#include "wasm/host.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_COUNT_DIGITS = 20
};

bool host_write(void *user, const void *bytes, size_t size) {
    return host_emit(user, "", bytes, size);
}

void host_emit_text(const char *name, const char *text) {
    host_emit(NULL, name, text, strlen(text));
}

void host_emit_count(const char *name, size_t count) {
    char digits[MAX_COUNT_DIGITS + 1];
    (void)snprintf(digits, sizeof digits, "%zu", count);
    host_emit_text(name, digits);
}

static const char *status_code(inquest_status status) {
    switch (status) {
    case INQUEST_ERROR_USAGE:
        return "usage";
    case INQUEST_ERROR_INPUT:
        return "input";
    case INQUEST_ERROR_UNITS:
        return "units";
    case INQUEST_ERROR_LIMIT:
        return "limit";
    case INQUEST_ERROR_MEMORY:
        return "memory";
    case INQUEST_ERROR_CANCELLED:
        return "cancelled";
    default:
        return "internal";
    }
}

void host_emit_error(const inquest_error *error) {
    host_emit_text("code", status_code(error->status));
    host_emit_text("message", error->message);
    host_emit_text("file", error->file);
    host_emit_text("pointer", error->pointer);
    host_emit_count("line", error->line);
    host_emit_count("column", error->column);
    host_emit_text("columns", error->columns);
}

bool host_fail(const inquest_error *error) {
    host_emit_error(error);
    return false;
}

bool host_sha256(const void *bytes, size_t size, char *hex) {
    return host_copy_sha256(bytes, size, hex);
}
