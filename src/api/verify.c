/* Verifying a PDF: its files are found, its report is made again, and the two are compared. */
#include "api/archive/inquiry.h"
#include "api/handle.h"
#include "base/text.h"
#include "render/pdf/pdf.h"
#include "render/render.h"

/* Each has its files in tests/stored. */
#define EARLIER_RELEASES "1.0.0"

struct inquest_verification {
    Context context;
    Arena *arena; /* holds the extracted files, which the report borrows */
    inquest_report *report;
    const char *text;
    bool has_passed;
};

typedef struct Verifying {
    const inquest_request *request;
    inquest_verification *verification;
} Verifying;

static void check_request(Context *context, const inquest_request *request) {
    if (request->file_count == 0) {
        context_fail(context, INQUEST_ERROR_USAGE, "no PDF was given");
    }
    for (size_t i = 0; i < request->file_count; i++) {
        const inquest_file *file = &request->files[i];
        if (!file->name || (!file->bytes && file->size > 0)) {
            context_fail(context, INQUEST_ERROR_USAGE, "file %zu needs a name and bytes", i + 1);
        }
        if (i == 0 && file->problem) {
            context_fail_at(context, INQUEST_ERROR_INPUT, (Place){.file = file->name}, "%s",
                            file->problem);
        }
    }
}

/* The attachment comes first, because that is the copy that people can take out and read. */
static Bytes read_stored(const Inquiry *inquiry, const char *name, const char *key) {
    Bytes record = pdf_read_record(inquiry->reader, key);
    Bytes attached = pdf_read_attachment(inquiry->reader, name, record.size);
    if (!attached.data && !record.data) {
        context_fail_at(arena_context(inquiry->arena), INQUEST_ERROR_INPUT,
                        (Place){.file = inquiry->name},
                        "this PDF was not made by inquest, or is damaged: it holds no %s", name);
    }
    return attached.data ? attached : record;
}

static Inquiry open_inquiry(Arena *arena, const inquest_file *pdf) {
    Inquiry inquiry = {.arena = arena, .bytes = file_bytes(pdf), .text = buffer_new(arena)};
    inquiry.name = text_copy_valid(arena, pdf->name);
    inquiry.reader = pdf_reader_new(arena, inquiry.name, inquiry.bytes);
    Bytes manifest = read_stored(&inquiry, MANIFEST_NAME, PDF_MANIFEST_KEY);
    const char *place = text_format(arena, "%s (" MANIFEST_NAME ")", inquiry.name);
    inquiry.manifest = manifest_read(arena, place, manifest);
    return inquiry;
}

/* Fonts shape the pages alone, so they are left for those. NULL if the files cannot be read. */
static inquest_report *load_again(Inquiry *inquiry, inquest_request request,
                                  GroupingRule grouping) {
    const Manifest *manifest = inquiry->manifest;
    FileList files = {0};
    const Original **originals =
        ARENA_ARRAY(inquiry->arena, const Original *, manifest->files.count);
    for (size_t i = 0; i < manifest->files.count; i++) {
        const ManifestFile *file = &manifest->files.items[i];
        if (file->role != INQUEST_ROLE_FONT) {
            originals[files.count] = file->has_cleaned_bytes ? &file->cleaned->original : NULL;
            LIST_PUSH(inquiry->arena, &files,
                      (inquest_file){file->name, file->bytes.data, file->bytes.size, file->role,
                                     file->problem});
        }
    }
    request.files = files.items;
    request.file_count = files.count;
    OptionList options = {0};
    for (size_t i = 0; i < manifest->options.count; i++) {
        LIST_PUSH(inquiry->arena, &options, manifest->options.items[i]);
    }
    LIST_PUSH(inquiry->arena, &options,
              (inquest_option){"grouping", text_format(inquiry->arena, "%d", grouping)});
    request.options = options.items;
    request.option_count = options.count;
    inquest_error error;
    inquest_report *report = api_load(&request, originals, &error);
    if (error.status == INQUEST_ERROR_MEMORY || error.status == INQUEST_ERROR_CANCELLED) {
        context_fail(arena_context(inquiry->arena), error.status, "%s", error.message);
    }
    if (!report && grouping == manifest->grouping) {
        inquiry_object(inquiry, "The report cannot be computed again: %s", error.message);
    }
    return report;
}

