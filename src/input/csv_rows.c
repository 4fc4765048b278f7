/* What the rows of delimited text look like: regular, cut off, comments or units. */
#include "input/csv_grid.h"

#include "base/text.h"
#include "input/words.h"

#include <string.h>

#define TIME_UNITS                                                                                 \
    "ms msec millisecond milliseconds s sec secs second seconds us µs μs usec ns nsec"
#define RATE_UNITS "tokpers tokenspers tokenspersec reqpers requestspers rps"
#define PLAIN_UNITS "tokens token tok count requests percent text id unit units n npera bytes"

enum {
    LONGEST_UNIT = 24,
    TITLE_LINES = 8,
    SAMPLED_LINES = 64
};

static Phrase phrase_of(const CsvGrid *grid, const CsvRow *row, size_t column) {
    CsvText cell = csv_grid_cell(grid, row, column);
    char text[LONGEST_UNIT] = "";
    memcpy(text, cell.start, cell.size < sizeof text ? cell.size : sizeof text - 1);
    Words words = words_of(text);
    words_remove(&words, 0, words.count > 1 && text_equal(words.items[0], "in"));
    return words_join(&words, '\0');
}

bool csv_row_is_comment(const CsvGrid *grid, const CsvRow *row, size_t table_width) {
    CsvText cell = csv_grid_cell(grid, row, 0);
    bool is_marked =
        cell.size > 0 && *cell.start == '#' && (cell.size == 1 || !ascii_is_digit(cell.start[1]));
    return is_marked && (!csv_grid_has_number(grid, row) ||
                         (row->width != table_width && (cell.size == 1 || cell.start[1] == ' ')));
}

bool csv_row_is_units(const CsvGrid *grid, const CsvRow *row) {
    bool has_unit = false;
    for (size_t column = 0; column < row->width; column++) {
        Phrase phrase = phrase_of(grid, row, column);
        bool is_unit = text_is_one_of(phrase.text, TIME_UNITS " " RATE_UNITS);
        if (!is_unit && *phrase.text != '\0' && !text_is_one_of(phrase.text, PLAIN_UNITS)) {
            return false;
        }
        has_unit = has_unit || is_unit;
    }
    return has_unit;
}

const char *csv_name_with_unit(const CsvGrid *grid, const char *name, const CsvRow *units,
                               size_t column) {
    Phrase unit = phrase_of(grid, units, column);
    Words words = words_of(name);
    bool is_there = text_equal(words_from_end(&words, 0), unit.text) ||
                    (text_equal(words_from_end(&words, 0), "s") && *unit.text == 's');
    if (is_there || !text_is_one_of(unit.text, TIME_UNITS " " RATE_UNITS)) {
        return name;
    }
    const char *written = text_is_one_of(unit.text, TIME_UNITS) ? unit.text
                          : *unit.text == 't'                   ? "tokens/s"
                                                                : "requests/s";
    return text_format(grid->text->arena, "%s (%s)", name, written);
}

bool csv_ends_in_short_cell(const CsvGrid *grid, const CsvTable *table) {
    if (table->row_count < 3) {
        return false;
    }
    const CsvRow *last = &table->rows[table->row_count - 1];
    size_t column = last->width - 1;
    CsvText cell = csv_grid_cell(grid, last, column);
    if (cell.start + cell.size != grid->text->end ||
        csv_grid_kind(grid, last, column) == NUMERAL_TEXT) {
        return false;
    }
    size_t shortest = SIZE_MAX;
    size_t longest = 0;
    for (const CsvRow *row = table->rows; row < last; row++) {
        size_t size = csv_grid_cell(grid, row, column).size;
        shortest = size < shortest ? size : shortest;
        longest = size > longest ? size : longest;
    }
    return cell.size < shortest && (shortest == longest || 2 * cell.size <= shortest);
}

typedef struct Delimiters {
    size_t counts[SAMPLED_LINES];
    size_t line_count;
} Delimiters;

static Delimiters count_delimiters(const SourceText *text) {
    Delimiters found = {0};
    bool is_quoted = false;
    for (const char *at = text->start; at < text->end && found.line_count < SAMPLED_LINES; at++) {
        is_quoted = is_quoted != (*at == '"');
        found.counts[found.line_count] += !is_quoted && (*at == ',' || *at == ';' || *at == '\t');
        found.line_count += (*at == '\n' && !is_quoted) || at + 1 == text->end;
    }
    return found;
}

bool csv_grid_looks_regular(const SourceText *text) {
    Delimiters found = count_delimiters(text);
    for (size_t line = TITLE_LINES; line < found.line_count; line++) {
        if (found.counts[line] == 0 || found.counts[line] != found.counts[TITLE_LINES]) {
            return false;
        }
    }
    return found.line_count > TITLE_LINES;
}

bool csv_grid_has_delimiters(const SourceText *text) {
    Delimiters found = count_delimiters(text);
    for (size_t line = 1; line < found.line_count; line++) {
        if (found.counts[line] > 0 && found.counts[line - 1] > 0) {
            return true;
        }
    }
    return found.line_count == 1 && found.counts[0] > 0;
}
