/* Writing outputs. Files appear together at output_commit; a failure before then leaves none. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    const char *name;
    FILE *stream;
} Output;

/* Arranges the clean-up at exit and on a signal. */
void output_start(void);

/* No output may replace this file. */
void output_protect(const struct stat *input);

bool output_is_stdout(const char *path);

/* Fails if `path` is an input, a folder, or cannot be written; it is cheap, so call it early. */
void output_check(const char *path);

Output output_open(const char *path);

/* An inquest_write_fn for an Output. It does not return from a failure. */
bool output_write(void *output, const void *bytes, size_t size);

void output_close(Output output);

void output_write_file(const char *path, const void *bytes, size_t size);

void output_commit(void);

#endif
