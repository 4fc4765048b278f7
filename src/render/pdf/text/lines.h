/* Breaks a row of glyphs into lines. It adds no hyphen and drops no character. */
#ifndef RENDER_PDF_TEXT_LINES_H
#define RENDER_PDF_TEXT_LINES_H

#include "render/pdf/text/shape.h"

typedef struct Line {
    const Glyph *glyphs; /* from left to right */
    size_t count;
    double width; /* without the spaces at its end */
} Line;

typedef LIST(Line) Lines;

/* At least one line. The glyphs are restyled and reordered in place, so break them only once. */
Lines lines_break(Arena *arena, Glyphs glyphs, double width);

/* A narrower width, if that evens out the same number of lines and breaks no word. */
double balanced_width(Glyphs glyphs, double width);

/* A slightly narrower width, if that keeps a scrap of text from standing alone on the last line. */
double width_without_runt(Glyphs glyphs, double width);

/* The narrowest width that takes at most two lines and breaks no word. */
double two_line_width(Glyphs glyphs);

/* One line of plain text, which ends in an ellipsis if it would be wider. */
Line line_fitted(Typefaces *typefaces, const char *text, Style style, double width);

/* Of the note marks that end the line: their glyphs, and their width. */
size_t line_marks_count(Line line);
double line_marks_width(Line line);

/* The narrowest line that breaks no word. */
double widest_word(Glyphs glyphs);

#endif
