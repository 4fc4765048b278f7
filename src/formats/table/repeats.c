/* Rows that were pasted twice. Two requests may well have the same times, so only an id or an
 * arrival can show that they are one. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/tables.h"
#include "formats/reader.h"
#include "formats/table/requests.h"

#include <math.h>

static const uint64_t FNV_OFFSET = 14695981039346656037U;
static const uint64_t FNV_PRIME = 1099511628211U;

static bool ascends(const RequestTable *table, const RequestGroup *group, Field field) {
    double numbers[ROWS_AT_ONCE];
    double last = -INFINITY;
    for (size_t start = 0; start < group->rows.count; start += ROWS_AT_ONCE) {
        size_t left = group->rows.count - start;
        size_t count = left < ROWS_AT_ONCE ? left : ROWS_AT_ONCE;
        if (!rows_all_numbers(&table->rows, table->columns.of[field], group->rows.items + start,
                              count, numbers)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            if (!(numbers[i] > last)) {
                return false;
            }
            last = numbers[i];
        }
    }
    return true;
}

/* Of the cells from one field to another. Never 0. */
static uint64_t hash_of(const RequestTable *table, size_t row, Field first, Field last) {
    uint64_t hash = FNV_OFFSET;
    for (Field field = first; field <= last; field++) {
        size_t column = table->columns.of[field];
        CsvText cell = rows_peek(&table->rows, row, column);
        double number = !cell.start && rows_is_number(&table->rows, row, column)
                            ? rows_number(&table->rows, row, column)
                            : 0;
        cell = cell.start ? cell : (CsvText){(const char *)&number, sizeof number};
        for (size_t i = 0; i < cell.size; i++) {
            hash = (hash ^ (unsigned char)cell.start[i]) * FNV_PRIME;
        }
        hash = (hash ^ '\n') * FNV_PRIME;
    }
    return hash | 1U;
}

/* Whether it was there already. `size` exceeds the number of hashes. */
static bool enter(uint64_t *slots, size_t size, uint64_t hash) {
    size_t slot = (size_t)(hash % size);
    while (slots[slot] != 0 && slots[slot] != hash) {
        slot = (slot + 1) % size;
    }
    bool was_there = slots[slot] == hash;
    slots[slot] = hash;
    return was_there;
}

static bool is_filled(const RequestTable *table, size_t row, Field field) {
    CsvText cell = rows_peek(&table->rows, row, table->columns.of[field]);
    return !cell.start || cell.size > 0;
}

static void warn_of_repeats(const RequestTable *table, const RequestGroup *group, size_t count,
                            size_t first) {
    Arena *scratch = table->reader->scratch;
    const char *pointer = rows_pointer(scratch, &table->rows, first, NO_COLUMN);
    const char *place = table->rows.table
                            ? text_format(scratch, "line %zu", csv_line(table->rows.table, first))
                            : pointer;
    reader_warn(table->reader, group->population,
                (Caveat){.type = &CAVEAT_ROWS_REPEATED,
                         .arguments = {number_count(scratch, count), place},
                         .pointer = pointer});
}

void requests_drop_repeats(const RequestTable *table, RequestGroup *group) {
    bool has_keys = columns_have(&table->columns, COLUMN_REQUEST_INDEX) ||
                    columns_have(&table->columns, COLUMN_ARRIVAL);
    if (!has_keys || ascends(table, group, COLUMN_REQUEST_INDEX) ||
        ascends(table, group, COLUMN_ARRIVAL)) {
        return;
    }
    Arena *work = arena_child(table->reader->scratch);
    size_t size = 2 * group->rows.count + 1;
    uint64_t *slots = ARENA_ARRAY(work, uint64_t, size);
    size_t kept = 0;
    size_t first = 0;
    for (size_t i = 0; i < group->rows.count; i++) {
        size_t row = group->rows.items[i];
        bool was_seen = enter(slots, size, hash_of(table, row, 0, COLUMN_ERROR));
        /* Requests that arrive together stand together. A pasted one returns to an earlier time. */
        bool is_repeat =
            was_seen && (is_filled(table, row, COLUMN_REQUEST_INDEX) ||
                         (is_filled(table, row, COLUMN_ARRIVAL) &&
                          (kept < i || hash_of(table, row, COLUMN_ARRIVAL, COLUMN_ARRIVAL) !=
                                           hash_of(table, group->rows.items[kept - 1],
                                                   COLUMN_ARRIVAL, COLUMN_ARRIVAL))));
        first = is_repeat && kept == i ? row : first;
        if (!is_repeat) {
            group->rows.items[kept++] = row;
        }
    }
    arena_release(work);
    if (kept < group->rows.count) {
        warn_of_repeats(table, group, group->rows.count - kept, first);
        group->rows.count = kept;
    }
}
