/* Screens delimited text. Where a cell is withheld, the readers are given the cleaned copy. */
#include "base/text.h"
#include "input/csv_grid.h"
#include "input/limits.h"
#include "input/private/screen.h"
#include "input/private/shapes.h"
#include "input/words.h"

#include <string.h>

enum {
    MOST_SHEET_ROWS = 500
};

/* What heads a first column that names each row. */
#define ROW_NAMES                                                                                  \
    "metric metrics key name field parameter param setting settings option variable property "     \
    "item measure"

typedef struct Walk {
    Screen *screen;
    const CsvGrid *grid; /* with every row, where the tables' own has lost some */
    bool decides;        /* or only notices */
    Buffer cell;
    Spot *above; /* the lines above the first header */
    const CsvTable *table;
    Spot **columns;
    bool is_sheet; /* each row is one field, named by its first cell */
} Walk;

/* Valid until the next call. */
static const char *cell_text(Walk *walk, const CsvRow *row, size_t column) {
    CsvText cell = csv_grid_cell(walk->grid, row, column);
    if (memchr(cell.start, '"', cell.size) || memchr(cell.start, '\r', cell.size)) {
        return csv_grid_text(walk->grid, row, column);
    }
    buffer_truncate(&walk->cell, 0);
    buffer_add(&walk->cell, cell.start, cell.size);
    return buffer_text(&walk->cell);
}

static size_t count_lines(const char *start, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += start[i] == '\n';
    }
    return count;
}

/* Later lines stay where they were: the cell keeps its line breaks, as white space at its end. */
static void replace(Walk *walk, const CsvRow *row, size_t column, const char *text) {
    const uint32_t *edges = &walk->grid->edges.items[row->first_edge + column];
    Edit edit = {walk->grid->text->start + edges[0], edges[1] - edges[0] - 1, text};
    size_t lines = count_lines(edit.start, edit.size);
    if (lines > 0 || strpbrk(text, "\"\r") || strchr(text, walk->grid->delimiter) ||
        memchr(edit.start, '"', edit.size)) {
        Buffer quoted = buffer_new(walk->screen->arena);
        buffer_add_char(&quoted, '"');
        for (const char *at = text; *at != '\0'; at++) {
            buffer_add_text(&quoted, *at == '"' ? "\"" : "");
            buffer_add_char(&quoted, *at);
        }
        for (size_t i = count_lines(text, strlen(text)); i < lines; i++) {
            buffer_add_char(&quoted, '\n');
        }
        buffer_add_char(&quoted, '"');
        edit.with = buffer_text(&quoted);
    }
    LIST_PUSH(walk->screen->arena, &walk->screen->edits, edit);
}

static void visit_cell(Walk *walk, const CsvRow *row, size_t column, Spot *spot, TextKind kind) {
    Screen *screen = walk->screen;
    Sighting sighting = {.text = cell_text(walk, row, column), .kind = kind};
    if (!walk->decides) {
        screen_notice(screen, spot, sighting);
        return;
    }
    if (spot->release == RELEASE_SOME) {
        const char *name = strrchr(spot->pointer, '/');
        sighting.is_released = screen_releases(
            screen, text_format(screen->arena, "/line/%zu%s", (size_t)row->line, name));
    }
    const char *shown = screen_decide(screen, spot, sighting);
    if (shown != sighting.text) {
        replace(walk, row, column, shown);
    }
}

/* A line of a title may be a pair of a name and a value, in two cells or in one. */
static void visit_title_cell(Walk *walk, const CsvRow *row, size_t column) {
    Screen *screen = walk->screen;
    const char *first = csv_grid_text(walk->grid, row, 0);
    size_t size = column > 0 ? strlen(first) : strcspn(first, ":=");
    const char *name = text_copy_size(screen->arena, first, size);
    bool is_pair = (column > 0 || first[size] != '\0') && policy_is_label(name) &&
                   !text_starts_with(first + size, "://");
    TextKind kind = is_pair ? screen_kind_of(screen, name) : TEXT_UNKNOWN;
    bool is_private = kind >= TEXT_COMMAND;
    if (!is_private && kind != TEXT_CAVEAT) {
        kind = strstr(cell_text(walk, row, column), " --") ? TEXT_COMMAND : TEXT_STATEMENT;
    }
    visit_cell(walk, row, column, walk->above, kind);
}

