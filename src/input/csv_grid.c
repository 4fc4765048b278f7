/* Splits delimited text into rows and cells, without copying it. */
#include "input/csv_grid.h"

#include "base/text.h"
#include "input/limits.h"

#include <string.h>

enum {
    SAMPLE_ROWS = 64,
    SAMPLE_SIZE = MEBIBYTE
};

/* In order of preference: a comma is the likeliest to be there for another reason. */
static const char DELIMITERS[] = "\t;|,";

typedef struct Splitter {
    Arena *arena;
    CsvGrid grid;
    const char *cursor;
    uint32_t line;
} Splitter;

static bool is_line_break(char character) {
    return character == '\n' || character == '\r';
}

/* From an opening quote to after its closing one; NULL if it has none. */
static const char *skip_quoted(const char *cursor, const char *end, uint32_t *line) {
    for (cursor++; cursor < end; cursor++) {
        if (*cursor == '"' && (++cursor == end || *cursor != '"')) {
            return cursor;
        }
        *line += *cursor == '\n';
    }
    return NULL;
}

/* Returns where the cell ends, or NULL if its quote never closes. */
static const char *skip_cell(Splitter *splitter) {
    const char *cursor = splitter->cursor;
    const char *end = splitter->grid.text->end;
    char delimiter = splitter->grid.delimiter;
    while (cursor < end && *cursor == ' ') {
        cursor++;
    }
    if (cursor < end && *cursor == '"') {
        cursor = skip_quoted(cursor, end, &splitter->line);
    }
    while (cursor && cursor < end && *cursor != delimiter && !is_line_break(*cursor)) {
        cursor++;
    }
    return cursor;
}

static void add_edge(Splitter *splitter, size_t offset) {
    LIST_PUSH(splitter->arena, &splitter->grid.edges, (uint32_t)offset);
}

static void skip_line_break(Splitter *splitter) {
    const char *end = splitter->grid.text->end;
    if (splitter->cursor < end && *splitter->cursor++ == '\r' && splitter->cursor < end &&
        *splitter->cursor == '\n') {
        splitter->cursor++;
    }
    splitter->line++;
}

/* Returns false if a quote never closes. */
static bool split_row(Splitter *splitter, CsvRow *row) {
    const SourceText *text = splitter->grid.text;
    add_edge(splitter, (size_t)(splitter->cursor - text->start));
    for (;; splitter->cursor++) {
        const char *after = skip_cell(splitter);
        if (!after) {
            splitter->grid.open_quote = splitter->cursor;
            return false;
        }
        source_text_check_length(text, splitter->cursor, after);
        add_edge(splitter, (size_t)(after - text->start) + 1);
        if (++row->width > LIMIT_COLUMNS) {
            source_text_refuse(text, splitter->cursor, "columns", LIMIT_COLUMNS, "columns");
        }
        splitter->cursor = after;
        if (after == text->end || is_line_break(*after)) {
            skip_line_break(splitter);
            return true;
        }
    }
}

static bool is_empty(const CsvGrid *grid, const CsvRow *row) {
    for (size_t column = 0; column < row->width; column++) {
        if (csv_grid_cell(grid, row, column).size > 0) {
            return false;
        }
    }
    return true;
}

CsvGrid csv_grid_split(Arena *arena, SourceText *text, char delimiter, size_t most_rows) {
    Splitter splitter = {arena, {.text = text, .delimiter = delimiter}, text->start, 1};
    CsvGrid *grid = &splitter.grid;
    bool follows_gap = false;
    while (splitter.cursor < text->end && grid->rows.count < most_rows) {
        source_text_progress(text, splitter.cursor);
        CsvRow row = {(uint32_t)grid->edges.count, 0, splitter.line, follows_gap};
        if (!split_row(&splitter, &row)) {
            break;
        }
        follows_gap = is_empty(grid, &row);
        if (follows_gap) {
            grid->edges.count = row.first_edge;
        } else {
            LIST_PUSH(arena, &grid->rows, row);
        }
    }
    return *grid;
}

