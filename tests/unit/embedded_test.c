/* Tests the built-in files. */
#include "base/embedded.h"
#include "support/unit.h"

static void an_unknown_name_has_no_data(void **state) {
    (void)state;
    assert_null(embedded_find("fonts/regular").data);
}

static void every_listed_file_is_found_and_terminated(void **state) {
    (void)state;
    assert_true(embedded_count() >= 4);
    for (size_t i = 0; i < embedded_count(); i++) {
        Bytes file = embedded_find(embedded_name(i));
        assert_non_null(file.data);
        assert_int_equal(file.data[file.size], 0);
    }
}

static void the_fonts_are_truetype(void **state) {
    (void)state;
    assert_memory_equal(embedded_find("fonts/regular.ttf").data, "\0\1\0\0", 4);
    assert_memory_equal(embedded_find("fonts/bold.ttf").data, "\0\1\0\0", 4);
    assert_memory_equal(embedded_find("fonts/italic.ttf").data, "\0\1\0\0", 4);
}

static void the_colour_profile_has_the_size_that_it_declares(void **state) {
    (void)state;
    Bytes profile = embedded_find("color/srgb.icc");
    size_t declared = 0;
    for (size_t i = 0; i < 4; i++) {
        declared = declared * 256 + profile.data[i];
    }
    assert_int_equal(profile.size, declared);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_name_has_no_data),
        cmocka_unit_test(every_listed_file_is_found_and_terminated),
        cmocka_unit_test(the_fonts_are_truetype),
        cmocka_unit_test(the_colour_profile_has_the_size_that_it_declares),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
