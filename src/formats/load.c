/* Takes each file through parsing, recognition, its reader and the common passes. */
#include "base/text.h"
#include "caveats/reading.h"
#include "formats/format.h"
#include "formats/passes.h"
#include "formats/reader.h"
#include "formats/table/requests.h"

#include <string.h>

typedef struct Load {
    Model *model;
    const inquest_file *file;
    Source *source;
    Arena *scratch;
} Load;

static void warn_of_near_miss(Reader *reader, const Format *format, const char *reason) {
    reader_warn(reader, NULL,
                (Caveat){.type = &CAVEAT_RESEMBLES_FORMAT,
                         .arguments = {format->about.title,
                                       text_format(reader->scratch, "%s%s", reason,
                                                   text_ends_with(reason, ".") ? "" : ".")}});
}

static const Format *recognise(Reader *reader) {
    const Format *resembled = NULL;
    const char *reason = NULL;
    for (size_t i = 0; format_at(i); i++) {
        Recognition recognition = format_at(i)->recognise(reader->input);
        if (recognition.matches) {
            bool is_fallback = !format_at(i + 1);
            if (is_fallback && table_is_asked_for(reader)) {
                return &FORMAT_TABLE;
            }
            if (resembled && is_fallback) {
                warn_of_near_miss(reader, resembled, reason);
            }
            return format_at(i);
        }
        if (recognition.near_miss && !resembled) {
            resembled = format_at(i);
            reason = recognition.near_miss;
        }
    }
    context_fail_at(arena_context(reader->arena), INQUEST_ERROR_INPUT,
                    (Place){.file = reader->source->name},
                    "expected JSON, or a table with a row for each request");
}

static void carry_remarks(Reader *reader) {
    for (size_t i = 0; i < reader->input->remarks.count; i++) {
        const InputRemark *remark = &reader->input->remarks.items[i];
        Caveat caveat = {.type = remark->type, .pointer = remark->pointer};
        memcpy(caveat.arguments, remark->arguments, sizeof caveat.arguments);
        reader_warn(reader, NULL, caveat);
    }
}

/* A PDF keeps the whole message of a file that was left out, and gives it back as its problem. */
static _Noreturn void refuse_for_problem(Arena *arena, const inquest_file *file) {
    bool names_file = text_starts_with(file->problem, text_format(arena, "%s:", file->name));
    context_fail_at(arena_context(arena), INQUEST_ERROR_INPUT,
                    (Place){.file = names_file ? NULL : file->name}, "%s", file->problem);
}

static void load_file(void *data) {
    const Load *load = data;
    Reader reader = {.model = load->model, .arena = load->model->arena, .scratch = load->scratch};
    reader.source = load->source;
    reader.options = file_options_of(load->scratch, load->model->options, load->file->name);
    if (load->file->problem) {
        refuse_for_problem(load->scratch, load->file);
    }
    reader.input = input_parse(load->scratch, load->file->name, reader.source->bytes);
    if (load->file->role == INQUEST_ROLE_META) {
        sidecar_read(&reader);
        return;
    }
    const Format *format = recognise(&reader);
    reader.source->format = &format->about;
    carry_remarks(&reader);
    format->read(&reader);
    strays_quote(&reader);
    sanity_check(&reader);
    survey_fields(&reader);
}

/* Reports name a file less its shared folders, but whoever must mend it needs the whole name. */
static void restore_given_name(Model *model, const inquest_file *file) {
    Context *context = arena_context(model->arena);
    if (role_is_data(file->role) && text_equal(context->error.file, file->name)) {
        context_prefix_file(context, model->options->shared_folders);
    }
}

static void load_or_skip(Model *model, const inquest_file *file, bool may_skip) {
    Context *context = arena_context(model->arena);
    Load load = {model, file, model_add_source(model, file), NULL};
    load.scratch = arena_child(model->arena);
    bool is_loaded = context_try(context, load_file, &load);
    arena_release(load.scratch);
    if (!is_loaded) {
        context_blame_file(context, file->name);
        Unreadable unreadable = {.name = file->name};
        unreadable.message = text_copy(model->arena, context->error.message);
        restore_given_name(model, file);
        if (!may_skip || !context_failed_on_input(context)) {
            context_rethrow(context);
        }
        unreadable.source = file->problem ? NULL : load.source;
        model_drop_last_source(model);
        unreadable.error = arena_copy(model->arena, &context->error, 1, sizeof context->error);
        LIST_PUSH(model->arena, &model->unreadable, unreadable);
    }
}

/* The hashes that the sources cite, and the base names that they cite them under. */
static Map cited_keys(const Model *model) {
    Map keys = {0};
    for (size_t i = 0; i < model->sources.count; i++) {
        Source *source = model->sources.items[i];
        for (size_t k = 0; k < source->citations.count; k++) {
            const Citation *citation = &source->citations.items[k];
            map_put(model->arena, &keys, text_lower(model->arena, citation->sha256), source);
            if (citation->name) {
                map_put(model->arena, &keys, text_base_name(citation->name), source);
            }
        }
    }
    return keys;
}

/* A cited file is given to have its hash checked, so it need not be of any format. */
static void set_cited_files_aside(Model *model) {
    Map cited = cited_keys(model);
    size_t kept = 0;
    for (size_t i = 0; i < model->unreadable.count; i++) {
        Source *file = model->unreadable.items[i].source;
        if (file && file->role == INQUEST_ROLE_INPUT &&
            (map_get(&cited, file->sha256.hex) || map_get(&cited, text_base_name(file->name)))) {
            LIST_PUSH(model->arena, &model->hashed, model->unreadable.items[i]);
        } else {
            model->unreadable.items[kept++] = model->unreadable.items[i];
        }
    }
    model->unreadable.count = kept;
}

static void refuse_unreadable(const Model *model) {
    bool may_skip = model->options->skip_unreadable && model->sources.count > 0;
    if (model->unreadable.count > 0 && !may_skip) {
        Context *context = arena_context(model->arena);
        context->error = *model->unreadable.items[0].error;
        context_rethrow(context);
    }
}

Model *formats_read(Arena *arena, const Options *options) {
    Model *model = model_new(arena, options);
    const FileList *files = &options->files;
    size_t data_count = 0;
    while (data_count < files->count && role_is_data(files->items[data_count].role)) {
        data_count++;
    }
    for (size_t i = 0; i < data_count; i++) {
        context_progress(arena_context(arena), "Reading", i, data_count);
        load_or_skip(model, &files->items[i], true);
    }
    set_cited_files_aside(model);
    refuse_unreadable(model);
    pairing_link(model);
    for (size_t i = data_count; i < files->count; i++) {
        if (files->items[i].role == INQUEST_ROLE_META) {
            load_or_skip(model, &files->items[i], false);
        }
    }
    return model;
}
