/* Walking a Markdown tree into the document's. */
#include "report/markup.h"

#include "base/text.h"

#include <string.h>

enum {
    DEEPEST_HEADING = 6
};

typedef struct Walk {
    Markup *markup;
    Arena *arena;
    const Markdown *markdown;
    Node *root;
    int top_level;
    struct {
        Node *section;
        int written_level;
    } open[DEEPEST_HEADING]; /* the sections that hold what comes next, outermost first */
    int open_count;
    TextList taken_ids;
} Walk;

static void convert_children(Walk *walk, const MarkdownNode *from, Node *parent);

static Place place_of(const Walk *walk, size_t offset) {
    return (Place){.file = walk->markup->name, .line = markdown_line(walk->markdown, offset)};
}

static void add_text_span(Walk *walk, Node *parent, const char *start, const char *end) {
    if (end > start) {
        node_add_text(walk->arena, parent,
                      text_copy_size(walk->arena, start, (size_t)(end - start)));
    }
}

static const char *slot_name(Walk *walk, const char *open, const char *close) {
    const char *inside = text_copy_size(walk->arena, open + 2, (size_t)(close - open - 2));
    return text_trimmed(walk->arena, inside);
}

static void convert_text(Walk *walk, const MarkdownNode *from, Node *parent) {
    if (walk->markup->add_text) {
        walk->markup->add_text(walk->markup, parent, from);
        return;
    }
    const char *text = from->text;
    for (const char *open = strstr(text, "{{"); open; open = strstr(text, "{{")) {
        const char *close = strstr(open, "}}");
        Place place = place_of(walk, from->offsets[open - from->text]);
        add_text_span(walk, parent, text, open);
        if (!close) {
            context_fail_at(arena_context(walk->arena), INQUEST_ERROR_INPUT, place,
                            "expected }} after {{; to show the braces, put them in `backticks`");
        }
        walk->markup->fill_inline(walk->markup, parent, slot_name(walk, open, close), place);
        text = close + 2;
    }
    add_text_span(walk, parent, text, text + strlen(text));
}

static bool is_safe_target(Arena *arena, const char *url) {
    const char *lower = text_lower(arena, url);
    return text_starts_with(lower, "https://") || text_starts_with(lower, "http://") ||
           text_starts_with(lower, "mailto:") || text_starts_with(lower, "#");
}

/* An image would be fetched from outside, so it stays text, as a link of any other kind does. */
static void convert_link(Walk *walk, const MarkdownNode *from, Node *parent) {
    const char *url = from->url;
    bool is_link = from->kind == MARKDOWN_LINK && from->first;
    if (is_link && is_safe_target(walk->arena, url) && !node_is_within(parent, NODE_LINK)) {
        Node *link = node_add(walk->arena, parent, NODE_LINK);
        link->target = url;
        convert_children(walk, from, link);
    } else {
        convert_children(walk, from, parent);
        prose(walk->markup->composer, parent, " ({text})", url);
    }
}

/* Takes a closing "{#id}" off the heading. NULL when it has none. */
static const char *take_written_id(Walk *walk, Node *heading) {
    Node *last = heading->last;
    const char *open = last && last->kind == NODE_TEXT ? strstr(last->text, " {#") : NULL;
    if (!open || !text_ends_with(open, "}")) {
        return NULL;
    }
    last->text = text_copy_size(walk->arena, last->text, (size_t)(open - last->text));
    return text_copy_size(walk->arena, open + strlen(" {#"), strlen(open) - strlen(" {#}"));
}

static const char *section_id(Walk *walk, Node *heading) {
    const char *id = take_written_id(walk, heading);
    if (id && text_is_one_of(id, walk->markup->fixed_ids) &&
        !text_list_contains(&walk->taken_ids, id)) {
        LIST_PUSH(walk->arena, &walk->taken_ids, id);
        return id;
    }
    return compose_id(walk->markup->composer, id ? id : node_plain_text(walk->arena, heading));
}

static Node *innermost(const Walk *walk) {
    return walk->open_count > 0 ? walk->open[walk->open_count - 1].section : walk->root;
}

/* Levels follow the nesting, so none is skipped whatever the author wrote. */
static void open_section(Walk *walk, const MarkdownNode *from) {
    int written_level = (int)from->number;
    while (walk->open_count > 0 &&
           (walk->open[walk->open_count - 1].written_level >= written_level ||
            walk->top_level + walk->open_count > DEEPEST_HEADING)) {
        walk->open_count--;
    }
    Node *section = node_add(walk->arena, innermost(walk), NODE_SECTION);
    Node *heading = node_add(walk->arena, section, NODE_HEADING);
    heading->level = walk->top_level + walk->open_count;
    convert_children(walk, from, heading);
    section->id = section_id(walk, heading);
    walk->open[walk->open_count].section = section;
    walk->open[walk->open_count].written_level = written_level;
    walk->open_count++;
}