static Bytes render_again(const Inquiry *inquiry, const Analysis *analysis) {
    Manifest *manifest = manifest_of(inquiry->arena, analysis);
    for (size_t i = 0; i < inquiry->manifest->files.count; i++) {
        ManifestFile stored = inquiry->manifest->files.items[i];
        if (stored.role == INQUEST_ROLE_FONT) {
            LIST_PUSH(inquiry->arena, &manifest->files, stored);
        } else if (stored.problem && i < manifest->files.count) {
            manifest->files.items[i] = stored;
        }
    }
    Buffer pdf = buffer_new(arena_child(inquiry->arena));
    archive_render(&pdf, analysis, manifest);
    Bytes bytes = {arena_copy(inquiry->arena, pdf.data, pdf.size, 1), pdf.size};
    arena_release(pdf.arena);
    return bytes;
}

static bool is_own_version(const Inquiry *inquiry) {
    return text_equal(inquiry->manifest->version, INQUEST_VERSION);
}

static void compare_values(Inquiry *inquiry, const Analysis *analysis) {
    Arena *scratch = arena_child(inquiry->arena);
    Buffer fresh = buffer_new(scratch);
    json_render(&fresh, analysis);
    inquiry_compare_values(inquiry, scratch, read_stored(inquiry, REPORT_NAME, PDF_REPORT_KEY),
                           buffer_bytes(&fresh));
    arena_release(scratch);
}

/* The same bytes hold the same values. Only to say how two PDFs differ need those be parsed. */
static void compare(Inquiry *inquiry, const Analysis *analysis) {
    if (!is_own_version(inquiry)) {
        compare_values(inquiry, analysis);
        return;
    }
    Bytes fresh = render_again(inquiry, analysis);
    if (bytes_equal(inquiry->bytes, fresh)) {
        inquiry_confirm_values(inquiry, analysis->values.count);
        inquiry_say(inquiry, "The PDF was rendered again and is the same, byte for byte.");
    } else {
        compare_values(inquiry, analysis);
        inquiry_tell_how_file_differs(inquiry, fresh);
    }
}

static const Run *run_today(const Analysis *today, const Population *then) {
    const Source *source = today->model->sources.items[then->source->index];
    size_t place = then->index - then->source->populations.items[0]->index;
    bool is_there = place < source->populations.count;
    return is_there ? campaign_run(today->campaign, source->populations.items[place]) : NULL;
}

/* NULL unless the runs are no longer repeats of each other. */
static const Run *first_parted(const Analysis *today, const Repeats *then) {
    const Run *first = run_today(today, then->runs.items[0]->population);
    for (size_t i = 1; i < then->runs.count; i++) {
        const Run *run = run_today(today, then->runs.items[i]->population);
        if (!first || !run || run->repeats != first->repeats) {
            return then->runs.items[i];
        }
    }
    return NULL;
}

static void free_report(void *report) {
    inquest_report_free(report);
}

static bool tell_of_regrouping(Inquiry *inquiry, const Analysis *then, const Analysis *today) {
    const RepeatsList *pools = &then->campaign->repeats;
    bool is_same_reading = today->model->sources.count == then->model->sources.count;
    for (size_t i = 0; is_same_reading && i < pools->count; i++) {
        const Run *parted = first_parted(today, pools->items[i]);
        if (parted) {
            inquiry_say(
                inquiry,
                "It pools runs as repeats that inquest " INQUEST_VERSION " would keep "
                "apart, such as those of %s and %s. Make the report again before quoting it.",
                pools->items[i]->runs.items[0]->population->source->name,
                parted->population->source->name);
            return true;
        }
    }
    return false;
}

/* Failures were counted by their errors' text, which is withheld now: that is no correction. */
static bool was_corrected(const Value *then, const Analysis *today) {
    double now = value_number(analysis_find(today, then->id));
    return value_is_known(then) && !text_equal(then->metric->key, "failures") &&
           !value_numbers_agree(then->number, now);
}

static void tell_of_corrections(Inquiry *inquiry, const Analysis *then, const Analysis *today) {
    const Value *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < then->values.count; i++) {
        if (was_corrected(then->values.items[i], today) && count++ == 0) {
            first = then->values.items[i];
        }
    }
    if (first) {
        inquiry_say(inquiry,
                    "inquest " INQUEST_VERSION
                    " reads these sources differently, and would change or drop %zu of its values, "
                    "such as %s. Make the report again before quoting it.",
                    count, first->id);
    }
}

