/* Fails each allocation in turn, and cancels at each report of progress. The libraries allocate
 * from the same arenas, so their allocations are among these. */
#include "support/examples.h"
#include "support/fixture.h"
#include "support/tour.h"

#include <stdlib.h>
#include <string.h>

typedef struct Host {
    size_t calls;
    size_t failing_call; /* from 1; 0 for none */
    size_t live_blocks;
} Host;

static bool next_call_fails(Host *host) {
    host->calls++;
    return host->calls == host->failing_call;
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
    Host sound = {0};
    request.user = &sound;
    assert_string_equal(take(&request).error.message, "");
    assert_true(sound.calls > 0);
    for (size_t call = 1; call <= sound.calls; call++) {
        Host host = {.failing_call = call};
        request.user = &host;
        assert_int_equal(take(&request).error.status, expected);
        assert_int_equal(host.live_blocks, 0);
    }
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
    const struct CMUnitTest tests[] = {
        ARENA_TEST(loading_survives_each_failed_allocation),
        ARENA_TEST(rendering_and_verifying_survive_each_failed_allocation),
        ARENA_TEST(a_site_survives_each_failed_allocation),
        ARENA_TEST(work_can_be_cancelled_at_each_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
