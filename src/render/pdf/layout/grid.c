/* A table that is too wide has its long row labels lifted out, then is set smaller, and then in
 * parts that each repeat the first column. */
#include "render/pdf/layout/grid.h"

#include <math.h>

static const double LONGEST_WHOLE_WORD = 13; /* ems */
static const double SMALLEST_SIZE = 6.5;     /* points */
static const double SLACK = 0.8;             /* points */
static const double UNNOTICED_SHRINK = 0.9;
static const double MOST_LABEL_LINES = 2;

static Grid grid_of(Arena *arena, const Node *table) {
    const Node *first_row = table->first;
    if (first_row && first_row->kind == NODE_CAPTION) {
        first_row = first_row->next;
    }
    Grid grid = {.column_count = first_row ? node_count_children(first_row) : 0};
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

static void measure_cell(Column *column, const Node *node, Glyphs glyphs, bool heads, double em) {
    Line whole = {glyphs.items, glyphs.count, 0};
    double marks = node->is_numeric ? line_marks_width(whole) : 0;
    glyphs.count -= marks > 0 ? line_marks_count(whole) : 0;
    double width = glyphs_width(glyphs.items, glyphs.count);
    column->marks = fmax(column->marks, fmin(marks, LONGEST_WHOLE_WORD * em));
    if (width > column->needs[NEED_WORDS]) {
        double word = node->is_numeric && !heads ? width : widest_word(glyphs);
        column->needs[NEED_WORDS] =
            fmax(column->needs[NEED_WORDS], fmin(word, LONGEST_WHOLE_WORD * em));
    }
    if (heads) {
        column->needs[NEED_FOLD] = two_line_width(glyphs);
        column->needs[NEED_HEADER] = width;
    } else {
        column->needs[NEED_BODY] = fmax(column->needs[NEED_BODY], width);
        column->usual += width;
    }
}

static Column measure_column(const Grid *grid, size_t index) {
    Column column = {.index = index, .is_numeric = grid->nodes[index]->is_numeric};
    size_t rows = index == 0 && grid->lifts_labels ? 1 : grid->row_count;
    for (size_t row = 0; row < rows; row++) {
        size_t at = row * grid->column_count + index;
        measure_cell(&column, grid->nodes[at], grid->glyphs[at], row == 0, grid->size);
    }
    column.usual =
        fmax(LONGEST_WHOLE_WORD * grid->size, rows > 1 ? column.usual / (double)(rows - 1) : 0);
    for (size_t need = 0; need < NEED_COUNT; need++) {
        double least = need > 0 ? column.needs[need - 1] : grid->size;
        column.needs[need] = fmax(column.needs[need] + column.marks, least);
    }
    return column;
}

static void measure_grid(Galley *galley, Style style, Grid *grid) {
    grid->size = style.size;
    for (size_t at = 0; at < grid->row_count * grid->column_count; at++) {
        shape_cell(galley, style, grid, at);
    }
    for (size_t i = 0; i < grid->column_count; i++) {
        grid->columns[i] = measure_column(grid, i);
    }
}

static double grid_need(const Grid *grid, Need need) {
    return columns_need(grid->columns, grid->column_count, need, grid->size);
}

/* Whether rows of numbers leave their labels so little room that they would be mostly label. */
static bool cramps_labels(const Grid *grid, double measure) {
    if (grid->row_count < 2 || grid->column_count < 3) {
        return false;
    }
    for (size_t i = 1; i < grid->column_count; i++) {
        if (!grid->nodes[grid->column_count + i]->is_numeric) {
            return false;
        }
    }
    const Column *labels = &grid->columns[0];
    double room = measure - (grid_need(grid, NEED_BODY) - labels->needs[NEED_BODY]);
    return labels->usual > LONGEST_WHOLE_WORD * grid->size &&
           labels->needs[NEED_BODY] > MOST_LABEL_LINES * room;
}

/* A little smaller if that keeps every row on one line, and as small as whole words demand. */
static double fitting_scale(const Grid *grid, double measure) {
    double for_body = (measure - SLACK) / grid_need(grid, NEED_BODY);
    double for_words = (measure - SLACK) / grid_need(grid, NEED_WORDS);
    double scale = fmin(1, for_body >= UNNOTICED_SHRINK ? for_body : for_words);
    double least = SMALLEST_SIZE / grid->size;
    return scale >= least ? scale : fmin(1, fmax(UNNOTICED_SHRINK, least));
}

Grid grid_fitted(Galley *galley, Setting setting, const Node *table) {
    Grid grid = grid_of(galley->arena, table);
    if (grid.column_count == 0) {
        return grid;
    }
    measure_grid(galley, setting.style, &grid);
    if (cramps_labels(&grid, setting.width)) {
        grid.lifts_labels = true;
        grid.columns[0] = measure_column(&grid, 0);
    }
    double scale = fitting_scale(&grid, setting.width);
    if (scale < 1) {
        measure_grid(galley, setting_scaled(setting, scale).style, &grid);
    }
    return grid;
}

Part grid_part(Arena *arena, const Grid *grid, size_t next, double measure) {
    LIST(Column) columns = {0};
    LIST_PUSH(arena, &columns, grid->columns[0]);
    for (size_t i = next; i < grid->column_count; i++) {
        LIST_PUSH(arena, &columns, grid->columns[i]);
        if (i > next &&
            columns_need(columns.items, columns.count, NEED_WORDS, grid->size) > measure) {
            columns.count--;
            break;
        }
    }
    double width = columns_fit(columns.items, columns.count, measure, grid->size);
    return (Part){columns.items, columns.count, grid->lifts_labels ? measure : width};
}
