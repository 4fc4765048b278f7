/* A request's files: their names and their roles. */
#include "model/files.h"

#include "base/sort.h"
#include "base/text.h"
#include "input/private.h"

#include <stdint.h>
#include <string.h>

enum {
    ROLE_COUNT = INQUEST_ROLE_WRITE_UP + 1
};

bool role_is_data(inquest_role role) {
    return role <= INQUEST_ROLE_SIM;
}

const char *role_name(inquest_role role) {
    static const char *const NAMES[ROLE_COUNT] = {"input", "base",    "candidate", "real",
                                                  "sim",   "meta",    "notes",     "template",
                                                  "font",  "write-up"};
    return (unsigned)role < ROLE_COUNT ? NAMES[role] : NULL;
}

Bytes file_bytes(const inquest_file *file) {
    return (Bytes){file->size > 0 ? file->bytes : (const void *)"", file->size};
}

/* The size of the leading folders, with their slashes, that all data files share. */
static size_t shared_folders_size(const FileList *files) {
    size_t shared = SIZE_MAX;
    for (size_t i = 0; i < files->count && role_is_data(files->items[i].role); i++) {
        const char *first = files->items[0].name;
        const char *name = files->items[i].name;
        size_t folders = 0;
        for (size_t at = 0; at < shared && name[at] != '\0' && name[at] == first[at]; at++) {
            folders = name[at] == '/' ? at + 1 : folders;
        }
        shared = folders;
    }
    return shared;
}

/* Fonts come last, because a PDF is verified without them. */
static int place_of_role(const inquest_file *file) {
    return file->role == INQUEST_ROLE_FONT ? ROLE_COUNT : (int)file->role;
}

static int compare_by_role(const void *a, const void *b) {
    return place_of_role(a) - place_of_role(b);
}

static const inquest_file *find_write_up(const inquest_request *request) {
    for (size_t i = 0; i < request->file_count; i++) {
        if (request->files[i].role == INQUEST_ROLE_WRITE_UP && request->files[i].bytes) {
            return &request->files[i];
        }
    }
    return NULL;
}

/* A post often lies among its results. Read as one of them, it would vouch for itself. */
static bool is_copy_of(const inquest_file *write_up, const inquest_file *file) {
    return write_up && role_is_data(file->role) && file->size > 0 &&
           bytes_equal(file_bytes(file), file_bytes(write_up));
}

FileList files_named_for_reports(Arena *arena, const inquest_request *request,
                                 const char **shared_folders) {
    FileList files = {0};
    const inquest_file *write_up = find_write_up(request);
    for (size_t i = 0; i < request->file_count; i++) {
        inquest_file file = request->files[i];
        if (!file.name || (!file.bytes && file.size > 0) || (unsigned)file.role >= ROLE_COUNT) {
            context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                         "file %zu needs a name, bytes and a known role", i + 1);
        }
        file.name = private_file_name(arena, text_copy_valid(arena, file.name));
        file.problem = file.problem ? text_copy_valid(arena, file.problem) : NULL;
        if (!is_copy_of(write_up, &file)) {
            LIST_PUSH(arena, &files, file);
        }
    }
    sort_stable(arena, files.items, files.count, sizeof *files.items, compare_by_role);
    size_t shared = shared_folders_size(&files);
    *shared_folders = shared == SIZE_MAX ? "" : text_copy_size(arena, files.items[0].name, shared);
    for (size_t i = 0; i < files.count; i++) {
        inquest_file *file = &files.items[i];
        file->name = role_is_data(file->role) ? file->name + shared : text_base_name(file->name);
    }
    return files;
}

static void require(Arena *arena, bool condition, const char *message) {
    if (!condition) {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE, "%s", message);
    }
}

Task files_task(Arena *arena, const FileList *files) {
    size_t counts[ROLE_COUNT] = {0};
    for (size_t i = 0; i < files->count; i++) {
        counts[files->items[i].role]++;
    }
    bool reports = counts[INQUEST_ROLE_INPUT] > 0;
    bool compares = counts[INQUEST_ROLE_BASE] + counts[INQUEST_ROLE_CANDIDATE] > 0;
    bool calibrates = counts[INQUEST_ROLE_REAL] + counts[INQUEST_ROLE_SIM] > 0;
    require(arena, reports || compares || calibrates, "no input file was given");
    require(arena, reports + compares + calibrates == 1,
            "the files must be plain inputs, or base and candidate, or real and sim");
    require(arena, counts[INQUEST_ROLE_NOTES] <= 1, "only one file of notes can be given");
    require(arena, counts[INQUEST_ROLE_WRITE_UP] <= 1, "only one write-up can be given");
    if (compares) {
        require(arena, counts[INQUEST_ROLE_BASE] > 0 && counts[INQUEST_ROLE_CANDIDATE] > 0,
                "a comparison needs both --base and --candidate files");
        return TASK_COMPARE;
    }
    if (calibrates) {
        require(arena, counts[INQUEST_ROLE_REAL] > 0 && counts[INQUEST_ROLE_SIM] > 0,
                "a calibration needs both --real and --sim files");
        return TASK_CALIBRATE;
    }
    return TASK_REPORT;
}

const char *files_write_up_path(Arena *arena, const inquest_request *request) {
    const inquest_file *write_up = find_write_up(request);
    return write_up ? text_copy_valid(arena, write_up->name) : NULL;
}
