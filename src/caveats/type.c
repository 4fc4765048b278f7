/* Filling in an entry of the catalogue. */
#include "caveats/type.h"

#include "base/buffer.h"

#include <string.h>

size_t caveat_type_arity(const CaveatType *type) {
    size_t count = 0;
    for (const char *at = type->text; *at; at++) {
        count += *at == '{';
    }
    return count;
}

const char *caveat_type_fill(Arena *arena, const CaveatType *type,
                             const char *const arguments[CAVEAT_MOST_ARGUMENTS]) {
    if (!strchr(type->text, '{')) {
        return type->text;
    }
    Buffer out = buffer_new(arena);
    const char *rest = type->text;
    for (size_t i = 0; i < CAVEAT_MOST_ARGUMENTS && arguments[i] && strchr(rest, '}'); i++) {
        buffer_add(&out, rest, strcspn(rest, "{"));
        buffer_add_text(&out, arguments[i]);
        rest = strchr(rest, '}') + 1;
    }
    buffer_add_text(&out, rest);
    return buffer_text(&out);
}

const char *severity_name(Severity severity) {
    static const char *const NAMES[] = {"note", "caution", "serious"};
    return NAMES[severity];
}
