/* Finds the tables among the rows of delimited text: titles, headers, and a cut-off last line. */
#include "input/csv_grid.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/saving.h"
#include "input/limits.h"

#include <string.h>

enum {
    SAMPLE_ROWS = 64
};

/* Rows that earn one remark between them. */
typedef struct Oddity {
    size_t count;
    size_t first_line;
} Oddity;

typedef struct Layout {
    Csv *csv;
    CsvGrid *grid;
    CsvTable table;       /* the one being filled */
    const CsvRow *sample; /* its first row with a number */
    Oddity short_rows;
    Oddity repeated_headers;
    Oddity comments;
} Layout;

/* The cells up to the last that is not empty: spreadsheets pad every row to the widest. */
static size_t used_width(const CsvGrid *grid, const CsvRow *row) {
    size_t width = row->width;
    while (width > 0 && csv_grid_cell(grid, row, width - 1).size == 0) {
        width--;
    }
    return width;
}

static size_t filled_count(const CsvGrid *grid, const CsvRow *row) {
    size_t count = 0;
    for (size_t column = 0; column < row->width; column++) {
        count += csv_grid_cell(grid, row, column).size > 0;
    }
    return count;
}

/* Whether the row has words where the other has a number. */
static bool could_head(const CsvGrid *grid, const CsvRow *row, const CsvRow *data) {
    for (size_t column = 0; data && column < row->width; column++) {
        if (csv_grid_kind(grid, row, column) == NUMERAL_TEXT &&
            csv_grid_kind(grid, data, column) == NUMERAL_NUMBER) {
            return true;
        }
    }
    return false;
}

/* Of two widths that are as common, the greater. */
static size_t commonest_width(const CsvGrid *grid, size_t row_count) {
    size_t widths[SAMPLE_ROWS];
    size_t best = 0;
    size_t best_count = 0;
    for (size_t i = 0; i < row_count; i++) {
        widths[i] = used_width(grid, &grid->rows.items[i]);
        size_t count = 0;
        for (size_t j = 0; j <= i; j++) {
            count += widths[j] == widths[i];
        }
        if (count > best_count || (count == best_count && widths[i] > best)) {
            best = widths[i];
            best_count = count;
        }
    }
    return best;
}

/* The fullest row of words above the first full row with a number. */
static CsvRow *find_header(const CsvGrid *grid) {
    size_t count = grid->rows.count < SAMPLE_ROWS ? grid->rows.count : SAMPLE_ROWS;
    size_t width = commonest_width(grid, count);
    const CsvRow *data = NULL;
    for (size_t i = 1; i < count && !data; i++) {
        const CsvRow *row = &grid->rows.items[i];
        data = used_width(grid, row) >= width && csv_grid_has_number(grid, row) ? row : NULL;
    }
    CsvRow *best = NULL;
    for (size_t i = 0; i < count && &grid->rows.items[i] != data; i++) {
        CsvRow *row = &grid->rows.items[i];
        size_t needed = best ? filled_count(grid, best) + !could_head(grid, row, data) : 0;
        if (!csv_grid_has_number(grid, row) && filled_count(grid, row) >= needed &&
            !(best && csv_row_is_units(grid, row))) {
            best = row;
        }
    }
    return best;
}

static const char *without_comment_sign(const char *text) {
    return text_starts_with(text, "# ") ? text + strlen("# ") : text;
}

static const char *join_title(const CsvGrid *grid, const CsvRow *header) {
    Buffer title = buffer_new(grid->text->arena);
    for (const CsvRow *row = grid->rows.items; row < header; row++) {
        if (text_starts_with(csv_grid_text(grid, row, 0), "sep=")) {
            continue;
        }
        const char *separator = title.size > 0 ? "; " : "";
        for (size_t column = 0; column < row->width; column++) {
            const char *cell = without_comment_sign(csv_grid_text(grid, row, column));
            if (*cell != '\0') {
                buffer_format(&title, "%s%s", separator, cell);
                separator = ", ";
            }
        }
    }
    return title.size > 0 ? buffer_text(&title) : NULL;
}

