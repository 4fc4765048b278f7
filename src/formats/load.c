/* Takes each file through parsing, recognition, its reader and the common passes. */
#include "base/sort.h"
#include "base/text.h"
#include "caveats/reading.h"
#include "formats/console/console.h"
#include "formats/format.h"
#include "formats/harness/settle.h"
#include "formats/passes.h"
#include "formats/reader.h"
#include "formats/sidecar.h"
#include "formats/table/requests.h"

#include <string.h>

typedef struct Load {
    Model *model;
    const inquest_file *file;
    Source *source;
    Arena *scratch;
    SourceList *sidecars; /* gains those that lie among the inputs */
    bool is_loaded;
} Load;

static void warn_of_near_miss(Reader *reader, const Format *format, const char *reason) {
    reader_warn(reader, NULL,
                (Caveat){.type = &CAVEAT_RESEMBLES_FORMAT,
                         .arguments = {format->about.title,
                                       text_format(reader->scratch, "%s%s", reason,
                                                   text_ends_with(reason, ".") ? "" : ".")}});
}

/* A PDF of 1.0.0 is computed again with the readers that it had. */
static bool is_too_new(const Options *options, const Format *format) {
    static const char FORMATS_OF_1_0[] =
        "refill_trace canary observation-archive anvil sglang vllm guidellm aiperf genai-perf "
        "llmperf inference-perf llama-bench frontier vidur batch_log table general";
    return options_replay_1_0(options) && !text_is_one_of(format->about.id, FORMATS_OF_1_0);
}

