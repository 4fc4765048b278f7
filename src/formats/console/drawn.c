/* Tables that are drawn in text. */
#include "formats/console/drawn.h"

#include "base/text.h"
#include "input/limits.h"

#include <string.h>

enum {
    MOST_WRAPPED_LINES = 12,
    LONGEST_LABEL = 100
};

/* The last two are what Windows makes of "│" and "┃" in its old code page. */
static size_t bar_size(const char *at) {
    static const char *const BARS[] = {"|", "│", "┃", "║", "Γöé", "Γöâ"};
    for (size_t i = 0; i < COUNT_OF(BARS); i++) {
        if (*at == *BARS[i] && text_starts_with(at, BARS[i])) {
            return strlen(BARS[i]);
        }
    }
    return 0;
}

/* A line with nothing but strokes. */
static bool is_rule(const char *line) {
    bool has_stroke = strstr(line, "--") || strstr(line, "==") || strstr(line, "-|") ||
                      strstr(line, "- |") || strstr(line, "-:") || strstr(line, "─") ||
                      strstr(line, "━") || strstr(line, "═") || strstr(line, "ΓöÇ") ||
                      strstr(line, "Γöü");
    for (const char *at = line; has_stroke && *at != '\0'; at++) {
        if (ascii_is_letter(*at) || ascii_is_digit(*at)) {
            return false;
        }
    }
    return has_stroke;
}

static const char *cell_text(Arena *arena, const char *start, const char *end) {
    start += strspn(start, " `");
    while (end > start && (end[-1] == ' ' || end[-1] == '`')) {
        end--;
    }
    return text_copy_size(arena, start, end > start ? (size_t)(end - start) : 0);
}

static TextList split_cells(Arena *arena, const char *line) {
    TextList cells = {0};
    const char *start = line + bar_size(line);
    for (const char *at = start; cells.count < LIMIT_COLUMNS;) {
        size_t bar = at > line && at[-1] == '\\' ? 0 : bar_size(at);
        if (bar > 0 || (*at == '\0' && at > start)) {
            LIST_PUSH(arena, &cells, cell_text(arena, start, at));
            start = at + bar;
        }
        if (*at == '\0') {
            break;
        }
        at += bar > 0 ? bar : 1;
    }
    return cells;
}

/* A box's row, whatever stands before it; else a row that opens with a bar. NULL for neither. */
static const char *row_text(const Line *line, bool is_open_sided) {
    const char *heavy = strstr(line->text, "┃");
    const char *box = heavy ? heavy : strstr(line->text, "│");
    if (box || bar_size(line->text) > 0) {
        return box ? box : line->text;
    }
    return is_open_sided && strchr(line->whole, '|') ? line->whole : NULL;
}

static bool has_digit_beyond_first(const TextList *cells) {
    for (size_t i = 1; i < cells->count; i++) {
        if (strpbrk(cells->items[i], "0123456789") || text_equal(cells->items[i], "N/A")) {
            return true;
        }
    }
    return false;
}

static void continue_row(Arena *arena, DrawnRow *row, const TextList *cells) {
    for (size_t i = 0; i < row->cells.count && i < cells->count; i++) {
        if (*cells->items[i] != '\0') {
            const char *joined = text_format(arena, "%s %s", row->cells.items[i], cells->items[i]);
            row->cells.items[i] = text_trimmed(arena, joined);
        }
    }
}

const Drawn *drawn_at(Arena *arena, const Transcript *text, size_t first) {
    const Line *lines = text->lines.items;
    const char *second = transcript_line(text, first + 1);
    bool is_open_sided = *lines[first].text != '|' && strchr(second, '|') && is_rule(second);
    if (!row_text(&lines[first], is_open_sided) || is_rule(lines[first].text)) {
        return NULL;
    }
    Drawn *table = ARENA_NEW(arena, Drawn);
    size_t wrapped = MOST_WRAPPED_LINES;
    for (table->end = first; table->end < text->lines.count; table->end++) {
        const Line *line = &lines[table->end];
        const char *row = row_text(line, is_open_sided);
        if (is_rule(row ? row : line->text)) {
            wrapped = MOST_WRAPPED_LINES;
            continue;
        }
        const char *next = transcript_line(text, table->end + 1);
        bool heads_another = table->rows.count > 1 && *next == '|' && is_rule(next);
        if (!row || heads_another) {
            break;
        }
        TextList cells = split_cells(arena, row);
        bool is_boxed = *row != '|' && !is_open_sided;
        if (is_boxed && wrapped < MOST_WRAPPED_LINES && !has_digit_beyond_first(&cells)) {
            continue_row(arena, &table->rows.items[table->rows.count - 1], &cells);
            wrapped++;
        } else {
            LIST_PUSH(arena, &table->rows, (DrawnRow){line, cells});
            wrapped = 0;
        }
    }
    return table->rows.count > 0 ? table : NULL;
}

const char *drawn_row_text(const Line *line) {
    return row_text(line, true);
}

TextList drawn_split(Arena *arena, const char *row) {
    return split_cells(arena, row);
}

const char *drawn_cell(const Drawn *table, size_t row, size_t column) {
    const TextList *cells = row < table->rows.count ? &table->rows.items[row].cells : NULL;
    return cells && column < cells->count ? cells->items[column] : "";
}

static Entry cell_entry(const Grid *grid, size_t row, size_t column) {
    const Drawn *table = grid->data;
    const char *text = drawn_cell(table, row, column);
    const char *name = text_shortened(grid->arena, drawn_cell(table, 0, column), LONGEST_LABEL);
    return (Entry){.text = *text != '\0' ? text : NULL,
                   .pointer = transcript_pointer(grid->arena, table->rows.items[row].line, name)};
}

Grid drawn_grid(Arena *arena, const Drawn *table) {
    return (Grid){.arena = arena,
                  .row_count = table->rows.count,
                  .column_count = table->rows.items[0].cells.count,
                  .cell = cell_entry,
                  .data = table};
}

size_t drawn_column(const Drawn *table, const char *name) {
    for (size_t column = 0; column < table->rows.items[0].cells.count; column++) {
        if (text_equal_any_case(drawn_cell(table, 0, column), name)) {
            return column;
        }
    }
    return CSV_NO_COLUMN;
}

bool drawn_has_row(const Drawn *table, const char *start) {
    for (size_t row = 0; row < table->rows.count; row++) {
        const char *cell = drawn_cell(table, row, 0);
        size_t same = 0;
        while (start[same] != '\0' && ascii_lower(cell[same]) == ascii_lower(start[same])) {
            same++;
        }
        if (start[same] == '\0') {
            return true;
        }
    }
    return false;
}
