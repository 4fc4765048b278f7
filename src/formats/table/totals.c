/* The rows at a table's foot that are no requests. */
#include "base/text.h"
#include "caveats/tables.h"
#include "formats/reader.h"
#include "formats/table/requests.h"

#include <string.h>

enum {
    MOST_SUMMARY_ROWS = 12,
    SUMMARY_WORD_SIZE = 32
};

#define SUMMARY_WORDS                                                                              \
    "total totals sum mean average avg median min max std stddev stdev sd count summary overall"
#define PERCENTILE_WORDS "p25 p50 p75 p90 p95 p99 p99.9 p999"

/* A spreadsheet's "Total" or "Average", or a comment. */
static bool is_summary_row(const CsvTable *table, size_t row) {
    size_t column = 0;
    while (column < csv_column_count(table) && csv_peek(table, row, column).size == 0) {
        column++;
    }
    CsvText cell = csv_peek(table, row, column);
    char start[SUMMARY_WORD_SIZE] = "";
    memcpy(start, cell.start, cell.size < sizeof start ? cell.size : sizeof start - 1);
    Words words = words_of(start);
    bool is_comment = text_starts_with(start, "#") && !ascii_is_digit(start[1]);
    bool is_percentile =
        text_is_one_of(words.items[0], PERCENTILE_WORDS) || words_include(&words, "percentile");
    return is_comment || is_percentile || text_is_one_of(words.items[0], SUMMARY_WORDS);
}

/* Those at the foot only, and never all rows: higher up, "max" may be a request's own label. */
size_t requests_count_rows(Reader *reader, const Rows *rows) {
    size_t count = rows->count;
    while (rows->table && count > 0 && is_summary_row(rows->table, count - 1)) {
        count--;
    }
    if (count == 0 || count == rows->count || rows->count - count > MOST_SUMMARY_ROWS) {
        return rows->count;
    }
    Arena *scratch = reader->scratch;
    Caveat caveat = {.type = &CAVEAT_SUMMARY_ROWS,
                     .arguments = {text_format(scratch, "%zu", csv_line(rows->table, count))}};
    caveat.pointer = rows_pointer(scratch, rows, count, NO_COLUMN);
    reader_warn(reader, NULL, caveat);
    return count;
}
