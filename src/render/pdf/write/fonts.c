/* Embeds the used part of each font, with its widths and the characters that its codes mean. */
#include "base/big_endian.h"
#include "base/sha256.h"
#include "base/text.h"
#include "base/utf8.h"
#include "render/pdf/text/subset.h"
#include "render/pdf/write/parts.h"
#include "render/pdf/write/pen.h"

/* Offsets in bytes, from the OpenType specification. */
enum {
    HEAD_BOUNDS = 36,
    HEAD_STYLE = 44,
    HHEA_ASCENT = 4,
    HHEA_DESCENT = 6,
    OS2_CAPITAL_HEIGHT = 88
};

enum {
    STYLE_BOLD = 1,
    STYLE_ITALIC = 2,
    FLAG_SYMBOLIC = 4,
    FLAG_ITALIC = 64,
    /* A TrueType font's own tables overrule these, but a descriptor must have them. */
    ITALIC_ANGLE = -12,
    REGULAR_STEM = 80,
    BOLD_STEM = 140,
    SUBSET_TAG_LENGTH = 6,
    LETTER_COUNT = 26,
    MAPPINGS_PER_BLOCK = 100
};

static const char UNICODE_MAP_START[] =
    "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n"
    "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n"
    "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n"
    "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n";
static const char UNICODE_MAP_END[] =
    "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n";

static Bytes unicode_map(Arena *arena, const CodepointList *drawn) {
    Buffer map = buffer_new(arena);
    buffer_add_text(&map, UNICODE_MAP_START);
    for (size_t first = 0; first < drawn->count; first += MAPPINGS_PER_BLOCK) {
        size_t rest = drawn->count - first;
        size_t count = rest < MAPPINGS_PER_BLOCK ? rest : MAPPINGS_PER_BLOCK;
        buffer_format(&map, "%zu beginbfchar\n", count);
        for (size_t i = first; i < first + count; i++) {
            uint32_t codepoint = drawn->items[i];
            buffer_format(&map, "<%04zX> <", i + 1);
            pdf_write_utf16(&map, character_is_mappable(codepoint) ? codepoint : UTF8_REPLACEMENT);
            buffer_add_text(&map, ">\n");
        }
        buffer_add_text(&map, "endbfchar\n");
    }
    buffer_add_text(&map, UNICODE_MAP_END);
    return buffer_bytes(&map);
}

/* Six capitals that differ between subsets, a plus sign, and the font's own name. */
static const char *tagged_name(Arena *arena, const Font *font, Bytes program) {
    Sha256 hash = sha256_of(program);
    char tag[SUBSET_TAG_LENGTH + 1] = {0};
    for (size_t i = 0; i < SUBSET_TAG_LENGTH; i++) {
        tag[i] = (char)('A' + hash.hex[i] % LETTER_COUNT);
    }
    return text_format(arena, "%s+%s", tag, subset_font_name(arena, font));
}

static long read_length(const Font *font, const char *table, size_t at) {
    long units = (int16_t)read_16(font_table(font, table), at);
    return units * UNITS_PER_EM / (long)font_units_per_em(font);
}

static HPDF_Dict add_descriptor(PdfFile *file, const Font *font, const char *name) {
    uint32_t style = read_16(font_table(font, "head"), HEAD_STYLE);
    bool is_italic = style & STYLE_ITALIC;
    HPDF_Dict descriptor = pdf_new_object(file, "FontDescriptor");
    pdf_set_name(file, descriptor, "FontName", name);
    pdf_set_integer(file, descriptor, "Flags", FLAG_SYMBOLIC | (is_italic ? FLAG_ITALIC : 0));
    HPDF_Array bounds = pdf_add_array(file, descriptor, "FontBBox");
    for (size_t i = 0; i < 4; i++) {
        pdf_push(file, bounds, pdf_integer(file, read_length(font, "head", HEAD_BOUNDS + 2 * i)));
    }
    pdf_set_integer(file, descriptor, "ItalicAngle", is_italic ? ITALIC_ANGLE : 0);
    pdf_set_integer(file, descriptor, "Ascent", read_length(font, "hhea", HHEA_ASCENT));
    pdf_set_integer(file, descriptor, "Descent", read_length(font, "hhea", HHEA_DESCENT));
    pdf_set_integer(file, descriptor, "CapHeight", read_length(font, "OS/2", OS2_CAPITAL_HEIGHT));
    pdf_set_integer(file, descriptor, "StemV", style & STYLE_BOLD ? BOLD_STEM : REGULAR_STEM);
    return descriptor;
}

