/* Walking cmark's tree into ours. */
#include "report/markup.h"

#include "base/text.h"
#include "report/markdown_tree.h"

#include <string.h>

enum {
    MAX_DEPTH = 16,
    DEEPEST_HEADING = 6
};

typedef struct Walk {
    Markup *markup;
    Arena *arena;
    Node *root;
    int top_level;
    struct {
        Node *section;
        int written_level;
    } open[DEEPEST_HEADING]; /* the sections that hold what comes next, outermost first */
    int open_count;
    TextList taken_ids;
    int depth;
} Walk;

static void convert_children(Walk *walk, cmark_node *from, Node *parent);

static Place place_of(const Walk *walk, cmark_node *from) {
    while (cmark_node_get_start_line(from) <= 0 && cmark_node_parent(from)) {
        from = cmark_node_parent(from);
    }
    return (Place){.file = walk->markup->name, .line = (size_t)cmark_node_get_start_line(from)};
}

static void add_text_span(Walk *walk, Node *parent, const char *start, const char *end,
                          Place *place) {
    for (const char *at = start; at < end; at++) {
        place->line += *at == '\n';
    }
    if (end > start) {
        node_add_text(walk->arena, parent,
                      text_copy_size(walk->arena, start, (size_t)(end - start)));
    }
}

static const char *slot_name(Walk *walk, const char *open, const char *close) {
    const char *inside = text_copy_size(walk->arena, open + 2, (size_t)(close - open - 2));
    return text_trimmed(walk->arena, inside);
}

static void convert_text(Walk *walk, cmark_node *from, Node *parent) {
    const char *text = cmark_node_get_literal(from);
    Place place = place_of(walk, from);
    for (const char *open = strstr(text, "{{"); open; open = strstr(text, "{{")) {
        const char *close = strstr(open, "}}");
        add_text_span(walk, parent, text, open, &place);
        if (!close) {
            context_fail_at(arena_context(walk->arena), INQUEST_ERROR_INPUT, place,
                            "expected }} after {{; to show the braces, put them in `backticks`");
        }
        walk->markup->fill_inline(walk->markup, parent, slot_name(walk, open, close), place);
        text = close + 2;
    }
    add_text_span(walk, parent, text, text + strlen(text), &place);
}

static bool is_safe_target(Arena *arena, const char *url) {
    const char *lower = text_lower(arena, url);
    return text_starts_with(lower, "https://") || text_starts_with(lower, "http://") ||
           text_starts_with(lower, "mailto:") || text_starts_with(lower, "#");
}

/* An image would be fetched from outside, so it stays text, as a link of any other kind does. */
static void convert_link(Walk *walk, cmark_node *from, Node *parent) {
    const char *url = cmark_node_get_url(from);
    bool is_link = cmark_node_get_type(from) == CMARK_NODE_LINK && cmark_node_first_child(from);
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
static void open_section(Walk *walk, cmark_node *from) {
    int written_level = cmark_node_get_heading_level(from);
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

static bool is_block_slot(Walk *walk, cmark_node *from) {
    cmark_node *only = cmark_node_first_child(from);
    return walk->markup->fill_block && cmark_node_get_type(from) == CMARK_NODE_PARAGRAPH && only &&
           !cmark_node_next(only) && cmark_node_get_type(only) == CMARK_NODE_TEXT &&
           fill_block_slot(walk, cmark_node_get_literal(only));
}

static void convert_list(Walk *walk, cmark_node *from, Node *parent) {
    Node *list = node_add(walk->arena, parent, NODE_LIST);
    list->is_ordered = cmark_node_get_list_type(from) == CMARK_ORDERED_LIST;
    list->number = (size_t)cmark_node_get_list_start(from);
    convert_children(walk, from, list);
}

static void convert_into(Walk *walk, cmark_node *from, Node *parent, NodeKind kind) {
    convert_children(walk, from, node_add(walk->arena, parent, kind));
}

static void convert(Walk *walk, cmark_node *from, Node *parent) {
    Arena *arena = walk->arena;
    switch (cmark_node_get_type(from)) {
    case CMARK_NODE_BLOCK_QUOTE:
        convert_into(walk, from, parent, NODE_QUOTE);
        break;
    case CMARK_NODE_LIST:
        convert_list(walk, from, parent);
        break;
    case CMARK_NODE_ITEM:
        convert_into(walk, from, parent, NODE_ITEM);
        break;
    case CMARK_NODE_PARAGRAPH:
        convert_into(walk, from, parent, NODE_PARAGRAPH);
        break;
    case CMARK_NODE_HEADING: /* inside a list or a quotation, where no section can open */
        convert_into(walk, from, node_add(arena, parent, NODE_PARAGRAPH), NODE_STRONG);
        break;
    case CMARK_NODE_CODE_BLOCK:
        node_add_leaf(arena, parent, NODE_CODE_BLOCK, cmark_node_get_literal(from));
        break;
    case CMARK_NODE_HTML_BLOCK:
        convert_text(walk, from, node_add(arena, parent, NODE_PARAGRAPH));
        break;
    case CMARK_NODE_THEMATIC_BREAK:
        node_add(arena, parent, NODE_RULE);
        break;
    case CMARK_NODE_EMPH:
        convert_into(walk, from, parent, NODE_EMPHASIS);
        break;
    case CMARK_NODE_STRONG:
        convert_into(walk, from, parent, NODE_STRONG);
        break;
    case CMARK_NODE_LINK:
    case CMARK_NODE_IMAGE:
        convert_link(walk, from, parent);
        break;
    case CMARK_NODE_CODE:
        node_add_leaf(arena, parent, NODE_CODE, cmark_node_get_literal(from));
        break;
    case CMARK_NODE_SOFTBREAK:
        node_add_text(arena, parent, " ");
        break;
    case CMARK_NODE_LINEBREAK:
        node_add_leaf(arena, parent, NODE_BREAK, "\n");
        break;
    default:
        convert_text(walk, from, parent);
        break;
    }
}

static void convert_children(Walk *walk, cmark_node *from, Node *parent) {
    if (++walk->depth > MAX_DEPTH) {
        context_fail_at(arena_context(walk->arena), INQUEST_ERROR_LIMIT, place_of(walk, from),
                        "Markdown is limited to %d levels of nesting", MAX_DEPTH);
    }
    for (cmark_node *child = cmark_node_first_child(from); child; child = cmark_node_next(child)) {
        convert(walk, child, parent);
    }
    walk->depth--;
}

void markup_convert(Markup *markup, Bytes text, Node *root, int top_level) {
    Walk walk = {
        .markup = markup, .arena = markup->composer->arena, .root = root, .top_level = top_level};
    cmark_node *tree = markdown_parse(walk.arena, markup->name, text);
    for (cmark_node *block = cmark_node_first_child(tree); block; block = cmark_node_next(block)) {
        if (cmark_node_get_type(block) == CMARK_NODE_HEADING) {
            open_section(&walk, block);
        } else if (!is_block_slot(&walk, block)) {
            convert(&walk, block, innermost(&walk));
        }
    }
}
