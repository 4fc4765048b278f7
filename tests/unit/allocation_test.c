/* Fails each allocation in turn, and cancels at each report of progress. The libraries allocate
 * from the same arenas, so their allocations are among these.
 *
 * The work runs once. At each call it forks, and the call fails in the child alone: starting afresh
 * for each call would take quadratic time. */
#define _POSIX_C_SOURCE 200809L

#include "support/examples.h"
#include "support/fixture.h"
#include "support/tour.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): AddressSanitizer's own names. */

/* It finds a leak much sooner than LeakSanitizer's scan of each child would. */
size_t __sanitizer_get_current_allocated_bytes(void);

/* A fork costs more, the more freed memory is held back. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "quarantine_size_mb=16";
}

/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct Host {
    size_t calls;
    bool has_failed;        /* only in a child */
    size_t mishandled_call; /* the first, counted from 1; 0 for none */
    size_t live_blocks;
} Host;

static bool next_call_fails(Host *host) {
    if (host->has_failed || host->mishandled_call > 0) {
        return false;
    }
    host->calls++;
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        host->has_failed = true;
        return true;
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
        host->mishandled_call = host->calls;
    }
    return false;
}

static void *resize_or_fail(void *user, void *block, size_t size) {
    Host *host = user;
    if (size == 0) {
        host->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (next_call_fails(host)) {
        return NULL;
    }
    host->live_blocks += block == NULL;
    return realloc(block, size);
}

static bool go_on_or_cancel(void *user, const char *stage, size_t done, size_t total) {
    assert_non_null(stage);
    assert_true(done <= total);
    return !next_call_fails(user);
}

typedef Tour (*TourFunction)(const inquest_request *request);

static void fail_each_call(TourFunction take, inquest_request request, inquest_status expected) {
    Host host = {0};
    request.user = &host;
    size_t allocated = __sanitizer_get_current_allocated_bytes();
    Tour tour = take(&request);
    assert_int_equal(__sanitizer_get_current_allocated_bytes(), allocated);
    assert_int_equal(host.live_blocks, 0);
    if (host.has_failed) {
        assert_int_equal(tour.error.status, expected);
        _exit(EXIT_SUCCESS);
    }
    assert_string_equal(tour.error.message, "");
    assert_true(host.calls > 0);
    assert_int_equal(host.mishandled_call, 0);
}

/* Rendering is the same code for every request, and by far the dearest part. */
static Tour load_alone(const inquest_request *request) {
    Tour tour = {0};
    inquest_report_free(inquest_report_load(request, &tour.error));
    return tour;
}

static void loading_survives_each_failed_allocation(void **state) {
    RequestList requests = examples_requests(*state);
    FileList inputs = examples_inputs(*state);
    for (size_t i = 0; i < inputs.count; i++) {
        inquest_request request = {.files = &inputs.items[i], .file_count = 1};
        LIST_PUSH(*state, &requests, request);
    }
    for (size_t i = 0; i < requests.count; i++) {
        requests.items[i].resize = resize_or_fail;
        fail_each_call(load_alone, requests.items[i], INQUEST_ERROR_MEMORY);
    }
}

static inquest_request small_request(Arena *arena) {
    static const inquest_option SKIPPING = {"skip-unreadable", "true"};
    FileList files = {0};
    assert_true(examples_add(arena, &files, "examples/calibrate/sim.csv", INQUEST_ROLE_INPUT));
    return (inquest_request){
        .files = files.items, .file_count = 1, .options = &SKIPPING, .option_count = 1};
}

static void rendering_and_verifying_survive_each_failed_allocation(void **state) {
    inquest_request request = small_request(*state);
    request.resize = resize_or_fail;
    fail_each_call(tour_request, request, INQUEST_ERROR_MEMORY);
}

static bool find_want_of_memory(void *error, const char *name, const void *bytes, size_t size) {
    static const char CAUSE[] = "sim.csv: there is not enough memory";
    (void)name;
    for (size_t at = 0; at + strlen(CAUSE) <= size; at++) {
        if (memcmp((const char *)bytes + at, CAUSE, strlen(CAUSE)) == 0) {
            ((inquest_error *)error)->status = INQUEST_ERROR_MEMORY;
        }
    }
    return true;
}

/* A site either fails, or goes on and lists the file for which there was no memory. */
static Tour site_with_its_losses(const inquest_request *request) {
    Tour failed = {0};
    Tour listed = {0};
    inquest_site_build(request, find_want_of_memory, &listed.error, &failed.error);
    return failed.error.status == INQUEST_OK ? listed : failed;
}

static void a_site_survives_each_failed_allocation(void **state) {
    inquest_request request = small_request(*state);
    request.resize = resize_or_fail;
    fail_each_call(site_with_its_losses, request, INQUEST_ERROR_MEMORY);
}

static void work_can_be_cancelled_at_each_step(void **state) {
    inquest_request request = small_request(*state);
    request.progress = go_on_or_cancel;
    fail_each_call(tour_request, request, INQUEST_ERROR_CANCELLED);
    fail_each_call(tour_site, request, INQUEST_ERROR_CANCELLED);
}

int main(void) {
    /* Or a child whose check fails would go on to the next test. */
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    const struct CMUnitTest tests[] = {
        ARENA_TEST(loading_survives_each_failed_allocation),
        ARENA_TEST(rendering_and_verifying_survive_each_failed_allocation),
        ARENA_TEST(a_site_survives_each_failed_allocation),
        ARENA_TEST(work_can_be_cancelled_at_each_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
