/* Replaces a request's archives by their files. */
#include "api/unpack.h"

#include "api/handle.h"
#include "base/text.h"
#include "formats/format.h"
#include "input/limits.h"
#include "input/unpack.h"

#include <string.h>

/* Files that were given together, or that one archive holds. */
typedef struct Folder {
    Arena *arena;
    const inquest_file *files;
    size_t count;
    size_t depth; /* the number of archives round it */
    Usage *usage; /* of the outermost of those; NULL at depth 0 */
    const Map *wanted;
    bool may_skip;
} Folder;

/* A file that is no valid part of a request is left for options_parse to refuse. */
static bool is_readable_data(const inquest_file *file) {
    return file->name && file->bytes && !file->problem && role_is_data(file->role);
}

/* ---- Archives that are there to be hashed ---- */

typedef struct Citing {
    Arena *scratch;
    inquest_file file;
    Arena *arena;
    Map *keys;
} Citing;

static void add_key(const Citing *citing, const char *key) {
    map_put(citing->arena, citing->keys, text_copy(citing->arena, key), citing->keys);
}

static void read_citations(void *data) {
    const Citing *citing = data;
    inquest_request request = {.files = &citing->file, .file_count = 1};
    const Model *model = formats_read(citing->scratch, options_parse(citing->scratch, &request));
    for (size_t i = 0; i < model->sources.count; i++) {
        const Source *source = model->sources.items[i];
        for (size_t k = 0; k < source->citations.count; k++) {
            const Citation *citation = &source->citations.items[k];
            add_key(citing, text_lower(citing->scratch, citation->sha256));
            add_key(citing, citation->name ? text_base_name(citation->name) : citation->sha256);
        }
    }
}

/* The hashes and base names that the folder's other files cite. */
static Map cited_keys(const Folder *folder, const bool *is_archive) {
    Context *context = arena_context(folder->arena);
    Map keys = {0};
    for (size_t i = 0; i < folder->count; i++) {
        if (is_archive[i] || !is_readable_data(&folder->files[i])) {
            continue;
        }
        Citing citing = {arena_child(folder->arena), folder->files[i], folder->arena, &keys};
        citing.file.role = INQUEST_ROLE_INPUT;
        if (!context_try(context, read_citations, &citing) && !context_failed_on_input(context)) {
            context_rethrow(context);
        }
        arena_release(citing.scratch);
    }
    return keys;
}

static bool is_known_by(const Map *keys, const inquest_file *file) {
    if (!keys || keys->count == 0) {
        return false;
    }
    Sha256 hash = sha256_of(file_bytes(file));
    return map_get(keys, hash.hex) || map_get(keys, text_base_name(file->name));
}

/* ---- Unpacking ---- */

typedef struct Opening {
    Folder inside;
    const inquest_file *archive;
    FileList found;
} Opening;

static FileList files_of(const Folder *folder);

static void open_archive(void *data) {
    Opening *opening = data;
    Folder *inside = &opening->inside;
    const inquest_file *archive = opening->archive;
    if (archive->size > LIMIT_FILE_SIZE) {
        limit_refuse(inside->arena, (Place){.file = archive->name}, "file size",
                     LIMIT_FILE_SIZE / MEBIBYTE, "MiB");
    }
    if (inside->depth > LIMIT_ARCHIVE_NESTING) {
        limit_refuse(inside->arena, (Place){.file = inside->usage->outermost},
                     "archives within archives", LIMIT_ARCHIVE_NESTING, "levels");
    }
    Member packed = {text_copy_valid(inside->arena, archive->name), file_bytes(archive)};
    MemberList members = unpack_archive(inside->arena, packed, inside->usage);
    inquest_file *files = ARENA_ARRAY(inside->arena, inquest_file, members.count);
    for (size_t i = 0; i < members.count; i++) {
        Member member = members.items[i];
        files[i] = *archive;
        files[i].name = member.name;
        files[i].bytes = member.bytes.data;
        files[i].size = member.bytes.size;
    }
    inside->files = files;
    inside->count = members.count;
    opening->found = files_of(inside);
}

/* Damage spoils nothing beside the archive, as in a folder. A limit holds for the outermost. */
static bool may_go_on(const Folder *folder, const Context *context) {
    return context->error.status == INQUEST_ERROR_INPUT ||
           (folder->depth == 0 && folder->may_skip && context_failed_on_input(context));
}

