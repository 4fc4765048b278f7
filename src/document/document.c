/* Building and walking the document tree. */
#include "document/document.h"

#include "base/buffer.h"
#include "base/text.h"

void node_append(Node *parent, Node *child) {
    child->parent = parent;
    child->next = NULL;
    if (parent->last) {
        parent->last->next = child;
    } else {
        parent->first = child;
    }
    parent->last = child;
}

void node_insert_after(Node *before, Node *node) {
    node->parent = before->parent;
    node->next = before->next;
    before->next = node;
    if (node->parent->last == before) {
        node->parent->last = node;
    }
}

Node *node_add(Arena *arena, Node *parent, NodeKind kind) {
    Node *node = ARENA_NEW(arena, Node);
    node->kind = kind;
    if (parent) {
        node_append(parent, node);
    }
    return node;
}

Node *node_add_leaf(Arena *arena, Node *parent, NodeKind kind, const char *text) {
    Node *node = node_add(arena, parent, kind);
    node->text = text;
    return node;
}

Node *node_add_text(Arena *arena, Node *parent, const char *text) {
    return node_add_leaf(arena, parent, NODE_TEXT, text);
}

Node *node_take_children(Node *parent) {
    Node *first = parent->first;
    parent->first = NULL;
    parent->last = NULL;
    return first;
}

void node_move_children(Node *to, Node *from) {
    for (Node *child = from->first, *next = NULL; child; child = next) {
        next = child->next;
        node_append(to, child);
    }
    from->first = NULL;
    from->last = NULL;
}

Node *node_following(const Node *node, const Node *root) {
    if (node->first) {
        return node->first;
    }
    while (node != root && !node->next) {
        node = node->parent;
    }
    return node == root ? NULL : node->next;
}

bool node_is_opening(const Node *node) {
    return node && (node->role == SECTION_FINDINGS || node->role == SECTION_IDENTITY);
}

bool node_is_within(const Node *node, NodeKind kind) {
    while (node && node->kind != kind) {
        node = node->parent;
    }
    return node != NULL;
}

size_t node_count_children(const Node *node) {
    size_t count = 0;
    for (const Node *child = node->first; child; child = child->next) {
        count++;
    }
    return count;
}

bool node_is_inline(const Node *node) {
    return node->kind >= NODE_EMPHASIS;
}

const char *node_plain_text(Arena *arena, const Node *node) {
    Buffer text = buffer_new(arena);
    for (const Node *each = node; each; each = node_following(each, node)) {
        if (each->kind >= NODE_TEXT && each->kind != NODE_MARK) {
            buffer_add_text(&text, each->text);
        }
    }
    return buffer_text(&text);
}

Node *node_find(const Node *root, const char *id) {
    Node *node = root->first;
    while (node && !text_equal(node->id, id)) {
        node = node_following(node, root);
    }
    return node;
}
