/* A valid file cut at any length is read or refused with its name, and nothing else. */
#include "support/examples.h"
#include "support/fixture.h"

#include <stdlib.h>
#include <string.h>

enum {
    EVERY_LENGTH_UP_TO = 6000, /* past it, a prime stride keeps the test quick */
    STRIDE = 37,
    RENDER_EVERY = 101
};

static bool discard(void *user, const void *bytes, size_t size) {
    (void)user;
    (void)bytes;
    return size > 0;
}

/* The copy has the exact size, so that AddressSanitizer sees any read past the cut. */
static void load_cut(inquest_file file, size_t size) {
    void *copy = size > 0 ? malloc(size) : NULL;
    file.bytes = copy ? memcpy(copy, file.bytes, size) : NULL;
    file.size = size;
    inquest_error error;
    inquest_report *report =
        inquest_report_load(&(inquest_request){.files = &file, .file_count = 1}, &error);
    if (!report) {
        assert_true(error.status == INQUEST_ERROR_INPUT || error.status == INQUEST_ERROR_UNITS);
        assert_non_null(strstr(error.message, file.name));
    } else if (size % RENDER_EVERY == 0) {
        assert_int_equal(inquest_report_render(report, "html", discard, NULL, NULL), INQUEST_OK);
    }
    inquest_report_free(report);
    free(copy);
}

static void every_example_survives_being_cut(void **state) {
    FileList inputs = examples_inputs(*state);
    for (size_t i = 0; i < inputs.count; i++) {
        for (size_t size = 0; size < inputs.items[i].size;) {
            load_cut(inputs.items[i], size);
            size += size < EVERY_LENGTH_UP_TO ? 1 : STRIDE;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(every_example_survives_being_cut)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
