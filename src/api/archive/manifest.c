/* Makes, writes and reads the manifest. */
#include "api/archive/manifest.h"

#include "api/archive/names.h"
#include "base/text.h"
#include "formats/format.h"
#include "input/input.h"
#include "render/json_writer.h"

#include <math.h>
#include <string.h>

#define SCHEMA "inquest.archive/v1"

const Json *input_parse_own(Arena *arena, const char *name, Bytes bytes) {
    const Json *root = input_root(input_parse(arena, name, bytes));
    if (!root) {
        context_fail_at(arena_context(arena), INQUEST_ERROR_INPUT, (Place){.file = name},
                        "expected JSON");
    }
    return json_object(root);
}

/* `source` is NULL for a file that was not read as one. An input that could not be read may hold
 * anything, so it counts as private. A font travels as its embedded part alone. */
static bool is_attached(const inquest_file *file, const Source *source, const Options *options) {
    if (!source && role_is_data(file->role)) {
        return options->attach == ATTACH_ALWAYS && !file->problem;
    }
    return options->attach != ATTACH_NEVER && file->role != INQUEST_ROLE_FONT;
}

static const char *hash_of(Arena *arena, Bytes bytes) {
    Sha256 hash = sha256_of(bytes);
    return text_copy(arena, hash.hex);
}

static ManifestFile describe(Arena *arena, const inquest_file *file, const Source *source) {
    return (ManifestFile){.name = file->name,
                          .role = file->role,
                          .sha256 = source ? source->sha256.hex : hash_of(arena, file_bytes(file)),
                          .size = source ? source->size : file->size,
                          .problem = file->problem,
                          .bytes = file_bytes(file),
                          .source = source};
}

static void take_copy(Arena *arena, ManifestFile *file, Bytes copy, Original original) {
    CleanedCopy *cleaned = ARENA_NEW(arena, CleanedCopy);
    *cleaned = (CleanedCopy){hash_of(arena, copy), copy.size, original};
    file->cleaned = cleaned;
    file->sha256 = original.sha256;
    file->size = original.size;
    file->bytes = copy;
    file->has_cleaned_bytes = true;
}

/* The copy is made only now, so that a report without a PDF does not pay for it. */
static void clean(Arena *arena, const Model *model, ManifestFile *file, LabelLedger *ledger) {
    Arena *scratch = arena_child(arena);
    const Screened *screened = formats_screen_again(scratch, model, file->source, ledger, false);
    Bytes copy = screened_copy(screened);
    if (copy.data) {
        copy.data = arena_copy(arena, copy.data, copy.size, 1);
        Original original = {.sha256 = file->sha256, .size = file->size};
        original.withheld = file->source->private_fields;
        original.remarks = input_decoding_remarks(arena, screened->input);
        take_copy(arena, file, copy, original);
    }
    arena_release(scratch);
}

/* `original` is NULL unless the file's bytes are a cleaned copy already. */
static void choose_bytes(Arena *arena, const Model *model, ManifestFile *file,
                         const Original *original, LabelLedger *ledger) {
    const Options *options = model->options;
    if (original && options->attach == ATTACH_ALWAYS) {
        file->sha256 = original->sha256;
        file->size = original->size;
        file->bytes = original->bytes.data ? original->bytes : file->bytes;
    } else if (original) {
        take_copy(arena, file, file->bytes, *original);
    } else if (file->source && file->source->may_need_cleaning && options->attach == ATTACH_AUTO) {
        clean(arena, model, file, ledger);
    }
}

/* Taken out beside its original, a copy must not overwrite it. */
static const char *name_of_copy(Arena *arena, const char *name) {
    size_t size = strlen(name) - (text_ends_with(name, ".gz") ? strlen(".gz") : 0);
    const char *plain = text_copy_size(arena, name, size);
    const char *dot = strrchr(text_base_name(plain), '.');
    const char *extension = dot ? dot : plain + size;
    return text_format(arena, "%.*s" CLEANED_MARK "%s", (int)(extension - plain), plain, extension);
}

static bool was_read_from(const Source *source, const inquest_file *file) {
    return source->bytes.data == file_bytes(file).data && source->bytes.size == file->size &&
           text_equal(source->name, file->name);
}

/* With its message, a file that was left out is not needed to make the report again. */
static Map messages_by_name(Arena *arena, const Model *model) {
    Map messages = {0};
    for (size_t i = 0; i < model->unreadable.count; i++) {
        const Unreadable *file = &model->unreadable.items[i];
        size_t size = strlen(file->message);
        map_put(arena, &messages, file->name, text_copy_size(arena, file->message, size));
    }
    return messages;
}

Manifest *manifest_of(Arena *arena, const Analysis *analysis) {
    const Options *options = analysis->options;
    const Model *model = analysis->model;
    Manifest *manifest = ARENA_NEW(arena, Manifest);
    manifest->version = INQUEST_VERSION;
    manifest->grouping = options->grouping;
    for (size_t i = 0; i < options->given.count; i++) {
        LIST_PUSH(arena, &manifest->options, options->given.items[i]);
    }
    Map left_out = messages_by_name(arena, model);
    LabelLedger ledger = {.arena = arena, .labels = model->ledger->labels};
    Map taken = {0};
    attachment_name(arena, &taken, MANIFEST_NAME);
    attachment_name(arena, &taken, REPORT_NAME);
    /* The sources are in the order of their files. */
    for (size_t i = 0, next = 0; i < options->files.count; i++) {
        const inquest_file *file = &options->files.items[i];
        bool is_source =
            next < model->sources.count && was_read_from(model->sources.items[next], file);
        const Source *source = is_source ? model->sources.items[next++] : NULL;
        ManifestFile entry = describe(arena, file, source);
        choose_bytes(arena, model, &entry, options->originals[i], &ledger);
        if (is_attached(file, source, options)) {
            entry.attachment = attachment_name(
                arena, &taken, entry.cleaned ? name_of_copy(arena, file->name) : file->name);
        } else if (!source && role_is_data(file->role)) {
            entry.problem = map_get(&left_out, file->name);
        }
        LIST_PUSH(arena, &manifest->files, entry);
    }
    return manifest;
}

