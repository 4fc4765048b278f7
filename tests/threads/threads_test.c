/* Two threads at once, under ThreadSanitizer, give the bytes that one thread gives alone. */
#include "support/examples.h"
#include "support/fixture.h"
#include "support/tour.h"

#include "base/buffer.h"
#include "cli/overlap.h"

#include <pthread.h>

enum {
    THREAD_COUNT = 2
};

typedef struct Work {
    const inquest_request *request;
    const inquest_report *report; /* if not NULL, it is rendered in place of the request */
    Tour tour;
} Work;

static void *do_work(void *data) {
    Work *work = data;
    work->tour = work->report ? tour_report(work->report) : tour_request(work->request);
    return NULL;
}

static void assert_same_at_once(Work works[THREAD_COUNT]) {
    pthread_t threads[THREAD_COUNT];
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, do_work, &works[i]), 0);
    }
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        Work alone = works[i];
        do_work(&alone);
        assert_string_equal(works[i].tour.error.message, "");
        assert_int_equal(works[i].tour.digest, alone.tour.digest);
    }
}

static void two_threads_make_two_reports(void **state) {
    RequestList requests = examples_requests(*state);
    for (size_t i = 0; i < requests.count; i++) {
        assert_same_at_once((Work[]){{.request = &requests.items[i]},
                                     {.request = &requests.items[(i + 1) % requests.count]}});
    }
}

static void two_threads_render_one_report(void **state) {
    RequestList requests = examples_requests(*state);
    for (size_t i = 0; i < requests.count; i++) {
        inquest_report *report = inquest_report_load(&requests.items[i], NULL);
        assert_non_null(report);
        assert_same_at_once((Work[]){{.report = report}, {.report = report}});
        inquest_report_free(report);
    }
}

static size_t overlap_count;

static void count_and_overlap(void *user, void (*work)(void *), void (*aside)(void *), void *data) {
    overlap_count++;
    overlap_on_thread(user, work, aside, data);
}

/* It is large by its padding, since rows are slow under the sanitizer. */
static inquest_file large_table(Arena *arena, const char *last_line) {
    Buffer text = buffer_new(arena);
    buffer_add_text(&text, "ttft_ms,e2e_ms,output_tokens\n");
    for (int i = 0; i < 300; i++) {
        buffer_format(&text, "%d.25,%d.75,%4000d\n", 100 + i % 53, 2000 + i % 997, 100 + i % 7);
    }
    buffer_add_text(&text, last_line);
    return (inquest_file){.name = "large.csv", .bytes = text.data, .size = text.size};
}

static Tour assert_same_when_overlapped(inquest_file file) {
    inquest_request request = {.files = &file, .file_count = 1};
    Tour alone = tour_request(&request);
    request.overlap = count_and_overlap;
    overlap_count = 0;
    Tour overlapped = tour_request(&request);
    assert_true(overlap_count > 0);
    assert_int_equal(overlapped.digest, alone.digest);
    assert_string_equal(overlapped.error.message, alone.error.message);
    return overlapped;
}

static void a_large_file_is_hashed_while_it_is_read(void **state) {
    Tour tour = assert_same_when_overlapped(large_table(*state, ""));
    assert_int_equal(tour.error.status, INQUEST_OK);
}

static void a_failure_waits_for_the_hash(void **state) {
    Tour tour = assert_same_when_overlapped(large_table(*state, "1,2x,3\n1,2,3\n"));
    assert_int_equal(tour.error.status, INQUEST_ERROR_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(two_threads_make_two_reports),
                                       ARENA_TEST(two_threads_render_one_report),
                                       ARENA_TEST(a_large_file_is_hashed_while_it_is_read),
                                       ARENA_TEST(a_failure_waits_for_the_hash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
