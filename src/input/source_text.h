/* The decoded text of a file, as its parsers share it: places in it, failures and remarks. */
#ifndef INPUT_SOURCE_TEXT_H
#define INPUT_SOURCE_TEXT_H

#include "input/input.h"

/* A span of a text, and what takes its place. */
typedef struct Edit {
    const char *start;
    size_t size;
    const char *with;
} Edit;

/* In the text's order. */
typedef LIST(Edit) EditList;

typedef struct SourceText {
    Arena *arena;
    Input *input;
    const char *start; /* valid UTF-8 once decoded; no NUL follows */
    const char *end;
    const char *next_progress;
    const struct SourceText
        *original; /* NULL, or what the edits made this of: places are in that */
    const EditList *edits;
    bool is_as_of_1_0;
} SourceText;

/* It counts lines from the start, so it is for failures and rare remarks only. */
Place source_text_place(const SourceText *text, const char *at);

_Noreturn void source_text_fail(const SourceText *text, const char *at, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* "past the limit on <name>: at most <most> <unit>". `at` is NULL for the file as a whole. */
_Noreturn void source_text_refuse(const SourceText *text, const char *at, const char *name,
                                  size_t most, const char *unit);

/* Fails if the string or cell from `start` to `end` is past the limit on text length. */
void source_text_check_length(const SourceText *text, const char *start, const char *end);

void source_text_remark(const SourceText *text, InputRemark remark);

/* Says that the text from `at` on was cut off, and is left out. */
void source_text_remark_cut_off(const SourceText *text, const char *at);

/* Tells the host, every few megabytes, how far the parser is. */
void source_text_progress(SourceText *text, const char *at);

Bytes source_text_edited(const SourceText *text, const EditList *edits);

/* Parses an edited text in the place of the input. `edits` may be NULL. */
Input *input_parse_cleaned(const Input *original, Bytes cleaned, const EditList *edits);

#endif
