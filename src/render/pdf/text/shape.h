/* Inline nodes as a row of glyphs, each with its font and width. Lengths are in points. */
#ifndef RENDER_PDF_TEXT_SHAPE_H
#define RENDER_PDF_TEXT_SHAPE_H

#include "document/document.h"
#include "render/pdf/text/typeface.h"

/* As 0xRRGGBB. Each is dark enough to read in greyscale. */
enum {
    COLOUR_TEXT = 0x16191D,
    COLOUR_MUTED = 0x565E69,
    COLOUR_CODE = 0x36414F,
    COLOUR_ACCENT = 0x1B4F8F,
    COLOUR_GOOD = 0x17603A,
    COLOUR_BAD = 0xA3231B
};

typedef struct Link {
    const char *target; /* "#id", or a URL */
    const char *description;
    struct Tag *tag; /* set when it is first drawn */
} Link;

typedef struct Style {
    FontFace face;
    double size;
    uint32_t colour;
    double rise;
    bool is_mark;
    Link *link;            /* may be NULL */
    const char *extracted; /* what a reader copies in place of the glyphs; may be NULL */
} Style;

typedef struct Glyph {
    uint32_t codepoint; /* a line feed forces a break, and has no typeface */
    float width;
    Typeface *typeface;
    const Style *style; /* shared by the glyphs of one node */
} Glyph;

typedef LIST(Glyph) Glyphs;

void shape_text(Typefaces *typefaces, Glyphs *glyphs, const char *text, Style style);

/* The inline children of `parent`: after other glyphs, or alone. */
void shape_more(Typefaces *typefaces, Glyphs *glyphs, const Node *parent, Style style);
Glyphs shape_children(Typefaces *typefaces, const Node *parent, Style style);

Link *link_new(Arena *arena, const char *target, const char *description);

double glyphs_width(const Glyph *glyphs, size_t count);

/* How many glyphs, of at least one, have the style of the first. */
size_t glyphs_in_style(const Glyph *glyphs, size_t count);

#endif