static void start_table(Layout *layout, const CsvRow *header) {
    CsvTable table = {.csv = layout->csv, .header = header, .rows = header + 1};
    table.column_count = header->width;
    table.columns = ARENA_ARRAY(layout->grid->text->arena, CsvColumn, table.column_count);
    for (size_t column = 0; column < table.column_count; column++) {
        table.columns[column].name = csv_grid_text(layout->grid, header, column);
    }
    if (!text_starts_with(table.columns[0].name, "# of")) {
        table.columns[0].name = without_comment_sign(table.columns[0].name);
    }
    layout->table = table;
    layout->sample = NULL;
}

/* Padding at the right is no column. */
static void end_table(Layout *layout) {
    CsvTable *table = &layout->table;
    size_t width = used_width(layout->grid, table->header);
    for (size_t row = 0; row < table->row_count && width < table->column_count; row++) {
        size_t used = used_width(layout->grid, &table->rows[row]);
        width = used > width ? used : width;
    }
    table->column_count = width;
    LIST_PUSH(layout->grid->text->arena, &layout->csv->tables, *table);
}

/* How many of the row's first cells repeat the header. Joined files keep byte-order marks. */
static size_t header_match(const Layout *layout, const CsvRow *row) {
    const size_t mark_size = strlen("\uFEFF");
    size_t column = 0;
    for (; column < layout->table.column_count; column++) {
        CsvText cell = csv_grid_cell(layout->grid, row, column);
        CsvText name = csv_grid_cell(layout->grid, layout->table.header, column);
        if (cell.size >= mark_size && memcmp(cell.start, "\uFEFF", mark_size) == 0) {
            cell = (CsvText){cell.start + mark_size, cell.size - mark_size};
        }
        if (cell.size != name.size || memcmp(cell.start, name.start, name.size) != 0) {
            break;
        }
    }
    return column;
}

static bool starts_table(const Layout *layout, const CsvRow *row) {
    const CsvGrid *grid = layout->grid;
    bool shares_first_name = header_match(layout, row) > 0 && *layout->table.columns[0].name;
    return (row->follows_gap || shares_first_name) && filled_count(grid, row) >= 2 &&
           !csv_grid_has_number(grid, row) && could_head(grid, row, layout->sample);
}

static void note_oddity(Oddity *oddity, const CsvRow *row) {
    if (oddity->count++ == 0) {
        oddity->first_line = row->line;
    }
}

static void remark_oddity(const Layout *layout, Oddity oddity, const CaveatType *type) {
    if (oddity.count == 0) {
        return;
    }
    Arena *arena = layout->grid->text->arena;
    const char *others = oddity.count == 1 ? ""
                                           : text_format(arena, " and %s more",
                                                         number_count(arena, oddity.count - 1));
    const char *lines = text_format(arena, "%zu%s", oddity.first_line, others);
    const char *pointer = text_format(arena, "/line/%zu", oddity.first_line);
    source_text_remark(layout->grid->text, (InputRemark){type, pointer, {lines}});
}

/* Without a line break after it, and with fewer cells than the line before. */
static bool is_cut_off(const Layout *layout, const CsvRow *row) {
    const CsvGrid *grid = layout->grid;
    const CsvTable *table = &layout->table;
    const CsvRow *before =
        table->row_count > 0 ? &table->rows[table->row_count - 1] : table->header;
    return csv_grid_start(grid, row, row->width) == grid->text->end && row->width < before->width &&
           row->width < table->column_count;
}

