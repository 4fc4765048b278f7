/* Reads the named files, standard input and folder trees. */
#define _XOPEN_SOURCE 700

#include "cli/inputs.h"

#include "cli/memory.h"
#include "cli/output.h"
#include "cli/overlap.h"
#include "cli/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STDIN_NAME "stdin"

static void add_found(Inputs *inputs, const char *path, inquest_role role);

static bool is_data(inquest_role role) {
    return role <= INQUEST_ROLE_SIM;
}

static void add_file(Inputs *inputs, const char *name, Contents contents, inquest_role role) {
    inputs->has_folder |= is_data(role) && inquest_is_archive(contents.bytes, contents.size);
    inputs->files = memory_grow(inputs->files, inputs->count, sizeof *inputs->files);
    inputs->files[inputs->count++] =
        (inquest_file){.name = name, .bytes = contents.bytes, .size = contents.size, .role = role};
    console_progress(NULL, "opening files", 0, 0);
}

static void add_unreadable(Inputs *inputs, const char *path, inquest_role role) {
    if (!is_data(role)) {
        console_fail_on(path, "read");
    }
    const char *problem = memory_format("cannot read: %s", strerror(errno));
    add_file(inputs, path, (Contents){0}, role);
    inputs->files[inputs->count - 1].problem = problem;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* Bytewise, so that the report does not depend on the locale or the file system. */
static int compare_entries(const struct dirent **left, const struct dirent **right) {
    return strcmp((*left)->d_name, (*right)->d_name);
}

static bool add_folder(Inputs *inputs, const char *folder, inquest_role role) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, compare_entries);
    if (count < 0) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        add_found(inputs, path_join(folder, entries[i]->d_name), role);
        free(entries[i]);
    }
    free(entries);
    return true;
}

static bool add_found_file(Inputs *inputs, const char *path, const struct stat *status,
                           inquest_role role) {
    Contents contents;
    if (!file_read(path, &contents)) {
        output_protect(status);
        return false;
    }
    if (is_data(role) && inquest_is_own_output(path, contents.bytes, contents.size)) {
        file_release(contents);
    } else {
        output_protect(status);
        add_file(inputs, path, contents, role);
    }
    return true;
}

/* Pipes, sockets and devices in a folder are passed over: reading one might never end. */
static void add_found(Inputs *inputs, const char *path, inquest_role role) {
    struct stat status;
    if (stat(path, &status) != 0) {
        add_unreadable(inputs, path, role);
        return;
    }
    bool is_left_out = is_data(role) && file_set_has(&inputs->left_out, &status);
    if (is_left_out) {
        return;
    }
    if (!file_set_add(&inputs->seen[role], &status)) {
        inputs->repeat_count++;
        return;
    }
    if ((S_ISDIR(status.st_mode) && !add_folder(inputs, path, role)) ||
        (S_ISREG(status.st_mode) && !add_found_file(inputs, path, &status, role))) {
        add_unreadable(inputs, path, role);
    }
}

static void add_named_folder(Inputs *inputs, const char *path, inquest_role role) {
    if (!is_data(role) && role != INQUEST_ROLE_TEMPLATE) {
        console_fail("%s: expected a file, found a folder", path);
    }
    size_t count_before = inputs->count + inputs->repeat_count;
    if (!add_folder(inputs, path, role)) {
        console_fail_on(path, "read");
    }
    if (inputs->count + inputs->repeat_count == count_before) {
        console_fail("%s: the folder holds no file to read", path);
    }
    inputs->has_folder |= is_data(role);
}

static void add_stdin(Inputs *inputs, inquest_role role) {
    if (inputs->has_read_stdin) {
        console_fail("standard input (-) can be named only once");
    }
    inputs->has_read_stdin = true;
    struct stat status;
    Contents contents;
    if (fstat(STDIN_FILENO, &status) != 0 || !file_read_descriptor(STDIN_FILENO, &contents)) {
        console_fail_on(STDIN_NAME, "read");
    }
    output_protect(&status);
    add_file(inputs, STDIN_NAME, contents, role);
}

static void add_named(Inputs *inputs, const char *path, inquest_role role) {
    struct stat status;
    if (stat(path, &status) != 0) {
        console_fail_on(path, "read");
    }
    file_set_add(&inputs->named, &status);
    if (!file_set_add(&inputs->seen[role], &status)) {
        console_note("%s: given more than once; it is read once", path);
    } else if (S_ISDIR(status.st_mode)) {
        add_named_folder(inputs, path, role);
    } else {
        Contents contents;
        if (!file_read(path, &contents)) {
            console_fail_on(path, "read");
        }
        output_protect(&status);
        add_file(inputs, path, contents, role);
    }
}

void inputs_read(Inputs *inputs, const Arguments *arguments) {
    for (size_t i = 0; i < arguments->operand_count; i++) {
        Operand operand = arguments->operands[i];
        if (strcmp(operand.path, "-") == 0) {
            add_stdin(inputs, operand.role);
        } else {
            add_named(inputs, operand.path, operand.role);
        }
    }
}

void inputs_leave_out(Inputs *inputs, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        file_set_add(&inputs->left_out, &status);
    }
}

bool inputs_was_named(const Inputs *inputs, const char *name) {
    struct stat status;
    return (inputs->has_read_stdin && strcmp(name, STDIN_NAME) == 0) ||
           (stat(name, &status) == 0 && file_set_has(&inputs->named, &status));
}

/* What has been parsed of a large file is seldom needed again. */
static bool follow_progress(void *user, const char *stage, size_t done, size_t total) {
    if (total > 0 && strcmp(stage, "parsing") == 0) {
        file_return_pages((double)done / (double)total);
    }
    return console_progress(user, stage, done, total);
}

inquest_request inputs_request(const Inputs *inputs, const Arguments *arguments) {
    return (inquest_request){.files = inputs->files,
                             .file_count = inputs->count,
                             .options = arguments->options,
                             .option_count = arguments->option_count,
                             .progress = follow_progress,
                             .overlap = overlap_on_thread};
}
