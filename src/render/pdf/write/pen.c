/* Numbers, colours and text in a content stream. */
#include "render/pdf/write/pen.h"

#include "base/number.h"
#include "base/utf8.h"
#include "render/pdf/write/file.h"

enum {
    DECIMALS = 2,
    COLOUR_DECIMALS = 3,
    CHANNEL_MAX = 0xFF,
    LONGEST_RUN = 256, /* glyphs in one string */
    LONGEST_CODE = 4   /* bytes, when both of its own are escaped */
};

void pen_write(Pen *pen, const double *operands, size_t count, const char *operation) {
    for (size_t i = 0; i < count; i++) {
        number_write_short(&pen->out, operands[i], DECIMALS);
        buffer_add_char(&pen->out, ' ');
    }
    buffer_add_text(&pen->out, operation);
    buffer_add_char(&pen->out, '\n');
}

static void write_colour(Pen *pen, uint32_t colour, const char *operation) {
    for (int shift = 16; shift >= 0; shift -= 8) {
        double channel = (double)(colour >> shift & CHANNEL_MAX) / CHANNEL_MAX;
        number_write_short(&pen->out, channel, COLOUR_DECIMALS);
        buffer_add_char(&pen->out, ' ');
    }
    pen_write(pen, NULL, 0, operation);
}

void pen_set_fill(Pen *pen, uint32_t colour) {
    if (!pen->knows_fill || pen->fill != colour) {
        write_colour(pen, colour, "rg");
        pen->fill = colour;
        pen->knows_fill = true;
    }
}

void pen_set_stroke(Pen *pen, uint32_t colour) {
    write_colour(pen, colour, "RG");
}

void pen_forget(Pen *pen) {
    pen->typeface = NULL;
    pen->knows_fill = false;
}

static void set_font(Pen *pen, const Glyph *glyph) {
    if (pen->typeface != glyph->typeface || pen->font_size != glyph->style->size) {
        pen->typeface = glyph->typeface;
        pen->font_size = glyph->style->size;
        buffer_format(&pen->out, "/" FONT_RESOURCE_FORMAT " ", glyph->typeface->index);
        PEN_WRITE(pen, "Tf", pen->font_size);
    }
}

/* Returns how many bytes it takes in a string. */
static size_t put_string_byte(char *out, char byte) {
    if (byte != '(' && byte != ')' && byte != '\\' && byte != '\r') {
        out[0] = byte;
        return 1;
    }
    out[0] = '\\';
    out[1] = byte == '\r' ? 'r' : byte;
    return 2;
}

/* Glyphs of one style, which may change font. */
static void show_glyphs(Pen *pen, const Glyph *glyphs, size_t count) {
    for (const Glyph *end = glyphs + count; glyphs < end;) {
        const Glyph *limit = end - glyphs > LONGEST_RUN ? glyphs + LONGEST_RUN : end;
        char string[1 + LONGEST_RUN * LONGEST_CODE];
        size_t size = 0;
        string[size++] = '(';
        set_font(pen, glyphs);
        for (; glyphs < limit && glyphs->typeface == pen->typeface; glyphs++) {
            uint16_t code = typeface_code(pen->out.arena, glyphs->typeface, glyphs->codepoint);
            size += put_string_byte(string + size, (char)(code >> 8));
            size += put_string_byte(string + size, (char)code);
        }
        buffer_add(&pen->out, string, size);
        buffer_add_text(&pen->out, ") Tj\n");
    }
}

static void show_as(Pen *pen, const Glyph *glyphs, size_t count, const char *extracted) {
    buffer_add_text(&pen->out, "/Span <</ActualText ");
    pdf_write_wide_text(&pen->out, extracted);
    buffer_add_text(&pen->out, ">> BDC\n");
    show_glyphs(pen, glyphs, count);
    buffer_add_text(&pen->out, "EMC\n");
}

/* A character that a font's Unicode map may not name carries itself as replacement text. */
static void show_own_text(Pen *pen, const Glyph *glyphs, size_t count) {
    size_t start = 0;
    for (size_t at = 0; at < count; at++) {
        if (!character_is_mappable(glyphs[at].codepoint)) {
            char character[UTF8_MAX_SIZE + 1] = {0};
            utf8_encode(glyphs[at].codepoint, character);
            show_glyphs(pen, glyphs + start, at - start);
            show_as(pen, glyphs + at, 1, character);
            start = at + 1;
        }
    }
    show_glyphs(pen, glyphs + start, count - start);
}

void pen_show(Pen *pen, const Glyph *glyphs, size_t count, Point start) {
    for (size_t at = 0; at < count;) {
        const Style *style = glyphs[at].style;
        size_t size = glyphs_in_style(glyphs + at, count - at);
        pen_set_fill(pen, style->colour);
        buffer_add_text(&pen->out, "BT\n");
        PEN_WRITE(pen, "Td", start.x, start.y + style->rise);
        if (style->extracted) {
            show_as(pen, glyphs + at, size, style->extracted);
        } else {
            show_own_text(pen, glyphs + at, size);
        }
        buffer_add_text(&pen->out, "ET\n");
        start.x += glyphs_width(glyphs + at, size);
        at += size;
    }
}
