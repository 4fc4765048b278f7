/* Sections, headings, paragraphs and the blocks that are set apart. */
#include "render/pdf/layout/blocks.h"

#include "base/buffer.h"
#include "base/text.h"

enum {
    DEEPEST_LEVEL = 6,
    TAB_WIDTH = 4
};

/* In ems of the surrounding text. */
static const double PARAGRAPH_SPACE = 0.55;
static const double FRAME_SPACE = 0.8;
static const double FRAME_INDENT = 1.1;
static const double FRAME_PADDING = 0.5;
static const double SMALL_SIZE = 0.87;
static const double LABEL_SIZE = 0.8;

static const double RULE_THICKNESS = 0.5;

typedef struct HeadingLook {
    const char *tag_type;
    double size;
    double above;
    double below;
} HeadingLook;

static const HeadingLook HEADING_LOOKS[DEEPEST_LEVEL + 1] = {
    [2] = {"H2", 1.3, 2.0, 0.65}, [3] = {"H3", 1.08, 1.6, 0.45}, [4] = {"H4", 1.0, 1.1, 0.3},
    [5] = {"H5", 0.95, 1.0, 0.2}, [6] = {"H6", 0.9, 1.0, 0.2},
};

/* PDF/UA forbids a skipped level, which moving a section could otherwise cause. */
static int next_level(const Galley *galley, int wanted) {
    size_t count = galley->headings.count;
    int deepest = count > 0 ? galley->headings.items[count - 1].level + 1 : TOP_HEADING_LEVEL;
    int level = wanted < deepest ? wanted : deepest;
    if (level > DEEPEST_LEVEL) {
        return DEEPEST_LEVEL;
    }
    return level < TOP_HEADING_LEVEL ? TOP_HEADING_LEVEL : level;
}

void set_heading(Galley *galley, Setting setting, const Node *heading, const char *prefix) {
    Arena *arena = galley->arena;
    int level = next_level(galley, heading->level + setting.level_shift);
    const HeadingLook *look = &HEADING_LOOKS[level];
    double em = setting.style.size;
    setting = setting_scaled(setting_within(galley, setting, look->tag_type), look->size);
    setting.style.face = FONT_BOLD;

    Glyphs glyphs = {0};
    shape_text(galley->typefaces, &glyphs, prefix, setting.style);
    shape_more(galley->typefaces, &glyphs, heading, setting.style);
    size_t first = galley->slabs.count;
    bool follows_heading = galley->penalty >= PENALTY_KEEP;
    const char *id = text_format(arena, "heading %zu", galley->headings.count);
    galley_mark(galley, id);
    galley_skip(galley, (follows_heading ? PARAGRAPH_SPACE : look->above) * em);
    setting.width = balanced_width(glyphs, setting.width);
    galley_add_glyphs(galley, setting, glyphs);
    galley_keep_whole(galley, first);
    galley_skip(galley, look->below * em);
    galley_discourage_break(galley, PENALTY_KEEP);

    const char *text = text_format(arena, "%s%s", prefix, node_plain_text(arena, heading));
    LIST_PUSH(arena, &galley->headings, (Heading){level, text, id, galley->slabs.items[first]});
}

void set_plain_heading(Galley *galley, Setting setting, const char *text) {
    const Node empty = {.kind = NODE_HEADING, .level = TOP_HEADING_LEVEL};
    set_heading(galley, setting, &empty, text);
}

void set_caption(Galley *galley, Setting setting, const Node *node) {
    if (!node->first || node->first->kind != NODE_CAPTION) {
        return;
    }
    setting = setting_scaled(setting_within(galley, setting, "Caption"), SMALL_SIZE);
    size_t first = galley->slabs.count;
    galley_add_glyphs(galley, setting,
                      shape_children(galley->typefaces, node->first, setting.style));
    galley_keep_whole(galley, first);
}

static void set_paragraph(Galley *galley, Setting setting, const Node *node) {
    double em = setting.style.size;
    if (node->is_small) {
        setting = setting_scaled(setting, SMALL_SIZE);
        setting.style.colour = COLOUR_MUTED;
        galley_attach_aside(galley, PARAGRAPH_SPACE * em);
    }
    Glyphs glyphs = shape_children(galley->typefaces, node, setting.style);
    if (glyphs.count > 0) {
        galley_add_glyphs(galley, setting_within(galley, setting, "P"), glyphs);
        galley_skip(galley, PARAGRAPH_SPACE * em);
    }
}

/* What stands in a section's place when the section itself is set at the end. */
static void set_appendix_pointer(Galley *galley, Setting setting, const Node *section,
                                 const char *name) {
    Arena *arena = galley->arena;
    Node *paragraph = node_add(arena, NULL, NODE_PARAGRAPH);
    Node *link = node_add(arena, paragraph, NODE_LINK);
    link->target = text_format(arena, "#%s", section->id);
    node_add_text(arena, link, name);
    node_add_text(arena, paragraph, ": ");
    node_add_text(arena, paragraph, node_plain_text(arena, section->first));
    paragraph->is_small = true;
    set_paragraph(galley, setting, paragraph);
}

static void pad(Galley *galley, Setting setting) {
    galley_add_slab(galley, setting, FRAME_PADDING * setting.style.size);
}

