/*
 * What JavaScript may call. Arguments are numbers and NUL-terminated strings, and results are
 * emitted (see host.h). A function that returns false or NULL has emitted an error instead.
 */
#ifndef WASM_EXPORTS_H
#define WASM_EXPORTS_H

#include "inquest.h"

#define EXPORTED __attribute__((used))

/* A request, and the report or verification made from it. It owns copies of all it is given. */
typedef struct Job Job;

EXPORTED Job *job_new(void);
EXPORTED void job_free(Job *job);

/* Sizes are doubles because they may be past size_t. */
EXPORTED bool file_check_size(const char *name, double size);

/* Returns where to put the file's bytes. `problem` is as in inquest_file, and may be NULL. */
EXPORTED void *job_add_file(Job *job, const char *role, const char *name, double size,
                            const char *problem);
EXPORTED bool job_add_option(Job *job, const char *name, const char *value);

/* One of these three runs the job. */
EXPORTED bool job_load(Job *job);
EXPORTED bool job_verify(Job *job); /* emits "passed", "text" and "hasReport" */
EXPORTED bool job_build_site(Job *job);

/* These need a job that has a report. The view's strings may be NULL. */
EXPORTED bool job_render(const Job *job, const char *format, const char *section,
                         const char *figure, const char *id_prefix, double width, unsigned hidden,
                         bool flip_scale, bool bare);
EXPORTED bool job_emit_assets(const Job *job);
EXPORTED bool job_emit_outcome(const Job *job);
EXPORTED bool job_emit_unreadable(const Job *job); /* one error after another */
EXPORTED bool job_emit_warnings(const Job *job, const char *format);

/* Emits each file's SHA-256, under the file's name. */
EXPORTED bool job_emit_hashes(const Job *job);

/* Emits "output", "archive" or "other" for each file, of which the first 64 KiB are enough. */
EXPORTED bool job_emit_kinds(const Job *job);

EXPORTED bool built_in_emit_version(void);
EXPORTED bool built_in_emit_formats(void); /* the title, then the description, under each id */
EXPORTED bool built_in_emit_templates(void);

#endif
