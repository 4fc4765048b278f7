/* The document as Markdown, one line a block. */
#include "render/render.h"

#include "base/text.h"
#include "render/markdown_text.h"
#include "render/terminal.h"

#include <string.h>

/* Python-Markdown nests only at four spaces. */
static const char ITEM_INDENT[] = "    ";

typedef struct Writer {
    Buffer *out;
    const char *margin; /* begins each line: the enclosing quotes and items */
    bool is_line_begun; /* by an item's bullet, which stands in for the margin */
    bool is_comment;    /* which has no files beside it, and little room */
} Writer;

static void write_block(Writer *writer, const Node *node);

static void begin_line(Writer *writer) {
    if (!writer->is_line_begun) {
        buffer_add_text(writer->out, writer->margin);
    }
    writer->is_line_begun = false;
}

static void write_blank_line(Writer *writer) {
    size_t size = strlen(writer->margin);
    while (size > 0 && writer->margin[size - 1] == ' ') {
        size--;
    }
    buffer_add(writer->out, writer->margin, size);
    buffer_add_char(writer->out, '\n');
}

static void write_line(Writer *writer, const char *lead, const Node *node, MarkdownPlace place) {
    begin_line(writer);
    buffer_add_text(writer->out, lead);
    markdown_write_inlines(writer->out, node, place);
    buffer_add_char(writer->out, '\n');
}

static void write_plain_line(Writer *writer, const char *lead, const char *text,
                             MarkdownPlace place) {
    begin_line(writer);
    buffer_add_text(writer->out, lead);
    markdown_write_text(writer->out, text, place);
    buffer_add_char(writer->out, '\n');
}

static void write_blocks(Writer *writer, const Node *first) {
    for (const Node *node = first; node; node = node->next) {
        if (writer->is_comment && (node->kind == NODE_FIGURE || node->role == SECTION_APPENDIX)) {
            continue;
        }
        if (node != first) {
            write_blank_line(writer);
        }
        write_block(writer, node);
    }
}

static void write_nested(Writer *writer, const Node *parent, const char *margin) {
    Writer inner = *writer;
    inner.margin = text_format(writer->out->arena, "%s%s", writer->margin, margin);
    if (parent->first) {
        write_blocks(&inner, parent->first);
    } else {
        buffer_add_char(writer->out, '\n');
    }
    writer->is_line_begun = false;
}

static void write_heading(Writer *writer, const Node *heading) {
    const char *hashes = text_format(writer->out->arena, "%.*s ", heading->level, "######");
    write_line(writer, hashes, heading, MARKDOWN_HEADING);
}

/* The anchor keeps <details> from the start of the line, where Python-Markdown would stop reading
 * Markdown until it closes. */
static void write_appendix(Writer *writer, const Node *section) {
    Buffer *out = writer->out;
    buffer_format(out, "<a id=\"%s\"></a><details>\n<summary>", section->id);
    markdown_write_text(out, node_plain_text(out->arena, section->first), MARKDOWN_HTML);
    buffer_add_text(out, "</summary>\n\n");
    write_blocks(writer, section->first->next);
    buffer_add_text(out, "\n</details>\n");
}

static void write_list(Writer *writer, const Node *list) {
    size_t number = list->number;
    bool is_loose = false;
    for (const Node *item = list->first; item; item = item->next) {
        is_loose = is_loose || item->first != item->last;
    }
    for (const Node *item = list->first; item; item = item->next) {
        if (is_loose && item != list->first) {
            write_blank_line(writer);
        }
        begin_line(writer);
        if (list->is_ordered) {
            buffer_format(writer->out, "%zu. ", number++);
        } else {
            buffer_add_text(writer->out, "- ");
        }
        writer->is_line_begun = true;
        write_nested(writer, item, ITEM_INDENT);
    }
}

/* The label stands outside, so that all within the quotation is the other voice. */
static void write_quote(Writer *writer, const Node *quote) {
    if (quote->text) {
        Arena *arena = writer->out->arena;
        Node *label = node_add(arena, NULL, NODE_PARAGRAPH);
        node_add_text(arena, node_add(arena, label, NODE_EMPHASIS), quote->text);
        write_block(writer, label);
        write_blank_line(writer);
    }
    if (writer->is_line_begun) {
        buffer_add_text(writer->out, "> ");
    }
    write_nested(writer, quote, "> ");
}

static void write_facts(Writer *writer, const Node *facts) {
    for (const Node *term = facts->first; term && term->next; term = term->next->next) {
        begin_line(writer);
        buffer_add_text(writer->out, "- ");
        markdown_write_inlines(writer->out, term, MARKDOWN_PARAGRAPH);
        writer->is_line_begun = true;
        write_line(writer, ": ", term->next, MARKDOWN_PARAGRAPH);
    }
}

static void write_caption(Writer *writer, const Node *owner) {
    begin_line(writer);
    markdown_write_inlines(writer->out, owner->first, MARKDOWN_PARAGRAPH);
    if (owner->credit && !text_is_blank(owner->credit->sources)) {
        buffer_add_text(writer->out, " Source: ");
        markdown_write_text(writer->out, owner->credit->sources, MARKDOWN_LABEL);
        buffer_add_char(writer->out, '.');
    }
    buffer_add_char(writer->out, '\n');
}

