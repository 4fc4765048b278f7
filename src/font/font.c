/* A TrueType reader. Parsing only finds and checks the tables; look-ups read them in place. */
#include "font/font.h"

#include "base/embedded.h"
#include "base/utf8.h"

#include <string.h>

/* Sizes and offsets in bytes, from the OpenType specification. */
enum {
    TAG_SIZE = 4,
    DIRECTORY_TABLE_COUNT = 4,
    DIRECTORY_RECORDS = 12,
    RECORD_OFFSET = 8,
    RECORD_LENGTH = 12,
    RECORD_SIZE = 16,
    HEAD_UNITS_PER_EM = 18,
    HEAD_LOCA_FORMAT = 50,
    HEAD_SIZE = 54,
    HHEA_METRIC_COUNT = 34,
    HHEA_SIZE = 36,
    MAXP_GLYPH_COUNT = 4,
    MAXP_SIZE = 6,
    METRIC_SIZE = 4,
    CMAP_RECORDS = 4,
    CMAP_RECORD_SIZE = 8,
    SEGMENTS_ARRAY_SIZE = 6,
    SEGMENTS_ENDS = 14,
    GROUPS_COUNT = 12,
    GROUPS_FIRST = 16,
    GROUP_SIZE = 12
};

enum {
    TRUETYPE_VERSION = 0x00010000,
    LEAST_UNITS_PER_EM = 16,
    PLATFORM_UNICODE = 0,
    PLATFORM_WINDOWS = 3,
    WINDOWS_BASIC_PLANE = 1,
    WINDOWS_ALL_PLANES = 10,
    FORMAT_SEGMENTS = 4,
    FORMAT_GROUPS = 12,
    ASCII_COUNT = 128
};

struct Font {
    const char *name;
    Bytes bytes;
    Bytes metrics;
    Bytes map; /* from the chosen cmap subtable to the end of its table */
    unsigned units_per_em;
    unsigned glyph_count;
    unsigned metric_count;
    uint16_t ascii_glyphs[ASCII_COUNT];
};

/* Every read goes through here, and gives 0 past the end. */
static uint32_t read_16(Bytes bytes, size_t at) {
    if (at >= bytes.size || bytes.size - at < 2) {
        return 0;
    }
    return (uint32_t)bytes.data[at] << 8 | bytes.data[at + 1];
}

static uint32_t read_32(Bytes bytes, size_t at) {
    return read_16(bytes, at) << 16 | read_16(bytes, at + 2);
}

static Bytes slice(Bytes bytes, size_t at, size_t size) {
    if (at > bytes.size || size > bytes.size - at) {
        return (Bytes){0};
    }
    return (Bytes){bytes.data + at, size};
}

static bool has_tag(Bytes bytes, const char *tag) {
    return bytes.size >= TAG_SIZE && memcmp(bytes.data, tag, TAG_SIZE) == 0;
}

static Bytes directory_record(const Font *font, size_t index) {
    return slice(font->bytes, DIRECTORY_RECORDS + index * RECORD_SIZE, RECORD_SIZE);
}

static Bytes table_of(const Font *font, Bytes record) {
    return slice(font->bytes, read_32(record, RECORD_OFFSET), read_32(record, RECORD_LENGTH));
}

Bytes font_table(const Font *font, const char *tag) {
    for (size_t i = 0; i < read_16(font->bytes, DIRECTORY_TABLE_COUNT); i++) {
        Bytes record = directory_record(font, i);
        if (has_tag(record, tag)) {
            return table_of(font, record);
        }
    }
    return (Bytes){0};
}

