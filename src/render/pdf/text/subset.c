/* A TrueType subsetter. libharu's own loses the nested parts of composite glyphs, and knows no
 * character above U+FFFF. */
#include "render/pdf/text/subset.h"

#include "base/big_endian.h"
#include "base/sort.h"
#include "base/text.h"

/* Sizes and offsets in bytes, from the OpenType specification. */
enum {
    WORD_SIZE = 4,
    DIRECTORY_SIZE = 12,
    RECORD_SIZE = 16,
    HEAD_CHECKSUM = 8,
    HEAD_LOCA_FORMAT = 50,
    HHEA_METRIC_COUNT = 34,
    MAXP_GLYPH_COUNT = 4,
    GLYPH_HEADER_SIZE = 10,
    CMAP_SUBTABLE = 12,
    GROUPS_FIRST = 16,
    GROUP_SIZE = 12,
    NAME_COUNT = 2,
    NAME_STRINGS = 4,
    NAME_RECORDS = 6,
    NAME_RECORD_SIZE = 12,
    NAME_RECORD_ID = 6,
    NAME_RECORD_LENGTH = 8,
    NAME_RECORD_OFFSET = 10
};

enum {
    TRUETYPE_VERSION = 0x00010000,
    IS_COMPOSITE = 0x8000,
    PART_HAS_WIDE_OFFSETS = 0x01,
    PART_HAS_SCALE = 0x08,
    PART_HAS_NEXT = 0x20,
    PART_HAS_TWO_SCALES = 0x40,
    PART_HAS_MATRIX = 0x80,
    PLATFORM_WINDOWS = 3,
    WINDOWS_BASIC_PLANE = 1,
    WINDOWS_ALL_PLANES = 10,
    WINDOWS_ENGLISH = 0x409,
    FORMAT_GROUPS = 12,
    POSTSCRIPT_NAME_ID = 6,
    LONGEST_NAME = 63,
    LARGEST_OUTLINES = 1 << 27
};

static const uint32_t FONT_CHECKSUM = 0xB1B0AFBA;

typedef struct Subset {
    Arena *arena;
    const Font *font;
    LIST(uint16_t) glyphs;  /* the font's glyph for each of the subset's */
    uint16_t *part_numbers; /* the reverse, for parts of composite glyphs; 0 until needed */
    Buffer outlines;
    Buffer locations;
    Buffer metrics;
} Subset;

typedef struct FontTable {
    const char *tag;
    Bytes bytes;
} FontTable;

_Noreturn static void fail_for_size(const Subset *subset) {
    context_fail(arena_context(subset->arena), INQUEST_ERROR_LIMIT,
                 "the font %s needs more glyphs than a PDF font can hold",
                 subset_font_name(subset->arena, subset->font));
}

/* Empty for a blank glyph, and for one that lies outside its table. */
static Bytes outline_of(const Font *font, size_t glyph) {
    Bytes locations = font_table(font, "loca");
    bool is_long = read_16(font_table(font, "head"), HEAD_LOCA_FORMAT) != 0;
    size_t start = is_long ? read_32(locations, 4 * glyph) : 2 * read_16(locations, 2 * glyph);
    size_t end =
        is_long ? read_32(locations, 4 * glyph + 4) : 2 * read_16(locations, 2 * glyph + 2);
    return bytes_slice(font_table(font, "glyf"), start, end - start);
}

static size_t part_size(uint32_t flags) {
    size_t size = flags & PART_HAS_WIDE_OFFSETS ? 8 : 6;
    if (flags & PART_HAS_SCALE) {
        return size + 2;
    }
    if (flags & PART_HAS_TWO_SCALES) {
        return size + 4;
    }
    return flags & PART_HAS_MATRIX ? size + 8 : size;
}

static uint16_t include_part(Subset *subset, uint32_t glyph) {
    if (glyph >= font_glyph_count(subset->font)) {
        glyph = 0;
    }
    if (subset->part_numbers[glyph] == 0) {
        if (subset->glyphs.count == UINT16_MAX) {
            fail_for_size(subset);
        }
        subset->part_numbers[glyph] = (uint16_t)subset->glyphs.count;
        LIST_PUSH(subset->arena, &subset->glyphs, (uint16_t)glyph);
    }
    return subset->part_numbers[glyph];
}

static void pad_to_word(Buffer *buffer) {
    while (buffer->size % WORD_SIZE != 0) {
        buffer_add_char(buffer, 0);
    }
}

