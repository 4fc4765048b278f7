/* The lines of a long JSON Lines file, kept by column. */
#include "input/json_rows.h"

#include "base/text.h"
#include "input/json_token.h"
#include "input/words.h"

#include <math.h>
#include <string.h>

enum {
    MOST_COLUMNS = 200,
    LONGEST_STRING = 255,
    FIRST_CAPACITY = 1024,
    /* A form below FORM_INTEGER is a number's decimals. From there on, those of a whole number. */
    FORM_INTEGER = 64,
    FORM_STRING = 2 * FORM_INTEGER,
    FORM_TRUE,
    FORM_FALSE,
    FORM_NULL
};

union JsonCell {
    double number;
    int64_t integer;
    const char *string;
};

/* Strings without escapes only. `start` is at the opening quote. */
static const char *read_string(JsonRows *rows, JsonColumn *column, const char *start,
                               const char *end) {
    const char *text = start + 1;
    const char *limit = end - text > LONGEST_STRING ? text + LONGEST_STRING : end;
    const char *stop = text;
    while (stop < limit && *stop != '"' && *stop != '\\' && (unsigned char)*stop >= ' ') {
        stop++;
    }
    if (stop == limit || *stop != '"') {
        return NULL;
    }
    size_t size = (size_t)(stop - text);
    if (!column->last_string || size != column->last_size ||
        memcmp(text, column->last_string, size) != 0) {
        column->last_string = text_copy_size(rows->arena, text, size);
        column->last_size = size;
    }
    column->has_strings = true;
    column->cells[rows->count].string = column->last_string;
    column->forms[rows->count] = FORM_STRING;
    return stop + 1;
}

static const char *read_word(const char *start, const char *end, unsigned char *form) {
    *form = *start == 't' ? FORM_TRUE : *start == 'f' ? FORM_FALSE : FORM_NULL;
    return json_token_word(start, end, *start == 't' ? "true" : *start == 'f' ? "false" : "null");
}

/* Into the row that is being read. Returns where the value ends, or NULL. */
static inline const char *read_cell(JsonRows *rows, JsonColumn *column, const char *start,
                                    const char *end) {
    if (*start == '"') {
        return read_string(rows, column, start, end);
    }
    Decimal number;
    const char *after = decimal_scan(start, end, &number);
    if (!after) {
        return read_word(start, end, &column->forms[rows->count]);
    }
    if (!number.is_json || number.decimals < 0 || number.decimals >= FORM_INTEGER) {
        return NULL;
    }
    union JsonCell *cell = &column->cells[rows->count];
    if (number.is_integer) {
        cell->integer = number.integer;
    } else {
        cell->number = number.value;
    }
    column->forms[rows->count] =
        (unsigned char)(number.decimals + (number.is_integer ? FORM_INTEGER : 0));
    return after;
}

static void grow(JsonRows *rows) {
    size_t old = rows->capacity;
    rows->capacity = old > 0 ? 2 * old : FIRST_CAPACITY;
    rows->documents =
        arena_grow(rows->arena, rows->documents, old, rows->capacity, sizeof *rows->documents);
    for (size_t i = 0; i < rows->columns.count; i++) {
        JsonColumn *column = &rows->columns.items[i];
        column->cells =
            arena_grow(rows->arena, column->cells, old, rows->capacity, sizeof *column->cells);
        column->forms = arena_grow(rows->arena, column->forms, old, rows->capacity, 1);
    }
}

/* Screening judges a "value" by the name beside it, and a caveat is quoted from every row. */
static bool can_be_column(const Json *member) {
    return member->type < JSON_ARRAY && !strchr(member->key, '/') &&
           !text_equal(member->key, "value") && !name_caveat_word(member->key);
}