static const Format *recognise(Reader *reader) {
    if (reader->input->transcript) {
        return &FORMAT_CONSOLE;
    }
    const Format *resembled = NULL;
    const char *reason = NULL;
    for (size_t i = 0; format_at(i); i++) {
        if (is_too_new(reader->model->options, format_at(i))) {
            continue;
        }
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

static void read_as(Reader *reader, const Format *format) {
    reader->source->format = &format->about;
    carry_remarks(reader);
    format->read(reader);
    strays_quote(reader);
    sanity_check(reader);
    survey_fields(reader);
}

/* A sidecar is the author's own words. A PDF of 1.0.0 has ids made of labels that it showed. */
static Strictness strictness_for(const Options *options, const Source *source, const Input *input) {
    if (source->original) {
        return SCREEN_NOTHING;
    }
    bool is_lenient = source->role == INQUEST_ROLE_META || sidecar_recognise(input) ||
                      (options_replay_1_0(options) && !options->is_for_former_ids);
    return is_lenient ? SCREEN_LENIENTLY : SCREEN_STRICTLY;
}

static bool is_console_text(const Input *input) {
    for (size_t i = 0; input_root(input) && format_at(i) != &FORMAT_CONSOLE; i++) {
        if (format_at(i)->recognise(input).matches) {
            return false;
        }
    }
    return FORMAT_CONSOLE.recognise(input).matches;
}

static const Screened *screen(Arena *scratch, const Options *options, const Source *source,
                              Screening screening) {
    FileOptions own = file_options_of(scratch, options, source->name);
    screening.released = options->show;
    screening.columns = own.columns;
    screening.group_by = own.group_by;
    bool may_be_text = role_is_data(source->role) && !is_too_new(options, &FORMAT_CONSOLE);
    Input *input = options_replay_1_0(options)
                       ? input_parse_as_of_1_0(scratch, source->name, source->bytes)
                       : input_parse_with_text(scratch, source->name, source->bytes,
                                               may_be_text ? console_holds_results : NULL);
    screening.strictness = strictness_for(options, source, input);
    screening.clean_text = may_be_text && is_console_text(input) ? console_clean : NULL;
    if (source->original) {
        input_restore_remarks(input, &source->original->remarks);
    }
    return input_screen(input, screening);
}

const Screened *formats_screen_again(Arena *scratch, const Model *model, const Source *source,
                                     LabelLedger *ledger, bool lists_texts) {
    return screen(scratch, model->options, source,
                  (Screening){.ledger = ledger, .lists_texts = lists_texts});
}

static const Input *parse_again(Arena *scratch, const Model *model, const Source *source) {
    LabelLedger *ledger = ARENA_NEW(scratch, LabelLedger);
    *ledger = (LabelLedger){.arena = scratch, .labels = model->ledger->labels};
    return formats_screen_again(scratch, model, source, ledger, false)->input;
}

static Reader open_reader(Model *model, Source *source, Arena *scratch) {
    Reader reader = {.model = model, .source = source, .arena = model->arena, .scratch = scratch};
    reader.options = file_options_of(scratch, model->options, source->name);
    reader.screened = screen(scratch, model->options, source, (Screening){.ledger = model->ledger});
    reader.input = reader.screened->input;
    return reader;
}

static bool is_of_harness(const Input *input) {
    for (size_t i = 0; format_at(i) != &FORMAT_TABLE; i++) {
        if (format_at(i)->recognise(input).matches) {
            return true;
        }
    }
    return false;
}

/* A file that may be a companion waits until it is known what lies beside it. */
static void load_file(void *data) {
    const Load *load = data;
    if (load->file->problem) {
        refuse_for_problem(load->scratch, load->file);
    }
    Reader reader = open_reader(load->model, load->source, load->scratch);
    if (load->file->role == INQUEST_ROLE_META) {
        sidecar_read(&reader);
        survey_withheld(&reader);
        return;
    }
    const Options *options = load->model->options;
    bool has_company = options->files.count > 1 && !options_replay_1_0(options);
    if (has_company && sidecar_recognise(reader.input)) {
        sidecar_check(&reader);
        reader.source->use = SOURCE_SIDE_FILE;
        LIST_PUSH(load->model->arena, load->sidecars, reader.source);
        return;
    }
    SourceUse use = has_company ? companion_use(&reader) : SOURCE_RESULTS;
    if (use == SOURCE_AGGREGATE || (use == SOURCE_SIDE_FILE && !is_of_harness(reader.input))) {
        reader.source->use = use;
    } else {
        read_as(&reader, recognise(&reader));
    }
    screened_keep_labels(reader.screened);
}

static int compare_by_name(const void *a, const void *b) {
    return strcmp((*(Source *const *)a)->name, (*(Source *const *)b)->name);
}

static bool is_among(const SourceList *sources, const Source *source) {
    bool is_there = false;
    for (size_t i = 0; i < sources->count && !is_there; i++) {
        is_there = sources->items[i] == source;
    }
    return is_there;
}

static void read_found_sidecars(Model *model, const SourceList *sidecars) {
    for (size_t i = 0; i < sidecars->count; i++) {
        Reader reader = open_reader(model, sidecars->items[i], arena_child(model->arena));
        sidecar_read(&reader);
        survey_withheld(&reader);
        arena_release(reader.scratch);
    }
}

/* By name, so that the order of the files changes nothing. */
static void read_companions(Model *model, const SourceList *sidecars) {
    Arena *scratch = arena_child(model->arena);
    Neighbours neighbours = neighbours_find(scratch, model);
    SourceList waiting = {0};
    for (size_t i = 0; i < model->sources.count; i++) {
        if (model->sources.items[i]->use != SOURCE_RESULTS &&
            !is_among(sidecars, model->sources.items[i])) {
            LIST_PUSH(scratch, &waiting, model->sources.items[i]);
        }
    }
    sort_stable(scratch, waiting.items, waiting.count, sizeof(Source *), compare_by_name);
    for (size_t i = 0; i < waiting.count; i++) {
        Reader reader = open_reader(model, waiting.items[i], arena_child(scratch));
        if (!companion_read(&reader, &neighbours)) {
            reader.source->use = SOURCE_RESULTS;
            read_as(&reader, recognise(&reader));
        }
        arena_release(reader.scratch);
    }
    arena_release(scratch);
}

/* Reports name a file less its shared folders, but whoever must mend it needs the whole name. */
static void restore_given_name(Model *model, const inquest_file *file) {
    Context *context = arena_context(model->arena);
    if (role_is_data(file->role) && text_equal(context->error.file, file->name)) {
        context_prefix_file(context, model->options->shared_folders);
    }
}

static void try_loading(void *data) {
    Load *load = data;
    load->is_loaded = context_try(arena_context(load->scratch), load_file, load);
}

static void take_hash(void *data) {
    const Load *load = data;
    source_take_hash(load->source);
}

static void load_and_hash(Load *load) {
    /* A smaller file is hashed in under a millisecond, which is not worth a thread. */
    const size_t least_overlapped = 1 << 20;
    if (load->file->size >= least_overlapped) {
        context_overlap(arena_context(load->scratch), try_loading, take_hash, load);
    } else {
        take_hash(load);
        try_loading(load);
    }
}

static void load_or_skip(Model *model, const inquest_file *file, bool may_skip,
                         SourceList *sidecars) {
    Context *context = arena_context(model->arena);
    Load load = {.model = model, .file = file, .sidecars = sidecars};
    load.source = model_add_source(model, file);
    load.scratch = arena_child(model->arena);
    load_and_hash(&load);
    arena_release(load.scratch);
    if (!load.is_loaded) {
        context_blame_file(context, file->name);
        Unreadable unreadable = {.name = file->name};
        unreadable.message = text_copy(model->arena, context->error.message);
        restore_given_name(model, file);
        if (!may_skip || !context_failed_on_input(context)) {
            context_rethrow(context);
        }
        unreadable.is_no_result = companion_is_no_result(model->arena, file->name);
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

static void refuse_unreadable(const Model *model, size_t sidecar_count) {
    bool may_skip = model->options->skip_unreadable && model->sources.count > sidecar_count;
    if (model->unreadable.count > 0 && !may_skip) {
        Context *context = arena_context(model->arena);
        context->error = *model->unreadable.items[0].error;
        context_rethrow(context);
    }
}

static Model *read_data(Arena *arena, const Options *options, size_t count, LabelLedger *ledger,
                        SourceList *sidecars) {
    *sidecars = (SourceList){0};
    Model *model = model_new(arena_child(arena), options);
    model->ledger = ledger;
    model->parse_again = parse_again;
    for (size_t i = 0; i < count; i++) {
        context_progress(arena_context(arena), "Reading", i, count);
        load_or_skip(model, &options->files.items[i], true, sidecars);
    }
    return model;
}

/* One run may lie in several files: each format joins its own, then summaries meet their records.
 */
static void join_files(Model *model) {
    for (size_t i = 0; format_at(i); i++) {
        if (format_at(i)->join) {
            format_at(i)->join(model);
        }
    }
    pairing_link(model);
    settle_runs(model);
}

Model *formats_read(Arena *arena, const Options *options) {
    const FileList *files = &options->files;
    SourceList sidecars = {0};
    size_t data_count = 0;
    while (data_count < files->count && role_is_data(files->items[data_count].role)) {
        data_count++;
    }
    LabelLedger *ledger = ARENA_NEW(arena, LabelLedger);
    ledger->arena = arena;
    Model *model = read_data(arena, options, data_count, ledger, &sidecars);
    if (ledger->has_erred) {
        arena_release(model->arena);
        model = read_data(arena, options, data_count, ledger, &sidecars);
    }
    read_companions(model, &sidecars);
    set_cited_files_aside(model);
    refuse_unreadable(model, sidecars.count);
    read_found_sidecars(model, &sidecars);
    join_files(model);
    for (size_t i = data_count; i < files->count; i++) {
        if (files->items[i].role == INQUEST_ROLE_META) {
            load_or_skip(model, &files->items[i], false, NULL);
        }
    }
    return model;
}