static const char *cause_of(Arena *arena, const inquest_error *error) {
    const char *place = text_format(arena, "%s: ", error->file);
    bool has_place = text_starts_with(error->message, place);
    return text_copy(arena, error->message + (has_place ? strlen(place) : 0));
}

static void add_unpacked(const Folder *folder, inquest_file archive, FileList *files) {
    Context *context = arena_context(folder->arena);
    Usage usage = {.outermost = archive.name};
    Opening opening = {.inside = *folder, .archive = &archive};
    opening.inside.arena = arena_child(folder->arena);
    opening.inside.depth++;
    opening.inside.usage = folder->usage ? folder->usage : &usage;
    if (context_try(context, open_archive, &opening)) {
        for (size_t i = 0; i < opening.found.count; i++) {
            LIST_PUSH(folder->arena, files, opening.found.items[i]);
        }
        return;
    }
    arena_release(opening.inside.arena);
    context_blame_file(context, archive.name);
    if (!may_go_on(folder, context)) {
        context_rethrow(context);
    }
    archive.problem = cause_of(folder->arena, &context->error);
    LIST_PUSH(folder->arena, files, archive);
}

static FileList files_of(const Folder *folder) {
    bool *is_archive = ARENA_ARRAY(folder->arena, bool, folder->count);
    bool has_archive = false;
    for (size_t i = 0; i < folder->count; i++) {
        const inquest_file *file = &folder->files[i];
        is_archive[i] =
            is_readable_data(file) && unpack_is_archive(folder->arena, file_bytes(file));
        has_archive = has_archive || is_archive[i];
    }
    Map cited = has_archive ? cited_keys(folder, is_archive) : (Map){0};
    FileList files = {0};
    for (size_t i = 0; i < folder->count; i++) {
        const inquest_file *file = &folder->files[i];
        if (is_archive[i] && !is_known_by(&cited, file) && !is_known_by(folder->wanted, file)) {
            add_unpacked(folder, *file, &files);
        } else {
            LIST_PUSH(folder->arena, &files, *file);
        }
    }
    return files;
}

static bool asks_to_skip(const inquest_request *request) {
    bool skips = false;
    for (size_t i = 0; i < request->option_count; i++) {
        inquest_option option = request->options[i];
        if (text_equal(option.name, "skip-unreadable")) {
            skips = text_equal_any_case(option.value, "true");
        }
    }
    return skips;
}

inquest_request api_unpack(Arena *arena, const inquest_request *request, const Map *wanted,
                           bool may_skip) {
    Folder given = {.arena = arena,
                    .files = request->files,
                    .count = request->file_count,
                    .wanted = wanted,
                    .may_skip = may_skip || asks_to_skip(request)};
    FileList files = files_of(&given);
    inquest_request unpacked = *request;
    unpacked.files = files.items;
    unpacked.file_count = files.count;
    return unpacked;
}

/* ---- For hosts ---- */

typedef struct Sniffing {
    Bytes bytes;
    bool is_archive;
} Sniffing;

static void sniff(Arena *scratch, void *data) {
    Sniffing *sniffing = data;
    sniffing->is_archive = unpack_is_archive(scratch, sniffing->bytes);
}

bool inquest_is_archive(const void *bytes, size_t size) {
    Sniffing sniffing = {.bytes = {bytes, size}};
    api_run((Context){0}, sniff, &sniffing, NULL);
    return sniffing.is_archive;
}

typedef struct Emitting {
    const inquest_request *request;
    inquest_emit_fn emit;
    void *user;
} Emitting;

static void emit_files(Arena *scratch, void *data) {
    const Emitting *emitting = data;
    inquest_request unpacked = api_unpack(scratch, emitting->request, NULL, false);
    for (size_t i = 0; i < unpacked.file_count; i++) {
        const inquest_file *file = &unpacked.files[i];
        if (!emitting->emit(emitting->user, file->name, file_bytes(file).data, file->size)) {
            context_fail(arena_context(scratch), INQUEST_ERROR_OUTPUT, "%s could not be written",
                         file->name);
        }
    }
}

inquest_status inquest_unpack(const inquest_request *request, inquest_emit_fn emit, void *user,
                              inquest_error *error) {
    Emitting emitting = {request, emit, user};
    return api_run(context_for_request(request), emit_files, &emitting, error);
}