/* Rows move up over those that were left out, so that a table's are adjacent. */
static void add_row(Layout *layout, const CsvRow *row) {
    const CsvGrid *grid = layout->grid;
    CsvTable *table = &layout->table;
    if (row->width > table->column_count && used_width(grid, row) > table->column_count) {
        source_text_fail(grid->text, csv_grid_start(grid, row, table->column_count),
                         "expected %zu cells, as in the header on line %zu, found %zu; a cell that "
                         "holds the delimiter needs quotes",
                         table->column_count, (size_t)table->header->line, (size_t)row->width);
    }
    if (row->width < table->column_count && row->width < used_width(grid, table->header)) {
        note_oddity(&layout->short_rows, row);
    }
    CsvRow *slot = (CsvRow *)&table->rows[table->row_count++];
    *slot = *row;
    if (!layout->sample && csv_grid_has_number(grid, slot)) {
        layout->sample = slot;
    }
}

static void take_units(Layout *layout, const CsvRow *units) {
    CsvTable *table = &layout->table;
    for (size_t column = 0; column < table->column_count; column++) {
        table->columns[column].name =
            csv_name_with_unit(layout->grid, table->columns[column].name, units, column);
    }
}

static void place_row(Layout *layout, const CsvRow *row) {
    if (header_match(layout, row) == layout->table.column_count) {
        note_oddity(&layout->repeated_headers, row);
    } else if (!layout->grid->text->is_as_of_1_0 &&
               csv_row_is_comment(layout->grid, row, layout->table.column_count)) {
        note_oddity(&layout->comments, row);
    } else if (layout->table.row_count == 0 && csv_row_is_units(layout->grid, row)) {
        take_units(layout, row);
    } else if (starts_table(layout, row)) {
        end_table(layout);
        start_table(layout, row);
    } else if (is_cut_off(layout, row)) {
        source_text_remark_cut_off(layout->grid->text, csv_grid_start(layout->grid, row, 0));
    } else {
        add_row(layout, row);
    }
}

/* An open quote on the last line is a cut. Higher up, it would swallow whole rows. */
static void check_end(const CsvGrid *grid) {
    const SourceText *text = grid->text;
    if (grid->rows.count > LIMIT_ROWS + 1) {
        source_text_refuse(text, NULL, "rows", LIMIT_ROWS, "rows");
    }
    const char *zero = memchr(text->start, '\0', (size_t)(text->end - text->start));
    if (zero) {
        source_text_fail(text, zero, "expected text, found a zero byte");
    }
    if (!grid->open_quote) {
        return;
    }
    if (grid->rows.count == 0 ||
        memchr(grid->open_quote, '\n', (size_t)(text->end - 1 - grid->open_quote))) {
        source_text_fail(text, grid->open_quote, "expected a closing quote for this cell");
    }
    source_text_remark_cut_off(text, grid->open_quote);
}

const Csv *csv_parse(SourceText *text) {
    Csv *csv = ARENA_NEW(text->arena, Csv);
    csv->grid = csv_grid_split(text->arena, text, csv_grid_find_delimiter(text), LIMIT_ROWS + 2);
    check_end(&csv->grid);
    const CsvRow *header = find_header(&csv->grid);
    if (!header) {
        source_text_fail(text, text->start, "expected JSON, or a row of column names");
    }
    Layout layout = {.csv = csv, .grid = &csv->grid};
    start_table(&layout, header);
    for (const CsvRow *row = header + 1; row < csv->grid.rows.items + csv->grid.rows.count; row++) {
        place_row(&layout, row);
    }
    end_table(&layout);
    csv->title = join_title(&csv->grid, header);
    if (csv_ends_in_short_cell(&csv->grid, &layout.table)) {
        Oddity last = {1, layout.table.rows[layout.table.row_count - 1].line};
        remark_oddity(&layout, last, &CAVEAT_LAST_CELL_SHORT);
    }
    remark_oddity(&layout, layout.comments, &CAVEAT_COMMENT_ROWS);
    remark_oddity(&layout, layout.short_rows, &CAVEAT_SHORT_ROW);
    remark_oddity(&layout, layout.repeated_headers, &CAVEAT_REPEATED_HEADER);
    return csv;
}