/* A composite glyph's parts join the end of the list, so their own parts follow in turn. */
static void copy_outline(Subset *subset, uint16_t glyph) {
    Bytes outline = outline_of(subset->font, glyph);
    size_t start = subset->outlines.size;
    if (start > LARGEST_OUTLINES) {
        fail_for_size(subset);
    }
    buffer_add(&subset->outlines, outline.data, outline.size);
    pad_to_word(&subset->outlines);
    buffer_add_32(&subset->locations, subset->outlines.size);
    bool has_part = read_16(outline, 0) & IS_COMPOSITE;
    for (size_t at = GLYPH_HEADER_SIZE; has_part && at + 4 <= outline.size;) {
        uint32_t flags = read_16(outline, at);
        uint16_t part = include_part(subset, read_16(outline, at + 2));
        buffer_set_16(&subset->outlines, start + at + 2, part);
        has_part = flags & PART_HAS_NEXT;
        at += part_size(flags);
    }
}

/* Glyphs past the last full metric share its width, and have a side bearing alone. */
static void copy_metric(Subset *subset, size_t glyph) {
    Bytes metrics = font_table(subset->font, "hmtx");
    size_t count = read_16(font_table(subset->font, "hhea"), HHEA_METRIC_COUNT);
    size_t width_at = 4 * (glyph < count ? glyph : count - 1);
    size_t bearing_at = glyph < count ? width_at + 2 : 4 * count + 2 * (glyph - count);
    buffer_add_16(&subset->metrics, read_16(metrics, width_at));
    buffer_add_16(&subset->metrics, read_16(metrics, bearing_at));
}

static Buffer copy_with(const Subset *subset, const char *tag, size_t at, size_t value) {
    Bytes table = font_table(subset->font, tag);
    Buffer copy = buffer_new(subset->arena);
    buffer_add(&copy, table.data, table.size);
    buffer_set_16(&copy, at, value);
    return copy;
}

static void add_fields(Buffer *out, const size_t *fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_add_16(out, fields[i]);
    }
}

typedef struct Mapping {
    uint32_t codepoint;
    size_t glyph;
} Mapping;

static int compare_mappings(const void *a, const void *b) {
    return compare_numbers(((const Mapping *)a)->codepoint, ((const Mapping *)b)->codepoint);
}

static Bytes character_map(Arena *arena, const CodepointList *drawn) {
    Mapping *mappings = ARENA_ARRAY(arena, Mapping, drawn->count);
    for (size_t i = 0; i < drawn->count; i++) {
        mappings[i] = (Mapping){drawn->items[i], i + 1};
    }
    sort_stable(arena, mappings, drawn->count, sizeof *mappings, compare_mappings);
    const size_t header[] = {
        0, 1, PLATFORM_WINDOWS, WINDOWS_ALL_PLANES, 0, CMAP_SUBTABLE, FORMAT_GROUPS, 0};
    Buffer map = buffer_new(arena);
    add_fields(&map, header, COUNT_OF(header));
    buffer_add_32(&map, GROUPS_FIRST + drawn->count * GROUP_SIZE);
    buffer_add_32(&map, 0);
    buffer_add_32(&map, drawn->count);
    for (size_t i = 0; i < drawn->count; i++) {
        buffer_add_32(&map, mappings[i].codepoint);
        buffer_add_32(&map, mappings[i].codepoint);
        buffer_add_32(&map, mappings[i].glyph);
    }
    return buffer_bytes(&map);
}

/* Dropping the zero bytes reads ASCII in UTF-16 and in the old Macintosh encoding alike. */
const char *subset_font_name(Arena *arena, const Font *font) {
    Bytes table = font_table(font, "name");
    Buffer name = buffer_new(arena);
    for (size_t i = 0; i < read_16(table, NAME_COUNT) && name.size == 0; i++) {
        Bytes record = bytes_slice(table, NAME_RECORDS + i * NAME_RECORD_SIZE, NAME_RECORD_SIZE);
        if (read_16(record, NAME_RECORD_ID) != POSTSCRIPT_NAME_ID) {
            continue;
        }
        size_t start = read_16(table, NAME_STRINGS) + read_16(record, NAME_RECORD_OFFSET);
        Bytes text = bytes_slice(table, start, read_16(record, NAME_RECORD_LENGTH));
        for (size_t at = 0; at < text.size && name.size < LONGEST_NAME; at++) {
            char character = (char)text.data[at];
            if (ascii_is_letter(character) || ascii_is_digit(character) || character == '-') {
                buffer_add_char(&name, character);
            }
        }
    }
    return name.size > 0 ? buffer_text(&name) : "Unnamed";
}

static Bytes name_table(Arena *arena, const Font *font) {
    Buffer text = buffer_new(arena);
    for (const char *each = subset_font_name(arena, font); *each; each++) {
        buffer_add_16(&text, (unsigned char)*each);
    }
    const size_t header[] = {0, 1, NAME_RECORDS + NAME_RECORD_SIZE};
    const size_t record[] = {PLATFORM_WINDOWS,   WINDOWS_BASIC_PLANE, WINDOWS_ENGLISH,
                             POSTSCRIPT_NAME_ID, text.size,           0};
    Buffer table = buffer_new(arena);
    add_fields(&table, header, COUNT_OF(header));
    add_fields(&table, record, COUNT_OF(record));
    buffer_add(&table, text.data, text.size);
    return buffer_bytes(&table);
}

