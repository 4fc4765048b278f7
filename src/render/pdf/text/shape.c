/* Gives each inline node its style, and each character its font. */
#include "render/pdf/text/shape.h"

#include "base/text.h"
#include "base/utf8.h"

/* In ems of the surrounding text. */
static const double MARK_SIZE = 0.7;
static const double MARK_RISE = 0.34;

void shape_text(Typefaces *typefaces, Glyphs *glyphs, const char *text, Style style) {
    const Style *shared = arena_copy(typefaces->arena, &style, 1, sizeof style);
    for (uint32_t codepoint = utf8_next(&text); codepoint; codepoint = utf8_next(&text)) {
        if (codepoint == '\r' && *text == '\n') {
            continue;
        }
        Glyph glyph = {.codepoint = codepoint == '\t' ? ' ' : codepoint, .style = shared};
        if (codepoint != '\n') {
            glyph.typeface = typefaces_choose(typefaces, style.face, glyph.codepoint);
            int units = typeface_width(glyph.typeface, glyph.codepoint);
            glyph.width = (float)(style.size * units / UNITS_PER_EM);
        }
        LIST_PUSH(typefaces->arena, glyphs, glyph);
    }
}

Link *link_new(Arena *arena, const char *target, const char *description) {
    Link *link = ARENA_NEW(arena, Link);
    link->target = target;
    link->description = text_is_blank(description) ? target : description;
    return link;
}

static Link *link_to_note(Arena *arena, const DocumentNote *note) {
    if (!note || !note->id) {
        return NULL;
    }
    const char *description =
        text_format(arena, "Note %zu: %s", note->number, note->label ? note->label : "caveat");
    return link_new(arena, text_format(arena, "#%s", note->id), description);
}

/* A raised digit is extracted in brackets, or "12.5" with note 3 would be copied as "12.53". */
static void shape_mark(Typefaces *typefaces, Glyphs *glyphs, const Node *node, Style style) {
    bool follows_mark = glyphs->count > 0 && glyphs->items[glyphs->count - 1].style->is_mark;
    Style mark = {.size = MARK_SIZE * style.size,
                  .colour = COLOUR_ACCENT,
                  .rise = MARK_RISE * style.size,
                  .is_mark = true};
    if (follows_mark) {
        shape_text(typefaces, glyphs, ",", mark);
    }
    mark.link = link_to_note(typefaces->arena, node->note);
    if (ascii_is_digit(node->text[0])) {
        mark.extracted = text_format(typefaces->arena, "[%s]", node->text);
    }
    shape_text(typefaces, glyphs, node->text, mark);
}

static uint32_t mood_colour(Mood mood, uint32_t neutral) {
    if (mood == MOOD_NEUTRAL) {
        return neutral;
    }
    return mood == MOOD_GOOD ? COLOUR_GOOD : COLOUR_BAD;
}

static Style style_of(Arena *arena, const Node *node, Style style) {
    switch (node->kind) {
    case NODE_EMPHASIS:
        style.face = style.face == FONT_ITALIC ? FONT_REGULAR : FONT_ITALIC;
        break;
    case NODE_STRONG:
        style.face = FONT_BOLD;
        break;
    case NODE_LINK:
        style.colour = COLOUR_ACCENT;
        style.link = link_new(arena, node->target, node_plain_text(arena, node));
        break;
    case NODE_CODE:
        style.colour = style.colour == COLOUR_TEXT ? COLOUR_CODE : style.colour;
        break;
    case NODE_MISSING:
        style.colour = COLOUR_MUTED;
        break;
    case NODE_VERDICT:
        style.colour = mood_colour(node->mood, style.colour);
        style.face = node->mood == MOOD_BAD ? FONT_BOLD : style.face;
        break;
    default:
        break;
    }
    return style;
}

void shape_more(Typefaces *typefaces, Glyphs *glyphs, const Node *parent, Style style) {
    for (const Node *node = parent->first; node; node = node->next) {
        Style inner = style_of(typefaces->arena, node, style);
        if (node->kind == NODE_MARK) {
            shape_mark(typefaces, glyphs, node, inner);
        } else if (node->kind == NODE_BREAK) {
            shape_text(typefaces, glyphs, "\n", inner);
        } else if (node->kind >= NODE_TEXT) {
            shape_text(typefaces, glyphs, node->text, inner);
        } else {
            shape_more(typefaces, glyphs, node, inner);
        }
    }
}

Glyphs shape_children(Typefaces *typefaces, const Node *parent, Style style) {
    Glyphs glyphs = {0};
    shape_more(typefaces, &glyphs, parent, style);
    return glyphs;
}

double glyphs_width(const Glyph *glyphs, size_t count) {
    double width = 0;
    for (size_t i = 0; i < count; i++) {
        width += glyphs[i].width;
    }
    return width;
}

size_t glyphs_in_style(const Glyph *glyphs, size_t count) {
    size_t size = 1;
    while (size < count && glyphs[size].style == glyphs->style) {
        size++;
    }
    return size;
}
