/* Runs the fuzz targets on the examples, and on each input that one of them once failed on. A
 * target aborts when it finds a promise broken. */
#include "base/text.h"
#include "fuzz/fuzz.h"
#include "support/examples.h"
#include "support/fixture.h"

static const struct {
    const char *name;
    void (*run)(Bytes bytes);
} TARGETS[] = {{"archive", fuzz_archive},     {"console", fuzz_console}, {"csv", fuzz_csv},
               {"encoding", fuzz_encoding},   {"font", fuzz_font},       {"json", fuzz_json},
               {"objective", fuzz_objective}, {"pdf", fuzz_pdf},         {"report", fuzz_report},
               {"template", fuzz_template}};

static void every_find_is_mended(void **state) {
    size_t replayed = 0;
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++) {
        FileList finds = {0};
        const char *pattern = text_format(*state, "tests/fuzz/finds/%s-*", TARGETS[i].name);
        replayed += examples_add(*state, &finds, pattern, INQUEST_ROLE_INPUT);
        for (size_t j = 0; j < finds.count; j++) {
            print_message("# %s\n", finds.items[j].name);
            TARGETS[i].run(file_bytes(&finds.items[j]));
        }
    }
    FileList all = {0};
    assert_true(replayed > 0);
    assert_int_equal(replayed,
                     examples_add(*state, &all, "tests/fuzz/finds/*", INQUEST_ROLE_INPUT));
}

/* To most targets an example is a file of the wrong kind, which must be refused cleanly. */
static void every_target_keeps_its_promises_on_the_examples(void **state) {
    FileList examples = examples_inputs(*state);
    assert_true(examples.count > 0);
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++) {
        for (size_t j = 0; j < examples.count; j++) {
            TARGETS[i].run(file_bytes(&examples.items[j]));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_find_is_mended),
        ARENA_TEST(every_target_keeps_its_promises_on_the_examples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