static uint32_t glyph_in_segments(Bytes map, uint32_t codepoint) {
    size_t count = read_16(map, SEGMENTS_ARRAY_SIZE) / 2;
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (read_16(map, SEGMENTS_ENDS + 2 * middle) < codepoint) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    /* Parallel arrays: ends, two bytes of padding, starts, deltas, offsets into the glyph array. */
    size_t start_at = SEGMENTS_ENDS + 2 * count + 2 + 2 * low;
    size_t offset_at = start_at + 4 * count;
    uint32_t start = read_16(map, start_at);
    uint32_t delta = read_16(map, start_at + 2 * count);
    uint32_t offset = read_16(map, offset_at);
    if (low == count || codepoint < start) {
        return 0;
    }
    if (offset == 0) {
        return (uint16_t)(codepoint + delta);
    }
    uint32_t glyph = read_16(map, offset_at + offset + 2 * (codepoint - start));
    return glyph ? (uint16_t)(glyph + delta) : 0;
}

static uint32_t glyph_in_groups(Bytes map, uint32_t codepoint) {
    size_t low = 0;
    for (size_t high = read_32(map, GROUPS_COUNT); low < high;) {
        size_t middle = low + (high - low) / 2;
        Bytes group = slice(map, GROUPS_FIRST + middle * GROUP_SIZE, GROUP_SIZE);
        uint32_t first = read_32(group, 0);
        uint32_t last = read_32(group, 4);
        if (codepoint < first) {
            high = middle;
        } else if (codepoint > last) {
            low = middle + 1;
        } else {
            return read_32(group, 8) + (codepoint - first);
        }
    }
    return 0;
}

static uint16_t look_up(const Font *font, uint32_t codepoint) {
    uint32_t glyph = read_16(font->map, 0) == FORMAT_GROUPS
                         ? glyph_in_groups(font->map, codepoint)
                         : glyph_in_segments(font->map, codepoint);
    return glyph < font->glyph_count ? (uint16_t)glyph : 0;
}

_Noreturn static void refuse(Arena *arena, const Font *font, const char *cause) {
    context_fail_at(arena_context(arena), INQUEST_ERROR_INPUT, (Place){.file = font->name},
                    "expected a TrueType font (.ttf), but %s", cause);
}

static void check_directory(Arena *arena, const Font *font) {
    if (has_tag(font->bytes, "OTTO")) {
        refuse(arena, font, "this one has PostScript (CFF) outlines");
    }
    if (has_tag(font->bytes, "ttcf")) {
        refuse(arena, font, "this is a collection of fonts");
    }
    if (has_tag(font->bytes, "wOFF") || has_tag(font->bytes, "wOF2")) {
        refuse(arena, font, "this is a compressed web font");
    }
    if (read_32(font->bytes, 0) != TRUETYPE_VERSION && !has_tag(font->bytes, "true")) {
        refuse(arena, font, "the file does not begin like one");
    }
    for (size_t i = 0; i < read_16(font->bytes, DIRECTORY_TABLE_COUNT); i++) {
        Bytes record = directory_record(font, i);
        if (!record.data || !table_of(font, record).data) {
            refuse(arena, font, "the file is cut short");
        }
    }
}

static Bytes require_table(Arena *arena, const Font *font, const char *tag, size_t least_size) {
    Bytes table = font_table(font, tag);
    if (!table.data || table.size < least_size) {
        context_fail_at(arena_context(arena), INQUEST_ERROR_INPUT, (Place){.file = font->name},
                        "the font's \"%s\" table is %s", tag, table.data ? "too short" : "missing");
    }
    return table;
}

static void read_metrics(Arena *arena, Font *font) {
    Bytes head = require_table(arena, font, "head", HEAD_SIZE);
    font->units_per_em = read_16(head, HEAD_UNITS_PER_EM);
    font->glyph_count = read_16(require_table(arena, font, "maxp", MAXP_SIZE), MAXP_GLYPH_COUNT);
    font->metric_count = read_16(require_table(arena, font, "hhea", HHEA_SIZE), HHEA_METRIC_COUNT);
    if (font->units_per_em < LEAST_UNITS_PER_EM || !font->glyph_count || !font->metric_count) {
        refuse(arena, font, "its metrics are damaged");
    }
    font->metrics = require_table(arena, font, "hmtx", font->metric_count * METRIC_SIZE);
    size_t location_size = read_16(head, HEAD_LOCA_FORMAT) ? 4 : 2;
    require_table(arena, font, "glyf", 0);
    require_table(arena, font, "loca", (font->glyph_count + 1) * location_size);
}

