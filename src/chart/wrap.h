/* Fitting text to a width. */
#ifndef CHART_WRAP_H
#define CHART_WRAP_H

#include "base/list.h"
#include "font/font.h"

typedef struct Lettering {
    const Font *font;
    double size;
} Lettering;

/* With some slack, since a browser may draw the text in another font. */
double wrap_width(Lettering lettering, const char *text);

/* Lines that, joined, are the text again: each keeps the white space that it ends with. */
TextList wrap_lines(Arena *arena, Lettering lettering, const char *text, double width);

/* One line, with an ellipsis for its middle if it is too wide: names often differ at their ends. */
const char *wrap_elided(Arena *arena, Lettering lettering, const char *text, double width);

#endif
