/* Stacks lines and rows into slabs. */
#include "render/pdf/layout/galley.h"

#include <math.h>
#include <string.h>

/* In ems. Text extractors stop seeing one paragraph at a leading of 1.5. */
static const double LEADING = 1.42;
static const double HEADING_LEADING = 1.24;
static const double CAPITAL_HEIGHT = 0.71;

static const double HEADING_SIZE = 10.4;  /* points; larger type is set closer */
static const double NARROWEST_TEXT = 160; /* points; deeper nesting is not indented further */
static const double TALLEST_ROW = 0.3;    /* of a page */

enum {
    LINES_PER_PIECE = 3 /* of a row that is taller than that */
};

Tag *tag_new(Arena *arena, Tag *parent, const char *type) {
    Tag *tag = ARENA_NEW(arena, Tag);
    tag->type = type;
    tag->parent = parent;
    return tag;
}

Setting setting_scaled(Setting setting, double factor) {
    setting.style.size *= factor;
    return setting;
}

Setting setting_indented(Setting setting, double indent) {
    if (setting.width - indent >= NARROWEST_TEXT) {
        setting.left += indent;
        setting.width -= indent;
    }
    return setting;
}

Setting setting_within(Galley *galley, Setting setting, const char *tag_type) {
    setting.parent = tag_new(galley->arena, setting.parent, tag_type);
    return setting;
}

double setting_leading(Setting setting) {
    return setting.style.size * (setting.style.size > HEADING_SIZE ? HEADING_LEADING : LEADING);
}

static double baseline_of(Setting setting) {
    return (setting_leading(setting) + CAPITAL_HEIGHT * setting.style.size) / 2;
}

void galley_skip(Galley *galley, double space) {
    galley->space = fmax(galley->space, space);
}

void galley_discourage_break(Galley *galley, Penalty penalty) {
    if (penalty > galley->penalty) {
        galley->penalty = penalty;
    }
}

void galley_open_block(Galley *galley, double space) {
    galley_skip(galley, galley->penalty < PENALTY_KEEP ? space : 0);
}

void galley_attach_aside(Galley *galley, double space) {
    galley->space = fmin(galley->space, space);
    galley_discourage_break(galley, PENALTY_STRONG);
}

void galley_mark(Galley *galley, const char *id) {
    if (id) {
        LIST_PUSH(galley->arena, &galley->ids, id);
    }
}

Slab *galley_add_slab(Galley *galley, Setting setting, double height) {
    Slab *slab = ARENA_NEW(galley->arena, Slab);
    slab->space = galley->space;
    slab->height = height;
    slab->baseline = baseline_of(setting);
    slab->penalty = galley->penalty;
    slab->frame = setting.frame;
    for (size_t i = 0; i < galley->ids.count; i++) {
        map_put(galley->arena, &galley->targets, galley->ids.items[i], slab);
    }
    galley->ids.count = 0;
    galley->space = 0;
    galley->penalty = PENALTY_NONE;
    LIST_PUSH(galley->arena, &galley->slabs, slab);
    return slab;
}

void slab_add_line(Arena *arena, Slab *slab, Line line, Point start, Tag *tag) {
    Item item = {.box = {.left = start.x, .top = start.y}, .tag = tag};
    item.line = arena_copy(arena, &line, 1, sizeof line);
    LIST_PUSH(arena, &slab->items, item);
}

void slab_add_box(Arena *arena, Slab *slab, Box box, uint32_t colour) {
    LIST_PUSH(arena, &slab->items, (Item){.box = box, .colour = colour});
}

void galley_add_glyphs(Galley *galley, Setting setting, Glyphs glyphs) {
    Lines lines = lines_break(galley->arena, glyphs, width_without_runt(glyphs, setting.width));
    for (size_t i = 0; i < lines.count; i++) {
        if (i > 0) {
            bool strands_line = i == 1 || i + 1 == lines.count;
            galley_discourage_break(galley, strands_line ? PENALTY_STRONG : PENALTY_SLIGHT);
        }
        Slab *slab = galley_add_slab(galley, setting, setting_leading(setting));
        slab_add_line(galley->arena, slab, lines.items[i], (Point){setting.left, slab->baseline},
                      setting.parent);
    }
}

void galley_add_text(Galley *galley, Setting setting, const char *tag_type, const char *text) {
    Glyphs glyphs = {0};
    shape_text(galley->typefaces, &glyphs, text, setting.style);
    galley_add_glyphs(galley, setting_within(galley, setting, tag_type), glyphs);
}

static double line_left(const Cell *cell, Line line) {
    if (!cell->is_right_aligned) {
        return cell->left;
    }
    return cell->left + cell->width - (line.width - line_marks_width(line));
}

/* The cell's share of the row's lines from `first` to before `end`. */
static void place_cell(Galley *galley, Slab *slab, const Cell *cell, size_t first, size_t end,
                       double leading) {
    for (size_t row = first; row < end && row < cell->lines_skipped + cell->lines.count; row++) {
        if (row >= cell->lines_skipped) {
            Line line = cell->lines.items[row - cell->lines_skipped];
            Point start = {line_left(cell, line), slab->baseline + (double)(row - first) * leading};
            slab_add_line(galley->arena, slab, line, start, cell->tag);
        }
    }
}

bool galley_row_is_tall(const Galley *galley, Setting setting, size_t line_count) {
    return (double)line_count * setting_leading(setting) > TALLEST_ROW * galley->page_height;
}

void galley_add_row(Galley *galley, Setting setting, const Cell *cells, size_t count,
                    double padding) {
    double leading = setting_leading(setting);
    size_t total = 1;
    for (size_t i = 0; i < count; i++) {
        size_t lines = cells[i].lines_skipped + cells[i].lines.count;
        total = lines > total ? lines : total;
    }
    bool is_tall = galley_row_is_tall(galley, setting, total);
    for (size_t first = 0, end = 0; first < total; first = end) {
        end = is_tall && first + LINES_PER_PIECE < total ? first + LINES_PER_PIECE : total;
        double above = first == 0 ? padding : 0;
        double below = end == total ? padding : 0;
        Slab *slab =
            galley_add_slab(galley, setting, above + (double)(end - first) * leading + below);
        slab->baseline += above;
        for (size_t i = 0; i < count; i++) {
            place_cell(galley, slab, &cells[i], first, end, leading);
        }
        if (end < total) {
            galley_discourage_break(galley, PENALTY_STRONG);
        }
    }
}

double galley_height(const Galley *galley, size_t first) {
    double height = 0;
    for (size_t i = first; i < galley->slabs.count; i++) {
        height += galley->slabs.items[i]->height + (i > first ? galley->slabs.items[i]->space : 0);
    }
    return height;
}

void galley_keep_whole(Galley *galley, size_t first) {
    if (galley_height(galley, first) <= galley->page_height) {
        for (size_t i = first + 1; i < galley->slabs.count; i++) {
            galley->slabs.items[i]->penalty = PENALTY_NEVER;
        }
    }
}

void exchange_runs(Arena *arena, void *items, size_t count, size_t next_count, size_t item_size) {
    unsigned char *start = items;
    const void *held = arena_copy(arena, start, count, item_size);
    memmove(start, start + count * item_size, next_count * item_size);
    memcpy(start + next_count * item_size, held, count * item_size);
}
