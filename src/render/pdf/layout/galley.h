/*
 * The document as one long column of slabs: strips that no page break may cut, such as a line, a
 * table row or a chart. Lengths are in points, and y grows downwards.
 */
#ifndef RENDER_PDF_LAYOUT_GALLEY_H
#define RENDER_PDF_LAYOUT_GALLEY_H

#include "base/map.h"
#include "chart/drawing.h"
#include "render/pdf/text/lines.h"

/* The cost of a page break. For scale, leaving a fifth of a page empty costs 40. */
typedef enum Penalty {
    PENALTY_NONE = 0,
    PENALTY_SLIGHT = 4,
    PENALTY_MILD = 25,
    PENALTY_FIRM = 80,
    PENALTY_STRONG = 200,
    PENALTY_KEEP = 10000,
    PENALTY_NEVER = 1000000
} Penalty;

enum {
    COLOUR_RULE = 0xC4C9D0,
    COLOUR_HAIRLINE = 0xE1E4E8,
    COLOUR_TINT = 0xF1F4F8
};

typedef struct Box {
    double left;
    double top;
    double width;
    double height;
} Box;

/* An element of the structure tree. It joins its parent when its first content is drawn, so the
 * tree's order is always the pages'. */
typedef struct Tag {
    const char *type;
    struct Tag *parent;
    const char *alternative; /* may be NULL */
    const char *scope;       /* of a header cell: "Row" or "Column"; else NULL */
    const char *numbering;   /* of a list: "Decimal" or "Disc"; else NULL */
    struct Element *element; /* set when it is first drawn */
} Tag;

typedef struct Chart {
    Drawing drawing;
    Line *labels; /* one for each shape; empty unless it is text */
} Chart;

/* One of a line of text, a chart and a filled box. Its top is measured from its slab's. */
typedef struct Item {
    Box box; /* a line uses `left`, and `top` for its baseline */
    const Line *line;
    const Chart *chart;
    uint32_t colour;
    Tag *tag; /* NULL for an artifact, which is no part of the content */
} Item;

/* A bar, and perhaps a tint, behind a run of slabs. */
typedef struct Frame {
    const struct Frame *outer;
    double left;
    double width;
    uint32_t bar_colour;
    bool is_tinted;
} Frame;

typedef struct Slab {
    double space; /* above it; dropped at the top of a page */
    double height;
    double shrink; /* how much of that height a chart may give up */
    double baseline;
    Penalty penalty; /* of a break above it */
    LIST(Item) items;
    const Frame *frame;
    const struct Slab *header; /* repeated above it if it opens a page */
    size_t figure_size;        /* in slabs, if it opens a figure */
    size_t passable_size;      /* in slabs, if it opens a block that such a figure may follow */
    size_t page;               /* these two are set by pagination */
    double top;
} Slab;

typedef LIST(Slab *) Slabs;

enum {
    TOP_HEADING_LEVEL = 2 /* the title has level 1 */
};

typedef struct Heading {
    int level;
    const char *text;
    const char *id;
    const Slab *slab;
} Heading;

typedef struct Galley {
    Arena *arena;
    Typefaces *typefaces;
    double page_height; /* of the text area */
    Slabs slabs;
    LIST(Heading) headings;
    Map targets;    /* the slab of each id */
    Map appendices; /* the name of each section that is set at the end, by its id */
    TextList ids;   /* these three wait for the next slab */
    double space;
    Penalty penalty;
} Galley;

/* Where and how a block is set. */
typedef struct Setting {
    double left;
    double width;
    Style style;
    Tag *parent;
    const Frame *frame;
    int level_shift; /* added to the level of each heading */
} Setting;

/* Lines that stand beside others. */
typedef struct Cell {
    Lines lines;
    double left;
    double width;
    bool is_right_aligned; /* then its note marks hang beyond the width */
    size_t lines_skipped;  /* at the top */
    Tag *tag;
} Cell;

Tag *tag_new(Arena *arena, Tag *parent, const char *type);

Setting setting_scaled(Setting setting, double factor);
Setting setting_indented(Setting setting, double indent);
Setting setting_within(Galley *galley, Setting setting, const char *tag_type);
double setting_leading(Setting setting);

/* These apply to the next slab. Of several spaces or penalties the largest counts. */
void galley_skip(Galley *galley, double space);
void galley_discourage_break(Galley *galley, Penalty penalty);
void galley_mark(Galley *galley, const char *id); /* accepts NULL */

/* Skips, unless a heading or label just above has chosen the space below itself. */
void galley_open_block(Galley *galley, double space);

/* Draws the next slab close to what it remarks on. */
void galley_attach_aside(Galley *galley, double space);

Slab *galley_add_slab(Galley *galley, Setting setting, double height);

/* A slab for each line, as the content of setting.parent. */
void galley_add_glyphs(Galley *galley, Setting setting, Glyphs glyphs);

/* The same for plain text, in a new element. */
void galley_add_text(Galley *galley, Setting setting, const char *tag_type, const char *text);

/* One slab with `padding` above and below, or several if the row is very tall. */
void galley_add_row(Galley *galley, Setting setting, const Cell *cells, size_t count,
                    double padding);

bool galley_row_is_tall(const Galley *galley, Setting setting, size_t line_count);

/* Of the slabs from `first` on. */
double galley_height(const Galley *galley, size_t first);

/* Forbids breaks between the slabs from `first` on, unless they are taller than a page. */
void galley_keep_whole(Galley *galley, size_t first);

void slab_add_line(Arena *arena, Slab *slab, Line line, Point start, Tag *tag);
void slab_add_box(Arena *arena, Slab *slab, Box box, uint32_t colour);

/* Exchanges the first `count` items of an array with the `next_count` that follow them. */
void exchange_runs(Arena *arena, void *items, size_t count, size_t next_count, size_t item_size);

#endif
