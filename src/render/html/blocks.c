/* Sections and the blocks in them as HTML. */
#include "render/html/writer.h"

#include "render/xml.h"

static const char *const SECTION_CLASSES[] = {
    [SECTION_PLAIN] = NULL,      [SECTION_FINDINGS] = "findings", [SECTION_IDENTITY] = "identity",
    [SECTION_RESULT] = "result", [SECTION_APPENDIX] = "appendix",
};

/* From `first` up to but not including `end`, which may be NULL. */
static void write_range(const HtmlWriter *html, const Node *first, const Node *end) {
    for (const Node *node = first; node != end; node = node->next) {
        html_write_block(html, node);
    }
}

static void write_container(const HtmlWriter *html, const char *open, const Node *node,
                            const char *close) {
    buffer_add_text(html->out, open);
    if (node->first && node_is_inline(node->first)) {
        html_write_inlines(html, node);
    } else {
        write_range(html, node->first, NULL);
    }
    buffer_add_text(html->out, close);
}

static void write_heading(const HtmlWriter *html, const Node *heading) {
    const Node *section = heading->parent;
    buffer_format(html->out, "<h%d>", heading->level);
    html_write_inlines(html, heading);
    if (section->first == heading && section->id && section->role != SECTION_APPENDIX) {
        buffer_add_text(html->out, "<a class=\"anchor\"");
        html_write_reference(html, "href", "#", section->id);
        buffer_add_text(html->out, " aria-label=\"Link to this section\"></a>");
    }
    buffer_format(html->out, "</h%d>\n", heading->level);
}

static void write_folded(const HtmlWriter *html, const Node *section) {
    buffer_add_text(html->out, "<details>\n<summary>");
    html_write_block(html, section->first);
    buffer_add_text(html->out, "</summary>\n");
    write_range(html, section->first->next, NULL);
    buffer_add_text(html->out, "</details>\n");
}

/* An aside that ends a section with links to notes given earlier. */
static bool recalls_notes(const Node *node) {
    const Node *link = node->first ? node->first->next : NULL;
    return node->is_small && !node->next && link && link->kind == NODE_LINK;
}

/* Where the notes that close the section begin; NULL if it has none. */
static const Node *closing_notes(const Node *section) {
    const Node *node = section->first;
    while (node && node->kind != NODE_NOTES && !recalls_notes(node)) {
        node = node->next;
    }
    return node;
}

/* The wrappers let a wide page set the notes in the margin, beside what they limit. */
static void write_annotated(const HtmlWriter *html, const Node *section, const Node *notes) {
    html_write_block(html, section->first);
    buffer_add_text(html->out, "<div class=\"annotated\">\n<div>\n");
    write_range(html, section->first->next, notes);
    buffer_add_text(html->out, "</div>\n<div class=\"notes\">\n");
    if (notes->kind == NODE_NOTES) {
        write_range(html, notes->first, NULL);
        notes = notes->next;
    }
    write_range(html, notes, NULL);
    buffer_add_text(html->out, "</div>\n</div>\n");
}

static void write_section(const HtmlWriter *html, const Node *section) {
    const Node *notes = closing_notes(section);
    bool has_margin = section->role == SECTION_RESULT || section->role == SECTION_PLAIN;
    buffer_add_text(html->out, "<section");
    html_write_reference(html, "id", "", section->id);
    xml_write_attribute(html->out, "data-section", section->id);
    xml_write_attribute(html->out, "class", SECTION_CLASSES[section->role]);
    buffer_add_text(html->out, ">\n");
    if (section->role == SECTION_APPENDIX) {
        write_folded(html, section);
    } else if (notes && has_margin && notes != section->first->next) {
        write_annotated(html, section, notes);
    } else {
        write_range(html, section->first, NULL);
    }
    buffer_add_text(html->out, "</section>\n");
}

static void write_list(const HtmlWriter *html, const Node *list) {
    if (list->is_ordered) {
        buffer_format(html->out, "<ol start=\"%zu\">", list->number);
        write_container(html, "\n", list, "</ol>\n");
    } else {
        write_container(html, "<ul>\n", list, "</ul>\n");
    }
}

/* Words that are not inquest's, under a label that says whose they are. `open` is an unclosed tag.
 */
static void write_voice(const HtmlWriter *html, const char *open, const Node *node,
                        const char *close) {
    buffer_add_text(html->out, open);
    html_write_reference(html, "id", "", node->id);
    if (node->note) {
        buffer_format(html->out, " data-note=\"%zu\"", node->note->number);
    }
    buffer_add_text(html->out, ">\n");
    html_write_wrapped(html->out, "<p class=\"voice\">", node->text, "</p>\n");
    write_container(html, "", node, close);
}

static void write_note(const HtmlWriter *html, const Node *node) {
    const DocumentNote *note = node->note;
    buffer_format(html->out, "<p class=\"note%s\"", note->is_quoted ? " quoted" : "");
    html_write_reference(html, "id", "", node->id);
    buffer_format(html->out, " data-note=\"%zu\"><span class=\"note-number\">%zu</span> ",
                  note->number, note->number);
    write_container(html, "<span>", node, "</span></p>\n");
}

void html_write_block(const HtmlWriter *html, const Node *node) {
    switch (node->kind) {
    case NODE_SECTION:
        write_section(html, node);
        break;
    case NODE_HEADING:
        write_heading(html, node);
        break;
    case NODE_PARAGRAPH:
        write_container(html, node->is_small ? "<p class=\"aside\">" : "<p>", node, "</p>\n");
        break;
    case NODE_LIST:
        write_list(html, node);
        break;
    case NODE_ITEM:
        write_container(html, "<li>", node, "</li>\n");
        break;
    case NODE_QUOTE:
        write_voice(html, "<blockquote", node, "</blockquote>\n");
        break;
    case NODE_COMMENTARY:
        write_voice(html, "<div class=\"commentary\"", node, "</div>\n");
        break;
    case NODE_FACTS:
        write_container(html, "<dl class=\"facts\">\n", node, "</dl>\n");
        break;
    case NODE_TERM:
        write_container(html, "<dt>", node, "</dt>");
        break;
    case NODE_DEFINITION:
        write_container(html, "<dd>", node, "</dd>\n");
        break;
    case NODE_NOTES:
        write_container(html, "<div class=\"notes\">\n", node, "</div>\n");
        break;
    case NODE_NOTE:
        write_note(html, node);
        break;
    case NODE_TABLE:
        html_write_table(html, node);
        break;
    case NODE_FIGURE:
        html_write_figure(html, node);
        break;
    case NODE_CODE_BLOCK:
        html_write_wrapped(html->out, "<pre><code>", node->text, "</code></pre>\n");
        break;
    case NODE_RULE:
        buffer_add_text(html->out, "<hr>\n");
        break;
    default:
        write_range(html, node->first, NULL);
        break;
    }
}
