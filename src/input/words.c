/* Keys and column names as words. */
#include "input/words.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

static bool is_upper(char character) {
    return character >= 'A' && character <= 'Z';
}

/* The bytes of a separator. Spreadsheets and web pages put no-break spaces in names. */
static size_t gap_size(const char *at) {
    if (text_starts_with(at, NO_BREAK_SPACE)) {
        return strlen(NO_BREAK_SPACE);
    }
    return ascii_is_letter(*at) || ascii_is_digit(*at) || (unsigned char)*at >= 0x80 ? 0 : 1;
}

static bool is_in_word(const char *at) {
    return gap_size(at) == 0;
}

/* `at` is not a word's first character. "e2eMs" breaks; "E2E", "p99.9" and "MiB" do not. */
static bool continues_word(const char *at) {
    if (*at == '.') {
        return ascii_is_digit(at[-1]) && ascii_is_digit(at[1]);
    }
    bool follows_lower = ascii_is_letter(at[-1]) && !is_upper(at[-1]);
    bool ends_byte_unit = *at == 'B' && at[-1] == 'i';
    return is_in_word(at) && !(is_upper(*at) && follows_lower && !ends_byte_unit);
}

static void add(Words *words, const char *start, size_t size) {
    if (words->count == WORDS_MOST) {
        words_remove(words, WORDS_MOST / 2, 1); /* the ends say the most */
    }
    if (size >= WORD_SIZE) {
        size = WORD_SIZE - 1;
        while (size > 0 && ((unsigned char)start[size] & 0xC0) == 0x80) {
            size--;
        }
    }
    char *word = words->items[words->count++];
    for (size_t i = 0; i < size; i++) {
        word[i] = ascii_lower(start[i]);
    }
    word[size] = '\0';
}

Words words_of(const char *name) {
    Words words = {0};
    while (*name != '\0') {
        const char *end = name + (is_in_word(name) ? 1 : gap_size(name));
        if (is_in_word(name)) {
            while (continues_word(end)) {
                end++;
            }
            add(&words, name, (size_t)(end - name));
        } else if (*name == '/' || *name == '%') {
            const char *word = *name == '/' ? "per" : "percent";
            add(&words, word, strlen(word));
        }
        name = end;
    }
    return words;
}

const char *words_from_end(const Words *words, size_t index) {
    return index < words->count ? words->items[words->count - 1 - index] : "";
}

bool words_include(const Words *words, const char *choices) {
    for (size_t i = 0; i < words->count; i++) {
        if (text_is_one_of(words->items[i], choices)) {
            return true;
        }
    }
    return false;
}

void words_remove(Words *words, size_t first, size_t count) {
    words->count -= count;
    memmove(words->items + first, words->items + first + count, (words->count - first) * WORD_SIZE);
}

Phrase words_join(const Words *words, char joint) {
    Phrase phrase;
    size_t size = 0;
    for (size_t i = 0; i < words->count; i++) {
        if (i > 0 && joint != '\0') {
            phrase.text[size++] = joint;
        }
        size_t word_size = strlen(words->items[i]);
        memcpy(phrase.text + size, words->items[i], word_size);
        size += word_size;
    }
    phrase.text[size] = '\0';
    return phrase;
}

const char *name_caveat_word(const char *name) {
    static const char *const WORDS[] = {"caveat", "limit", "warning", "note", "interpretation"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (text_contains_any_case(name, WORDS[i]) && !text_equal_any_case(name, "delimiter")) {
            return WORDS[i];
        }
    }
    return NULL;
}