const char *csv_grid_start(const CsvGrid *grid, const CsvRow *row, size_t column) {
    const uint32_t *edges = &grid->edges.items[row->first_edge];
    return grid->text->start + (column < row->width ? edges[column] : edges[row->width] - 1);
}

static bool is_space(char character) {
    return (unsigned char)character <= ' ' && ascii_is_space(character);
}

static CsvText trimmed(CsvText cell) {
    while (cell.size > 0 && is_space(cell.start[0])) {
        cell = (CsvText){cell.start + 1, cell.size - 1};
    }
    while (cell.size > 0 && is_space(cell.start[cell.size - 1])) {
        cell.size--;
    }
    return cell;
}

static CsvText written_cell(const CsvGrid *grid, const CsvRow *row, size_t column) {
    if (column >= row->width) {
        return (CsvText){"", 0};
    }
    const uint32_t *edges = &grid->edges.items[row->first_edge + column];
    return trimmed((CsvText){grid->text->start + edges[0], edges[1] - edges[0] - 1});
}

static bool is_quoted(CsvText cell) {
    return cell.size >= 2 && cell.start[0] == '"' && cell.start[cell.size - 1] == '"';
}

CsvText csv_grid_cell(const CsvGrid *grid, const CsvRow *row, size_t column) {
    CsvText cell = written_cell(grid, row, column);
    return is_quoted(cell) ? trimmed((CsvText){cell.start + 1, cell.size - 2}) : cell;
}

const char *csv_grid_text(const CsvGrid *grid, const CsvRow *row, size_t column) {
    bool has_quotes = is_quoted(written_cell(grid, row, column));
    CsvText cell = csv_grid_cell(grid, row, column);
    char *copy = text_copy_size(grid->text->arena, cell.start, cell.size);
    char *out = copy;
    for (const char *cursor = copy; has_quotes && *cursor != '\0'; cursor++) {
        cursor += text_starts_with(cursor, "\"\"") || text_starts_with(cursor, "\r\n");
        *out++ = *cursor;
    }
    if (has_quotes) {
        *out = '\0';
    }
    return copy;
}

NumeralKind csv_grid_kind(const CsvGrid *grid, const CsvRow *row, size_t column) {
    CsvText cell = csv_grid_cell(grid, row, column);
    Decimal number;
    return numeral_parse(cell.start, cell.size, MARK_POINT, &number);
}

bool csv_grid_has_number(const CsvGrid *grid, const CsvRow *row) {
    for (size_t column = 0; column < row->width; column++) {
        if (csv_grid_kind(grid, row, column) == NUMERAL_NUMBER) {
            return true;
        }
    }
    return false;
}

/* The most rows that are split, from a possible header on, with extra weight for its width. */
static size_t evenness(const CsvGrid *grid) {
    size_t best = 0;
    for (size_t first = 0; first < grid->rows.count; first++) {
        const CsvRow *header = &grid->rows.items[first];
        if (header->width < 2 || csv_grid_has_number(grid, header)) {
            continue;
        }
        size_t score = 0;
        for (size_t i = first; i < grid->rows.count; i++) {
            score += (grid->rows.items[i].width > 1) + (grid->rows.items[i].width == header->width);
        }
        best = score > best ? score : best;
    }
    return best;
}

char csv_grid_find_delimiter(SourceText *text) {
    SourceText sample = *text;
    if (sample.end - sample.start > SAMPLE_SIZE) {
        sample.end = sample.start + SAMPLE_SIZE;
    }
    char best = '\n';
    size_t best_score = 0;
    for (const char *delimiter = DELIMITERS; *delimiter != '\0'; delimiter++) {
        Arena *trial = arena_child(text->arena);
        CsvGrid grid = csv_grid_split(trial, &sample, *delimiter, SAMPLE_ROWS);
        size_t score = evenness(&grid);
        arena_release(trial);
        if (score > best_score) {
            best = *delimiter;
            best_score = score;
        }
    }
    return best;
}
