/* What stands behind the public report handle. */
#ifndef API_HANDLE_H
#define API_HANDLE_H

#include "analysis/analysis.h"
#include "base/buffer.h"

struct inquest_report {
    Context context; /* the arena's; rendering uses a context of its own */
    Arena *arena;
    const Analysis *analysis;
    TextList warnings;     /* for every format */
    TextList pdf_warnings; /* those, and the PDF's own */
};

/* The request's allocator and progress callback. */
Context context_for_request(const inquest_request *request);

/* Runs work(scratch, data) with a fresh arena that is released afterwards. `error` may be NULL. */
inquest_status api_run(Context context, void (*work)(Arena *scratch, void *data), void *data,
                       inquest_error *error);

/* Reads and analyses, and fails if the notes or templates would. For `originals`, which may be
 * NULL, see Options. */
const Analysis *api_analyse(Arena *arena, const inquest_request *request,
                            const Original *const *originals);

/* inquest_report_load, where some of the files may be cleaned copies. */
inquest_report *api_load(const inquest_request *request, const Original *const *originals,
                         inquest_error *error);

/* Renders one of inquest_report_render's formats. */
void api_render(Buffer *out, const Analysis *analysis, const char *format,
                const inquest_view *view);

/* The PDF, with its sources and all that shaped it attached. */
void archive_render_pdf(Buffer *out, const Analysis *analysis);

/* What text goes out and what is withheld, for people and as JSON. */
void disclosure_render_text(Buffer *out, const Analysis *analysis);
void disclosure_render_json(Buffer *out, const Analysis *analysis);

#endif
