/* Gathers a request piece by piece, so that JavaScript mirrors no struct. */
#include "wasm/job.h"

#include "wasm/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A name that is not known gives a role that the library refuses. */
static inquest_role find_role(const char *name) {
    inquest_role role = INQUEST_ROLE_INPUT;
    while (inquest_role_name(role) && strcmp(name, inquest_role_name(role)) != 0) {
        role++;
    }
    return role;
}

static bool fail_for_memory(const char *what) {
    inquest_error error = {.status = INQUEST_ERROR_MEMORY};
    (void)snprintf(error.message, sizeof error.message, "%s: there is not enough memory for it",
                   what);
    return host_fail(&error);
}

static char *copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* Room for one more item. The capacity is the next power of two, so it need not be stored. */
static void *make_room(void *items, size_t count, size_t item_size) {
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? realloc(items, (count ? 2 * count : 1) * item_size) : items;
}

Job *job_new(void) {
    Job *job = calloc(1, sizeof *job);
    if (!job) {
        fail_for_memory("the request");
    }
    return job;
}

void job_free(Job *job) {
    inquest_report_free(job->loaded);
    inquest_verification_free(job->verification);
    for (size_t i = 0; i < job->file_count; i++) {
        free((void *)job->files[i].name);
        free((void *)job->files[i].bytes);
        free((void *)job->files[i].problem);
    }
    for (size_t i = 0; i < job->option_count; i++) {
        free((void *)job->options[i].name);
        free((void *)job->options[i].value);
    }
    free(job->files);
    free(job->options);
    free(job);
}

bool file_check_size(const char *name, double size) {
    inquest_error error;
    return inquest_check_size(name, size, &error) == INQUEST_OK || host_fail(&error);
}

void *job_add_file(Job *job, const char *role, const char *name, double size, const char *problem) {
    if (!file_check_size(name, size)) {
        return NULL;
    }
    inquest_file *files = make_room(job->files, job->file_count, sizeof *files);
    if (files) {
        void *bytes = malloc((size_t)size + 1); /* never of size 0, which may give NULL */
        inquest_file file = {.name = copy_text(name),
                             .bytes = bytes,
                             .size = (size_t)size,
                             .role = find_role(role),
                             .problem = problem ? copy_text(problem) : NULL};
        job->files = files;
        files[job->file_count++] = file;
        if (file.name && bytes && (file.problem || !problem)) {
            return bytes;
        }
    }
    fail_for_memory(name);
    return NULL;
}

bool job_add_option(Job *job, const char *name, const char *value) {
    inquest_option *options = make_room(job->options, job->option_count, sizeof *options);
    if (!options) {
        return fail_for_memory(name);
    }
    inquest_option option = {copy_text(name), copy_text(value)};
    job->options = options;
    options[job->option_count++] = option;
    return (option.name && option.value) || fail_for_memory(name);
}