static Spot *spot_named(Walk *walk, const char *name) {
    Spot *spot = spot_member(walk->screen, walk->screen->root, name);
    spot->use.place = *name ? spot->shown_key : "a column without a name";
    return spot;
}

static void enter_table(Walk *walk, const CsvTable *table) {
    Screen *screen = walk->screen;
    walk->table = table;
    walk->columns = ARENA_ARRAY(screen->arena, Spot *, table->header->width);
    for (size_t column = 0; column < table->header->width; column++) {
        walk->columns[column] = spot_named(walk, table->columns[column].name);
    }
    Words words = words_of(table->columns[0].name);
    bool names_rows = words.count == 0 || text_is_one_of(words_from_end(&words, 0), ROW_NAMES);
    walk->is_sheet =
        table->row_count <= MOST_SHEET_ROWS && (names_rows || table->column_count == 2);
    screen->root->describes_run |= walk->is_sheet && names_rows;
}

/* In a sheet without a header, the first row is a pair like any other. */
static void visit_name(Walk *walk, const CsvRow *row, size_t column) {
    const Spot *spot = walk->columns[column];
    bool is_secret = column == 1 && walk->table->column_count == 2 &&
                     walk->columns[0]->place.kind == TEXT_SECRET &&
                     spot->place.kind == TEXT_UNKNOWN && !shape_is_plain(spot->key);
    if (is_secret) {
        visit_cell(walk, row, column, walk->columns[0], TEXT_SECRET);
    } else if (walk->decides && spot->shown_key != spot->key) {
        replace(walk, row, column, spot->shown_key);
    }
}

static bool is_footnote(Walk *walk, const CsvRow *row) {
    for (size_t column = 1; column < row->width; column++) {
        if (csv_grid_cell(walk->grid, row, column).size > 0) {
            return false;
        }
    }
    Words words = words_of(cell_text(walk, row, 0));
    return walk->table->column_count > 1 && words.count > 1 && name_caveat_word(words.items[0]);
}

/* The spot that a row's first cell names, where that says more than the column's name does. */
static Spot *spot_of_cell(Walk *walk, const CsvRow *row, size_t column) {
    Spot *spot = walk->columns[column];
    if (!walk->is_sheet || column == 0 || spot->place.kind >= TEXT_ADDRESS ||
        spot->place.kind == TEXT_CAVEAT) {
        return spot;
    }
    const char *name = csv_grid_text(walk->grid, row, 0);
    TextKind kind = shape_is_name(name) ? screen_kind_of(walk->screen, name) : TEXT_UNKNOWN;
    bool says_more =
        kind >= TEXT_ADDRESS || (kind != TEXT_UNKNOWN && spot->place.kind == TEXT_UNKNOWN);
    return says_more && walk->columns[0]->place.kind < TEXT_ADDRESS ? spot_named(walk, name) : spot;
}

/* Nearly every cell of a large table is plain digits, which need no parsing to be known. */
static bool is_numeral(const Walk *walk, const CsvRow *row, size_t column) {
    CsvText cell = csv_grid_cell(walk->grid, row, column);
    size_t points = 0;
    size_t digits = 0;
    for (size_t i = 0; i < cell.size; i++) {
        points += cell.start[i] == '.';
        digits += ascii_is_digit(cell.start[i]);
    }
    bool is_plain = digits > 0 && points <= 1 && digits + points == cell.size;
    return is_plain || csv_grid_kind(walk->grid, row, column) != NUMERAL_TEXT;
}

