/* The decoded text of a file, as its parsers share it: places in it, failures and remarks. */
#ifndef INPUT_SOURCE_TEXT_H
#define INPUT_SOURCE_TEXT_H

#include "input/input.h"

typedef struct SourceText {
    Arena *arena;
    Input *input;
    const char *start; /* valid UTF-8 once decoded; no NUL follows */
    const char *end;
    const char *next_progress;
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

#endif
