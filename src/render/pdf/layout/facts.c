/* Terms and their definitions: two pairs to a row where both are short. */
#include "render/pdf/layout/blocks.h"

#include <math.h>

/* In ems. */
static const double FACT_SIZE = 0.9;
static const double TERM_GAP = 1.2;
static const double PAIR_GAP = 1.8;
static const double ROW_PADDING = 0.16;
static const double GRID_SPACE = 0.7;

static const double WIDEST_TERM = 0.3; /* of the measure */
static const double HAIRLINE = 0.4;

typedef struct Pair {
    Glyphs term;
    Glyphs definition;
} Pair;

typedef LIST(Pair) Pairs;

static Pairs shape_pairs(Galley *galley, Style style, const Node *facts) {
    Style muted = style;
    muted.colour = COLOUR_MUTED;
    Pairs pairs = {0};
    for (const Node *term = facts->first; term && term->next; term = term->next->next) {
        Pair pair = {.term = shape_children(galley->typefaces, term, muted)};
        pair.definition = shape_children(galley->typefaces, term->next, style);
        LIST_PUSH(galley->arena, &pairs, pair);
    }
    return pairs;
}

static double width_of(Glyphs glyphs) {
    return glyphs_width(glyphs.items, glyphs.count);
}

/* Fills two cells. */
static void place_pair(Galley *galley, Setting area, double term_width, Pair pair, Cell *cells) {
    Arena *arena = galley->arena;
    Tag *item = tag_new(arena, area.parent, "LI");
    double indent = term_width + TERM_GAP * area.style.size;
    cells[0] = (Cell){.left = area.left, .tag = tag_new(arena, item, "Lbl")};
    cells[0].lines = lines_break(arena, pair.term, term_width);
    cells[1] = (Cell){.left = area.left + indent, .tag = tag_new(arena, item, "LBody")};
    cells[1].lines = lines_break(arena, pair.definition, area.width - indent);
}

static void rule_off(Galley *galley, Setting setting) {
    Slab *slab = galley->slabs.items[galley->slabs.count - 1];
    Box box = {setting.left, slab->height - HAIRLINE, setting.width, HAIRLINE};
    slab_add_box(galley->arena, slab, box, COLOUR_HAIRLINE);
}

void set_facts(Galley *galley, Setting setting, const Node *facts) {
    setting = setting_scaled(setting_within(galley, setting, "L"), FACT_SIZE);
    double em = setting.style.size;
    Pairs pairs = shape_pairs(galley, setting.style, facts);
    double term_width = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        term_width = fmax(term_width, width_of(pairs.items[i].term));
    }
    term_width = fmin(term_width, WIDEST_TERM * setting.width);
    Setting left = setting;
    left.width = (setting.width - PAIR_GAP * em) / 2;
    Setting right = left;
    right.left += setting.width - left.width;
    double room = left.width - term_width - TERM_GAP * em;

    for (size_t i = 0; i < pairs.count; i++) {
        bool shares_row = i + 1 < pairs.count && width_of(pairs.items[i].definition) < room &&
                          width_of(pairs.items[i + 1].definition) < room;
        Cell cells[4];
        place_pair(galley, shares_row ? left : setting, term_width, pairs.items[i], cells);
        if (shares_row) {
            i++;
            place_pair(galley, right, term_width, pairs.items[i], cells + 2);
        }
        galley_discourage_break(galley, PENALTY_SLIGHT);
        galley_add_row(galley, setting, cells, shares_row ? 4 : 2, ROW_PADDING * em);
        rule_off(galley, setting);
    }
    galley_skip(galley, GRID_SPACE * em);
}
