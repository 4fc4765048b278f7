/* A static site for a tree of inputs. */
#include "api/site/site.h"

#include "api/handle.h"
#include "api/unpack.h"
#include "base/embedded.h"
#include "base/sort.h"
#include "base/text.h"
#include "input/private.h"
#include "model/file_options.h"

#include <string.h>

static const char DEFAULT_TITLE[] = "Investigations";

typedef struct Build {
    const inquest_request *request;
    Site site;
} Build;

void site_progress(const Site *site, const char *stage, size_t done, size_t total) {
    Context *context = arena_context(site->arena);
    context->progress = site->progress;
    context_progress(context, stage, done, total);
    context->progress = NULL;
}

void site_emit(const Site *site, const char *name, Bytes bytes) {
    if (!site->emit(site->user, name, bytes.data, bytes.size)) {
        context_fail(arena_context(site->arena), INQUEST_ERROR_OUTPUT, "%s could not be written",
                     name);
    }
}

/* Options list the data files first. */
static void add_companions(Arena *arena, const Site *site, FileList *files) {
    for (size_t i = site->files.count; i < site->options->files.count; i++) {
        LIST_PUSH(arena, files, site->options->files.items[i]);
    }
}

inquest_request site_request(Arena *arena, const Site *site, SiteFile *const *files, size_t count,
                             bool skip_unreadable) {
    FileList given = {0};
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(arena, &given, files[i]->file);
    }
    add_companions(arena, site, &given);
    OptionList restated = file_options_restated(arena, site->options, &given);
    OptionList options = {0};
    for (size_t i = 0; i < restated.count; i++) {
        inquest_option option = restated.items[i];
        if (!text_is_one_of(option.name, "title skip-unreadable")) {
            LIST_PUSH(arena, &options, option);
        }
    }
    if (skip_unreadable) {
        LIST_PUSH(arena, &options, (inquest_option){"skip-unreadable", "true"});
    }
    return (inquest_request){.files = given.items,
                             .file_count = given.count,
                             .options = options.items,
                             .option_count = options.count};
}

static const char *home_of(Arena *arena, const char *name) {
    static const char *const INNER[] = {"/phases/",       "/logs/",  "/aggregate/",
                                        "/profile_runs/", "/SERVE-", "/BENCH-"};
    const char *path = text_format(arena, "/%s", name);
    const char *end = text_base_name(path) - 1;
    for (size_t i = 0; i < COUNT_OF(INNER); i++) {
        const char *inner = strstr(path, INNER[i]);
        end = inner && inner < end ? inner : end;
    }
    return text_copy_size(arena, name, (size_t)(end - path));
}

static int compare_paths(const void *a, const void *b) {
    const SiteFile *left = *(SiteFile *const *)a;
    const SiteFile *right = *(SiteFile *const *)b;
    int order = strcmp(left->home, right->home);
    return order != 0 ? order : strcmp(left->file.name, right->file.name);
}

/* The files keep their whole paths, so that a page's address does not depend on its neighbours. */
static void list_files(Site *site, const inquest_request *request) {
    for (size_t i = 0; i < request->file_count; i++) {
        if (request->files[i].role == INQUEST_ROLE_INPUT) {
            SiteFile *file = ARENA_NEW(site->arena, SiteFile);
            file->file = request->files[i];
            file->file.name =
                private_file_name(site->arena, text_copy_valid(site->arena, file->file.name));
            file->home = home_of(site->arena, file->file.name);
            LIST_PUSH(site->arena, &site->files, file);
        }
    }
    sort_stable(site->arena, site->files.items, site->files.count, sizeof(SiteFile *),
                compare_paths);
}

static void emit_index(const Site *site) {
    SiteIndex index = {.cover = &site->cover};
    for (size_t i = 0; i < site->investigations.count; i++) {
        LIST_PUSH(site->arena, &index.entries, &site->investigations.items[i]->entry);
    }
    for (size_t i = 0; i < site->files.count; i++) {
        const SiteFile *file = site->files.items[i];
        if (file->error) {
            LIST_PUSH(site->arena, &index.unreadable,
                      (Unreadable){.name = file->file.name, .message = file->error});
        }
    }
    Buffer page = buffer_new(site->arena);
    site_render_index(&page, &index);
    site_emit(site, SITE_SCRIPT, embedded_find("templates/fixed/site.js"));
    site_emit(site, SITE_INDEX, buffer_bytes(&page));
}

/* NULL unless the request has exactly one input. */
static const char *only_input(const inquest_request *request) {
    const char *name = NULL;
    size_t count = 0;
    for (size_t i = 0; i < request->file_count; i++) {
        if (request->files[i].role == INQUEST_ROLE_INPUT) {
            name = request->files[i].name;
            count++;
        }
    }
    return count == 1 ? name : NULL;
}

/* An archive that is given alone is the tree, and so no part of its pages' addresses. */
static inquest_request unpacked_tree(Arena *arena, const inquest_request *given) {
    const char *archive = only_input(given);
    inquest_request request = api_unpack(arena, given, NULL, !archive);
    inquest_file *files = arena_copy(arena, request.files, request.file_count, sizeof *files);
    const char *root = archive ? text_format(arena, "%s/", archive) : "";
    for (size_t i = 0; i < request.file_count; i++) {
        if (files[i].name && text_starts_with(files[i].name, root)) {
            files[i].name += strlen(root);
        }
    }
    request.files = files;
    return request;
}

static void build_site(Arena *arena, void *data) {
    Build *build = data;
    Site *site = &build->site;
    inquest_request request = unpacked_tree(arena, build->request);
    const Options *options = options_parse(arena, &request);
    if (options->task != TASK_REPORT || options_file(options, INQUEST_ROLE_NOTES) ||
        options_file(options, INQUEST_ROLE_WRITE_UP)) {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                     "a site takes plain inputs: no notes, write-up, comparison or calibration");
    }
    site->arena = arena;
    site->options = options;
    site->cover = (Document){.title = options->title ? options->title : DEFAULT_TITLE,
                             .author = options->author,
                             .date = options->date};
    list_files(site, &request);
    site_survey(site);
    site_link(site);
    for (size_t i = 0; i < site->investigations.count; i++) {
        site_progress(site, "Publishing", i, site->investigations.count);
        site_publish(site, site->investigations.items[i]);
    }
    emit_index(site);
}

inquest_status inquest_site_build(const inquest_request *request, inquest_emit_fn emit, void *user,
                                  inquest_error *error) {
    Context context = context_for_request(request);
    Build build = {request, {.progress = context.progress, .emit = emit, .user = user}};
    context.progress = NULL;
    return api_run(context, build_site, &build, error);
}
