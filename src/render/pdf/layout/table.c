/* Tables, ruled above, below and under the header. One too wide for the page is set smaller, and
 * then in parts that each repeat the first column. */
#include "render/pdf/layout/blocks.h"

#include "base/text.h"
#include "render/pdf/layout/columns.h"

#include <math.h>

/* In ems. */
static const double TABLE_SIZE = 0.85;
static const double TABLE_SPACE = 1.1;
static const double CAPTION_SPACE = 0.4;
static const double LONGEST_WHOLE_WORD = 13;
static const double ROW_PADDING = 0.17;
static const double HEADER_PADDING = 0.35;

/* In points. */
static const double SMALLEST_SIZE = 6.5;
static const double HEAVY_RULE = 0.8;
static const double LIGHT_RULE = 0.4;

static const double UNNOTICED_SHRINK = 0.9;

enum {
    FEW_ROWS = 5,
    SHORT_TABLE_ROWS = 12
};

typedef struct Grid {
    const Node *table;
    size_t row_count;
    size_t column_count;
    const Node **nodes; /* row by row, like the glyphs */
    Glyphs *glyphs;
    Column *columns;
} Grid;

/* The columns that are set together. */
typedef struct Part {
    Column *columns;
    size_t count;
    double width;
} Part;

static Grid grid_of(Arena *arena, const Node *table) {
    const Node *first_row = table->first;
    if (first_row && first_row->kind == NODE_CAPTION) {
        first_row = first_row->next;
    }
    Grid grid = {.table = table, .column_count = first_row ? node_count_children(first_row) : 0};
    LIST(const Node *) nodes = {0};
    for (const Node *row = first_row; row; row = row->next) {
        for (const Node *cell = row->first; cell; cell = cell->next) {
            LIST_PUSH(arena, &nodes, cell);
        }
        grid.row_count++;
    }
    if (nodes.count != grid.row_count * grid.column_count) {
        context_fail(arena_context(arena), INQUEST_ERROR_INTERNAL, "a table's rows differ in size");
    }
    grid.nodes = nodes.items;
    grid.glyphs = ARENA_ARRAY(arena, Glyphs, nodes.count);
    grid.columns = ARENA_ARRAY(arena, Column, grid.column_count);
    return grid;
}

static void shape_cell(Galley *galley, Style style, Grid *grid, size_t at) {
    style.face = at < grid->column_count ? FONT_BOLD : style.face;
    grid->glyphs[at] = shape_children(galley->typefaces, grid->nodes[at], style);
}

static Column measure_column(const Grid *grid, size_t index, double em) {
    Column column = {.index = index};
    for (size_t row = 0; row < grid->row_count; row++) {
        size_t at = row * grid->column_count + index;
        Glyphs glyphs = grid->glyphs[at];
        Line whole = {glyphs.items, glyphs.count, 0};
        double marks = grid->nodes[at]->is_numeric ? line_marks_width(whole) : 0;
        glyphs.count -= marks > 0 ? line_marks_count(whole) : 0;
        Need need = row == 0 ? NEED_HEADER : NEED_BODY;
        double word = fmin(widest_word(glyphs), LONGEST_WHOLE_WORD * em);
        column.marks = fmax(column.marks, fmin(marks, LONGEST_WHOLE_WORD * em));
        column.needs[NEED_WORDS] = fmax(column.needs[NEED_WORDS], word);
        column.needs[need] = fmax(column.needs[need], glyphs_width(glyphs.items, glyphs.count));
    }
    for (size_t need = 0; need < NEED_COUNT; need++) {
        column.needs[need] =
            fmax(column.needs[need] + column.marks, need > 0 ? column.needs[need - 1] : em);
    }
    return column;
}

static void measure_grid(Galley *galley, Style style, Grid *grid) {
    for (size_t at = 0; at < grid->row_count * grid->column_count; at++) {
        shape_cell(galley, style, grid, at);
    }
    for (size_t i = 0; i < grid->column_count; i++) {
        grid->columns[i] = measure_column(grid, i, style.size);
    }
}

/* A little smaller if that keeps every row on one line, and as small as whole words demand. */
static double fitting_scale(const Grid *grid, Setting setting) {
    double em = setting.style.size;
    double room = setting.width - HEAVY_RULE;
    double for_body = room / columns_need(grid->columns, grid->column_count, NEED_BODY, em);
    double for_words = room / columns_need(grid->columns, grid->column_count, NEED_WORDS, em);
    double scale = fmin(1, for_body >= UNNOTICED_SHRINK ? for_body : for_words);
    return scale * em >= SMALLEST_SIZE ? scale
                                       : fmin(1, fmax(UNNOTICED_SHRINK, SMALLEST_SIZE / em));
}