static uint32_t checksum(Bytes bytes) {
    uint32_t sum = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        sum += (uint32_t)bytes.data[i] << (8 * (WORD_SIZE - 1 - i % WORD_SIZE));
    }
    return sum;
}

static void write_directory_header(Buffer *out, size_t count) {
    size_t log2 = 0;
    while ((size_t)2 << log2 <= count) {
        log2++;
    }
    size_t range = (size_t)RECORD_SIZE << log2;
    const size_t fields[] = {count, range, log2, count * RECORD_SIZE - range};
    buffer_add_32(out, TRUETYPE_VERSION);
    add_fields(out, fields, COUNT_OF(fields));
}

/* The tables come in the order of their tags. Empty ones are left out. */
static Bytes assemble(Arena *arena, const FontTable *tables, size_t table_count) {
    size_t count = 0;
    for (size_t i = 0; i < table_count; i++) {
        count += tables[i].bytes.size > 0;
    }
    Buffer out = buffer_new(arena);
    Buffer body = buffer_new(arena);
    size_t checksum_at = 0;
    write_directory_header(&out, count);
    for (const FontTable *table = tables; table < tables + table_count; table++) {
        size_t offset = DIRECTORY_SIZE + count * RECORD_SIZE + body.size;
        if (text_equal(table->tag, "head")) {
            checksum_at = offset + HEAD_CHECKSUM;
        }
        if (table->bytes.size > 0) {
            buffer_add_text(&out, table->tag);
            buffer_add_32(&out, checksum(table->bytes));
            buffer_add_32(&out, offset);
            buffer_add_32(&out, table->bytes.size);
            buffer_add(&body, table->bytes.data, table->bytes.size);
            pad_to_word(&body);
        }
    }
    buffer_add(&out, body.data, body.size);
    uint32_t adjustment = FONT_CHECKSUM - checksum(buffer_bytes(&out));
    buffer_set_16(&out, checksum_at, adjustment >> 16);
    buffer_set_16(&out, checksum_at + 2, adjustment);
    return buffer_bytes(&out);
}

static Subset collect_glyphs(Arena *arena, const Typeface *typeface) {
    Subset subset = {.arena = arena, .font = typeface->font};
    subset.part_numbers = ARENA_ARRAY(arena, uint16_t, font_glyph_count(subset.font));
    subset.outlines = buffer_new(arena);
    subset.locations = buffer_new(arena);
    subset.metrics = buffer_new(arena);
    LIST_PUSH(arena, &subset.glyphs, 0);
    for (size_t i = 0; i < typeface->drawn.count; i++) {
        LIST_PUSH(arena, &subset.glyphs, typeface_glyph(typeface, typeface->drawn.items[i]));
    }
    buffer_add_32(&subset.locations, 0);
    for (size_t i = 0; i < subset.glyphs.count; i++) {
        copy_outline(&subset, subset.glyphs.items[i]);
        copy_metric(&subset, subset.glyphs.items[i]);
    }
    /* The table must exist even if every glyph is blank. */
    buffer_add_32(&subset.outlines, 0);
    return subset;
}

Bytes subset_font(Arena *arena, const Typeface *typeface) {
    const Font *font = typeface->font;
    Subset subset = collect_glyphs(arena, typeface);
    Buffer head = copy_with(&subset, "head", HEAD_LOCA_FORMAT, 1);
    buffer_set_16(&head, HEAD_CHECKSUM, 0);
    buffer_set_16(&head, HEAD_CHECKSUM + 2, 0);
    Buffer hhea = copy_with(&subset, "hhea", HHEA_METRIC_COUNT, subset.glyphs.count);
    Buffer maxp = copy_with(&subset, "maxp", MAXP_GLYPH_COUNT, subset.glyphs.count);
    const FontTable tables[] = {
        {"OS/2", font_table(font, "OS/2")},
        {"cmap", character_map(arena, &typeface->drawn)},
        {"cvt ", font_table(font, "cvt ")},
        {"fpgm", font_table(font, "fpgm")},
        {"glyf", buffer_bytes(&subset.outlines)},
        {"head", buffer_bytes(&head)},
        {"hhea", buffer_bytes(&hhea)},
        {"hmtx", buffer_bytes(&subset.metrics)},
        {"loca", buffer_bytes(&subset.locations)},
        {"maxp", buffer_bytes(&maxp)},
        {"name", name_table(arena, font)},
        {"prep", font_table(font, "prep")},
    };
    return assemble(arena, tables, COUNT_OF(tables));
}
