/* The TrueType reader, on the built-in font and on a small one written out here. */
#include "support/unit.h"

#include "font/font.h"

#include <stdlib.h>
#include <string.h>

#define U16(value) (unsigned char)((value) >> 8 & 0xFF), (unsigned char)((value)&0xFF)
#define U32(value) U16((value) >> 16), U16(value)
#define RECORD(a, b, c, d, offset, length) a, b, c, d, U32(0), U32(offset), U32(length)

enum {
    GROUPS_ENCODING_AT = 252
};

/* clang-format off */
static const unsigned char SMALL_FONT[] = {
    U32(0x00010000), U16(7), U16(0), U16(0), U16(0),
    RECORD('h', 'e', 'a', 'd', 124, 54), RECORD('h', 'h', 'e', 'a', 178, 36),
    RECORD('m', 'a', 'x', 'p', 214, 6), RECORD('h', 'm', 't', 'x', 220, 8),
    RECORD('l', 'o', 'c', 'a', 228, 10), RECORD('g', 'l', 'y', 'f', 238, 0),
    RECORD('c', 'm', 'a', 'p', 238, 104),
    [124 + 18] = U16(1000),                           /* units per em */
    [178 + 34] = U16(2),                              /* metrics */
    [214 + 4] = U16(4),                               /* glyphs */
    [220] = U16(250), U16(0), U16(600), U16(0),
    [238] = U16(0), U16(2), U16(3), U16(1), U32(20), U16(3), U16(10), U32(64),
    /* Segments: A and B by a delta; x and y through the glyph array. */
    U16(4), U16(44), U16(0), U16(6), U16(0), U16(0), U16(0),
    U16('B'), U16('y'), U16(0xFFFF), U16(0), U16('A'), U16('x'), U16(0xFFFF),
    U16(0x10001 - 'A'), U16(0), U16(1), U16(0), U16(4), U16(0), U16(3), U16(0),
    /* Groups: A and B; U+1F600, and U+1F601, whose glyph is past the last. */
    U16(12), U16(0), U32(40), U32(0), U32(2),
    U32('A'), U32('B'), U32(1), U32(0x1F600), U32(0x1F601), U32(3)
};
/* clang-format on */

typedef struct Trial {
    Context context;
    Arena *arena;
    Bytes bytes;
    const Font *font;
} Trial;

static void parse(void *data) {
    Trial *trial = data;
    trial->arena = arena_new(&trial->context);
    trial->font = trial->bytes.data ? font_parse(trial->arena, "my.ttf", trial->bytes)
                                    : fonts_built_in(trial->arena)->faces[FONT_REGULAR];
}

static void roboto_has_its_published_widths(void **state) {
    (void)state;
    Trial trial = {0};
    assert_true(context_try(&trial.context, parse, &trial));
    assert_int_equal(font_units_per_em(trial.font), 2048);
    assert_true(font_text_width(trial.font, "0123456789", 1) ==
                font_text_width(trial.font, "1", 10));
    assert_float_equal(font_text_width(trial.font, "0", 1), 0.562, 0.001);
    assert_int_not_equal(font_glyph(trial.font, 0x2265), 0);
    assert_true(font_text_width(trial.font, "中文", 10) == 20);
    assert_int_equal(font_table(trial.font, "head").size, 54);
    assert_null(font_table(trial.font, "none").data);
    arena_release(trial.arena);
}

static void groups_reach_past_the_basic_plane(void **state) {
    (void)state;
    Trial trial = {.bytes = {SMALL_FONT, sizeof SMALL_FONT}};
    assert_true(context_try(&trial.context, parse, &trial));
    assert_int_equal(font_glyph(trial.font, 'B'), 2);
    assert_int_equal(font_glyph(trial.font, 'C'), 0);
    assert_int_equal(font_glyph(trial.font, 0x1F600), 3);
    assert_int_equal(font_glyph(trial.font, 0x1F601), 0);
    assert_true(font_advance(trial.font, 0) == 0.25);
    assert_true(font_advance(trial.font, 3) == 0.6);
    arena_release(trial.arena);
}

static void segments_map_by_delta_and_by_array(void **state) {
    (void)state;
    unsigned char bytes[sizeof SMALL_FONT];
    memcpy(bytes, SMALL_FONT, sizeof bytes);
    bytes[GROUPS_ENCODING_AT + 1] = 2; /* no longer Unicode */
    Trial trial = {.bytes = {bytes, sizeof bytes}};
    assert_true(context_try(&trial.context, parse, &trial));
    assert_int_equal(font_glyph(trial.font, '@'), 0);
    assert_int_equal(font_glyph(trial.font, 'B'), 2);
    assert_int_equal(font_glyph(trial.font, 'x'), 3);
    assert_int_equal(font_glyph(trial.font, 'y'), 0);
    assert_int_equal(font_glyph(trial.font, 0x1F600), 0);
    arena_release(trial.arena);
}

static void a_font_cut_at_any_length_is_refused_by_name(void **state) {
    (void)state;
    for (size_t size = 1; size < sizeof SMALL_FONT; size++) {
        unsigned char *bytes = memcpy(malloc(size), SMALL_FONT, size);
        Trial trial = {.bytes = {bytes, size}};
        assert_false(context_try(&trial.context, parse, &trial));
        assert_int_equal(trial.context.error.status, INQUEST_ERROR_INPUT);
        assert_non_null(strstr(trial.context.error.message, "my.ttf"));
        arena_release(trial.arena);
        free(bytes);
    }
}

static void a_damaged_font_is_refused_or_read_within_bounds(void **state) {
    (void)state;
    static const uint32_t CODEPOINTS[] = {'A', 'x', 0xFFFF, 0x1F600, 0x10FFFF};
    for (size_t at = 0; at < sizeof SMALL_FONT; at++) {
        unsigned char bytes[sizeof SMALL_FONT];
        memcpy(bytes, SMALL_FONT, sizeof bytes);
        bytes[at] ^= 0xFF;
        Trial trial = {.bytes = {bytes, sizeof bytes}};
        bool is_read = context_try(&trial.context, parse, &trial);
        for (size_t i = 0; is_read && i < COUNT_OF(CODEPOINTS); i++) {
            uint16_t glyph = font_glyph(trial.font, CODEPOINTS[i]);
            assert_true(glyph < font_glyph_count(trial.font));
            assert_true(font_advance(trial.font, glyph) >= 0);
        }
        arena_release(trial.arena);
    }
}

static void other_kinds_of_font_are_named(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"OTTO", "PostScript"}, {"ttcf", "collection"}, {"wOF2", "web font"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Trial trial = {.bytes = {(const unsigned char *)CASES[i][0], 4}};
        assert_false(context_try(&trial.context, parse, &trial));
        assert_non_null(strstr(trial.context.error.message, CASES[i][1]));
        arena_release(trial.arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roboto_has_its_published_widths),
        cmocka_unit_test(groups_reach_past_the_basic_plane),
        cmocka_unit_test(segments_map_by_delta_and_by_array),
        cmocka_unit_test(a_font_cut_at_any_length_is_refused_by_name),
        cmocka_unit_test(a_damaged_font_is_refused_or_read_within_bounds),
        cmocka_unit_test(other_kinds_of_font_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
