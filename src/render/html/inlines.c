/* Running text as HTML. */
#include "render/html/writer.h"

#include "base/text.h"
#include "render/render.h"
#include "render/xml.h"

static const char *const VERDICT_TAGS[] = {
    [MOOD_NEUTRAL] = "<span class=\"verdict\"",
    [MOOD_GOOD] = "<span class=\"verdict good\"",
    [MOOD_BAD] = "<span class=\"verdict bad\"",
};

void html_write_reference(const HtmlWriter *html, const char *attribute, const char *lead,
                          const char *id) {
    if (id) {
        buffer_format(html->out, " %s=\"%s", attribute, lead);
        xml_write_value(html->out, html->id_prefix);
        xml_write_value(html->out, id);
        buffer_add_char(html->out, '"');
    }
}

void html_write_wrapped(Buffer *out, const char *open, const char *text, const char *close) {
    if (!text_is_blank(text)) {
        buffer_add_text(out, open);
        xml_write_text(out, text);
        buffer_add_text(out, close);
    }
}

static void write_container(const HtmlWriter *html, const char *open, const Node *node,
                            const char *close) {
    buffer_add_text(html->out, open);
    html_write_inlines(html, node);
    buffer_add_text(html->out, close);
}

static void write_link(const HtmlWriter *html, const Node *link) {
    buffer_add_text(html->out, "<a");
    if (link->target[0] == '#') {
        html_write_reference(html, "href", "#", link->target + 1);
    } else {
        xml_write_attribute(html->out, "href", link->target);
        xml_write_attribute(html->out, "rel", "noreferrer");
    }
    write_container(html, ">", link, "</a>");
}

/* A leaf whose target goes into an attribute. */
static void write_span(Buffer *out, const char *open, const char *attribute, const Node *node) {
    buffer_add_text(out, open);
    xml_write_attribute(out, attribute, node->target);
    buffer_add_char(out, '>');
    xml_write_text(out, node->text);
    buffer_add_text(out, "</span>");
}

static void write_mark(const HtmlWriter *html, const Node *mark, bool follows_mark) {
    Buffer *out = html->out;
    buffer_add_text(out, follows_mark ? "," : "<sup class=\"marks\">");
    if (mark->note && mark->note->id) {
        buffer_add_text(out, "<a");
        html_write_reference(html, "href", "#", mark->note->id);
        xml_write_attribute(out, "title", mark->note->label);
        html_write_wrapped(out, ">", mark->text, "</a>");
    } else {
        xml_write_text(out, mark->text);
    }
    if (!mark->next || mark->next->kind != NODE_MARK) {
        buffer_add_text(out, "</sup>");
    }
}

static void write_inline(const HtmlWriter *html, const Node *node) {
    switch (node->kind) {
    case NODE_EMPHASIS:
        write_container(html, "<em>", node, "</em>");
        break;
    case NODE_STRONG:
        write_container(html, "<strong>", node, "</strong>");
        break;
    case NODE_QUOTATION:
        write_container(html, "<span class=\"quotation\">", node, "</span>");
        break;
    case NODE_LINK:
        write_link(html, node);
        break;
    case NODE_CODE:
        html_write_wrapped(html->out, "<code>", node->text, "</code>");
        break;
    case NODE_VALUE:
        write_span(html->out, "<span", "data-value", node);
        break;
    case NODE_MISSING:
        write_span(html->out, "<span class=\"missing\"", "title", node);
        break;
    case NODE_VERDICT:
        write_span(html->out, VERDICT_TAGS[node->mood], "title", node);
        break;
    case NODE_BREAK:
        buffer_add_text(html->out, "<br>");
        break;
    default:
        xml_write_text(html->out, node->text);
        break;
    }
}

void html_write_inlines(const HtmlWriter *html, const Node *parent) {
    bool follows_mark = false;
    for (const Node *node = parent->first; node; node = node->next) {
        if (node->kind == NODE_MARK) {
            write_mark(html, node, follows_mark);
        } else {
            write_inline(html, node);
        }
        follows_mark = node->kind == NODE_MARK;
    }
}

void html_render_phrase(Buffer *out, const Node *paragraph) {
    const HtmlWriter html = {.out = out, .id_prefix = ""};
    const Credit *credit = paragraph->credit;
    Buffer tooltip = buffer_new(out->arena);
    for (size_t i = 0; i < credit->notes.count; i++) {
        const DocumentNote *note = credit->notes.items[i];
        buffer_format(&tooltip, note->is_quoted ? "%s: “%s”\n" : "%s: %s\n", note->label,
                      note->text);
    }
    buffer_format(&tooltip, "From %s", credit->sources);
    buffer_add_text(out, "<span class=\"inquest-value\"");
    xml_write_attribute(out, "title", buffer_text(&tooltip));
    buffer_add_char(out, '>');
    for (const Node *node = paragraph->first; node; node = node->next) {
        if (node->kind != NODE_MARK) {
            write_inline(&html, node);
        }
    }
    buffer_add_text(out, "</span>");
}