static bool is_unicode(Bytes record) {
    uint32_t platform = read_16(record, 0);
    uint32_t encoding = read_16(record, 2);
    return platform == PLATFORM_UNICODE ||
           (platform == PLATFORM_WINDOWS &&
            (encoding == WINDOWS_BASIC_PLANE || encoding == WINDOWS_ALL_PLANES));
}

static bool is_whole_map(Bytes map) {
    if (read_16(map, 0) == FORMAT_SEGMENTS) {
        return map.size >= SEGMENTS_ENDS + 2 + 4 * read_16(map, SEGMENTS_ARRAY_SIZE);
    }
    return read_16(map, 0) == FORMAT_GROUPS && map.size >= GROUPS_FIRST &&
           read_32(map, GROUPS_COUNT) <= (map.size - GROUPS_FIRST) / GROUP_SIZE;
}

/* Groups are preferred to segments, which stop at U+FFFF. */
static void choose_map(Arena *arena, Font *font) {
    Bytes cmap = require_table(arena, font, "cmap", CMAP_RECORDS);
    for (size_t i = 0; i < read_16(cmap, 2); i++) {
        Bytes record = slice(cmap, CMAP_RECORDS + i * CMAP_RECORD_SIZE, CMAP_RECORD_SIZE);
        size_t offset = read_32(record, 4);
        Bytes map = slice(cmap, offset, cmap.size - offset);
        if (is_unicode(record) && is_whole_map(map) && read_16(map, 0) > read_16(font->map, 0)) {
            font->map = map;
        }
    }
    if (!font->map.data) {
        refuse(arena, font, "it has no Unicode character map");
    }
}

const Font *font_parse(Arena *arena, const char *name, Bytes bytes) {
    Font *font = ARENA_NEW(arena, Font);
    font->name = name;
    font->bytes = bytes;
    check_directory(arena, font);
    read_metrics(arena, font);
    choose_map(arena, font);
    for (uint32_t codepoint = 0; codepoint < ASCII_COUNT; codepoint++) {
        font->ascii_glyphs[codepoint] = look_up(font, codepoint);
    }
    return font;
}

const Fonts *fonts_built_in(Arena *arena) {
    static const char *const NAMES[FONT_FACE_COUNT] = {"fonts/regular.ttf", "fonts/bold.ttf",
                                                       "fonts/italic.ttf"};
    Fonts *fonts = ARENA_NEW(arena, Fonts);
    for (size_t face = 0; face < FONT_FACE_COUNT; face++) {
        fonts->faces[face] = font_parse(arena, NAMES[face], embedded_find(NAMES[face]));
    }
    return fonts;
}

unsigned font_units_per_em(const Font *font) {
    return font->units_per_em;
}

unsigned font_glyph_count(const Font *font) {
    return font->glyph_count;
}

uint16_t font_glyph(const Font *font, uint32_t codepoint) {
    return codepoint < ASCII_COUNT ? font->ascii_glyphs[codepoint] : look_up(font, codepoint);
}

double font_advance(const Font *font, uint16_t glyph) {
    /* Glyphs past the last metric share its width. */
    size_t index = glyph < font->metric_count ? glyph : font->metric_count - 1;
    return (double)read_16(font->metrics, index * METRIC_SIZE) / font->units_per_em;
}

double font_text_width(const Font *font, const char *text, double size) {
    double ems = 0;
    for (uint32_t codepoint = utf8_next(&text); codepoint; codepoint = utf8_next(&text)) {
        uint16_t glyph = font_glyph(font, codepoint);
        ems += glyph ? font_advance(font, glyph) : 1;
    }
    return ems * size;
}