bool manifest_keeps_unlisted(const ManifestFile *file) {
    return file->role == INQUEST_ROLE_NOTES && !file->attachment;
}

const char *manifest_file_kind(const ManifestFile *file) {
    if (file->role == INQUEST_ROLE_META) {
        return "sidecar";
    }
    return role_is_data(file->role) ? "source" : role_name(file->role);
}

static void write_file(JsonWriter *json, const ManifestFile *file) {
    json_begin_object(json, NULL);
    json_write_text(json, "name", file->name);
    json_write_text(json, "role", role_name(file->role));
    json_write_text(json, "sha256", file->sha256);
    json_write_count(json, "bytes", file->size);
    json_write_text(json, "attachment", file->attachment);
    if (file->problem) {
        json_write_text(json, "problem", file->problem);
    }
    if (file->cleaned) {
        json_begin_object(json, "cleaned");
        json_write_text(json, "sha256", file->cleaned->sha256);
        json_write_count(json, "bytes", file->cleaned->size);
        json_write_texts(json, "withheld", &file->cleaned->original.withheld);
        json_write_texts(json, "remarks", &file->cleaned->original.remarks);
        json_end_object(json);
    }
    json_end_object(json);
}

void manifest_write(Buffer *out, const Manifest *manifest) {
    JsonWriter json = json_writer_new(out);
    json_begin_object(&json, NULL);
    json_write_text(&json, "schema", SCHEMA);
    json_write_text(&json, "version", manifest->version);
    json_write_count(&json, "grouping", manifest->grouping);
    json_begin_array(&json, "options");
    for (size_t i = 0; i < manifest->options.count; i++) {
        json_begin_object(&json, NULL);
        json_keep_on_line(&json);
        json_write_text(&json, "name", manifest->options.items[i].name);
        json_write_text(&json, "value", manifest->options.items[i].value);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_begin_array(&json, "files");
    for (size_t i = 0; i < manifest->files.count; i++) {
        write_file(&json, &manifest->files.items[i]);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static const char *required_text(const Json *object, const char *key) {
    return json_text(json_require(object, key));
}

static inquest_role read_role(const Json *file) {
    const Json *name = json_require(file, "role");
    for (inquest_role role = INQUEST_ROLE_INPUT; role_name(role); role++) {
        if (text_equal(json_text(name), role_name(role))) {
            return role;
        }
    }
    json_fail(name, "expected a role that inquest " INQUEST_VERSION " knows");
}

static size_t read_size(const Json *node) {
    return (size_t)fmin(json_whole(json_require(node, "bytes")), INT32_MAX);
}

static TextList read_texts(Arena *arena, const Json *object, const char *key) {
    const Json *list = json_array(json_require(object, key));
    TextList texts = {0};
    for (size_t i = 0; i < json_count(list); i++) {
        const char *text = json_text(json_at(list, i));
        LIST_PUSH(arena, &texts, text ? text : "");
    }
    return texts;
}

static const CleanedCopy *read_cleaned(Arena *arena, const Json *node, const ManifestFile *file) {
    CleanedCopy *cleaned = ARENA_NEW(arena, CleanedCopy);
    cleaned->sha256 = required_text(node, "sha256");
    cleaned->size = read_size(node);
    cleaned->original = (Original){.sha256 = file->sha256, .size = file->size};
    cleaned->original.withheld = read_texts(arena, node, "withheld");
    cleaned->original.remarks = read_texts(arena, node, "remarks");
    return cleaned;
}

static ManifestFile read_file(Arena *arena, const Json *node) {
    ManifestFile file = {.name = required_text(node, "name")};
    file.role = read_role(node);
    file.sha256 = required_text(node, "sha256");
    file.size = read_size(node);
    file.attachment = json_text(json_get(node, "attachment"));
    file.problem = json_text(json_get(node, "problem"));
    const Json *cleaned = json_object(json_get(node, "cleaned"));
    file.cleaned = cleaned ? read_cleaned(arena, cleaned, &file) : NULL;
    return file;
}

Manifest *manifest_read(Arena *arena, const char *name, Bytes bytes) {
    const Json *root = input_parse_own(arena, name, bytes);
    if (!text_equal(required_text(root, "schema"), SCHEMA)) {
        json_fail(json_get(root, "schema"), "expected \"" SCHEMA "\"; a later inquest may know it");
    }
    Manifest *manifest = ARENA_NEW(arena, Manifest);
    manifest->version = required_text(root, "version");
    manifest->grouping = json_whole(json_get(root, "grouping")) >= GROUPING_BY_SETUP
                             ? GROUPING_BY_SETUP
                             : GROUPING_OF_1_0;
    manifest->states_grouping = json_has(root, "grouping");
    const Json *options = json_array(json_require(root, "options"));
    for (size_t i = 0; i < json_count(options); i++) {
        const Json *node = json_object(json_at(options, i));
        inquest_option option = {.name = required_text(node, "name")};
        option.value = required_text(node, "value");
        LIST_PUSH(arena, &manifest->options, option);
    }
    const Json *files = json_array(json_require(root, "files"));
    for (size_t i = 0; i < json_count(files); i++) {
        LIST_PUSH(arena, &manifest->files, read_file(arena, json_object(json_at(files, i))));
    }
    return manifest;
}
