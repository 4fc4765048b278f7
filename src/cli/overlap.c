/* Lends the library a second thread. */
#define _XOPEN_SOURCE 700

#include "cli/overlap.h"

#include <pthread.h>
#include <stdbool.h>

typedef struct {
    void (*run)(void *data);
    void *data;
} Task;

static void *run_task(void *data) {
    const Task *task = data;
    task->run(task->data);
    return NULL;
}

void overlap_on_thread(void *user, void (*work)(void *data), void (*aside)(void *data),
                       void *data) {
    (void)user;
    Task task = {aside, data};
    pthread_t thread;
    bool is_started = pthread_create(&thread, NULL, run_task, &task) == 0;
    if (!is_started) {
        aside(data);
    }
    work(data);
    if (is_started) {
        pthread_join(thread, NULL);
    }
}
