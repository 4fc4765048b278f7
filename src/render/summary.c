/* A short summary for a terminal: findings, identity and limits, and the audit's counts. Lines are
 * not wrapped, so that quotations can be searched for. */
#include "render/render.h"

#include "base/sort.h"
#include "base/text.h"
#include "base/utf8.h"
#include "render/terminal.h"

enum {
    INDENT = 2,
    WIDEST_TERM = 24 /* a longer one does not push the other definitions to the right */
};

static void write_block(Buffer *out, const Node *node, int indent);

static void write_mark(Buffer *out, const Node *mark, bool follows_mark) {
    bool is_last = !mark->next || mark->next->kind != NODE_MARK;
    buffer_format(out, "%s%s%s", follows_mark ? "," : " [", mark->text, is_last ? "]" : "");
}

static void write_inlines(Buffer *out, const Node *parent) {
    bool follows_mark = false;
    for (const Node *node = parent->first; node; node = node->next) {
        if (node->kind == NODE_MARK) {
            write_mark(out, node, follows_mark);
        } else if (node->kind == NODE_BREAK) {
            buffer_add_char(out, ' ');
        } else if (node->kind >= NODE_TEXT) {
            terminal_write(out, node->text);
        } else {
            write_inlines(out, node);
        }
        follows_mark = node->kind == NODE_MARK;
    }
}

static void write_line(Buffer *out, const Node *node, int indent, const char *prefix) {
    buffer_format(out, "%*s%s", indent, "", prefix);
    write_inlines(out, node);
    buffer_add_char(out, '\n');
}

static void write_plain_line(Buffer *out, const char *text, int indent) {
    if (text) {
        buffer_format(out, "%*s", indent, "");
        terminal_write(out, text);
        buffer_add_char(out, '\n');
    }
}

static void write_blocks(Buffer *out, const Node *first, int indent) {
    for (const Node *node = first; node; node = node->next) {
        write_block(out, node, indent);
    }
}

static void write_item(Buffer *out, const Node *item, int indent) {
    const Node *rest = item->first;
    if (rest && rest->kind == NODE_PARAGRAPH) {
        write_line(out, rest, indent, "- ");
        rest = rest->next;
    }
    write_blocks(out, rest, indent + INDENT);
}

static int term_width(Arena *arena, const Node *term) {
    size_t width = utf8_length(node_plain_text(arena, term));
    return width < WIDEST_TERM ? (int)width : WIDEST_TERM;
}

static void write_facts(Buffer *out, const Node *facts, int indent) {
    int widest = 0;
    for (const Node *node = facts->first; node; node = node->next) {
        int width = node->kind == NODE_TERM ? term_width(out->arena, node) : 0;
        widest = width > widest ? width : widest;
    }
    for (const Node *term = facts->first; term && term->next; term = term->next->next) {
        buffer_format(out, "%*s", indent, "");
        write_inlines(out, term);
        write_line(out, term->next, widest - term_width(out->arena, term) + INDENT, "");
    }
}

/* Each row as a list of "header: cell", since a grid may be wider than the terminal. */
static void write_table(Buffer *out, const Node *table, int indent) {
    const Node *headers = table->first->next;
    for (const Node *row = headers ? headers->next : NULL; row; row = row->next) {
        write_line(out, row->first, indent, "");
        const Node *header = headers->first->next;
        for (const Node *cell = row->first->next; cell; cell = cell->next) {
            buffer_format(out, "%*s", indent + INDENT, "");
            write_inlines(out, header);
            write_line(out, cell, 0, ": ");
            header = header->next;
        }
    }
}

static void write_block(Buffer *out, const Node *node, int indent) {
    switch (node->kind) {
    case NODE_HEADING:
        buffer_add_char(out, '\n');
        write_line(out, node, 0, "");
        break;
    case NODE_PARAGRAPH:
        write_line(out, node, indent, "");
        break;
    case NODE_ITEM:
        write_item(out, node, indent);
        break;
    case NODE_QUOTE:
    case NODE_COMMENTARY:
        write_plain_line(out, node->text, indent);
        write_blocks(out, node->first, indent + INDENT);
        break;
    case NODE_FACTS:
        write_facts(out, node, indent);
        break;
    case NODE_TABLE:
        write_table(out, node, indent);
        break;
    case NODE_NOTE:
        write_line(out, node, indent, text_format(out->arena, "[%zu] ", node->note->number));
        break;
    case NODE_CODE_BLOCK:
        write_plain_line(out, node->text, indent);
        break;
    default:
        write_blocks(out, node->first, indent);
        break;
    }
}

static void write_audit_counts(Buffer *out, const Node *audit) {
    write_block(out, audit->first, INDENT);
    for (const Node *node = audit->first; node; node = node->next) {
        if (node->kind == NODE_PARAGRAPH) {
            write_block(out, node, INDENT);
            return;
        }
    }
}

/* The notes that the summarised sections mark, by id. */
static Map marked_notes(Arena *arena, const Node *root) {
    Map marked = {0};
    for (Node *part = root->first; part; part = part->next) {
        for (Node *node = part; node && node_is_opening(part); node = node_following(node, part)) {
            if (node->kind == NODE_MARK && node->note) {
                map_put(arena, &marked, node->note->id, node);
            }
        }
    }
    return marked;
}

static int compare_by_note(const void *a, const void *b) {
    size_t first = (*(const Node *const *)a)->note->number;
    size_t second = (*(const Node *const *)b)->note->number;
    return compare_sizes(first, second);
}

/* A marked number keeps its note even when the report gives that note further on. */
static void write_later_notes(Buffer *out, const Node *root) {
    Map marked = marked_notes(out->arena, root);
    LIST(const Node *) notes = {0};
    for (const Node *part = root->first; part; part = part->next) {
        for (const Node *node = part; node && !node_is_opening(part);
             node = node_following(node, part)) {
            if (node->kind == NODE_NOTE && map_get(&marked, node->id)) {
                LIST_PUSH(out->arena, &notes, node);
            }
        }
    }
    sort_stable(out->arena, (void *)notes.items, notes.count, sizeof(const Node *),
                compare_by_note);
    for (size_t i = 0; i < notes.count; i++) {
        write_block(out, notes.items[i], INDENT);
    }
}

void summary_render(Buffer *out, const Document *document) {
    const Node *audit = node_find(document->root, "audit");
    write_plain_line(out, document->title, 0);
    write_plain_line(out, document->subtitle, 0);
    for (const Node *part = document->root->first; part; part = part->next) {
        if (node_is_opening(part)) {
            write_block(out, part, INDENT);
        }
    }
    write_later_notes(out, document->root);
    if (audit) {
        write_audit_counts(out, audit);
    }
}
