/* Finds the files that a declared set-up means. */
#define _XOPEN_SOURCE 700

#include "model/declared_setups.h"

#include "base/text.h"

#include <fnmatch.h>
#include <string.h>

static const char *without_dots(const char *path) {
    while (text_starts_with(path, "./")) {
        path += 2;
    }
    return path;
}

static bool covers(Arena *arena, const char *path, const char *name) {
    const char *folder = text_format(arena, "%s/", path);
    return text_equal(path, name) || text_starts_with(name, folder) ||
           fnmatch(path, name, 0) == 0 || fnmatch(text_format(arena, "%s*", folder), name, 0) == 0;
}

static TextList files_under(Arena *arena, const Options *options, const char *path,
                            const char *folders) {
    TextList names = {0};
    if (map_get(&options->by_path, path) && *folders == '\0') {
        LIST_PUSH(arena, &names, path);
        return names;
    }
    Arena *scratch = arena_child(arena);
    for (size_t i = 0; i < options->files.count; i++) {
        const inquest_file *file = &options->files.items[i];
        if (role_is_data(file->role) &&
            covers(scratch, path, text_format(scratch, "%s%s", folders, file->name))) {
            LIST_PUSH(arena, &names, file->name);
        }
    }
    arena_release(scratch);
    return names;
}

typedef struct Declaration {
    char *name;
    const char *path;
} Declaration;

static Declaration parse(Arena *arena, const char *value) {
    const char *equals = strchr(value, '=');
    if (!equals || equals == value || equals[1] == '\0') {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                     "--setup: expected NAME=PATH, such as h100=results/h100, not \"%s\"", value);
    }
    const char *path = without_dots(equals + 1);
    size_t size = strlen(path) - text_ends_with(path, "/");
    return (Declaration){text_copy_size(arena, value, (size_t)(equals - value)),
                         text_copy_size(arena, path, size)};
}

/* A path may be typed as its files were, as reports show it, or from any folder on. It is recorded
 * as reports show it, so that no output holds the folders above the inputs. */
static void declare(Arena *arena, Options *options, const char *value, OptionList *recorded) {
    Declaration declared = parse(arena, value);
    const char *shared = without_dots(options->shared_folders);
    const char *path =
        declared.path + (text_starts_with(declared.path, shared) ? strlen(shared) : 0);
    TextList names = files_under(arena, options, path, "");
    TextList paths = {.items = &path, .count = 1};
    if (names.count == 0) {
        names = files_under(arena, options, declared.path, shared);
        paths = names;
    }
    if (names.count == 0) {
        path = text_format(arena, "*/%s", declared.path);
        names = files_under(arena, options, path, text_format(arena, "/%s", shared));
        paths = names;
    }
    if (names.count == 0) {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                     "--setup %s: no input is at that path; the first is %s%s", value, shared,
                     options->files.items[0].name);
    }
    for (size_t i = 0; i < names.count; i++) {
        map_put(arena, &options->setup_by_file, names.items[i], declared.name);
    }
    for (size_t i = 0; i < paths.count; i++) {
        LIST_PUSH(
            arena, recorded,
            (inquest_option){"setup", text_format(arena, "%s=%s", declared.name, paths.items[i])});
    }
}

void declared_setups_settle(Arena *arena, Options *options) {
    OptionList recorded = {0};
    for (size_t i = 0; i < options->given.count; i++) {
        inquest_option option = options->given.items[i];
        if (text_equal(option.name, "setup")) {
            declare(arena, options, option.value, &recorded);
        } else {
            LIST_PUSH(arena, &recorded, option);
        }
    }
    options->given = recorded;
}

const char *declared_setup_of(const Options *options, const char *name) {
    return map_get(&options->setup_by_file, name);
}
