/* A table as entries. */
#include "formats/recap/grid.h"

#include "base/text.h"
#include "formats/table/rows.h"

#include <string.h>

static Entry csv_cell(const Grid *grid, size_t row, size_t column) {
    const CsvTable *table = grid->data;
    Entry entry = {.table = table, .row = row - 1, .column = column};
    entry.pointer = csv_pointer(grid->arena, table, entry.row, column);
    if (row == 0) {
        entry.text = csv_column_name(table, column);
        return entry;
    }
    CsvText cell = csv_peek(table, entry.row, column);
    entry.text = cell.size > 0 ? text_copy_size(grid->arena, cell.start, cell.size) : NULL;
    return entry;
}

Grid grid_of_csv(Arena *arena, const CsvTable *table) {
    return (Grid){.arena = arena,
                  .row_count = csv_row_count(table) + 1,
                  .column_count = csv_column_count(table),
                  .cell = csv_cell,
                  .data = table};
}

static Entry object_cell(const Grid *grid, size_t row, size_t column) {
    const Rows *rows = grid->data;
    const char *key = rows->columns.items[column];
    if (row == 0) {
        return (Entry){.text = key};
    }
    const Json *object = json_peek_at(rows->objects, row - 1);
    for (size_t i = 0; strchr(key, '/') && i < json_count(object); i++) {
        if (text_equal(json_key(json_peek_at(object, i)), key)) {
            return entry_of_json(grid->arena, json_peek_at(object, i)); /* "Output (tok/s)" */
        }
    }
    return entry_of_json(grid->arena, json_peek(object, key));
}

Grid grid_of_objects(Arena *arena, const Json *objects) {
    Rows *rows = ARENA_NEW(arena, Rows);
    *rows = rows_of_objects(arena, objects);
    return (Grid){.arena = arena,
                  .row_count = rows->count + 1,
                  .column_count = rows->columns.count,
                  .cell = object_cell,
                  .data = rows,
                  .mark = MARK_POINT};
}

Grid grid_turned(Grid grid) {
    Grid turned = grid;
    turned.row_count = grid.column_count;
    turned.column_count = grid.row_count;
    turned.is_turned = !grid.is_turned;
    return turned;
}

static Entry cell_at(const Grid *grid, size_t row, size_t column) {
    size_t line = grid->is_turned ? column : row;
    size_t place = grid->is_turned ? row : column;
    return grid->cell(grid, line, place);
}

const char *grid_name(const Grid *grid, size_t column) {
    const char *name = cell_at(grid, 0, column).text;
    return name ? name : "";
}

Entry grid_entry(const Grid *grid, size_t row, size_t column) {
    Entry entry = cell_at(grid, row, column);
    entry.label = grid_name(grid, column);
    entry.mark = grid->mark;
    return entry;
}

/* Only figures count, since a version such as 0.10 has a point in any locale. */
void grid_find_mark(Grid *grid) {
    unsigned marks = MARK_UNKNOWN;
    for (size_t column = 0; !grid->mark && column < grid->column_count; column++) {
        const char *field = setting_field(grid_name(grid, column));
        bool is_text = field && !text_equal(field, "request_rate");
        for (size_t row = 1; !is_text && row < grid->row_count; row++) {
            const char *text = cell_at(grid, row, column).text;
            marks |= text ? numeral_mark(text, strspn(text, "0123456789., ")) : MARK_UNKNOWN;
        }
    }
    if (marks == MARK_POINT || marks == MARK_COMMA) {
        grid->mark = (DecimalMark)marks;
    }
}

/* NULL unless the row's first cell names one. */
static const char *row_statistic(const Grid *grid, size_t row) {
    Entry entry = grid_entry(grid, row, 0);
    if (!entry.text) {
        return NULL;
    }
    const char *stat = meaning_of_statistic(grid->arena, entry.text);
    bool is_percent =
        text_contains_any_case(entry.label, "percentile") && entry_peek_amount(&entry).value >= 1;
    if (!stat && is_percent) {
        stat = meaning_of_statistic(grid->arena, text_format(grid->arena, "p%s", entry.text));
    }
    return stat;
}

bool grid_lists_statistics(const Grid *grid) {
    for (size_t row = 1; grid->column_count > 1 && row < grid->row_count; row++) {
        if (!row_statistic(grid, row)) {
            return false;
        }
    }
    return grid->row_count > 1 && grid->column_count > 1;
}

void grid_take_statistics(const Grid *grid, Recap *recap) {
    for (size_t row = 1; row < grid->row_count; row++) {
        const char *stat = row_statistic(grid, row);
        Entry heading = grid_entry(grid, row, 0);
        entry_text(&heading);
        for (size_t column = 1; stat && column < grid->column_count; column++) {
            Entry entry = grid_entry(grid, row, column);
            Meaning meaning = meaning_of_label(grid->arena, recap->dialect.labels, entry.label,
                                               entry_peek_amount(&entry).unit);
            meaning.stat = stat;
            if (quantity_is_per_request(meaning.quantity) || text_equal(stat, "mean")) {
                recap_take_figure(recap, &entry, meaning);
            }
        }
    }
}
