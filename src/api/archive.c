/* The PDF of a report, with its sources and all that shaped it. */
#include "api/archive/manifest.h"
#include "api/handle.h"
#include "base/text.h"
#include "render/pdf/pdf.h"
#include "render/render.h"
#include "report/report.h"

#define JSON_TYPE "application/json"

static const char *media_type(const char *name) {
    static const char *const TYPES[][2] = {
        {".json", JSON_TYPE},     {".csv", "text/csv"}, {".tsv", "text/tab-separated-values"},
        {".md", "text/markdown"}, {".css", "text/css"}, {".gz", "application/gzip"},
    };
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (text_ends_with(name, TYPES[i][0])) {
            return TYPES[i][1];
        }
    }
    return "application/octet-stream";
}

static void add_file(Arena *arena, PdfJob *job, const ManifestFile *file) {
    if (file->role == INQUEST_ROLE_FONT) {
        const Font *font = file->bytes.data ? font_parse(arena, file->name, file->bytes) : NULL;
        LIST_PUSH(arena, &job->fallbacks, font);
    } else if (file->attachment) {
        Attachment attachment = {.name = file->attachment,
                                 .media_type = media_type(file->attachment),
                                 .relationship = "Source",
                                 .bytes = file->bytes};
        attachment.description = text_format(arena, "%s %s %s, SHA-256 %s",
                                             file->cleaned ? "A cleaned copy of the" : "The",
                                             manifest_file_kind(file), file->name, file->sha256);
        LIST_PUSH(arena, &job->attachments, attachment);
    } else if (manifest_keeps_unlisted(file)) {
        LIST_PUSH(arena, &job->attachments,
                  (Attachment){.record_key = PDF_NOTES_KEY, .bytes = file->bytes});
    }
}

/* These two are stored even when nothing is attached, or the PDF could never be verified. */
static void add_record(Arena *arena, PdfJob *job, const Analysis *analysis,
                       const Manifest *manifest) {
    bool is_listed = analysis->options->attach != ATTACH_NEVER;
    Buffer report = buffer_new(arena);
    json_render(&report, analysis);
    LIST_PUSH(arena, &job->attachments,
              (Attachment){.name = is_listed ? REPORT_NAME : NULL,
                           .description = "The report's values, checks and caveats",
                           .media_type = JSON_TYPE,
                           .relationship = "Data",
                           .record_key = PDF_REPORT_KEY,
                           .bytes = buffer_bytes(&report)});
    Buffer listing = buffer_new(arena);
    manifest_write(&listing, manifest);
    LIST_PUSH(arena, &job->attachments,
              (Attachment){.name = is_listed ? MANIFEST_NAME : NULL,
                           .description = "The options and files that the report was made from",
                           .media_type = JSON_TYPE,
                           .relationship = "Supplement",
                           .record_key = PDF_MANIFEST_KEY,
                           .bytes = buffer_bytes(&listing)});
}

void archive_render(Buffer *out, const Analysis *analysis, const Manifest *manifest) {
    Arena *arena = out->arena;
    PdfJob job = {.paper = analysis->options->paper};
    job.document = report_compose(arena, analysis, NULL);
    for (size_t i = 0; i < manifest->files.count; i++) {
        add_file(arena, &job, &manifest->files.items[i]);
    }
    add_record(arena, &job, analysis, manifest);
    pdf_render(out, &job);
}

void archive_render_pdf(Buffer *out, const Analysis *analysis) {
    archive_render(out, analysis, manifest_of(out->arena, analysis));
}
