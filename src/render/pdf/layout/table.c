/* Tables, ruled above, below and under the header. */
#include "render/pdf/layout/blocks.h"

#include "base/text.h"
#include "render/pdf/layout/grid.h"

#include <math.h>

/* In ems. */
static const double TABLE_SIZE = 0.85;
static const double TABLE_SPACE = 1.3;
static const double CAPTION_SPACE = 0.4;
static const double ROW_PADDING = 0.17;
static const double HEADER_PADDING = 0.35;

/* In points. */
static const double HEAVY_RULE = 0.8;
static const double LIGHT_RULE = 0.4;

static const double SHORT_TABLE = 0.4; /* of a page; such a table is rather moved than broken */

enum {
    FEW_ROWS = 5
};

static Cell make_cell(Galley *galley, Setting row, const Grid *grid, size_t at, Column column) {
    const Node *node = grid->nodes[at];
    bool heads_column = at < grid->column_count;
    Glyphs glyphs = grid->glyphs[at];
    glyphs.items = arena_copy(galley->arena, glyphs.items, glyphs.count, sizeof *glyphs.items);
    Cell cell = {.left = row.left + column.left,
                 .width = column.width - column.marks,
                 .is_right_aligned = node->is_numeric};
    double hang = line_marks_width((Line){glyphs.items, glyphs.count, 0});
    double measure = node->is_numeric ? cell.width + fmin(hang, column.marks) : column.width;
    cell.lines = lines_break(galley->arena, glyphs, measure);
    cell.tag = tag_new(galley->arena, row.parent, heads_column || node->is_header ? "TH" : "TD");
    if (heads_column || node->is_header) {
        cell.tag->scope = heads_column ? "Column" : "Row";
    }
    return cell;
}

static size_t tallest_cell(const Cell *cells, size_t count) {
    size_t tallest = 0;
    for (size_t i = 0; i < count; i++) {
        size_t lines = cells[i].lines_skipped + cells[i].lines.count;
        tallest = lines > tallest ? lines : tallest;
    }
    return tallest;
}

static Cell *make_row(Galley *galley, Setting table, const Grid *grid, Part part, size_t row) {
    Setting setting = setting_within(galley, table, "TR");
    Cell *cells = ARENA_ARRAY(galley->arena, Cell, part.count);
    bool is_lifted = grid->lifts_labels && row > 0;
    for (size_t i = 0; i < part.count; i++) {
        size_t at = row * grid->column_count + part.columns[i].index;
        Column column = part.columns[i];
        column.width = is_lifted && i == 0 ? part.width : column.width;
        cells[i] = make_cell(galley, setting, grid, at, column);
        cells[i].lines_skipped = is_lifted && i > 0 ? cells[0].lines.count : 0;
    }
    return cells;
}

static void rule_below(Galley *galley, Setting setting, double thickness, uint32_t colour) {
    Slab *slab = galley->slabs.items[galley->slabs.count - 1];
    Box box = {setting.left, slab->height - thickness, setting.width, thickness};
    slab_add_box(galley->arena, slab, box, colour);
}

/* Returns the slab to repeat on later pages, or NULL if the header is too tall for that. */
static const Slab *set_header(Galley *galley, Setting setting, Cell *cells, size_t count) {
    size_t tallest = tallest_cell(cells, count);
    bool is_tall = galley_row_is_tall(galley, setting, tallest);
    for (size_t i = 0; i < count && !is_tall; i++) {
        cells[i].lines_skipped = tallest - cells[i].lines.count;
    }
    size_t first = galley->slabs.count;
    galley_add_row(galley, setting, cells, count, HEADER_PADDING * setting.style.size);
    Slab *slab = galley->slabs.items[first];
    slab_add_box(galley->arena, slab, (Box){setting.left, 0, setting.width, HEAVY_RULE},
                 COLOUR_TEXT);
    rule_below(galley, setting, LIGHT_RULE, COLOUR_TEXT);
    return is_tall ? NULL : slab;
}

/* A caption for a later piece of the table. It repeats the marks, which hold for every piece. */
static const Node *sequel(Arena *arena, const Node *table, const char *what) {
    Node *holder = node_add(arena, NULL, NODE_TABLE);
    Node *caption = node_add(arena, holder, NODE_CAPTION);
    const char *name = table->number ? text_format(arena, "Table %zu", table->number) : "The table";
    node_add_text(arena, node_add(arena, caption, NODE_STRONG), name);
    node_add_text(arena, caption, text_format(arena, ", %s.", what));
    for (const Node *node = table->first->first; node; node = node->next) {
        if (node->kind == NODE_MARK) {
            node_add_leaf(arena, caption, NODE_MARK, node->text)->note = node->note;
        }
    }
    return holder;
}

