/* The words that write-ups and result files use for metrics and statistics. */
#ifndef ANALYSIS_WRITE_UP_VOCABULARY_H
#define ANALYSIS_WRITE_UP_VOCABULARY_H

#include <stdbool.h>
#include <stddef.h>

/* With none of these set, it is filler: "the", "was". */
typedef struct Sense {
    const char *spellings; /* "|" parts them. A space is any gap, and a last "*" any ending. */
    unsigned topics;
    const char *stat;
    bool is_aside;
    bool is_bound;
} Sense;

/* The sense of the longest spelling that the text starts with, and its size; else NULL. */
const Sense *sense_at(const char *text, size_t *size);

/* Whether a character is part of a word of a script that leaves spaces between its words. */
bool is_in_spaced_word(const char *character);

#endif
