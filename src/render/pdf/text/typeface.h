/* The fonts of one PDF: which of them draws each character, and what each has been asked for. */
#ifndef RENDER_PDF_TEXT_TYPEFACE_H
#define RENDER_PDF_TEXT_TYPEFACE_H

#include "base/list.h"
#include "font/font.h"

enum {
    UNITS_PER_EM = 1000 /* of every width in a PDF font */
};

typedef LIST(uint32_t) CodepointList;

/* A number for each character, 0 until it is set. */
typedef struct CharacterTable {
    uint16_t **blocks;
} CharacterTable;

typedef struct Typeface {
    const Font *font;
    size_t index;
    CodepointList drawn; /* the character at i has the code i + 1 */
    CharacterTable codes;
} Typeface;

typedef struct Typefaces {
    Arena *arena;
    const Fonts *built_in;
    Typeface *items; /* the built-in faces by FontFace, then the fallbacks */
    size_t count;
    CodepointList missing; /* characters that no font has, in the order met */
    CharacterTable is_missing;
} Typefaces;

Typefaces *typefaces_new(Arena *arena, const Font *const *fallbacks, size_t fallback_count);

/* The face itself, else the regular one, else the first fallback that has the character. With
 * none, the character is listed as missing and the regular face draws its box for it. */
Typeface *typefaces_choose(Typefaces *typefaces, FontFace face, uint32_t codepoint);

/* 0, the font's box, when it has nothing to show for the character. */
uint16_t typeface_glyph(const Typeface *typeface, uint32_t codepoint);

/* In UNITS_PER_EM. */
int typeface_width(const Typeface *typeface, uint32_t codepoint);

/* The character's code in the embedded font, which from now on includes it. */
uint16_t typeface_code(Arena *arena, Typeface *typeface, uint32_t codepoint);

/* Whether PDF/A lets a font's Unicode map name the character. Others need replacement text. */
bool character_is_mappable(uint32_t codepoint);

#endif
