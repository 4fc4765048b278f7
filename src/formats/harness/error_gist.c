/* The reason for a failure. An error that the user released is cut where quoted data or a secret
 * could begin. The ids in PDFs of 1.0.0 were made so too, and hold this wording fast. */
#include "formats/harness/run.h"

#include "base/text.h"
#include "input/private.h"

#include <string.h>

#define MAX_GIST_SIZE 140

/* A traceback names its exception on its last line; any other text leads with its point. */
static const char *telling_line(Arena *arena, const char *error) {
    const char *text = text_trimmed(arena, error);
    const char *last_break = strrchr(text, '\n');
    if (last_break && strstr(text, "Traceback (most recent call last)")) {
        text = last_break + 1;
    }
    return text_copy_size(arena, text, strcspn(text, "\r\n"));
}

/* The message of an error that is a JSON body, or else the text as it is. */
static const char *inner_message(Arena *arena, const char *text) {
    static const char KEY[] = "\"message\":";
    const char *body = strchr(text, '{');
    const char *key = body ? strstr(body, KEY) : NULL;
    if (!key) {
        return text;
    }
    const char *message = key + strlen(KEY);
    message += strspn(message, " \"");
    const char *lead = text_copy_size(arena, text, (size_t)(body - text));
    return text_format(arena, "%s%s", lead,
                       text_copy_size(arena, message, strcspn(message, "\"\\")));
}

static bool opens_data(const char *text, size_t at) {
    static const char *const MARKS[] = {
        "bearer ", "sk-",      "hf_",       "key=",    "key:",    "token=",   "token:",
        "secret",  "password", "provided:", "prompt:", "prompt=", "content:", "authorization:"};
    if (at > 0 && (ascii_is_letter(text[at - 1]) || ascii_is_digit(text[at - 1]))) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (text_starts_with(text + at, MARKS[i])) {
            return true;
        }
    }
    return text[at] == '{' || text[at] == '"' || text[at] == '\'';
}

const char *error_gist(Arena *arena, const char *error) {
    if (text_is_blank(error)) {
        return NULL;
    }
    const char *class = private_error_class(arena, error);
    if (class) {
        return class;
    }
    const char *line = inner_message(arena, telling_line(arena, error));
    line = text_shortened(arena, line, MAX_GIST_SIZE);
    const char *lower = text_lower(arena, line);
    size_t size = 0;
    while (lower[size] && !opens_data(lower, size)) {
        size++;
    }
    if (!lower[size]) {
        return text_trimmed(arena, line);
    }
    const char *kept = text_trimmed(arena, text_copy_size(arena, line, size));
    return *kept ? text_format(arena, "%s\u2026", kept) : "an error whose text is not shown";
}
