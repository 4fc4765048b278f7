/* The topics' sections, cut down to the detail that was asked for. */
#include "report/parts.h"

static void drop_full_only(Node *parent) {
    for (Node *child = node_take_children(parent), *next = NULL; child; child = next) {
        next = child->next;
        if (child->kind == NODE_SECTION) {
            drop_full_only(child);
        }
        if (child->showing != SHOWN_IN_FULL) {
            node_append(parent, child);
        }
    }
}

/* The first of its kind that asks for the place, else the first of all. NULL when there is none. */
static Node *choose_exhibit(Node *sections, NodeKind kind) {
    Node *first = NULL;
    for (Node *node = sections; node; node = node_following(node, sections)) {
        if (node->kind == kind && node->showing == SHOWN_IN_BRIEF) {
            return node;
        }
        first = !first && node->kind == kind ? node : first;
    }
    return first;
}

/* Returns whether more than a heading is left. */
static bool keep_only(Node *parent, const Node *figure, const Node *table) {
    bool has_content = false;
    for (Node *child = node_take_children(parent), *next = NULL; child; child = next) {
        next = child->next;
        bool is_kept = child == figure || child == table ||
                       (child->kind == NODE_PARAGRAPH && child->showing == SHOWN_IN_BRIEF) ||
                       (child->kind == NODE_SECTION && keep_only(child, figure, table));
        if (is_kept || child->kind == NODE_HEADING) {
            node_append(parent, child);
        }
        has_content = has_content || is_kept;
    }
    return has_content;
}

void part_results(Composer *composer, Node *parent) {
    Node *sections = composer->opening;
    for (Node *part = node_take_children(composer->results), *next = NULL; part; part = next) {
        next = part->next;
        node_append(part->role == SECTION_APPENDIX ? composer->appendices : sections, part);
    }
    if (composer->detail < DETAIL_FULL) {
        drop_full_only(sections);
    }
    if (composer->detail == DETAIL_BRIEF) {
        const Node *figure = choose_exhibit(sections, NODE_FIGURE);
        keep_only(sections, figure, choose_exhibit(sections, NODE_TABLE));
    }
    node_move_children(parent, sections);
}

void part_appendices(Composer *composer, Node *parent) {
    node_move_children(parent, composer->appendices);
}
