/* A report as HTML: its title, its opening screen, its contents, and the page round them. */
#include "render/html/writer.h"
#include "render/render.h"

#include "base/text.h"
#include "render/xml.h"

enum {
    FEWEST_CONTENTS = 3,
    MOST_UNFOLDED_CONTENTS = 16
};

typedef LIST(const Node *) SectionList;

void html_write_masthead(Buffer *out, const Document *document) {
    buffer_add_text(out, "<header>\n");
    html_write_wrapped(out, "<h1>", document->title, "</h1>\n");
    buffer_add_text(out, "<p class=\"byline\">");
    html_write_wrapped(out, "<span class=\"author\">", document->author, "</span> ");
    html_write_wrapped(out, "<span>", document->date, "</span> ");
    html_write_wrapped(out, "<span>", document->subtitle, "</span>");
    buffer_add_text(out, "</p>\n</header>\n");
}

/* Each result, and each chapter that is more than a heading over results. */
static bool is_listed(const Node *node) {
    if (node->kind != NODE_SECTION || !node->id || node_is_opening(node)) {
        return false;
    }
    bool holds_results = node->last->kind == NODE_SECTION && node->last->role == SECTION_RESULT;
    return !holds_results && (node->role == SECTION_RESULT || node->parent->kind == NODE_ROOT);
}

static void write_contents(const HtmlWriter *html, const Document *document) {
    Buffer *out = html->out;
    SectionList sections = {0};
    for (const Node *node = document->root; node; node = node_following(node, document->root)) {
        if (is_listed(node)) {
            LIST_PUSH(out->arena, &sections, node);
        }
    }
    if (sections.count < FEWEST_CONTENTS) {
        return;
    }
    buffer_format(out, "<details class=\"contents\"%s>\n<summary>Contents</summary>\n<ul>\n",
                  sections.count <= MOST_UNFOLDED_CONTENTS ? " open" : "");
    for (size_t i = 0; i < sections.count; i++) {
        buffer_add_text(out, "<li><a");
        html_write_reference(html, "href", "#", sections.items[i]->id);
        buffer_add_char(out, '>');
        xml_write_text(out, node_plain_text(out->arena, sections.items[i]->first));
        buffer_add_text(out, "</a></li>\n");
    }
    buffer_add_text(out, "</ul>\n</details>\n");
}

/* The findings and the identity share the first screen. Returns the node after them. */
static const Node *write_opening(const HtmlWriter *html, const Node *node) {
    buffer_add_text(html->out, "<div class=\"opening\">\n");
    for (; node_is_opening(node); node = node->next) {
        html_write_block(html, node);
    }
    buffer_add_text(html->out, "</div>\n");
    return node;
}

void html_render_fragment(Buffer *out, const Document *document, const inquest_view *view) {
    const HtmlWriter html = {
        .out = out,
        .id_prefix = view && view->id_prefix ? view->id_prefix : "",
        .fonts = fonts_built_in(out->arena),
    };
    bool needs_contents = !view || !(view->section || view->figure);
    buffer_add_text(out, "<article class=\"inquest\" lang=\"en\">\n");
    html_write_masthead(out, document);
    for (const Node *node = document->root->first; node;) {
        if (!node_is_opening(node)) {
            html_write_block(&html, node);
            node = node->next;
            continue;
        }
        node = write_opening(&html, node);
        if (needs_contents) {
            write_contents(&html, document);
            needs_contents = false;
        }
    }
    buffer_add_text(out, "</article>\n");
}

static void write_meta(Buffer *out, const char *name, const char *content) {
    if (content) {
        buffer_format(out, "<meta name=\"%s\"", name);
        xml_write_attribute(out, "content", content);
        buffer_add_text(out, ">\n");
    }
}

static void write_policy(Buffer *out, bool has_script) {
    buffer_add_text(out,
                    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                    "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
                    "form-action 'none'");
    if (has_script) {
        buffer_add_text(out, "; script-src 'self' file:");
    }
    buffer_add_text(out, "\">\n");
}

void html_begin_page(Buffer *out, const Document *document, PageExtras extras) {
    buffer_add_text(out, "<!DOCTYPE html>\n<html lang=\"en\" class=\"inquest-page\">\n<head>\n"
                         "<meta charset=\"utf-8\">\n");
    write_policy(out, extras.script != NULL);
    write_meta(out, "viewport", "width=device-width, initial-scale=1");
    write_meta(out, "generator", "inquest " INQUEST_VERSION);
    write_meta(out, "author", document->author);
    write_meta(out, "dcterms.date", document->date);
    html_write_wrapped(out, "<title>", document->title, "</title>\n");
    buffer_add_text(out, "<style>\n");
    html_render_style(out, document);
    buffer_add_text(out, "</style>\n");
    if (extras.style) {
        buffer_format(out, "<style>\n%s</style>\n", extras.style);
    }
    if (extras.script) {
        buffer_format(out, "<script defer src=\"%s\"></script>\n", extras.script);
    }
    buffer_add_text(out, "</head>\n<body>\n<main>\n");
}

void html_end_page(Buffer *out) {
    buffer_add_text(out, "</main>\n</body>\n</html>\n");
}

void html_render_page(Buffer *out, const Document *document, const inquest_view *view) {
    html_begin_page(out, document, (PageExtras){0});
    html_render_fragment(out, document, view);
    html_end_page(out);
}