static void write_row(Writer *writer, const Node *row) {
    begin_line(writer);
    for (const Node *cell = row->first; cell; cell = cell->next) {
        buffer_add_text(writer->out, "| ");
        markdown_write_inlines(writer->out, cell, MARKDOWN_CELL);
        buffer_add_char(writer->out, ' ');
    }
    buffer_add_text(writer->out, "|\n");
}

static void write_alignments(Writer *writer, const Node *headers) {
    begin_line(writer);
    for (const Node *cell = headers->first; cell; cell = cell->next) {
        buffer_add_text(writer->out, cell->is_numeric ? "| --: " : "| :-- ");
    }
    buffer_add_text(writer->out, "|\n");
}

static void write_table(Writer *writer, const Node *table) {
    const Node *headers = table->first->next;
    write_caption(writer, table);
    write_blank_line(writer);
    for (const Node *row = headers; row; row = row->next) {
        write_row(writer, row);
        if (row == headers) {
            write_alignments(writer, headers);
        }
    }
}

static void write_figure(Writer *writer, const Node *figure) {
    begin_line(writer);
    buffer_add_text(writer->out, "![");
    markdown_write_text(writer->out, figure->figure->alternative, MARKDOWN_LABEL);
    buffer_format(writer->out, "](%s)\n", figure->figure->file_name);
    write_blank_line(writer);
    write_caption(writer, figure);
}

/* Python-Markdown has no fences inside quotes or lists, and MDX has no indented code. */
static void write_code_as_spans(Writer *writer, const char *text) {
    Arena *arena = writer->out->arena;
    Node *paragraph = node_add(arena, NULL, NODE_PARAGRAPH);
    while (*text) {
        size_t indent = strspn(text, " ");
        size_t size = strcspn(text + indent, "\n");
        for (size_t i = 0; i < indent; i++) {
            node_add_text(arena, paragraph, "\u00a0");
        }
        node_add_leaf(arena, paragraph, NODE_CODE, text_copy_size(arena, text + indent, size));
        text += indent + size;
        if (*text && *++text) {
            node_add_leaf(arena, paragraph, NODE_BREAK, "\n");
        }
    }
    write_block(writer, paragraph);
}

static void write_code_block(Writer *writer, const char *text) {
    if (writer->margin[0] != '\0' || strstr(text, "```")) {
        write_code_as_spans(writer, text);
    } else {
        buffer_format(writer->out, "```\n%s%s```\n", text, text_ends_with(text, "\n") ? "" : "\n");
    }
}

static void write_note(Writer *writer, const Node *note) {
    const char *number = text_format(writer->out->arena, "<sup>%zu</sup> ", note->note->number);
    write_line(writer, number, note, MARKDOWN_PARAGRAPH);
}

static void write_block(Writer *writer, const Node *node) {
    switch (node->kind) {
    case NODE_HEADING:
        write_heading(writer, node);
        break;
    case NODE_PARAGRAPH:
        write_line(writer, "", node, MARKDOWN_PARAGRAPH);
        break;
    case NODE_LIST:
        write_list(writer, node);
        break;
    case NODE_QUOTE:
    case NODE_COMMENTARY:
        write_quote(writer, node);
        break;
    case NODE_FACTS:
        write_facts(writer, node);
        break;
    case NODE_NOTE:
        write_note(writer, node);
        break;
    case NODE_TABLE:
        write_table(writer, node);
        break;
    case NODE_FIGURE:
        write_figure(writer, node);
        break;
    case NODE_CODE_BLOCK:
        write_code_block(writer, node->text);
        break;
    case NODE_RULE:
        begin_line(writer);
        buffer_add_text(writer->out, "***\n");
        break;
    default:
        if (node->role == SECTION_APPENDIX) {
            write_appendix(writer, node);
        } else {
            write_blocks(writer, node->first);
        }
        break;
    }
}

static void write_document(Writer writer, const Document *document) {
    const char *credits[] = {document->subtitle, document->author, document->date};
    write_plain_line(&writer, "# ", document->title, MARKDOWN_HEADING);
    for (size_t i = 0; i < COUNT_OF(credits); i++) {
        if (!text_is_blank(credits[i])) {
            write_blank_line(&writer);
            write_plain_line(&writer, "", credits[i], MARKDOWN_PARAGRAPH);
        }
    }
    write_blank_line(&writer);
    write_blocks(&writer, document->root->first);
}

void markdown_render(Buffer *out, const Document *document) {
    write_document((Writer){.out = out, .margin = ""}, document);
}

static bool append(void *out, const void *bytes, size_t size) {
    buffer_add(out, bytes, size);
    return true;
}

/* A comment passes through logs and terminals on its way. */
void markdown_render_comment(Buffer *out, const Document *document) {
    Buffer comment = buffer_new(out->arena);
    write_document((Writer){.out = &comment, .margin = "", .is_comment = true}, document);
    terminal_write_lines(buffer_bytes(&comment), append, out);
}