/* From the end of one value, or from the line's start, to the next value. NULL if it differs. */
static const char *skip_lead(const char *cursor, const char *end, const char *opening,
                             const char *key) {
    cursor = json_token_word(json_token_skip_space(cursor, end), end, opening);
    cursor = cursor ? json_token_word(json_token_skip_space(cursor, end), end, "\"") : NULL;
    cursor = cursor ? json_token_word(cursor, end, key) : NULL;
    cursor = cursor ? json_token_word(cursor, end, "\"") : NULL;
    cursor = cursor ? json_token_word(json_token_skip_space(cursor, end), end, ":") : NULL;
    return cursor ? json_token_skip_space(cursor, end) : NULL;
}

JsonRows *json_rows_like(Arena *arena, const Json *example, const char *start, const char *end) {
    if (example->type != JSON_OBJECT || example->count == 0 || example->count > MOST_COLUMNS) {
        return NULL;
    }
    JsonRows *rows = ARENA_NEW(arena, JsonRows);
    rows->arena = arena;
    for (size_t i = 0; i < example->count; i++) {
        if (!can_be_column(&example->as.items[i])) {
            return NULL;
        }
        LIST_PUSH(arena, &rows->columns, (JsonColumn){.key = example->as.items[i].key});
    }
    grow(rows);
    const char *cursor = start;
    for (size_t i = 0; cursor && i < rows->columns.count; i++) {
        JsonColumn *column = &rows->columns.items[i];
        const char *value = skip_lead(cursor, end, i == 0 ? "{" : ",", column->key);
        column->lead = cursor;
        column->lead_size = value ? (size_t)(value - cursor) : 0;
        cursor = value ? read_cell(rows, column, value, end) : NULL;
    }
    const char *after =
        cursor ? json_token_word(json_token_skip_space(cursor, end), end, "}") : NULL;
    rows->tail = cursor;
    rows->tail_size = after ? (size_t)(after - cursor) : 0;
    return after ? rows : NULL;
}

/* Keys are short, so a call of memcmp would cost more than comparing them. */
static inline bool is_same_text(const char *a, const char *b, size_t size) {
    uint64_t left;
    uint64_t right;
    if (size < sizeof left) {
        while (size > 0 && a[size - 1] == b[size - 1]) {
            size--;
        }
        return size == 0;
    }
    uint64_t difference = 0;
    for (size_t done = 0; done < size; done += sizeof left) {
        size_t at = done + sizeof left > size ? size - sizeof left : done;
        memcpy(&left, a + at, sizeof left);
        memcpy(&right, b + at, sizeof right);
        difference |= left ^ right;
    }
    return difference == 0;
}

const char *json_rows_read(JsonRows *rows, const char *start, const char *end, size_t index,
                           Json *document) {
    if (rows->count == rows->capacity) {
        grow(rows);
    }
    const char *cursor = start;
    for (size_t i = 0; cursor && i < rows->columns.count; i++) {
        JsonColumn *column = &rows->columns.items[i];
        bool is_led = (size_t)(end - cursor) > column->lead_size &&
                      is_same_text(cursor, column->lead, column->lead_size);
        cursor = is_led ? read_cell(rows, column, cursor + column->lead_size, end) : NULL;
    }
    if (!cursor || (size_t)(end - cursor) < rows->tail_size ||
        !is_same_text(cursor, rows->tail, rows->tail_size)) {
        return NULL;
    }
    *document = (Json){.type = JSON_OBJECT, .is_packed = true, .as.row = (uint32_t)rows->count};
    document->count = (uint32_t)rows->columns.count;
    rows->documents[rows->count++] = (uint32_t)index;
    return cursor + rows->tail_size;
}

static inline void fill_node(Json *node, const JsonColumn *column, size_t row) {
    unsigned char form = column->forms[row];
    *node = (Json){.key = column->key};
    if (form <= FORM_STRING) {
        memcpy(&node->as, &column->cells[row], sizeof column->cells[row]);
        node->type = form == FORM_STRING ? JSON_STRING : JSON_NUMBER;
        node->decimals = (int16_t)(form % FORM_INTEGER);
        node->is_integer = form / FORM_INTEGER == 1;
    } else if (form != FORM_NULL) {
        node->type = JSON_BOOLEAN;
        node->as.boolean = form == FORM_TRUE;
    }
}