static void visit_data_cell(Walk *walk, const CsvRow *row, size_t column) {
    Spot *spot = spot_of_cell(walk, row, column);
    TextKind kind = spot->place.kind;
    bool is_number = kind < TEXT_CONTENT && is_numeral(walk, row, column);
    /* A label among numbers, such as that of a row of totals, tells its row apart. */
    if (is_number && (walk->decides || spot->labels || kind != TEXT_UNKNOWN)) {
        return;
    }
    if (column == 0 && kind < TEXT_CONTENT && is_footnote(walk, row)) {
        kind = TEXT_CAVEAT;
    } else if (column == 0 && kind == TEXT_UNKNOWN && walk->is_sheet &&
               walk->screen->root->describes_run) {
        kind = TEXT_SETTING;
    }
    visit_cell(walk, row, column, spot, kind);
}

/* A row outside the tables is a header again, or else cut off. */
static void visit_row(Walk *walk, const CsvRow *row, bool may_be_header) {
    for (size_t column = 0; column < row->width; column++) {
        CsvText cell = csv_grid_cell(walk->grid, row, column);
        if (cell.size == 0) {
            continue;
        }
        if (!walk->table) {
            visit_title_cell(walk, row, column);
        } else if (column >= walk->table->header->width) {
            visit_cell(walk, row, column, walk->screen->root, TEXT_CONTENT);
        } else if (may_be_header &&
                   text_ends_with(cell_text(walk, row, column), walk->columns[column]->key)) {
            visit_name(walk, row, column);
        } else {
            visit_data_cell(walk, row, column);
        }
    }
}

static void visit_rows(Walk *walk, const Csv *csv) {
    size_t next_table = 0;
    size_t next_row = 0;
    walk->table = NULL;
    for (size_t i = 0; i < walk->grid->rows.count; i++) {
        const CsvRow *row = &walk->grid->rows.items[i];
        const CsvTable *next = csv_table_at(csv, next_table);
        if (next && next->header->line == row->line) {
            enter_table(walk, next);
            next_table++;
            next_row = 0;
        }
        bool is_data = walk->table && next_row < csv_row_count(walk->table) &&
                       walk->table->rows[next_row].line == row->line;
        next_row += is_data;
        visit_row(walk, row, !is_data);
    }
}

/* The row whose quote never closes is in no grid. */
static void withhold_open_row(Walk *walk) {
    Screen *screen = walk->screen;
    const CsvGrid *grid = walk->grid;
    const CsvRow *last = &grid->rows.items[grid->rows.count - 1];
    const char *start = csv_grid_start(grid, last, last->width);
    while (ascii_is_space(*start)) {
        start++;
    }
    size_t size = (size_t)(grid->text->end - start);
    const char *rest = text_copy_size(screen->arena, start, size);
    const char *shown = rest + 1;
    if (!private_is_withheld(shown)) {
        shown = stand_in_for(screen->arena, rest, size, NULL);
        LIST_PUSH(screen->arena, &screen->edits,
                  (Edit){start, size, text_format(screen->arena, "\"%s", shown)});
    }
    screen_record(screen, spot_apart(screen, "the line that is cut off", TEXT_CONTENT), shown);
}

void csv_screen(Screen *screen) {
    const Input *input = screen->input;
    CsvGrid grid = input->csv->grid;
    if (input->remarks.count > input->decoding_remarks) {
        grid = csv_grid_split(screen->arena, grid.text, grid.delimiter, LIMIT_ROWS + 2);
    }
    Walk walk = {.screen = screen, .grid = &grid, .cell = buffer_new(screen->arena)};
    walk.above = spot_apart(screen, "the lines above the header", TEXT_STATEMENT);
    visit_rows(&walk, input->csv);
    walk.decides = true;
    visit_rows(&walk, input->csv);
    if (grid.open_quote) {
        withhold_open_row(&walk);
    }
    screen->is_changed = screen->edits.count > 0;
    screen->copy = screen->is_changed ? source_text_edited(grid.text, &screen->edits) : (Bytes){0};
}
