/* Takes each file through parsing, recognition, its reader and the common passes. */
#include "base/text.h"
#include "formats/format.h"
#include "formats/passes.h"
#include "formats/reader.h"
#include "formats/table/requests.h"

typedef struct Load {
    Model *model;
    const inquest_file *file;
    Arena *scratch;
} Load;

static void warn_of_near_miss(Reader *reader, const Format *format, const char *reason) {
    const char *text = text_format(
        reader->scratch, "This file resembles %s, but was not read or audited as that: %s%s",
        format->about.title, reason, text_ends_with(reason, ".") ? "" : ".");
    reader_warn(reader, NULL,
                (Caveat){.kind = CAVEAT_IDENTITY,
                         .code = "resembles-format",
                         .label = "Not the format it resembles",
                         .text = text});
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
        reader_warn(reader, NULL,
                    (Caveat){.code = remark->code,
                             .label = "How the file was saved",
                             .text = remark->text,
                             .pointer = remark->pointer});
    }
}

static void load_file(void *data) {
    const Load *load = data;
    Reader reader = {.model = load->model, .arena = load->model->arena, .scratch = load->scratch};
    reader.source = model_add_source(load->model, load->file);
    if (load->file->problem) {
        context_fail_at(arena_context(load->scratch), INQUEST_ERROR_INPUT,
                        (Place){.file = load->file->name}, "%s", load->file->problem);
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
    Load load = {model, file, arena_child(model->arena)};
    if (!context_try(context, load_file, &load)) {
        Unreadable unreadable = {.name = file->name};
        unreadable.message = text_copy(model->arena, context->error.message);
        restore_given_name(model, file);
        if (!may_skip || !context_failed_on_input(context)) {
            context_rethrow(context);
        }
        model_drop_last_source(model);
        unreadable.error = arena_copy(model->arena, &context->error, 1, sizeof context->error);
        LIST_PUSH(model->arena, &model->unreadable, unreadable);
    }
    arena_release(load.scratch);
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
        /* When nothing at all can be read, the last error is the answer. */
        bool is_last_chance = i + 1 == data_count && model->sources.count == 0;
        load_or_skip(model, &files->items[i], options->skip_unreadable && !is_last_chance);
    }
    pairing_link(model);
    for (size_t i = data_count; i < files->count; i++) {
        if (files->items[i].role == INQUEST_ROLE_META) {
            load_or_skip(model, &files->items[i], false);
        }
    }
    return model;
}
