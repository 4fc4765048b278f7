/* TrueType fonts, as far as layout needs them: which characters they have, and how wide. */
#ifndef FONT_FONT_H
#define FONT_FONT_H

#include "base/arena.h"
#include "base/bytes.h"

#include <stdint.h>

typedef struct Font Font;

typedef enum FontFace {
    FONT_REGULAR,
    FONT_BOLD,
    FONT_ITALIC,
    FONT_FACE_COUNT
} FontFace;

typedef struct Fonts {
    const Font *faces[FONT_FACE_COUNT];
} Fonts;

/* Borrows the bytes. Fails, naming the file, unless they are a sound TrueType font. */
const Font *font_parse(Arena *arena, const char *name, Bytes bytes);

const Fonts *fonts_built_in(Arena *arena);

/* The table with this four-letter tag, wholly within the file; its data is NULL if there is none.
 */
Bytes font_table(const Font *font, const char *tag);

unsigned font_units_per_em(const Font *font);
unsigned font_glyph_count(const Font *font);

/* 0 when the font lacks the character. */
uint16_t font_glyph(const Font *font, uint32_t codepoint);

/* In ems. */
double font_advance(const Font *font, uint16_t glyph);

/* At `size`, without kerning. A character that the font lacks counts as one em. */
double font_text_width(const Font *font, const char *text, double size);

#endif
