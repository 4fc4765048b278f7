/* The contents are set last, when the headings are known, and then moved to their place. */
#include "render/pdf/layout/contents.h"

#include "base/text.h"
#include "render/pdf/layout/blocks.h"

#include <math.h>

/* In ems. */
static const double ENTRY_SIZE = 0.88;
static const double LEVEL_INDENT = 1.3;
static const double NUMBER_WIDTH = 3;
static const double ENTRY_SPACE = 0.16;
static const double LEADER_GAP = 0.6;

static const double SHORT_REPORT_PAGES = 4.5;
static const double LEADER_THICKNESS = 0.4;

enum {
    FEW_ENTRIES = 3,
    MOST_ENTRIES = 12 /* if subheadings would make it longer, only the top level is listed */
};

Contents contents_reserve(const Galley *galley) {
    return (Contents){.slab_index = galley->slabs.count, .heading_index = galley->headings.count};
}

static void set_entry(Galley *galley, Setting list, Heading heading, Contents *contents) {
    Arena *arena = galley->arena;
    double em = list.style.size;
    Setting setting = setting_within(galley, setting_within(galley, list, "TOCI"), "Reference");
    setting = setting_indented(setting, (heading.level - TOP_HEADING_LEVEL) * LEVEL_INDENT * em);
    setting.style.link = link_new(arena, text_format(arena, "#%s", heading.id), heading.text);
    Glyphs glyphs = {0};
    shape_text(galley->typefaces, &glyphs, heading.text, setting.style);
    Setting text = setting;
    text.width -= NUMBER_WIDTH * em;
    size_t first = galley->slabs.count;
    galley_discourage_break(galley,
                            contents->entries.count < FEW_ENTRIES ? PENALTY_KEEP : PENALTY_STRONG);
    galley_add_glyphs(galley, text, glyphs);
    galley_keep_whole(galley, first);
    galley_skip(galley, ENTRY_SPACE * em);
    Slab *last_line = galley->slabs.items[galley->slabs.count - 1];
    LIST_PUSH(arena, &contents->entries, (ContentsEntry){heading.slab, last_line, setting});
}

static int deepest_listed(const Galley *galley, size_t first) {
    size_t entries = 0;
    for (size_t i = first; i < galley->headings.count; i++) {
        entries += galley->headings.items[i].level <= TOP_HEADING_LEVEL + 1;
    }
    return entries > MOST_ENTRIES ? TOP_HEADING_LEVEL : TOP_HEADING_LEVEL + 1;
}

void contents_insert(Galley *galley, Setting setting, Contents *contents) {
    size_t slab_count = galley->slabs.count;
    size_t heading_count = galley->headings.count;
    bool is_short = galley_height(galley, 0) < SHORT_REPORT_PAGES * galley->page_height;
    if (is_short || contents->heading_index == heading_count) {
        return;
    }
    galley->penalty = PENALTY_NONE;
    setting = setting_within(galley, setting, "Sect");
    set_plain_heading(galley, setting, "Contents");
    Setting list = setting_scaled(setting_within(galley, setting, "TOC"), ENTRY_SIZE);
    int deepest = deepest_listed(galley, contents->heading_index);
    for (size_t i = contents->heading_index; i < heading_count; i++) {
        if (galley->headings.items[i].level <= deepest) {
            set_entry(galley, list, galley->headings.items[i], contents);
        }
    }
    exchange_runs(galley->arena, galley->slabs.items + contents->slab_index,
                  slab_count - contents->slab_index, galley->slabs.count - slab_count,
                  sizeof(Slab *));
    exchange_runs(galley->arena, galley->headings.items + contents->heading_index,
                  heading_count - contents->heading_index, 1, sizeof(Heading));
}

static void number_entry(Galley *galley, const ContentsEntry *entry) {
    Setting setting = entry->setting;
    Slab *slab = entry->last_line;
    const char *text = text_format(galley->arena, "%zu", entry->target->page + 1);
    Line number = line_fitted(galley->typefaces, text, setting.style, INFINITY);
    double gap = LEADER_GAP * setting.style.size;
    double from = setting.left + slab->items.items[0].line->width + gap;
    double to = setting.left + setting.width - number.width;
    slab_add_line(galley->arena, slab, number, (Point){to, slab->baseline}, setting.parent);
    Box leader = {from, slab->baseline, fmax(0, to - gap - from), LEADER_THICKNESS};
    slab_add_box(galley->arena, slab, leader, COLOUR_HAIRLINE);
}

void contents_number(Galley *galley, const Contents *contents) {
    for (size_t i = 0; i < contents->entries.count; i++) {
        number_entry(galley, &contents->entries.items[i]);
    }
}