static void add_widths(PdfFile *file, HPDF_Dict font, const Typeface *typeface) {
    HPDF_Array widths = pdf_array(file);
    for (size_t i = 0; i < typeface->drawn.count; i++) {
        int width = typeface_width(typeface, typeface->drawn.items[i]);
        pdf_push(file, widths, pdf_integer(file, width));
    }
    HPDF_Array ranges = pdf_add_array(file, font, "W");
    pdf_push(file, ranges, pdf_integer(file, 1));
    pdf_push(file, ranges, widths);
}

static HPDF_Dict add_glyph_font(PdfFile *file, const Typeface *typeface, const char *name,
                                HPDF_Dict program) {
    HPDF_Dict descriptor = add_descriptor(file, typeface->font, name);
    pdf_set(file, descriptor, "FontFile2", program);
    HPDF_Dict font = pdf_new_object(file, "Font");
    pdf_set_name(file, font, "Subtype", "CIDFontType2");
    pdf_set_name(file, font, "BaseFont", name);
    pdf_set_name(file, font, "CIDToGIDMap", "Identity");
    pdf_set(file, font, "FontDescriptor", descriptor);
    HPDF_Dict system = pdf_add_dict(file, font, "CIDSystemInfo");
    pdf_set_text(file, system, "Registry", "Adobe");
    pdf_set_text(file, system, "Ordering", "Identity");
    pdf_set_integer(file, system, "Supplement", 0);
    add_widths(file, font, typeface);
    return font;
}

/* Returns the font program's stream. */
static HPDF_Dict add_font(PdfFile *file, const Typeface *typeface, HPDF_Dict fonts) {
    Bytes subset = subset_font(file->arena, typeface);
    const char *name = tagged_name(file->arena, typeface->font, subset);
    HPDF_Dict program = pdf_new_stream(file, subset);
    pdf_set_integer(file, program, "Length1", (long)subset.size);
    HPDF_Dict font = pdf_new_object(file, "Font");
    pdf_set_name(file, font, "Subtype", "Type0");
    pdf_set_name(file, font, "BaseFont", name);
    pdf_set_name(file, font, "Encoding", "Identity-H");
    HPDF_Array descendants = pdf_add_array(file, font, "DescendantFonts");
    pdf_push(file, descendants, add_glyph_font(file, typeface, name, program));
    pdf_set(file, font, "ToUnicode",
            pdf_new_stream(file, unicode_map(file->arena, &typeface->drawn)));
    pdf_set(file, fonts, text_format(file->arena, FONT_RESOURCE_FORMAT, typeface->index), font);
    return program;
}

void write_fonts(PdfFile *file, const Typefaces *typefaces, HPDF_Dict resources, HPDF_Dict record) {
    HPDF_Dict fonts = pdf_add_dict(file, resources, "Font");
    for (size_t i = 0; i < typefaces->count; i++) {
        if (typefaces->items[i].drawn.count == 0) {
            continue;
        }
        HPDF_Dict program = add_font(file, &typefaces->items[i], fonts);
        if (i >= FONT_FACE_COUNT) {
            const char *key = text_format(file->arena, PDF_FONT_KEY_FORMAT, i - FONT_FACE_COUNT);
            pdf_set(file, record, key, program);
        }
    }
}
