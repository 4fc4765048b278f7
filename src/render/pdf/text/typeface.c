/* Chooses a font for each character, and numbers the characters that are drawn. */
#include "render/pdf/text/typeface.h"

enum {
    BLOCK_SIZE = 256,
    BLOCK_COUNT = 0x110000 / BLOCK_SIZE,
    MOST_CHARACTERS = 60000 /* codes have 16 bits, and composite glyphs' parts need some */
};

static uint16_t *table_entry(Arena *arena, CharacterTable *table, uint32_t codepoint) {
    if (!table->blocks) {
        table->blocks = ARENA_ARRAY(arena, uint16_t *, BLOCK_COUNT);
    }
    uint16_t **block = &table->blocks[codepoint / BLOCK_SIZE];
    if (!*block) {
        *block = ARENA_ARRAY(arena, uint16_t, BLOCK_SIZE);
    }
    return &(*block)[codepoint % BLOCK_SIZE];
}

Typefaces *typefaces_new(Arena *arena, const Font *const *fallbacks, size_t fallback_count) {
    Typefaces *typefaces = ARENA_NEW(arena, Typefaces);
    typefaces->arena = arena;
    typefaces->built_in = fonts_built_in(arena);
    typefaces->count = FONT_FACE_COUNT + fallback_count;
    typefaces->items = ARENA_ARRAY(arena, Typeface, typefaces->count);
    for (size_t i = 0; i < typefaces->count; i++) {
        typefaces->items[i].index = i;
        typefaces->items[i].font =
            i < FONT_FACE_COUNT ? typefaces->built_in->faces[i] : fallbacks[i - FONT_FACE_COUNT];
    }
    return typefaces;
}

/* Fonts map control characters to blank glyphs, which would hide them. */
uint16_t typeface_glyph(const Typeface *typeface, uint32_t codepoint) {
    bool is_control = codepoint < ' ' || (codepoint >= 0x7F && codepoint < 0xA0);
    return typeface->font && !is_control ? font_glyph(typeface->font, codepoint) : 0;
}

Typeface *typefaces_choose(Typefaces *typefaces, FontFace face, uint32_t codepoint) {
    if (typeface_glyph(&typefaces->items[face], codepoint)) {
        return &typefaces->items[face];
    }
    for (size_t i = 0; i < typefaces->count; i++) {
        if (typeface_glyph(&typefaces->items[i], codepoint)) {
            return &typefaces->items[i];
        }
    }
    uint16_t *is_listed = table_entry(typefaces->arena, &typefaces->is_missing, codepoint);
    if (!*is_listed) {
        *is_listed = 1;
        LIST_PUSH(typefaces->arena, &typefaces->missing, codepoint);
    }
    return &typefaces->items[FONT_REGULAR];
}

int typeface_width(const Typeface *typeface, uint32_t codepoint) {
    double ems = font_advance(typeface->font, typeface_glyph(typeface, codepoint));
    return (int)(ems * UNITS_PER_EM + 0.5);
}

uint16_t typeface_code(Arena *arena, Typeface *typeface, uint32_t codepoint) {
    uint16_t *code = table_entry(arena, &typeface->codes, codepoint);
    if (*code == 0) {
        if (typeface->drawn.count == MOST_CHARACTERS) {
            context_fail(arena_context(arena), INQUEST_ERROR_LIMIT,
                         "a PDF is limited to %d different characters in one font",
                         MOST_CHARACTERS);
        }
        LIST_PUSH(arena, &typeface->drawn, codepoint);
        *code = (uint16_t)typeface->drawn.count;
    }
    return *code;
}

bool character_is_mappable(uint32_t codepoint) {
    bool is_private_use = (codepoint >= 0xE000 && codepoint <= 0xF8FF) || codepoint >= 0xF0000;
    return !is_private_use && codepoint != 0xFEFF && codepoint != 0xFFFE && codepoint != 0xFFFF;
}
