/* Cuts a font down to the characters that were drawn. */
#ifndef RENDER_PDF_TEXT_SUBSET_H
#define RENDER_PDF_TEXT_SUBSET_H

#include "render/pdf/text/typeface.h"

/* A TrueType font whose glyph numbers are the typeface's codes. It can stand in for the whole
 * font: the same text set in it gives the same subset again. */
Bytes subset_font(Arena *arena, const Typeface *typeface);

/* The font's PostScript name, in letters, digits and "-". */
const char *subset_font_name(Arena *arena, const Font *font);

#endif
