/* NUL-terminated UTF-8 strings. */
#include "base/text.h"

#include "base/buffer.h"
#include "base/utf8.h"

#include <string.h>

bool ascii_is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool ascii_is_letter(char character) {
    char lower = ascii_lower(character);
    return lower >= 'a' && lower <= 'z';
}

bool ascii_is_space(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

char ascii_lower(char character) {
    if (character >= 'A' && character <= 'Z') {
        return (char)(character - 'A' + 'a');
    }
    return character;
}

bool text_equal(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static bool starts_with_any_case(const char *text, const char *prefix) {
    while (*prefix != '\0' && ascii_lower(*text) == ascii_lower(*prefix)) {
        text++;
        prefix++;
    }
    return *prefix == '\0';
}

bool text_equal_any_case(const char *a, const char *b) {
    return starts_with_any_case(a, b) && a[strlen(b)] == '\0';
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t text_size = strlen(text);
    size_t suffix_size = strlen(suffix);
    return text_size >= suffix_size && strcmp(text + text_size - suffix_size, suffix) == 0;
}

bool text_contains_any_case(const char *text, const char *part) {
    while (!starts_with_any_case(text, part)) {
        if (*text == '\0') {
            return false;
        }
        text++;
    }
    return true;
}

bool text_is_blank(const char *text) {
    while (text && ascii_is_space(*text)) {
        text++;
    }
    return !text || *text == '\0';
}

bool text_is_one_of(const char *word, const char *words) {
    for (const char *at = words; *at != '\0';) {
        const char *wanted = word;
        for (; *at != ' ' && *at != '\0' && *at == *wanted; at++) {
            wanted++;
        }
        if (*wanted == '\0' && (*at == ' ' || *at == '\0')) {
            return true;
        }
        while (*at != ' ' && *at != '\0') {
            at++;
        }
        while (*at == ' ') {
            at++;
        }
    }
    return false;
}

char *text_copy_size(Arena *arena, const char *text, size_t size) {
    char *copy = arena_alloc_raw(arena, size + 1, 1);
    if (size > 0) {
        memcpy(copy, text, size);
    }
    copy[size] = '\0';
    return copy;
}

const char *text_copy(Arena *arena, const char *text) {
    return text ? text_copy_size(arena, text, strlen(text)) : NULL;
}

const char *text_copy_valid(Arena *arena, const char *text) {
    Buffer copy = buffer_new(arena);
    while (*text != '\0') {
        buffer_add_codepoint(&copy, utf8_next(&text));
    }
    return buffer_text(&copy);
}

const char *text_format(Arena *arena, const char *format, ...) {
    Buffer text = buffer_new(arena);
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    return buffer_text(&text);
}

const char *text_lower(Arena *arena, const char *text) {
    char *copy = text_copy_size(arena, text, strlen(text));
    for (char *cursor = copy; *cursor != '\0'; cursor++) {
        *cursor = ascii_lower(*cursor);
    }
    return copy;
}

const char *text_capitalised(Arena *arena, const char *text) {
    char *copy = text_copy_size(arena, text, strlen(text));
    if (copy[0] >= 'a' && copy[0] <= 'z') {
        copy[0] = (char)(copy[0] - 'a' + 'A');
    }
    return copy;
}

const char *text_spaced(Arena *arena, const char *text) {
    char *copy = text_copy_size(arena, text, strlen(text));
    for (char *gap = strchr(copy, '_'); gap; gap = strchr(gap, '_')) {
        *gap = ' ';
    }
    return copy;
}

const char *text_trimmed(Arena *arena, const char *text) {
    while (ascii_is_space(*text)) {
        text++;
    }
    size_t size = strlen(text);
    while (size > 0 && ascii_is_space(text[size - 1])) {
        size--;
    }
    return text_copy_size(arena, text, size);
}

const char *text_shortened(Arena *arena, const char *text, size_t limit) {
    size_t size = utf8_prefix_size(text, limit);
    return text_format(arena, "%.*s%s", (int)size, text, text[size] == '\0' ? "" : "…");
}

const char *text_slug(Arena *arena, const char *text) {
    Buffer slug = buffer_new(arena);
    bool in_gap = false;
    for (; *text != '\0'; text++) {
        bool kept = ascii_is_letter(*text) || ascii_is_digit(*text) || *text == '_';
        if (kept && in_gap && slug.size > 0) {
            buffer_add_char(&slug, '-');
        }
        if (kept) {
            buffer_add_char(&slug, ascii_lower(*text));
        }
        in_gap = !kept;
    }
    return buffer_text(&slug);
}

const char *text_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
