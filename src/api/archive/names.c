/* Makes a file's name safe and unique, and keeps its extension. */
#include "api/archive/names.h"

#include "base/buffer.h"
#include "base/text.h"
#include "base/utf8.h"

#include <string.h>

enum {
    LONGEST_STEM = 180, /* in bytes; file systems allow 255 in all */
    LONGEST_EXTENSION = 16
};

/* Beyond ASCII: letters, but not the block that holds the invisible and reordering characters. */
static bool is_safe(uint32_t codepoint) {
    if (codepoint < 0x80) {
        char character = (char)codepoint;
        return ascii_is_letter(character) || ascii_is_digit(character) ||
               strchr(" ._-+=,@()", character);
    }
    return codepoint >= 0xC0 && codepoint < 0xD800 && !(codepoint >= 0x2000 && codepoint < 0x2070);
}

static const char *with_safe_characters(Arena *arena, const char *name) {
    Buffer safe = buffer_new(arena);
    for (uint32_t codepoint = utf8_next(&name); codepoint; codepoint = utf8_next(&name)) {
        bool is_edge = safe.size == 0 || *name == '\0';
        bool is_kept = is_safe(codepoint) && !(is_edge && (codepoint == '.' || codepoint == ' '));
        buffer_add_codepoint(&safe,
                             is_kept && !(safe.size == 0 && codepoint == '-') ? codepoint : '_');
    }
    return safe.size > 0 ? buffer_text(&safe) : "_";
}

const char *attachment_name(Arena *arena, Map *taken, const char *name) {
    const char *safe = with_safe_characters(arena, name);
    const char *extension = strrchr(safe, '.');
    if (!extension || strlen(extension) > LONGEST_EXTENSION) {
        extension = safe + strlen(safe);
    }
    size_t stem_size = (size_t)(extension - safe);
    stem_size = utf8_prefix_size(safe, stem_size < LONGEST_STEM ? stem_size : LONGEST_STEM);
    const char *stem = text_copy_size(arena, safe, stem_size);
    /* The stem goes last in the key, where a number is added if it is taken. */
    const char *key = text_lower(arena, text_format(arena, "%s/%s", extension, stem));
    const char *number = map_claim_name(arena, taken, key) + strlen(key);
    return text_format(arena, "%s%s%s", stem, number, extension);
}