/* Its text is no part of the content, so that it is read out only once. */
static void stack_untagged(Arena *arena, Slab *stack, const Slab *slab) {
    for (size_t i = 0; i < slab->items.count; i++) {
        Item item = slab->items.items[i];
        item.box.top += stack->height;
        item.tag = NULL;
        LIST_PUSH(arena, &stack->items, item);
    }
    stack->height += slab->height;
}

/* What opens each later page of a table. `setting` is that of the text around it. */
static const Slab *running_head(Galley *galley, Setting setting, const Node *table,
                                const Slab *header) {
    Galley aside = {.arena = galley->arena, .typefaces = galley->typefaces};
    set_caption(&aside, setting, sequel(galley->arena, table, "continued"));
    Slab *head = ARENA_NEW(galley->arena, Slab);
    head->frame = header->frame;
    for (size_t i = 0; i < aside.slabs.count; i++) {
        stack_untagged(galley->arena, head, aside.slabs.items[i]);
    }
    head->height += CAPTION_SPACE * setting.style.size;
    stack_untagged(galley->arena, head, header);
    return head;
}

static Penalty penalty_before(size_t row, size_t row_count, bool is_short) {
    if (row == 1) {
        return PENALTY_KEEP;
    }
    if (row == 2 || row + 1 == row_count || is_short) {
        return PENALTY_STRONG;
    }
    return row < FEW_ROWS || row_count - row < FEW_ROWS ? PENALTY_FIRM : PENALTY_MILD;
}

/* Hairlines part the rows only where cells wrap, and the eye could lose its row. */
static void set_rows(Galley *galley, Setting setting, const Node *table, Cell **rows,
                     size_t row_count, Part part) {
    const Node *node = table->first->next;
    size_t lines = 0;
    for (size_t row = 1; row < row_count; row++) {
        lines += tallest_cell(rows[row], part.count);
    }
    bool wraps = lines >= row_count;
    bool is_short = (double)lines * setting_leading(setting) < SHORT_TABLE * galley->page_height;
    for (size_t row = 1; row < row_count; row++) {
        galley_discourage_break(galley, penalty_before(row, row_count, is_short));
        node = node->next;
        if (node->id) {
            galley_mark(galley, node->id);
        }
        galley_add_row(galley, setting, rows[row], part.count, ROW_PADDING * setting.style.size);
        if (wraps && row + 1 < row_count) {
            rule_below(galley, setting, LIGHT_RULE, COLOUR_HAIRLINE);
        }
    }
    galley->slabs.items[galley->slabs.count - 1]->height += ROW_PADDING * setting.style.size;
    rule_below(galley, setting, HEAVY_RULE, COLOUR_TEXT);
}

static void set_part(Galley *galley, Setting setting, const Node *table, const Grid *grid,
                     Part part) {
    Setting body = setting;
    body.style.size = grid->size;
    body.width = part.width;
    Cell **rows = ARENA_ARRAY(galley->arena, Cell *, grid->row_count);
    for (size_t row = 0; row < grid->row_count; row++) {
        rows[row] = make_row(galley, body, grid, part, row);
    }
    const Slab *header = set_header(galley, body, rows[0], part.count);
    const Slab *head = header ? running_head(galley, setting, table, header) : NULL;
    size_t first = galley->slabs.count;
    set_rows(galley, body, table, rows, grid->row_count, part);
    for (size_t i = first; i < galley->slabs.count; i++) {
        galley->slabs.items[i]->header = head;
    }
}

void set_table(Galley *galley, Setting setting, const Node *table) {
    Grid grid = grid_fitted(galley, setting_scaled(setting, TABLE_SIZE), table);
    if (grid.column_count == 0) {
        return;
    }
    double em = setting.style.size;
    size_t next = 1;
    do {
        Setting outer = setting_within(galley, setting, "Table");
        Part part = grid_part(galley->arena, &grid, next, setting.width);
        galley_open_block(galley, TABLE_SPACE * em);
        set_caption(galley, outer,
                    next == 1 ? table : sequel(galley->arena, table, "further columns"));
        galley_skip(galley, CAPTION_SPACE * em);
        galley_discourage_break(galley, PENALTY_KEEP);
        set_part(galley, outer, table, &grid, part);
        galley_skip(galley, TABLE_SPACE * em);
        next += part.count - 1;
    } while (next < grid.column_count);
}
