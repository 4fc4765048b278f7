/* Making, asking and freeing a report. */
#include "analysis/former_values.h"
#include "analysis/write_up.h"
#include "api/handle.h"
#include "api/unpack.h"
#include "base/text.h"
#include "font/font.h"
#include "formats/format.h"
#include "report/report.h"

/* A fault in the publisher's own files shows at once, not when one format happens to need them. */
static void try_out_shaping_files(Arena *arena, const Analysis *analysis) {
    const Options *options = analysis->options;
    Arena *scratch = arena_child(arena);
    for (size_t i = 0; i < options->files.count; i++) {
        const inquest_file *file = &options->files.items[i];
        if (file->role == INQUEST_ROLE_FONT) {
            font_parse(scratch, file->name, file_bytes(file));
        }
    }
    if (options_file(options, INQUEST_ROLE_NOTES) || options_file(options, INQUEST_ROLE_TEMPLATE)) {
        report_compose(scratch, analysis, NULL);
    }
    arena_release(scratch);
}

/* An author's words are meant for readers, but for a key in a command that was pasted. */
static void clean_authors_files(Arena *arena, Options *options, const Original *const *given) {
    const Original **originals = ARENA_ARRAY(arena, const Original *, options->files.count);
    options->originals = originals;
    for (size_t i = 0; i < options->files.count; i++) {
        inquest_file *file = &options->files.items[i];
        originals[i] = given ? given[i] : NULL;
        bool is_authors = file->role == INQUEST_ROLE_NOTES || file->role == INQUEST_ROLE_WRITE_UP;
        if (!is_authors || originals[i] || options_replay_1_0(options)) {
            continue;
        }
        Bytes cleaned = private_authors_text(arena, file->name, file_bytes(file));
        if (cleaned.data) {
            Sha256 hash = sha256_of(file_bytes(file));
            Original *original = ARENA_NEW(arena, Original);
            *original = (Original){.sha256 = text_copy(arena, hash.hex),
                                   .size = file->size,
                                   .bytes = file_bytes(file)};
            LIST_PUSH(arena, &original->withheld, "credentials");
            originals[i] = original;
            file->bytes = cleaned.data;
            file->size = cleaned.size;
        }
    }
}

typedef struct Replay {
    Arena *arena;
    const Options *options;
    const Analysis *analysis;
} Replay;

static void replay(void *data) {
    Replay *former = data;
    former->analysis = analysis_run(formats_read(former->arena, former->options));
}

/* An id that the rules of 1.0 do not give either is left for the error that names its line. */
static void answer_former_ids(Arena *arena, Analysis *analysis) {
    if (options_replay_1_0(analysis->options)) {
        return;
    }
    TextList ids = former_values_wanted(analysis);
    if (ids.count == 0) {
        return;
    }
    Options *options = arena_copy(arena, analysis->options, 1, sizeof *options);
    options->grouping = GROUPING_OF_1_0;
    options->is_for_former_ids = true;
    options->skip_unreadable = true;
    Context *context = arena_context(arena);
    Replay former = {arena, options, NULL};
    if (context_try(context, replay, &former)) {
        former_values_adopt(analysis, former.analysis, &ids);
    } else if (!context_failed_on_input(context) && context->error.status != INQUEST_ERROR_USAGE) {
        context_rethrow(context);
    }
}

const Analysis *api_analyse(Arena *arena, const inquest_request *request,
                            const Original *const *originals) {
    Options *options = options_parse(arena, request);
    clean_authors_files(arena, options, originals);
    Analysis *analysis = analysis_run(formats_read(arena, options));
    answer_former_ids(arena, analysis);
    try_out_shaping_files(arena, analysis);
    return analysis;
}

static void warn(inquest_report *report, const char *warning) {
    LIST_PUSH(report->arena, &report->warnings, warning);
    LIST_PUSH(report->arena, &report->pdf_warnings, warning);
}

static void warn_of_privacy(inquest_report *report) {
    Arena *arena = report->arena;
    const Model *model = report->analysis->model;
    const TextList *show = &model->options->show;
    for (size_t i = 0; i < show->count; i++) {
        if (!map_get(&model->ledger->released, show->items[i])) {
            warn(report,
                 text_format(arena, "--show '%s' names no place in the inputs", show->items[i]));
        }
    }
    const Source *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < model->sources.count; i++) {
        const Source *source = model->sources.items[i];
        count += source->private_fields.count > 0;
        first = !first && count > 0 ? source : first;
    }
    if (first && model->options->attach == ATTACH_ALWAYS) {
        const char *others = count > 1 ? text_format(arena, " and %zu more", count - 1) : "";
        LIST_PUSH(arena, &report->pdf_warnings,
                  text_format(arena,
                              "with --attach the PDF carries %s%s whole, and so text that the "
                              "report withholds (%s)",
                              first->name, others, first->private_fields.items[0]));
    }
}