/* A slot of whole sections ends those that are open. */
static bool fill_block_slot(Walk *walk, const char *text) {
    const char *close = strstr(text, "}}");
    if (!text_starts_with(text, "{{") || !close || close[2] != '\0') {
        return false;
    }
    Node *holder = node_add(walk->arena, NULL, NODE_ROOT);
    if (!walk->markup->fill_block(walk->markup, holder, slot_name(walk, text, close))) {
        return false;
    }
    if (holder->first && holder->first->kind == NODE_SECTION) {
        walk->open_count = 0;
    }
    node_move_children(innermost(walk), holder);
    return true;
}

static bool is_block_slot(Walk *walk, const MarkdownNode *from) {
    const MarkdownNode *only = from->first;
    return walk->markup->fill_block && from->kind == MARKDOWN_PARAGRAPH && only && !only->next &&
           only->kind == MARKDOWN_TEXT && fill_block_slot(walk, only->text);
}

static void convert_table(Walk *walk, const MarkdownNode *from, Node *parent) {
    Place place = place_of(walk, from->offset);
    const char *caption = text_format(walk->arena, "From %s, line %zu.", place.file, place.line);
    Node *table = compose_captioned(walk->markup->composer, parent, NODE_TABLE, "written", caption);
    table->credit->sources = place.file;
    for (const MarkdownNode *written = from->first; written; written = written->next) {
        Node *row = node_add(walk->arena, table, NODE_ROW);
        for (const MarkdownNode *cell = written->first; cell; cell = cell->next) {
            Node *node = node_add(walk->arena, row, NODE_CELL);
            node->is_header = written == from->first || cell == written->first;
            node->is_numeric = cell->is_right_aligned;
            convert_children(walk, cell, node);
        }
    }
}

static void convert_list(Walk *walk, const MarkdownNode *from, Node *parent) {
    Node *list = node_add(walk->arena, parent, NODE_LIST);
    list->is_ordered = from->is_ordered;
    list->number = from->number;
    convert_children(walk, from, list);
}

static void convert_into(Walk *walk, const MarkdownNode *from, Node *parent, NodeKind kind) {
    convert_children(walk, from, node_add(walk->arena, parent, kind));
}

static void convert(Walk *walk, const MarkdownNode *from, Node *parent) {
    Arena *arena = walk->arena;
    switch (from->kind) {
    case MARKDOWN_QUOTE:
        convert_into(walk, from, parent, NODE_QUOTE);
        break;
    case MARKDOWN_LIST:
        convert_list(walk, from, parent);
        break;
    case MARKDOWN_ITEM:
        convert_into(walk, from, parent, NODE_ITEM);
        break;
    case MARKDOWN_TABLE:
        convert_table(walk, from, parent);
        break;
    case MARKDOWN_PARAGRAPH:
        convert_into(walk, from, parent, NODE_PARAGRAPH);
        break;
    case MARKDOWN_HEADING: /* inside a list or a quotation, where no section can open */
        convert_into(walk, from, node_add(arena, parent, NODE_PARAGRAPH), NODE_STRONG);
        break;
    case MARKDOWN_CODE_BLOCK:
        node_add_leaf(arena, parent, NODE_CODE_BLOCK, from->text);
        break;
    case MARKDOWN_HTML_BLOCK:
        convert_text(walk, from, node_add(arena, parent, NODE_PARAGRAPH));
        break;
    case MARKDOWN_RULE:
        node_add(arena, parent, NODE_RULE);
        break;
    case MARKDOWN_EMPHASIS:
        convert_into(walk, from, parent, NODE_EMPHASIS);
        break;
    case MARKDOWN_STRONG:
        convert_into(walk, from, parent, NODE_STRONG);
        break;
    case MARKDOWN_LINK:
    case MARKDOWN_IMAGE:
        convert_link(walk, from, parent);
        break;
    case MARKDOWN_CODE:
        node_add_leaf(arena, parent, NODE_CODE, from->text);
        break;
    case MARKDOWN_SOFT_BREAK:
        node_add_text(arena, parent, " ");
        break;
    case MARKDOWN_BREAK:
        node_add_leaf(arena, parent, NODE_BREAK, "\n");
        break;
    default:
        convert_text(walk, from, parent);
        break;
    }
}

static void convert_children(Walk *walk, const MarkdownNode *from, Node *parent) {
    for (const MarkdownNode *child = from->first; child; child = child->next) {
        convert(walk, child, parent);
    }
}

void markup_convert_tree(Markup *markup, const Markdown *markdown, Node *root, int top_level) {
    Walk walk = {.markup = markup,
                 .arena = markup->composer->arena,
                 .markdown = markdown,
                 .root = root,
                 .top_level = top_level};
    for (const MarkdownNode *block = markdown->root->first; block; block = block->next) {
        if (block->kind == MARKDOWN_HEADING) {
            open_section(&walk, block);
        } else if (!is_block_slot(&walk, block)) {
            convert(&walk, block, innermost(&walk));
        }
    }
}

void markup_convert(Markup *markup, Bytes text, Node *root, int top_level) {
    const Markdown *markdown = markdown_parse(markup->composer->arena, markup->name, text);
    markup_convert_tree(markup, markdown, root, top_level);
}
