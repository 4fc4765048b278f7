/* The JSON writer. */
#include "render/json_writer.h"
#include "support/unit.h"

#include <math.h>

static void test_nesting_and_escapes(void **state) {
    (void)state;
    Context context = {0};
    Arena *arena = arena_new(&context);
    Buffer out = buffer_new(arena);
    JsonWriter writer = json_writer_new(&out);
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "a\"b", "\\ \n\x01 µ");
    json_begin_array(&writer, "empty");
    json_end_array(&writer);
    json_begin_array(&writer, "line");
    json_keep_on_line(&writer);
    json_write_number(&writer, NULL, 0.1);
    json_write_number(&writer, NULL, INFINITY);
    json_begin_object(&writer, NULL);
    json_write_flag(&writer, "flag", true);
    json_write_text(&writer, "none", NULL);
    json_end_object(&writer);
    json_end_array(&writer);
    json_write_count(&writer, "count", 3);
    json_end_object(&writer);
    assert_string_equal(buffer_text(&out),
                        "{\n"
                        "  \"a\\\"b\": \"\\\\ \\n\\u0001 µ\",\n"
                        "  \"empty\": [],\n"
                        "  \"line\": [0.1, null, {\"flag\": true, \"none\": null}],\n"
                        "  \"count\": 3\n"
                        "}\n");
    arena_release(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_nesting_and_escapes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