static void collect_warnings(inquest_report *report) {
    Arena *arena = report->arena;
    const Analysis *analysis = report->analysis;
    for (size_t i = 0; i < analysis->model->unreadable.count; i++) {
        const Unreadable *file = &analysis->model->unreadable.items[i];
        if (!file->is_no_result) {
            warn(report, text_format(arena, "left out %s", file->error->message));
        }
    }
    for (size_t i = 0; i < analysis->campaign->warnings.count; i++) {
        warn(report, analysis->campaign->warnings.items[i]);
    }
    for (size_t i = 0; i < analysis->withdrawn_ids.count; i++) {
        warn(report, text_format(arena,
                                 "{{%s}} is a figure of inquest 1.0 that is withdrawn; cite one "
                                 "that --format csv lists",
                                 analysis->withdrawn_ids.items[i]));
    }
    warn_of_privacy(report);
}

typedef struct Loading {
    const inquest_request *request;
    inquest_report *report;
    const Original *const *originals;
} Loading;

static void load(void *data) {
    const Loading *loading = data;
    inquest_report *report = loading->report;
    report->arena = arena_new(&report->context);
    inquest_request request = api_unpack(report->arena, loading->request, NULL, false);
    report->analysis = api_analyse(report->arena, &request, loading->originals);
    collect_warnings(report);
}

inquest_report *api_load(const inquest_request *request, const Original *const *originals,
                         inquest_error *error) {
    Context context = context_for_request(request);
    inquest_error outcome = {.status = INQUEST_ERROR_MEMORY, .message = "out of memory"};
    inquest_report *report = context_resize(&context, NULL, sizeof *report);
    if (report) {
        *report = (inquest_report){.context = context};
        Loading loading = {request, report, originals};
        bool is_loaded = context_try(&report->context, load, &loading);
        if (!is_loaded && request->file_count == 1 && request->files[0].name) {
            context_blame_file(&report->context, request->files[0].name);
        }
        outcome = is_loaded ? (inquest_error){0} : report->context.error;
    }
    if (outcome.status != INQUEST_OK) {
        inquest_report_free(report);
        report = NULL;
    }
    if (error) {
        *error = outcome;
    }
    return report;
}

inquest_report *inquest_report_load(const inquest_request *request, inquest_error *error) {
    return api_load(request, NULL, error);
}

void inquest_report_free(inquest_report *report) {
    if (report) {
        Context context = report->context;
        arena_release(report->arena);
        context_resize(&context, report, 0);
    }
}

inquest_outcome inquest_report_outcome(const inquest_report *report) {
    const Analysis *analysis = report->analysis;
    return (inquest_outcome){.recomputed = analysis->audit.counts[VERDICT_RECOMPUTED],
                             .consistent = analysis->audit.counts[VERDICT_CONSISTENT],
                             .contradicted = analysis->audit.counts[VERDICT_CONTRADICTED],
                             .uncheckable = analysis->audit.counts[VERDICT_UNCHECKABLE],
                             .objectives_missed = analysis->objectives_missed,
                             .gates_failed = analysis->gates_failed};
}

inquest_quotes inquest_report_quotes(const inquest_report *report) {
    const WriteUp *write_up = report->analysis->write_up;
    if (!write_up) {
        return (inquest_quotes){0};
    }
    return (inquest_quotes){.supported = write_up->counts[QUOTE_SUPPORTED],
                            .contradicted = write_up->counts[QUOTE_CONTRADICTED],
                            .untraced = write_up->counts[QUOTE_UNTRACED]};
}

const char *inquest_report_warning(const inquest_report *report, const char *format, size_t index) {
    const TextList *warnings =
        text_equal(format, "pdf") ? &report->pdf_warnings : &report->warnings;
    return index < warnings->count ? warnings->items[index] : NULL;
}

const inquest_error *inquest_report_unreadable(const inquest_report *report, size_t index) {
    const Model *model = report->analysis->model;
    return index < model->unreadable.count ? model->unreadable.items[index].error : NULL;
}