static Setting open_frame(Galley *galley, Setting setting, uint32_t bar_colour, bool is_tinted) {
    Frame frame = {setting.frame, setting.left, setting.width, bar_colour, is_tinted};
    double indent = FRAME_INDENT * setting.style.size;
    Setting inner = setting_indented(setting, indent);
    inner.frame = arena_copy(galley->arena, &frame, 1, sizeof frame);
    galley_open_block(galley, FRAME_SPACE * setting.style.size);
    if (is_tinted) {
        inner.width -= inner.left - setting.left;
        pad(galley, inner);
        galley_discourage_break(galley, PENALTY_KEEP);
    }
    return inner;
}

static void close_frame(Galley *galley, Setting inner) {
    if (inner.frame->is_tinted) {
        galley->space = 0;
        galley_discourage_break(galley, PENALTY_NEVER);
        pad(galley, inner);
    }
    galley_skip(galley, FRAME_SPACE * inner.style.size);
}

static void set_label(Galley *galley, Setting setting, const char *label, uint32_t colour) {
    if (text_is_blank(label)) {
        return;
    }
    setting = setting_scaled(setting, LABEL_SIZE);
    setting.style.face = FONT_BOLD;
    setting.style.colour = colour;
    galley_add_text(galley, setting, "P", label);
    galley_discourage_break(galley, PENALTY_KEEP);
}

static void set_quote(Galley *galley, Setting setting, const Node *node) {
    size_t first = galley->slabs.count;
    setting = open_frame(galley, setting_within(galley, setting, "BlockQuote"), COLOUR_RULE, false);
    set_label(galley, setting, node->text, COLOUR_MUTED);
    set_children(galley, setting, node);
    close_frame(galley, setting);
    galley_keep_whole(galley, first);
}

static void set_commentary(Galley *galley, Setting setting, const Node *node) {
    setting = open_frame(galley, setting_within(galley, setting, "Div"), COLOUR_ACCENT, true);
    set_label(galley, setting, node->text, COLOUR_ACCENT);
    set_children(galley, setting, node);
    close_frame(galley, setting);
}

static void set_code(Galley *galley, Setting setting, const Node *node) {
    Buffer text = buffer_new(galley->arena);
    for (const char *each = node->text; *each; each++) {
        if (*each == '\t') {
            buffer_format(&text, "%*s", TAB_WIDTH, "");
        } else {
            buffer_add_char(&text, *each);
        }
    }
    setting = open_frame(galley, setting_within(galley, setting, "P"), COLOUR_HAIRLINE, true);
    Setting code = setting_scaled(setting, SMALL_SIZE);
    code.style.colour = COLOUR_CODE;
    galley_add_text(galley, code, "Code", buffer_text(&text));
    close_frame(galley, setting);
}

static void set_rule(Galley *galley, Setting setting) {
    galley_skip(galley, FRAME_SPACE * setting.style.size);
    Slab *slab = galley_add_slab(galley, setting, RULE_THICKNESS);
    slab_add_box(galley->arena, slab, (Box){setting.left, 0, setting.width, RULE_THICKNESS},
                 COLOUR_RULE);
    galley_skip(galley, FRAME_SPACE * setting.style.size);
}

static void set_by_kind(Galley *galley, Setting setting, const Node *node) {
    switch (node->kind) {
    case NODE_SECTION:
        set_children(galley, setting_within(galley, setting, "Sect"), node);
        break;
    case NODE_HEADING:
        set_heading(galley, setting, node, "");
        break;
    case NODE_LIST:
        set_list(galley, setting, node);
        break;
    case NODE_NOTES:
        set_notes(galley, setting, node);
        break;
    case NODE_QUOTE:
        set_quote(galley, setting, node);
        break;
    case NODE_COMMENTARY:
        set_commentary(galley, setting, node);
        break;
    case NODE_FACTS:
        set_facts(galley, setting, node);
        break;
    case NODE_TABLE:
        set_table(galley, setting, node);
        break;
    case NODE_FIGURE:
        set_figure(galley, setting, node);
        break;
    case NODE_CODE_BLOCK:
        set_code(galley, setting, node);
        break;
    case NODE_RULE:
        set_rule(galley, setting);
        break;
    default:
        set_paragraph(galley, setting, node);
        break;
    }
}

/* Whether only appendices follow, so that a pointer would stand right above its target. */
static bool is_at_end(const Node *node) {
    for (; node; node = node->parent) {
        for (const Node *next = node->next; next; next = next->next) {
            if (next->role != SECTION_APPENDIX) {
                return false;
            }
        }
    }
    return true;
}

void set_block(Galley *galley, Setting setting, const Node *node) {
    const char *appendix = node->id ? map_get(&galley->appendices, node->id) : NULL;
    if (!appendix) {
        galley_mark(galley, node->id);
        set_by_kind(galley, setting, node);
    } else if (!is_at_end(node)) {
        set_appendix_pointer(galley, setting, node, appendix);
    }
}

void set_children(Galley *galley, Setting setting, const Node *parent) {
    for (const Node *node = parent->first; node; node = node->next) {
        size_t first = galley->slabs.count;
        set_block(galley, setting, node);
        bool is_passable = node->kind == NODE_TABLE || node->kind == NODE_PARAGRAPH;
        if (is_passable && node != parent->first && galley->slabs.count > first) {
            galley->slabs.items[first]->passable_size = galley->slabs.count - first;
        }
    }
}
