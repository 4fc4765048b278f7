/* The sidecar: identity and caveats that the author declares for files that lack them. */
#include "formats/sidecar.h"

#include "base/text.h"
#include "caveats/quotations.h"
#include "formats/passes.h"

#include <math.h>
#include <string.h>

#define SIDECAR_SCHEMA "inquest.meta/v1"
#define OTHER_KEYS "schema $schema files identity_limit caveats price gpus"

enum {
    LARGEST_FOUND = 256 * 1024
};

static const inquest_format SIDECAR = {"meta", "identity sidecar",
                                       "Identity and caveats that the author declares."};

static bool is_known_key(const char *key) {
    for (size_t i = 0; identity_field_at(i); i++) {
        if (text_equal(key, identity_field_at(i))) {
            return true;
        }
    }
    return text_is_one_of(key, OTHER_KEYS);
}

/* A misspelt key would lose a fact or a caveat in silence. */
static void check_keys(const Reader *reader, const Json *root) {
    for (size_t i = 0; i < json_count(root); i++) {
        const Json *member = json_peek_at(root, i);
        if (is_known_key(json_key(member))) {
            continue;
        }
        TextList keys = {0};
        for (size_t field = 0; identity_field_at(field); field++) {
            LIST_PUSH(reader->scratch, &keys, identity_field_at(field));
        }
        json_fail(
            member,
            "a sidecar has no such key; expected %s, price, gpus, identity_limit, caveats or files",
            text_list_join(reader->scratch, &keys, ", "));
    }
}

static const Json *checked_root(const Reader *reader) {
    const Input *input = reader->input;
    const Json *root = input_root(input);
    if (input_document_count(input) != 1 || json_type(root) != JSON_OBJECT ||
        input->remarks.count > 0) {
        context_fail_at(arena_context(reader->arena), INQUEST_ERROR_INPUT,
                        (Place){.file = input->name},
                        "expected a sidecar: one JSON object with each key once, such as "
                        "{\"model\": \"…\", \"hardware\": \"…\"}");
    }
    const Json *schema = json_get(root, "schema");
    if (schema && !text_equal(json_text(schema), SIDECAR_SCHEMA)) {
        json_fail(schema, "expected \"" SIDECAR_SCHEMA "\"");
    }
    check_keys(reader, root);
    return root;
}

void sidecar_check(const Reader *reader) {
    checked_root(reader);
}

bool sidecar_recognise(const Input *input) {
    const Json *root = input_root(input);
    if (input_document_count(input) != 1 || json_type(root) != JSON_OBJECT) {
        return false;
    }
    bool has_schema = text_equal(json_text(json_peek(root, "schema")), SIDECAR_SCHEMA);
    bool fits = !json_has(root, "schema") && json_has(root, "files") && json_count(root) > 1;
    for (size_t i = 0; fits && i < json_count(root); i++) {
        fits = is_known_key(json_key(json_peek_at(root, i)));
    }
    return has_schema || fits;
}

typedef struct Sniffing {
    Arena *scratch;
    const inquest_file *file;
    bool is_sidecar;
} Sniffing;

static void sniff(void *data) {
    Sniffing *sniffing = data;
    Arena *scratch = sniffing->scratch;
    const inquest_file *file = sniffing->file;
    const char *text = text_copy_size(scratch, file->bytes, file->size);
    if (strstr(text, SIDECAR_SCHEMA) || strstr(text, "\"files\"")) {
        Reader reader = {.arena = scratch, .scratch = scratch};
        reader.input = input_parse(scratch, file->name, file_bytes(file));
        sniffing->is_sidecar = sidecar_recognise(reader.input) && checked_root(&reader);
    }
}

bool sidecar_is_file(Arena *arena, const inquest_file *file) {
    if (file->problem || file->size == 0 || file->size > LARGEST_FOUND) {
        return false;
    }
    Context *context = arena_context(arena);
    Sniffing sniffing = {.scratch = arena_child(arena), .file = file};
    if (!context_try(context, sniff, &sniffing) && !context_failed_on_input(context)) {
        context_rethrow(context);
    }
    arena_release(sniffing.scratch);
    return sniffing.is_sidecar;
}

/* A string stands for a list of one. */
static size_t listed_count(const Json *node) {
    return json_type(node) == JSON_ARRAY ? json_count(node) : node != NULL;
}

static const Json *listed_at(const Json *node, size_t index) {
    return json_type(node) == JSON_ARRAY ? json_at(node, index) : node;
}

static void declare_caveats(Reader *reader, Source *target, const Json *texts, Caveat caveat) {
    caveat.author = AUTHOR_ARCHIVE;
    for (size_t i = 0; i < listed_count(texts); i++) {
        caveat.text = json_text(listed_at(texts, i));
        caveat.pointer = json_pointer(reader->scratch, listed_at(texts, i));
        if (!text_is_blank(caveat.text)) {
            LIST_PUSH(reader->arena, &target->caveats,
                      caveat_book_add(&reader->model->caveats, reader->source, caveat));
        }
    }
}

