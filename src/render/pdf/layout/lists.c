/* Lists, and the numbered notes that close a section: bodies with a label in the margin. */
#include "render/pdf/layout/blocks.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* In ems. */
static const double LABEL_GAP = 0.55;
static const double LEAST_INDENT = 1.3;
static const double NOTE_SIZE = 0.85;
static const double NOTE_SPACE = 0.3;
static const double NOTES_SPACE = 0.7;

static Line label_line(Galley *galley, Setting setting, const char *text) {
    return line_fitted(galley->typefaces, text, setting.style, INFINITY);
}

static Setting body_setting(Setting setting, double widest_label) {
    double em = setting.style.size;
    return setting_indented(setting, fmax(LEAST_INDENT * em, widest_label + LABEL_GAP * em));
}

/* The label is drawn first, because the order of drawing is the order of reading. */
static void hang_label(Galley *galley, Setting body, size_t first, Line label) {
    if (galley->slabs.count == first) {
        galley_add_slab(galley, body, setting_leading(body));
    }
    Slab *slab = galley->slabs.items[first];
    Point start = {body.left - LABEL_GAP * body.style.size - label.width, slab->baseline};
    slab_add_line(galley->arena, slab, label, start,
                  tag_new(galley->arena, body.parent->parent, "Lbl"));
    Item item = slab->items.items[slab->items.count - 1];
    memmove(slab->items.items + 1, slab->items.items, (slab->items.count - 1) * sizeof item);
    slab->items.items[0] = item;
}

static Setting open_item(Galley *galley, Setting list) {
    return setting_within(galley, setting_within(galley, list, "LI"), "LBody");
}

static Line item_label(Galley *galley, Setting setting, const Node *list, size_t index) {
    setting.style.colour = COLOUR_MUTED;
    setting.style.face = list->is_ordered ? setting.style.face : FONT_BOLD;
    const char *number = text_format(galley->arena, "%zu.", list->number + index);
    return label_line(galley, setting, list->is_ordered ? number : "\u2022");
}

void set_list(Galley *galley, Setting setting, const Node *list) {
    if (!list->first) {
        return;
    }
    Line last = item_label(galley, setting, list, node_count_children(list) - 1);
    setting = body_setting(setting_within(galley, setting, "L"), last.width);
    setting.parent->numbering = list->is_ordered ? "Decimal" : "Disc";
    size_t index = 0;
    for (const Node *item = list->first; item; item = item->next) {
        size_t first = galley->slabs.count;
        Setting body = open_item(galley, setting);
        bool strands_item = index == 1 || (index > 0 && !item->next);
        galley_discourage_break(galley, strands_item ? PENALTY_MILD : PENALTY_NONE);
        set_children(galley, body, item);
        hang_label(galley, body, first, item_label(galley, setting, list, index));
        index++;
    }
}

static Line note_label(Galley *galley, Setting setting, const Node *note) {
    setting.style.face = FONT_BOLD;
    setting.style.colour = COLOUR_ACCENT;
    return label_line(galley, setting, text_format(galley->arena, "%zu", note->note->number));
}

void set_notes(Galley *galley, Setting setting, const Node *notes) {
    double em = setting.style.size;
    setting = setting_scaled(setting_within(galley, setting, "L"), NOTE_SIZE);
    setting.parent->numbering = "Decimal";
    double widest = 0;
    for (const Node *note = notes->first; note; note = note->next) {
        widest = fmax(widest, note_label(galley, setting, note).width);
    }
    setting = body_setting(setting, widest);
    galley_skip(galley, NOTES_SPACE * em);
    for (const Node *note = notes->first; note; note = note->next) {
        size_t first = galley->slabs.count;
        Setting body = open_item(galley, setting);
        galley_mark(galley, note->id);
        galley_discourage_break(galley, note == notes->first ? PENALTY_FIRM : PENALTY_MILD);
        galley_add_glyphs(galley, body, shape_children(galley->typefaces, note, body.style));
        hang_label(galley, body, first, note_label(galley, setting, note));
        galley_keep_whole(galley, first);
        galley_skip(galley, (note->next ? NOTE_SPACE : NOTES_SPACE) * em);
    }
}
