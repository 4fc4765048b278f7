/* A short summary for a terminal: the findings, a table if there are several runs, the identity,
 * and the notes that those carry. */
#include "render/render.h"

#include "base/sort.h"
#include "base/text.h"
#include "base/utf8.h"
#include "render/summary/parts.h"
#include "render/terminal.h"

#include <math.h>

enum {
    INDENT = 2,
    WIDEST_TERM = 24, /* a longer one does not push the other definitions to the right */
    NARROWEST = 20,
    WIDEST = 10000
};

#define UNRECORDED "Not recorded"

static void write_block(Screen *screen, const Node *node, int indent);

static void write_line(Screen *screen, const Node *node, int indent, const char *prefix) {
    screen_write(screen, text_format(screen->out->arena, "%*s%s", indent, "", prefix),
                 screen_text(screen, node));
}

static void write_plain_line(const Screen *screen, const char *text, int indent) {
    Buffer safe = buffer_new(screen->out->arena);
    terminal_write(&safe, text ? text : "");
    screen_write(screen, text_format(safe.arena, "%*s", indent, ""), buffer_text(&safe));
}

static void write_blocks(Screen *screen, const Node *first, int indent) {
    for (const Node *node = first; node; node = node->next) {
        write_block(screen, node, indent);
    }
}

static void write_item(Screen *screen, const Node *item, int indent) {
    const Node *rest = item->first;
    if (rest && rest->kind == NODE_PARAGRAPH) {
        write_line(screen, rest, indent, "- ");
        rest = rest->next;
    }
    write_blocks(screen, rest, indent + INDENT);
}

static bool is_unrecorded(const Node *definition) {
    return definition->first && definition->first->kind == NODE_MISSING && !definition->first->next;
}

/* What is not recorded shares one line. */
static void write_facts(Screen *screen, const Node *facts, int indent) {
    Arena *arena = screen->out->arena;
    TextList lines = {0}; /* a term, then its definition */
    TextList unrecorded = {0};
    for (const Node *term = facts->first; term && term->next; term = term->next->next) {
        if (is_unrecorded(term->next)) {
            LIST_PUSH(arena, &unrecorded, text_lower(arena, screen_text(screen, term)));
        } else {
            LIST_PUSH(arena, &lines, screen_text(screen, term));
            LIST_PUSH(arena, &lines, screen_text(screen, term->next));
        }
    }
    if (unrecorded.count > 0) {
        LIST_PUSH(arena, &lines, UNRECORDED);
        LIST_PUSH(arena, &lines, text_list_join(arena, &unrecorded, ", "));
    }
    size_t widest = 0;
    for (size_t i = 0; i < lines.count; i += 2) {
        size_t length = utf8_length(lines.items[i]);
        widest = length > widest && length <= WIDEST_TERM ? length : widest;
    }
    for (size_t i = 0; i < lines.count; i += 2) {
        size_t length = utf8_length(lines.items[i]);
        int padding = INDENT + (int)(length < widest ? widest - length : 0);
        screen_write(screen,
                     text_format(arena, "%*s%s%*s", indent, "", lines.items[i], padding, ""),
                     lines.items[i + 1]);
    }
}

static void write_block(Screen *screen, const Node *node, int indent) {
    switch (node->kind) {
    case NODE_HEADING:
        buffer_add_char(screen->out, '\n');
        write_line(screen, node, 0, "");
        break;
    case NODE_PARAGRAPH:
        write_line(screen, node, indent, "");
        break;
    case NODE_ITEM:
        write_item(screen, node, indent);
        break;
    case NODE_QUOTE:
    case NODE_COMMENTARY:
        write_plain_line(screen, node->text, indent);
        write_blocks(screen, node->first, indent + INDENT);
        break;
    case NODE_FACTS:
        write_facts(screen, node, indent);
        break;
    case NODE_TABLE:
        buffer_add_char(screen->out, '\n');
        screen_write_table(screen, node);
        break;
    case NODE_NOTE:
        map_put(screen->out->arena, &screen->marked, node->id, screen);
        break;
    case NODE_CODE_BLOCK:
        write_plain_line(screen, node->text, indent);
        break;
    default:
        write_blocks(screen, node->first, indent);
        break;
    }
}

/* The table that the brief report shows, if it has a row for each of several runs. */
static void write_results(Screen *screen, const Node *root) {
    for (const Node *node = root; node; node = node_following(node, root)) {
        if (node->kind == NODE_TABLE && node->showing == SHOWN_IN_BRIEF &&
            node_count_children(node) > 3) {
            write_block(screen, node, INDENT);
            return;
        }
    }
}

static int compare_by_note(const void *a, const void *b) {
    return compare_sizes((*(const Node *const *)a)->note->number,
                         (*(const Node *const *)b)->note->number);
}

/* A marked number keeps its note even when the report gives that note further on, and the
 * archive's words are never left out. */
static void write_notes(Screen *screen, const Node *root) {
    Arena *arena = screen->out->arena;
    LIST(const Node *) notes = {0};
    for (const Node *node = root; node; node = node_following(node, root)) {
        if (node->kind == NODE_NOTE &&
            (node->note->is_quoted || map_get(&screen->marked, node->id))) {
            LIST_PUSH(arena, &notes, node);
        }
    }
    sort_stable(arena, (void *)notes.items, notes.count, sizeof(const Node *), compare_by_note);
    for (size_t i = 0; i < notes.count; i++) {
        write_line(screen, notes.items[i], INDENT,
                   text_format(arena, "[%zu] ", notes.items[i]->note->number));
    }
}

void summary_render(Buffer *out, const Document *document, const inquest_view *view) {
    Screen screen = {.out = out, .width = SIZE_MAX};
    if (view->width > 0) {
        screen.width = (size_t)fmin(fmax(view->width, NARROWEST), WIDEST);
    }
    write_plain_line(&screen, document->title, 0);
    write_plain_line(&screen, document->subtitle, 0);
    for (const Node *part = document->root->first; part; part = part->next) {
        if (node_is_opening(part)) {
            write_block(&screen, part, INDENT);
        }
        if (part->role == SECTION_FINDINGS) {
            write_results(&screen, document->root);
        }
    }
    write_notes(&screen, document->root);
}