static void declare_amount(Reader *reader, Source *target, const Json *node, Fact fact) {
    if (node && !(json_number(node) > 0 && isfinite(json_number(node)))) {
        json_fail(node, "expected a number above 0");
    }
    fact.origin = FACT_DECLARED;
    fact.value = json_scalar_text(reader->scratch, node);
    model_add_fact(reader->model, target, NULL, fact);
}

static void declare(Reader *reader, Source *target, const Json *root) {
    for (size_t i = 0; identity_field_at(i); i++) {
        Fact fact = {.field = identity_field_at(i), .origin = FACT_DECLARED};
        fact.value = json_scalar_text(reader->scratch, json_get(root, fact.field));
        model_add_fact(reader->model, target, NULL, fact);
    }
    declare_amount(reader, target, json_get(root, "price"),
                   (Fact){.field = FIELD_PRICE, .kind = FACT_INCIDENTAL});
    declare_amount(reader, target, json_get(root, "gpus"), (Fact){.field = FIELD_GPU_COUNT});
    declare_caveats(reader, target, json_get(root, "identity_limit"),
                    (Caveat){.type = &QUOTE_DECLARED_IDENTITY_LIMIT});
    declare_caveats(reader, target, json_get(root, "caveats"),
                    (Caveat){.type = &QUOTE_DECLARED_BY_THE_AUTHOR});
}

/* A report drops the folders that its files share, so either name may be the longer. Gives how well
 * they fit: 0 for not at all. */
static size_t fit_of(const Reader *reader, const char *name, const Source *source) {
    Arena *scratch = reader->scratch;
    const char *given = text_format(scratch, "/%s", name ? name : "");
    const char *shown = text_format(scratch, "/%s", source->name);
    /* A sidecar among the inputs keeps its folder in their names. */
    bool may_be_shorter = !role_is_data(reader->source->role);
    size_t fit = may_be_shorter && text_ends_with(given, shown) ? strlen(shown) : 0;
    if (text_ends_with(shown, given)) {
        fit = strlen(given) + text_equal(given, shown);
    }
    return options_replay_1_0(reader->model->options) ? fit > 0 : fit;
}

/* One that was found speaks for its own folder, and there for its own side alone. */
static bool is_in_reach(const Source *sidecar, const Source *source) {
    if (!role_is_data(sidecar->role)) {
        return true;
    }
    size_t folder = (size_t)(text_base_name(sidecar->name) - sidecar->name);
    return strncmp(source->name, sidecar->name, folder) == 0 &&
           (source->role == sidecar->role || strchr(source->name + folder, '/'));
}

/* A NULL `name` stands for every file. */
static void declare_for(Reader *reader, const Json *root, const Json *name) {
    const SourceList *sources = &reader->model->sources;
    size_t *fits = ARENA_ARRAY(reader->scratch, size_t, sources->count);
    size_t best = 0;
    for (size_t i = 0; i < sources->count; i++) {
        if (source_has_results(sources->items[i]) &&
            is_in_reach(reader->source, sources->items[i])) {
            fits[i] = name ? fit_of(reader, json_text(name), sources->items[i]) : 1;
            best = fits[i] > best ? fits[i] : best;
        }
    }
    /* A site reads a folder's sidecar with each of its reports, which hold some of the files. */
    bool was_found = role_is_data(reader->source->role);
    if (best == 0 && !was_found) {
        json_fail(name, "none of the inputs has this name");
    }
    for (size_t i = 0; best > 0 && i < sources->count; i++) {
        if (fits[i] == best) {
            declare(reader, sources->items[i], root);
        }
        if (fits[i] == best && was_found) {
            LIST_PUSH(reader->arena, &sources->items[i]->companions, reader->source);
        }
    }
}

static bool is_named_as_sidecar(const Options *options, const Source *source) {
    for (size_t i = options->files.count; i > 0 && !role_is_data(options->files.items[i - 1].role);
         i--) {
        const inquest_file *file = &options->files.items[i - 1];
        if (file->role == INQUEST_ROLE_META && bytes_equal(file_bytes(file), source->bytes)) {
            return true;
        }
    }
    return false;
}

void sidecar_read(Reader *reader) {
    reader->source->format = &SIDECAR;
    const Json *root = checked_root(reader);
    /* One that lies among the inputs may have been named as well, and counts once. */
    if (role_is_data(reader->source->role) &&
        is_named_as_sidecar(reader->model->options, reader->source)) {
        return;
    }
    const Json *files = json_get(root, "files");
    if (!files) {
        declare_for(reader, root, NULL);
    } else if (listed_count(files) == 0) {
        json_fail(files, "expected the name of at least one input");
    }
    for (size_t i = 0; i < listed_count(files); i++) {
        declare_for(reader, root, listed_at(files, i));
    }
    json_mark_read(root);
    survey_fields(reader);
}
