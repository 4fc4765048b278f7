/* Rows and named columns, whether they are delimited text or JSON objects. */
#include "formats/table/rows.h"

#include "base/map.h"
#include "base/text.h"
#include "input/limits.h"

#include <math.h>
#include <string.h>

typedef struct ColumnSearch {
    Arena *arena;
    TextList columns;
    Map seen;
    Buffer path;
} ColumnSearch;

Rows rows_of_csv(Arena *arena, const CsvTable *table) {
    Rows rows = {.table = table, .count = csv_row_count(table)};
    for (size_t column = 0; column < csv_column_count(table); column++) {
        LIST_PUSH(arena, &rows.columns, csv_column_name(table, column));
    }
    return rows;
}

const Json *rows_find_objects(const Input *input) {
    bool is_one_array =
        input_document_count(input) == 1 && json_type(input_root(input)) == JSON_ARRAY;
    if (!is_one_array) {
        bool are_objects =
            input->object_count > 0 && input->object_count == input_document_count(input);
        return are_objects ? input->all_documents : NULL;
    }
    const Json *objects = input_root(input);
    if (json_count(objects) == 0 || json_is_number_array(objects)) {
        return NULL;
    }
    for (size_t i = 0; i < json_count(objects); i++) {
        if (json_type(json_peek_at(objects, i)) != JSON_OBJECT) {
            return NULL;
        }
    }
    return objects;
}

static void note_column(ColumnSearch *search, const char *name) {
    if (!map_get(&search->seen, name) && search->columns.count < LIMIT_COLUMNS) {
        name = text_copy(search->arena, name);
        map_put(search->arena, &search->seen, name, search);
        LIST_PUSH(search->arena, &search->columns, name);
    }
}

static void note_columns_of(ColumnSearch *search, const Json *member) {
    note_column(search, json_key(member));
    for (size_t i = 0; json_type(member) == JSON_OBJECT && i < json_count(member); i++) {
        buffer_truncate(&search->path, 0);
        buffer_add_text(&search->path, json_key(member));
        buffer_add_char(&search->path, '/');
        buffer_add_text(&search->path, json_key(json_peek_at(member, i)));
        note_column(search, buffer_text(&search->path));
    }
}

/* Keys are stored once, so like objects can be told by address. */
static bool repeats_key(const Json *member, const Json *earlier) {
    return json_key(member) == json_key(earlier) && json_type(member) != JSON_OBJECT;
}

Rows rows_of_objects(Arena *arena, const Json *objects) {
    ColumnSearch search = {.arena = arena, .path = buffer_new(arena)};
    const Json *earlier = NULL;
    for (size_t row = json_past_packed_rows(objects, 0); row < json_count(objects);
         row = json_past_packed_rows(objects, row + 1)) {
        const Json *object = json_peek_at(objects, row);
        for (size_t i = 0; i < json_count(object); i++) {
            if (!repeats_key(json_peek_at(object, i), json_peek_at(earlier, i))) {
                note_columns_of(&search, json_peek_at(object, i));
            }
        }
        earlier = object;
    }
    return (Rows){.objects = objects, .count = json_count(objects), .columns = search.columns};
}

size_t rows_find_column(const Rows *rows, const char *name) {
    for (size_t column = 0; column < rows->columns.count; column++) {
        if (text_equal_any_case(rows->columns.items[column], name)) {
            return column;
        }
    }
    return NO_COLUMN;
}

static const Json *cell_node(const Rows *rows, size_t row, size_t column) {
    if (column == NO_COLUMN) {
        return NULL;
    }
    return json_row_cell(rows->objects, row, rows->columns.items[column], true);
}

const char *rows_text(Arena *arena, const Rows *rows, size_t row, size_t column) {
    if (rows->table) {
        return csv_text(rows->table, row, column);
    }
    const Json *node = cell_node(rows, row, column);
    if (json_type(node) >= JSON_ARRAY) {
        const Json *message = json_get(node, "message");
        const char *text = json_string(message ? message : json_at(node, 0));
        return text || json_count(node) == 0 ? text : "(not a text)";
    }
    const char *text = json_scalar_text(arena, node);
    return text_is_blank(text) ? NULL : text;
}

CsvText rows_peek(const Rows *rows, size_t row, size_t column) {
    if (rows->table) {
        csv_mark_read(rows->table, column);
        return csv_peek(rows->table, row, column);
    }
    const Json *node = cell_node(rows, row, column);
    const char *text = node ? json_string(node) : "";
    return (CsvText){text, text ? strlen(text) : 0};
}

bool rows_is_number(const Rows *rows, size_t row, size_t column) {
    if (rows->table) {
        return csv_is_number(rows->table, row, column);
    }
    return column != NO_COLUMN &&
           json_is_number(json_row_cell(rows->objects, row, rows->columns.items[column], false));
}

double rows_number(const Rows *rows, size_t row, size_t column) {
    return rows->table ? csv_number(rows->table, row, column)
                       : json_number(cell_node(rows, row, column));
}

void rows_plain_numbers(const Rows *rows, size_t column, bool only_whole, const size_t *wanted,
                        size_t count, double *numbers) {
    if (rows->objects && column != NO_COLUMN) {
        json_row_numbers(rows->objects, rows->columns.items[column], only_whole, wanted, count,
                         numbers);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        numbers[i] = NAN;
    }
}

bool rows_all_numbers(const Rows *rows, size_t column, const size_t *wanted, size_t count,
                      double *numbers) {
    rows_plain_numbers(rows, column, false, wanted, count, numbers);
    for (size_t i = 0; i < count; i++) {
        if (!isnan(numbers[i])) {
            continue;
        }
        if (!rows_is_number(rows, wanted[i], column)) {
            return false;
        }
        numbers[i] = rows_number(rows, wanted[i], column);
    }
    return true;
}

double rows_whole(const Rows *rows, size_t row, size_t column) {
    return rows->table ? csv_whole(rows->table, row, column)
                       : json_whole(cell_node(rows, row, column));
}

int64_t rows_int64(const Rows *rows, size_t row, size_t column) {
    int64_t value = 0;
    if (rows->table) {
        csv_int64(rows->table, row, column, &value);
    } else {
        json_int64(cell_node(rows, row, column), &value);
    }
    return value;
}

static const Json *nearest_node(const Rows *rows, size_t row, size_t column) {
    const Json *node = cell_node(rows, row, column);
    return node ? node : json_peek_at(rows->objects, row);
}

const char *rows_pointer(Arena *arena, const Rows *rows, size_t row, size_t column) {
    return rows->table ? csv_pointer(arena, rows->table, row, column)
                       : json_pointer(arena, nearest_node(rows, row, column));
}

_Noreturn void rows_fail(const Rows *rows, size_t row, size_t column, const char *cause) {
    if (rows->table) {
        csv_fail(rows->table, row, column, "%s", cause);
    }
    json_fail(nearest_node(rows, row, column), "%s", cause);
}