/* An old PDF is the document that it is, but its reader should know what has been mended since. */
static void tell_what_has_changed(Inquiry *inquiry, const inquest_request *request,
                                  const Analysis *then) {
    inquest_report *today = load_again(inquiry, *request, GROUPING_BY_SETUP);
    arena_defer(inquiry->arena, free_report, today);
    if (today && !tell_of_regrouping(inquiry, then, today->analysis)) {
        tell_of_corrections(inquiry, then, today->analysis);
    }
}

/* Only a true earlier release excuses its pages, or editing the version would hide any change. */
static void introduce(Inquiry *inquiry) {
    const char *version = inquiry->manifest->version;
    if (is_own_version(inquiry)) {
        inquiry_say(inquiry, "%s was made by inquest " INQUEST_VERSION ".", inquiry->name);
    } else if (!text_is_one_of(version, EARLIER_RELEASES)) {
        inquiry_object(
            inquiry,
            "%s names a version, %s, that inquest " INQUEST_VERSION " knows of no release of, "
            "so its pages cannot be checked. If that is a later release, verify it with that.",
            inquiry->name, version);
    } else if (inquiry->manifest->states_grouping && text_equal(version, "1.0.0")) {
        inquiry_object(inquiry, "%s names the version %s, but that release wrote no such manifest.",
                       inquiry->name, version);
    } else {
        inquiry_say(inquiry,
                    "%s was made by another version, inquest %s, so inquest " INQUEST_VERSION
                    " verifies it by its values alone. Its pages are not compared.",
                    inquiry->name, version);
    }
}

static void conclude(Inquiry *inquiry) {
    bool used_copy = false;
    for (size_t i = 0; i < inquiry->manifest->files.count; i++) {
        used_copy |= inquiry->manifest->files.items[i].has_cleaned_bytes;
    }
    if (used_copy && !inquiry->has_fault) {
        inquiry_say(inquiry, "To check a cleaned copy against its original, give that too.");
    }
    if (inquiry->has_fault) {
        inquiry_say(inquiry, "Not verified.");
    } else {
        inquiry_say(inquiry, "Verified%s. This shows consistency; it is no signature.",
                    is_own_version(inquiry) ? "" : " by its values alone");
    }
}

static void verify(void *data) {
    const inquest_request *request = ((const Verifying *)data)->request;
    inquest_verification *verification = ((const Verifying *)data)->verification;
    check_request(&verification->context, request);
    verification->arena = arena_new(&verification->context);
    Inquiry inquiry = open_inquiry(verification->arena, &request->files[0]);
    introduce(&inquiry);
    if (inquiry_gather_files(&inquiry, request->files + 1, request->file_count - 1)) {
        verification->report = load_again(&inquiry, *request, inquiry.manifest->grouping);
    }
    if (verification->report) {
        compare(&inquiry, verification->report->analysis);
    }
    if (verification->report && inquiry.manifest->grouping == GROUPING_OF_1_0) {
        tell_what_has_changed(&inquiry, request, verification->report->analysis);
    }
    conclude(&inquiry);
    verification->text = buffer_text(&inquiry.text);
    verification->has_passed = !inquiry.has_fault;
}

inquest_verification *inquest_verify(const inquest_request *request, inquest_error *error) {
    Context context = context_for_request(request);
    inquest_error outcome = {.status = INQUEST_ERROR_MEMORY, .message = "out of memory"};
    inquest_verification *verification = context_resize(&context, NULL, sizeof *verification);
    if (verification) {
        *verification = (inquest_verification){.context = context};
        Verifying verifying = {request, verification};
        bool is_done = context_try(&verification->context, verify, &verifying);
        outcome = is_done ? (inquest_error){0} : verification->context.error;
    }
    if (error) {
        *error = outcome;
    }
    if (outcome.status != INQUEST_OK) {
        inquest_verification_free(verification);
        return NULL;
    }
    return verification;
}

bool inquest_verification_passed(const inquest_verification *verification) {
    return verification->has_passed;
}

const char *inquest_verification_text(const inquest_verification *verification) {
    return verification->text;
}

const inquest_report *inquest_verification_report(const inquest_verification *verification) {
    return verification->report;
}

void inquest_verification_free(inquest_verification *verification) {
    if (verification) {
        Context context = verification->context;
        inquest_report_free(verification->report);
        arena_release(verification->arena);
        context_resize(&context, verification, 0);
    }
}
