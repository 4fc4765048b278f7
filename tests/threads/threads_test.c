/* Two threads at once, under ThreadSanitizer, give the bytes that one thread gives alone. */
#include "support/examples.h"
#include "support/fixture.h"
#include "support/tour.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(two_threads_make_two_reports),
                                       ARENA_TEST(two_threads_render_one_report)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
