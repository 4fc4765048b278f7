/* Rendering a report in the format that the caller names. */
#include "api/handle.h"
#include "base/text.h"
#include "exports/canary.h"
#include "render/render.h"
#include "render/svg.h"
#include "report/report.h"

static void render_markdown(Buffer *out, const Document *document, const inquest_view *view) {
    (void)view;
    markdown_render(out, document);
}

static void render_comment(Buffer *out, const Document *document, const inquest_view *view) {
    (void)view;
    markdown_render_comment(out, document);
}

static void render_style(Buffer *out, const Document *document, const inquest_view *view) {
    (void)view;
    html_render_style(out, document);
}

static void render_figure(Buffer *out, const Document *document, const inquest_view *view) {
    const Node *figure = view->figure ? node_find(document->root, view->figure) : NULL;
    if (!figure || figure->kind != NODE_FIGURE) {
        context_fail(arena_context(out->arena), INQUEST_ERROR_USAGE,
                     "the format \"svg\" needs the id of one of the report's figures");
    }
    svg_render(out, fonts_built_in(out->arena), figure, view);
}

static const struct {
    const char *name;
    void (*from_document)(Buffer *out, const Document *document, const inquest_view *view);
    void (*from_analysis)(Buffer *out, const Analysis *analysis);
} OUTPUTS[] = {
    {"html", html_render_page, NULL},
    {"pdf", NULL, archive_render_pdf},
    {"md", render_markdown, NULL},
    {"json", NULL, json_render},
    {"csv", NULL, csv_render},
    {"text", summary_render, NULL},
    {"audit", NULL, checks_render},
    {"canary", NULL, canary_render},
    {"css", render_style, NULL},
    {"fragment", html_render_fragment, NULL},
    {"svg", render_figure, NULL},
    {"comment", render_comment, NULL},
    {"privacy", NULL, disclosure_render_text},
    {"privacy-json", NULL, disclosure_render_json},
};

void api_render(Buffer *out, const Analysis *analysis, const char *format,
                const inquest_view *view) {
    static const inquest_view WHOLE = {0};
    view = view ? view : &WHOLE;
    if (text_equal(format, "inline")) {
        html_render_phrase(out, report_compose_phrase(out->arena, analysis, view->figure));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(OUTPUTS); i++) {
        if (!text_equal(format, OUTPUTS[i].name)) {
            continue;
        }
        if (OUTPUTS[i].from_analysis) {
            OUTPUTS[i].from_analysis(out, analysis);
        } else {
            OUTPUTS[i].from_document(out, report_compose(out->arena, analysis, view), view);
        }
        return;
    }
    context_fail(arena_context(out->arena), INQUEST_ERROR_USAGE,
                 "unknown format \"%s\"; expected html, pdf, md, json, csv or text",
                 text_copy_valid(out->arena, format ? format : ""));
}

typedef struct Rendering {
    const Analysis *analysis;
    const char *format;
    const inquest_view *view;
    inquest_write_fn write;
    inquest_emit_fn emit;
    void *user;
    Arena *scratch;
} Rendering;

static void require_written(Arena *arena, bool was_written) {
    if (!was_written) {
        context_fail(arena_context(arena), INQUEST_ERROR_OUTPUT, "the output could not be written");
    }
}

static void write_piece(void *data, Bytes piece) {
    const Rendering *rendering = data;
    require_written(rendering->scratch, rendering->write(rendering->user, piece.data, piece.size));
}

static void render_and_write(Arena *scratch, void *data) {
    Rendering *rendering = data;
    rendering->scratch = scratch;
    Buffer out = {.arena = scratch, .drain = write_piece, .user = rendering};
    api_render(&out, rendering->analysis, rendering->format, rendering->view);
    write_piece(rendering, buffer_bytes(&out));
}

static void emit_figures(Arena *scratch, void *data) {
    const Rendering *rendering = data;
    const Node *root = report_compose(scratch, rendering->analysis, NULL)->root;
    const Fonts *fonts = fonts_built_in(scratch);
    for (const Node *node = root; node; node = node_following(node, root)) {
        if (node->kind == NODE_FIGURE) {
            Buffer out = buffer_new(scratch);
            svg_render(&out, fonts, node, &(inquest_view){0});
            require_written(scratch, rendering->emit(rendering->user, node->figure->file_name,
                                                     out.data, out.size));
        }
    }
}

inquest_status inquest_report_render_view(const inquest_report *report, const char *format,
                                          const inquest_view *view, inquest_write_fn write,
                                          void *user, inquest_error *error) {
    Rendering rendering = {
        .analysis = report->analysis, .format = format, .view = view, .write = write, .user = user};
    return api_run(report->context, render_and_write, &rendering, error);
}

inquest_status inquest_report_render(const inquest_report *report, const char *format,
                                     inquest_write_fn write, void *user, inquest_error *error) {
    return inquest_report_render_view(report, format, NULL, write, user, error);
}

inquest_status inquest_report_assets(const inquest_report *report, inquest_emit_fn emit, void *user,
                                     inquest_error *error) {
    Rendering rendering = {.analysis = report->analysis, .emit = emit, .user = user};
    return api_run(report->context, emit_figures, &rendering, error);
}
