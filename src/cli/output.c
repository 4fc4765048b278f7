/* Writes to staged files, and directly to standard output, pipes and devices. */
#define _XOPEN_SOURCE 700

#include "cli/output.h"

#include "cli/console.h"
#include "cli/file.h"
#include "cli/path.h"
#include "cli/signals.h"
#include "cli/staging.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STDOUT_NAME "standard output"

enum {
    PERMISSION_BITS = 0777
};

static FileSet protected_files;

void output_start(void) {
    atexit(staging_discard);
    signals_catch(staging_discard);
}

void output_protect(const struct stat *input) {
    if (S_ISREG(input->st_mode)) {
        file_set_add(&protected_files, input);
    }
}

bool output_is_stdout(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static void check_existing(const char *path, const struct stat *status) {
    if (file_set_has(&protected_files, status)) {
        console_fail("%s: this is one of the inputs; choose another name for the output", path);
    }
    if (S_ISDIR(status->st_mode)) {
        console_fail("%s: expected a file to write, found a folder", path);
    }
    /* A rename would replace a read-only file without complaint. */
    if (access(path, W_OK) != 0) {
        console_fail_on(path, "write");
    }
}

void output_check(const char *path) {
    struct stat status;
    if (output_is_stdout(path)) {
        return;
    }
    if (stat(path, &status) == 0) {
        check_existing(path, &status);
    } else if (errno != ENOENT || access(path_parent(path), W_OK) != 0) {
        console_fail_on(path, "write");
    }
}

/* `existing` is the file to be replaced, or NULL. A link to it stays, and so does its mode. */
static FILE *open_staged(const char *path, const struct stat *existing) {
    const char *target = existing ? realpath(path, NULL) : path;
    int descriptor = target ? staging_create(target) : -1;
    if (descriptor < 0) {
        return NULL;
    }
    if (existing) {
        fchmod(descriptor, existing->st_mode & PERMISSION_BITS);
    }
    return fdopen(descriptor, "wb");
}

Output output_open(const char *path) {
    if (output_is_stdout(path)) {
        return (Output){STDOUT_NAME, stdout};
    }
    output_check(path);
    struct stat status;
    bool exists = stat(path, &status) == 0;
    bool is_special = exists && !S_ISREG(status.st_mode);
    FILE *stream = is_special ? fopen(path, "wb") : open_staged(path, exists ? &status : NULL);
    if (!stream) {
        console_fail_on(path, "write");
    }
    return (Output){path, stream};
}

bool output_write(void *output, const void *bytes, size_t size) {
    const Output *self = output;
    if (self->stream == stdout) {
        console_clear_progress();
    }
    if (size > 0 && fwrite(bytes, 1, size, self->stream) != size) {
        console_fail_on(self->name, "write");
    }
    return true;
}

void output_close(Output output) {
    if (fflush(output.stream) != 0 || ferror(output.stream) ||
        (output.stream != stdout && fclose(output.stream) != 0)) {
        console_fail_on(output.name, "write");
    }
}

void output_write_file(const char *path, const void *bytes, size_t size) {
    Output output = output_open(path);
    output_write(&output, bytes, size);
    output_close(output);
}

void output_commit(void) {
    console_clear_progress();
    output_close((Output){STDOUT_NAME, stdout});
    staging_commit();
}