Json json_rows_cell(const JsonColumn *column, size_t row) {
    Json node;
    fill_node(&node, column, row);
    return node;
}

size_t json_rows_past_equal(const JsonRows *rows, const JsonColumn *column, size_t row) {
    size_t next = row + 1;
    while (next < rows->count && column->forms[next] == FORM_STRING &&
           column->cells[next].string == column->cells[row].string) {
        next++;
    }
    return next;
}

static JsonRows *rows_of(const Json *document) {
    return ((const JsonFile *)document->parent)->rows;
}

void json_rows_unpack(Json *document) {
    const JsonRows *rows = rows_of(document);
    Json *members = arena_alloc_raw(rows->arena, document->count, sizeof *members);
    for (size_t i = 0; i < document->count; i++) {
        fill_node(&members[i], &rows->columns.items[i], document->as.row);
    }
    document->as.items = members;
    document->is_packed = false;
    json_node_adopt_items(document);
}

void json_rows_unpack_all(const Json *documents) {
    JsonFile *file = (JsonFile *)json_node_file(documents);
    for (size_t i = 0; file->rows && i < file->rows->count; i++) {
        json_node_items(&file->documents.as.items[file->rows->documents[i]]);
    }
    file->rows = NULL;
}

bool json_is_packed_row(const Json *node) {
    return node && node->is_packed && node->type == JSON_OBJECT;
}

size_t json_past_packed_rows(const Json *holder, size_t index) {
    size_t count = holder && !holder->is_packed ? holder->count : 0;
    while (index < count && json_is_packed_row(&holder->as.items[index])) {
        index++;
    }
    return index;
}

/* NULL when there is none. */
static inline JsonColumn *find_column(const JsonRows *rows, const char *key) {
    for (size_t i = 0; i < rows->columns.count; i++) {
        if (rows->columns.items[i].asked_as == key) {
            return &rows->columns.items[i];
        }
    }
    for (size_t i = 0; i < rows->columns.count; i++) {
        if (text_equal(rows->columns.items[i].key, key)) {
            rows->columns.items[i].asked_as = key;
            return &rows->columns.items[i];
        }
    }
    return NULL;
}

const Json *json_row_cell(const Json *objects, size_t row, const char *path, bool marks) {
    const Json *object = &objects->as.items[row];
    if (!object->is_packed) {
        return marks ? json_get(object, path) : json_peek(object, path);
    }
    JsonColumn *column = find_column(rows_of(object), path);
    if (!column || column->forms[object->as.row] == FORM_NULL) {
        return NULL;
    }
    fill_node(&column->latest, column, object->as.row);
    column->latest.parent = (Json *)object;
    return &column->latest;
}

void json_row_numbers(const Json *objects, const char *path, bool only_whole, const size_t *wanted,
                      size_t count, double *numbers) {
    const JsonRows *rows = objects->parent ? NULL : ((const JsonFile *)objects)->rows;
    const JsonColumn *column = rows ? find_column(rows, path) : NULL;
    for (size_t i = 0; i < count; i++) {
        const Json *object = &objects->as.items[wanted[i]];
        unsigned char form =
            column && object->is_packed ? column->forms[object->as.row] : FORM_NULL;
        numbers[i] = NAN;
        if (form < FORM_INTEGER && !only_whole) {
            numbers[i] = column->cells[object->as.row].number;
        } else if (form >= FORM_INTEGER && form < FORM_STRING) {
            int64_t integer = column->cells[object->as.row].integer;
            numbers[i] = integer >= 0 || !only_whole ? (double)integer : NAN;
        }
    }
}
