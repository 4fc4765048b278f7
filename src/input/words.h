/* A key or a column's name as words: "TTFT (ms)", "ttft_ms" and "ttftMs" are all "ttft ms". */
#ifndef INPUT_WORDS_H
#define INPUT_WORDS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    WORDS_MOST = 16,
    WORD_SIZE = 24
};

/* In lower case. "/" is the word "per", and "%" the word "percent". What does not fit is cut. */
typedef struct Words {
    char items[WORDS_MOST][WORD_SIZE];
    size_t count;
} Words;

/* Room for all the words, joined. */
typedef struct Phrase {
    char text[WORDS_MOST * WORD_SIZE];
} Phrase;

Words words_of(const char *name);

/* Counting from 0 at the last word; "" past the first. */
const char *words_from_end(const Words *words, size_t index);

/* Whether any word is among the space-separated `choices`. */
bool words_include(const Words *words, const char *choices);

void words_remove(Words *words, size_t first, size_t count);

/* With `joint` between the words, or nothing if that is NUL. */
Phrase words_join(const Words *words, char joint);

/* Which of "caveat", "limit", "warning", "note" and "interpretation" the name contains, or NULL. */
const char *name_caveat_word(const char *name);

#endif
