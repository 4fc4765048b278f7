/* SVG figures: what a page gets, and what a file must carry. */
#include "support/unit.h"

#include "render/svg.h"
#include "render/xml.h"

#include <string.h>

#define MARKUP "<script>\"&\x01"
#define CAVEAT                                                                                     \
    "The checkpoint is inferred from an alias,  and not recorded.\nRefill"                         \
    "isnotSSDlatencyandthiswordrunsonforlongerthananylineofanarrowfigurecouldhold. The end."

static Context context;
static Arena *arena;

static const char *render(const char *text, inquest_view view) {
    ChartSpec spec = {.kind = CHART_ROWS, .x.title = text};
    LIST_PUSH(arena, &spec.rows, text);
    ChartSeries *series = chart_add_series(arena, &spec, text, MARK_DOTS, 0);
    LIST_PUSH(arena, &series->points,
              (ChartPoint){.x = 5, .label = text, .tip = text, .value_id = text});
    DocumentNote note = {.number = 3, .label = text, .text = CAVEAT, .is_quoted = true};
    Credit credit = {.sources = "run.json (SHA-256 1a2b)"};
    LIST_PUSH(arena, &credit.notes, &note);
    Node *node = node_add(arena, NULL, NODE_FIGURE);
    node->figure = &(Figure){.chart = &spec, .alternative = text};
    node->credit = &credit;
    node_add_text(arena, node_add(arena, node, NODE_CAPTION), "Figure 1. A caption.");
    Buffer out = buffer_new(arena);
    svg_render(&out, fonts_built_in(arena), node, &view);
    return buffer_text(&out);
}

static const char *visible_text(const char *svg) {
    Buffer text = buffer_new(arena);
    bool in_tag = false;
    for (const char *cursor = strstr(svg, "</desc>"); *cursor; cursor++) {
        in_tag |= *cursor == '<';
        if (!in_tag) {
            buffer_add_char(&text, *cursor);
        }
        in_tag &= *cursor != '>';
    }
    return buffer_text(&text);
}

static void a_file_shows_its_caption_source_and_caveats_word_for_word(void **state) {
    (void)state;
    const char *svg = render("Limit", (inquest_view){.width = 300});
    assert_non_null(strstr(visible_text(svg), "3. Limit: “" CAVEAT "”"));
    assert_non_null(strstr(visible_text(svg), "Figure 1. A caption."));
    assert_non_null(strstr(visible_text(svg), "Source: run.json (SHA-256 1a2b)"));
    assert_non_null(strstr(svg, "xmlns=\"http://www.w3.org/2000/svg\""));
    assert_null(strstr(svg, "class="));
    assert_null(strstr(svg, "style"));
}

static void a_bare_figure_has_tips_and_classes(void **state) {
    (void)state;
    const char *svg = render("ttft", (inquest_view){.bare = true, .flip_scale = true});
    assert_non_null(strstr(svg, "role=\"img\" aria-label=\"ttft\""));
    assert_non_null(strstr(svg, "data-value=\"ttft\"><title>ttft</title>"));
    assert_non_null(strstr(svg, "class=\"f0 s0\""));
    assert_non_null(strstr(svg, "data-scale=\"log\""));
    assert_null(strstr(svg, "checkpoint"));
}

static void text_stays_text(void **state) {
    (void)state;
    for (int bare = 0; bare <= 1; bare++) {
        const char *svg = render(MARKUP, (inquest_view){.bare = bare});
        assert_null(strstr(svg, "<script"));
        assert_null(strchr(svg, '\x01'));
        assert_non_null(strstr(svg, ">&lt;script&gt;\"&amp;␁</text>"));
        assert_non_null(strstr(svg, "data-value=\"&lt;script&gt;&quot;&amp;␁\""));
    }
}

static void escaping_keeps_white_space_and_shows_what_xml_forbids(void **state) {
    (void)state;
    Buffer out = buffer_new(arena);
    xml_write_text(&out, "a\tb\r\n\x1b\xef\xbf\xbf");
    xml_write_attribute(&out, "absent", NULL);
    xml_write_attribute(&out, "title", "a\tb\n");
    assert_string_equal(buffer_text(&out), "a\tb&#13;\n␛\ufffd title=\"a&#9;b&#10;\"");
}

static void test_all(void *failures) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_shows_its_caption_source_and_caveats_word_for_word),
        cmocka_unit_test(a_bare_figure_has_tips_and_classes),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(escaping_keeps_white_space_and_shows_what_xml_forbids),
    };
    arena = arena_new(&context);
    *(int *)failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_release(arena);
}

int main(void) {
    int failures = 0;
    return !context_try(&context, test_all, &failures) || failures > 0;
}
