/* Writing and recognising stand-ins. */
#include "input/private/stand_in.h"

#include "base/sha256.h"
#include "base/text.h"
#include "input/private.h"

#include <string.h>

#define OPENING "[withheld "
#define ENCODED " encoded"

enum {
    DIGEST_DIGITS = 8,
    MOST_DIGITS = 9,
    LONGEST_STAND_IN = 63,
    HUGE_PROSE_SIZE = 64 * 1024,
    HUGE_WORD_SIZE = 8 * 1024
};

static bool is_encoded(const char *text, size_t size) {
    return size >= HUGE_WORD_SIZE && !memchr(text, ' ', size);
}

const char *stand_in_for(Arena *arena, const char *text, size_t size, const char *digested) {
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        length += ((unsigned char)text[i] & 0xC0) != 0x80;
    }
    Sha256 digest = {0};
    if (digested) {
        digest = sha256_of(bytes_of_text(digested));
    }
    return text_format(arena, OPENING "%zu%s character%s%s%.*s]", length,
                       is_encoded(text, size) ? ENCODED : "", length == 1 ? "" : "s",
                       digested ? " #" : "", DIGEST_DIGITS, digest.hex);
}

const char *stand_in_for_numbers(Arena *arena, size_t count) {
    return text_format(arena, OPENING "%zu number%s]", count, count == 1 ? "" : "s");
}

static const char *skip(const char *at, const char *words) {
    return text_starts_with(at, words) ? at + strlen(words) : at;
}

size_t stand_in_size(const char *at) {
    if (*at != '[' || !text_starts_with(at, OPENING)) {
        return 0;
    }
    size_t digits = strspn(at + strlen(OPENING), "0123456789");
    const char *noun = skip(at + strlen(OPENING) + digits, ENCODED);
    const char *end = skip(skip(noun, " character"), " number");
    if (digits == 0 || digits > MOST_DIGITS || end == noun) {
        return 0;
    }
    end = skip(end, "s");
    if (text_starts_with(end, " #") && strspn(end + 2, "0123456789abcdef") == DIGEST_DIGITS) {
        end += 2 + DIGEST_DIGITS;
    }
    return *end == ']' ? (size_t)(end + 1 - at) : 0;
}

const char *stand_in_find(const char *text) {
    const char *at = strchr(text, '[');
    while (at && stand_in_size(at) == 0) {
        at = strchr(at + 1, '[');
    }
    return at;
}

size_t stand_in_length(const char *stand_in) {
    size_t length = 0;
    for (const char *digit = stand_in + strlen(OPENING); ascii_is_digit(*digit); digit++) {
        length = length * 10 + (size_t)(*digit - '0');
    }
    return length;
}

bool private_is_withheld(const char *text) {
    return text && *text == '[' && text[stand_in_size(text)] == '\0';
}

bool private_has_digest(const char *text) {
    const char *at = text ? stand_in_find(text) : NULL;
    while (at && !memchr(at, '#', stand_in_size(at))) {
        at = stand_in_find(at + 1);
    }
    return at != NULL;
}

bool text_is_huge(const char *text, size_t size) {
    if (size > 0 && size <= LONGEST_STAND_IN && *text == '[') {
        char copy[LONGEST_STAND_IN + 1] = "";
        memcpy(copy, text, size);
        return private_is_withheld(copy) && strstr(copy, ENCODED);
    }
    return size >= HUGE_PROSE_SIZE || is_encoded(text, size);
}
