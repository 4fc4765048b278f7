/* The rows of a table that are no requests: totals, averages and notes. */
#include "base/text.h"
#include "caveats/tables.h"
#include "formats/reader.h"
#include "formats/table/requests.h"
#include "input/numeral.h"

#include <string.h>

enum {
    MOST_SUMMARY_ROWS = 12,
    SUMMARY_WORD_SIZE = 32
};

#define TOTAL_WORDS "total totals subtotal gesamt gesamtergebnis summe totaal totale"
#define SUMMARY_WORDS                                                                              \
    TOTAL_WORDS " sum mean average avg median min max std stddev stdev sd count summary overall "  \
                "note notes"
#define PERCENTILE_WORDS "p25 p50 p75 p90 p95 p99 p99.9 p999"

static size_t first_filled(const CsvTable *table, size_t row) {
    size_t column = 0;
    while (column < csv_column_count(table) && csv_peek(table, row, column).size == 0) {
        column++;
    }
    return column;
}

static Words words_in(CsvText cell) {
    char start[SUMMARY_WORD_SIZE] = "";
    memcpy(start, cell.start, cell.size < sizeof start ? cell.size : sizeof start - 1);
    return words_of(start);
}

static bool holds_numbers(const CsvTable *table, size_t row, size_t column) {
    return row >= 2 && csv_is_number(table, 0, column) && csv_is_number(table, 1, column);
}

static bool is_alone(const CsvTable *table, size_t row, size_t column) {
    for (size_t other = column + 1; other < csv_column_count(table); other++) {
        if (csv_peek(table, row, other).size > 0) {
            return false;
        }
    }
    return true;
}

/* By a word such as "Average", or in any language by its shape: words where the rows above have
 * their number, a sentence alone, or sums without a name below an empty row. */
static bool is_footer(const CsvTable *table, size_t row) {
    size_t column = first_filled(table, row);
    CsvText cell = csv_peek(table, row, column);
    Words words = words_in(cell);
    if (csv_is_number(table, row, column)) {
        bool is_set_off = row > 0 && csv_line(table, row) > csv_line(table, row - 1) + 1 &&
                          csv_line(table, row - 1) == csv_line(table, 0) + row - 1;
        return column > 0 && is_set_off && first_filled(table, 0) == 0 &&
               first_filled(table, row - 1) == 0;
    }
    Decimal number;
    bool is_text = numeral_parse(cell.start, cell.size, MARK_UNKNOWN, &number) == NUMERAL_TEXT;
    bool is_named = text_is_one_of(words.items[0], PERCENTILE_WORDS " " SUMMARY_WORDS) ||
                    words_include(&words, "percentile " TOTAL_WORDS);
    bool is_comment = cell.size > 1 && *cell.start == '#' && !ascii_is_digit(cell.start[1]);
    Words heading = words_of(csv_column_name(table, column));
    bool stands_for_id = is_text && column == 0 && holds_numbers(table, row, column) &&
                         !key_unit_take(&heading) &&
                         words_include(&heading, "id index idx request no number nr row");
    bool is_sentence = column == 0 && words.count > 2 && is_alone(table, row, column);
    return is_named || is_comment || stands_for_id || is_sentence;
}

/* A pivot table's "Run A Total" may stand anywhere. Higher up, "max" may be a request's label. */
static bool is_subtotal(const CsvTable *table, size_t row) {
    CsvText cell = csv_peek(table, row, 0);
    if (cell.size == 0 || !ascii_is_letter(cell.start[cell.size - 1])) {
        return false;
    }
    Words words = words_in(cell);
    return text_is_one_of(words_from_end(&words, 0), TOTAL_WORDS);
}

const bool *requests_find_summaries(Reader *reader, const Rows *rows) {
    Arena *scratch = reader->scratch;
    bool *is_summary = ARENA_ARRAY(scratch, bool, rows->count);
    if (!rows->table) {
        return is_summary;
    }
    size_t foot = rows->count;
    while (foot > 0 && rows->count - foot <= MOST_SUMMARY_ROWS &&
           is_footer(rows->table, foot - 1)) {
        foot--;
    }
    foot = foot == 0 || rows->count - foot > MOST_SUMMARY_ROWS ? rows->count : foot;
    bool may_have_subtotals = !is_subtotal(rows->table, 0);
    size_t first = rows->count;
    for (size_t row = rows->count; row-- > 0;) {
        is_summary[row] = row >= foot || (may_have_subtotals && is_subtotal(rows->table, row));
        first = is_summary[row] ? row : first;
    }
    if (first < rows->count) {
        Caveat caveat = {.type = &CAVEAT_SUMMARY_ROWS,
                         .arguments = {text_format(scratch, "%zu", csv_line(rows->table, first))}};
        caveat.pointer = rows_pointer(scratch, rows, first, NO_COLUMN);
        reader_warn(reader, NULL, caveat);
    }
    return is_summary;
}
