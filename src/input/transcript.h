/* Text as a terminal would show it: lines without colour codes, log prefixes or quotation marks. */
#ifndef INPUT_TRANSCRIPT_H
#define INPUT_TRANSCRIPT_H

#include "base/list.h"

typedef struct SourceText SourceText;

typedef struct Line {
    const char *text;  /* trimmed, and less its log prefix */
    const char *whole; /* with that prefix */
    size_t number;     /* of the file's line, from 1 */
    size_t part;       /* from 1, where one line of JSON holds many; else 0 */
} Line;

typedef struct Transcript {
    LIST(Line) lines;
    bool is_unended; /* no line break follows the last line */
} Transcript;

const Transcript *transcript_of_text(const SourceText *text);

/* The lines inside the strings of a JSON text, as a wrapper script or a notebook saves them. */
const Transcript *transcript_of_strings(const SourceText *text);

/* Adds the lines of one string. */
void transcript_add(Transcript *transcript, const SourceText *text, const char *string);

/* "" past the last line. */
const char *transcript_line(const Transcript *transcript, size_t index);

/* "/line/12", and then `label` unless that is NULL. */
const char *transcript_pointer(Arena *arena, const Line *line, const char *label);

/* What follows a logger's time, level and process, or a reply's ">". */
const char *log_prefix_skip(const char *line);

#endif