/* The first column, and as many from `next` on as fit. */
static Part take_part(Arena *arena, const Grid *grid, size_t next, Setting setting) {
    double em = setting.style.size;
    LIST(Column) columns = {0};
    LIST_PUSH(arena, &columns, grid->columns[0]);
    for (size_t i = next; i < grid->column_count; i++) {
        LIST_PUSH(arena, &columns, grid->columns[i]);
        if (i > next &&
            columns_need(columns.items, columns.count, NEED_WORDS, em) > setting.width) {
            columns.count--;
            break;
        }
    }
    double width = columns_fit(columns.items, columns.count, setting.width, em);
    return (Part){columns.items, columns.count, width};
}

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
        tallest = cells[i].lines.count > tallest ? cells[i].lines.count : tallest;
    }
    return tallest;
}

static Cell *make_row(Galley *galley, Setting table, const Grid *grid, Part part, size_t row) {
    Setting setting = setting_within(galley, table, "TR");
    Cell *cells = ARENA_ARRAY(galley->arena, Cell, part.count);
    for (size_t i = 0; i < part.count; i++) {
        size_t at = row * grid->column_count + part.columns[i].index;
        cells[i] = make_cell(galley, setting, grid, at, part.columns[i]);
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

static Penalty penalty_before(size_t row, size_t row_count) {
    if (row == 1) {
        return PENALTY_KEEP;
    }
    if (row == 2 || row + 1 == row_count) {
        return PENALTY_STRONG;
    }
    bool is_near_edge = row < FEW_ROWS || row_count - row < FEW_ROWS;
    return is_near_edge || row_count <= SHORT_TABLE_ROWS ? PENALTY_MILD : PENALTY_SLIGHT;
}

/* Hairlines part the rows only where cells wrap, and the eye could lose its row. */
static void set_rows(Galley *galley, Setting setting, const Grid *grid, Part part) {
    Cell **rows = ARENA_ARRAY(galley->arena, Cell *, grid->row_count);
    bool wraps = false;
    for (size_t row = 0; row < grid->row_count; row++) {
        rows[row] = make_row(galley, setting, grid, part, row);
        wraps = wraps || (row > 0 && tallest_cell(rows[row], part.count) > 1);
    }
    setting.width = part.width;
    const Slab *header = set_header(galley, setting, rows[0], part.count);
    size_t first = galley->slabs.count;
    for (size_t row = 1; row < grid->row_count; row++) {
        galley_discourage_break(galley, penalty_before(row, grid->row_count));
        galley_add_row(galley, setting, rows[row], part.count, ROW_PADDING * setting.style.size);
        if (wraps && row + 1 < grid->row_count) {
            rule_below(galley, setting, LIGHT_RULE, COLOUR_HAIRLINE);
        }
    }
    for (size_t i = first; i < galley->slabs.count; i++) {
        galley->slabs.items[i]->header = header;
    }
    galley->slabs.items[galley->slabs.count - 1]->height += ROW_PADDING * setting.style.size;
    rule_below(galley, setting, HEAVY_RULE, COLOUR_TEXT);
}

static const Node *continuation(Arena *arena, const Node *table) {
    Node *holder = node_add(arena, NULL, NODE_TABLE);
    Node *caption = node_add(arena, holder, NODE_CAPTION);
    const char *name = table->number ? text_format(arena, "Table %zu", table->number) : "The table";
    node_add_text(arena, caption, text_format(arena, "%s, further columns.", name));
    return holder;
}

void set_table(Galley *galley, Setting setting, const Node *table) {
    Grid grid = grid_of(galley->arena, table);
    if (grid.column_count == 0) {
        return;
    }
    double em = setting.style.size;
    Setting body = setting_scaled(setting, TABLE_SIZE);
    measure_grid(galley, body.style, &grid);
    double scale = fitting_scale(&grid, body);
    if (scale < 1) {
        body = setting_scaled(body, scale);
        measure_grid(galley, body.style, &grid);
    }
    size_t next = 1;
    do {
        Setting outer = setting_within(galley, setting, "Table");
        Part part = take_part(galley->arena, &grid, next, body);
        galley_open_block(galley, TABLE_SPACE * em);
        set_caption(galley, outer, next == 1 ? table : continuation(galley->arena, table));
        galley_skip(galley, CAPTION_SPACE * em);
        galley_discourage_break(galley, PENALTY_KEEP);
        body.parent = outer.parent;
        set_rows(galley, body, &grid, part);
        galley_skip(galley, TABLE_SPACE * em);
        next += part.count - 1;
    } while (next < grid.column_count);
}
