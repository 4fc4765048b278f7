/* Finds the file that a value names, and the values that hold for a file. */
#include "model/file_options.h"

#include "base/text.h"
#include "model/declared_setups.h"

#include <string.h>

static const char *const NAMES[] = {"unit", "column", "group-by"};

/* NULL unless the option is one of NAMES. */
static TextList *list_named(FileOptions *lists, const char *name) {
    TextList *all[] = {&lists->units, &lists->columns, &lists->group_by};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (text_equal(name, NAMES[i])) {
            return all[i];
        }
    }
    return NULL;
}

/* The folders of a name from the outermost, each with its slash, and then the name. */
static TextList paths_to(Arena *arena, const char *name) {
    TextList paths = {0};
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        LIST_PUSH(arena, &paths, text_copy_size(arena, name, (size_t)(slash + 1 - name)));
    }
    LIST_PUSH(arena, &paths, name);
    return paths;
}

/* Gives each data file and each of their folders an empty set of values. */
static void index_paths(Arena *arena, Options *options) {
    for (size_t i = 0; i < options->files.count; i++) {
        const inquest_file *file = &options->files.items[i];
        TextList paths = role_is_data(file->role) ? paths_to(arena, file->name) : (TextList){0};
        for (size_t k = 0; k < paths.count; k++) {
            if (!map_get(&options->by_path, paths.items[k])) {
                map_put(arena, &options->by_path, paths.items[k], ARENA_NEW(arena, FileOptions));
            }
        }
    }
}

/* A path may be typed as its files were, or as reports show it. Gives the latter: "" for a folder
 * that holds all the files, and NULL for a path that leads to none. */
static const char *shown_path(const Options *options, const char *path) {
    const char *shared = options->shared_folders;
    if (text_ends_with(path, "/") && text_starts_with(shared, path)) {
        return "";
    }
    if (text_starts_with(path, shared) && map_get(&options->by_path, path + strlen(shared))) {
        return path + strlen(shared);
    }
    return map_get(&options->by_path, path) ? path : NULL;
}

/* A column's name may hold a colon too, so only the name of an input makes one a separator.
 * Leaves the bare value in `value`, and gives the path, or "" for every file. */
static const char *take_path(Arena *arena, const Options *options, const char **value) {
    const char *text = *value;
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        const char *path = shown_path(options, text_copy_size(arena, text, (size_t)(colon - text)));
        if (path) {
            *value = colon + 1;
            return path;
        }
    }
    return "";
}

void file_options_settle(Arena *arena, Options *options) {
    if (options->units.count + options->columns.count + options->group_by.count +
            options->setups.count ==
        0) {
        return;
    }
    index_paths(arena, options);
    FileOptions general = {0};
    for (size_t i = 0; i < options->given.count; i++) {
        inquest_option *option = &options->given.items[i];
        if (list_named(&general, option->name)) {
            const char *value = option->value;
            const char *path = take_path(arena, options, &value);
            FileOptions *owner = *path ? map_get(&options->by_path, path) : &general;
            TextList *list = list_named(owner, option->name);
            LIST_PUSH(arena, list, value);
            option->value = *path ? text_format(arena, "%s:%s", path, value) : value;
        }
    }
    options->units = general.units;
    options->columns = general.columns;
    options->group_by = general.group_by;
}

/* The column or field that a value speaks of: what stands before "=", if anything. */
static const char *subject_of(Arena *arena, const char *value) {
    const char *equals = strchr(value, '=');
    return text_lower(arena, text_copy_size(arena, value, equals ? (size_t)(equals - value) : 0));
}

static TextList overlaid(Arena *arena, const TextList *wider, const TextList *narrower) {
    TextList subjects = {0};
    for (size_t i = 0; i < narrower->count; i++) {
        LIST_PUSH(arena, &subjects, subject_of(arena, narrower->items[i]));
    }
    TextList values = {0};
    for (size_t i = 0; i < wider->count; i++) {
        if (!text_list_contains(&subjects, subject_of(arena, wider->items[i]))) {
            LIST_PUSH(arena, &values, wider->items[i]);
        }
    }
    for (size_t i = 0; i < narrower->count; i++) {
        LIST_PUSH(arena, &values, narrower->items[i]);
    }
    return values;
}

static FileOptions with_own(Arena *arena, const Options *options, const char *name,
                            FileOptions values) {
    TextList paths = paths_to(arena, name);
    for (size_t i = 0; i < paths.count; i++) {
        const FileOptions *own = map_get(&options->by_path, paths.items[i]);
        if (own) {
            values.units = overlaid(arena, &values.units, &own->units);
            values.columns = overlaid(arena, &values.columns, &own->columns);
            values.group_by = overlaid(arena, &values.group_by, &own->group_by);
        }
    }
    return values;
}

static FileOptions general_of(const Options *options) {
    return (FileOptions){options->units, options->columns, options->group_by};
}

FileOptions file_options_of(Arena *arena, const Options *options, const char *name) {
    return with_own(arena, options, name, general_of(options));
}

static void restate(Arena *arena, OptionList *list, const char *prefix, FileOptions values) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const TextList *texts = list_named(&values, NAMES[i]);
        for (size_t k = 0; k < texts->count; k++) {
            const char *value = text_format(arena, "%s%s", prefix, texts->items[k]);
            LIST_PUSH(arena, list, (inquest_option){NAMES[i], value});
        }
    }
}

OptionList file_options_restated(Arena *arena, const Options *options, const FileList *files) {
    OptionList list = {0};
    FileOptions general = general_of(options);
    for (size_t i = 0; i < options->given.count; i++) {
        const char *name = options->given.items[i].name;
        if (!list_named(&general, name) && !text_equal(name, "setup")) {
            LIST_PUSH(arena, &list, options->given.items[i]);
        }
    }
    restate(arena, &list, "", general);
    for (size_t i = 0; i < files->count; i++) {
        const inquest_file *file = &files->items[i];
        const char *shown = role_is_data(file->role) ? shown_path(options, file->name) : NULL;
        if (shown) {
            restate(arena, &list, text_format(arena, "%s:", file->name),
                    with_own(arena, options, shown, (FileOptions){0}));
        }
        const char *setup = shown ? declared_setup_of(options, shown) : NULL;
        if (setup) {
            LIST_PUSH(arena, &list,
                      (inquest_option){"setup", text_format(arena, "%s=%s", setup, file->name)});
        }
    }
    return list;
}
