/*
 * The one pass over a JSON file's text. It finds each fault with its place, holds the limits and
 * reads the numbers. The structure goes on to cJSON as an outline (see json_tree.h).
 */
#include "input/json_scan.h"

#include "base/text.h"
#include "input/json_rows.h"
#include "input/json_token.h"
#include "input/json_tree.h"
#include "input/limits.h"

#include <math.h>
#include <string.h>

enum {
    LONG_STRING_SIZE = 64,
    MANY_NUMBERS = 64 * 1024,
    MEASUREMENT_SIZE = 18,  /* the least text of a double at full precision, with its comma */
    RECORD_SEPARATOR = 0x1E /* RFC 7464 */
};

typedef struct Scan {
    SourceText *text;
    const char *cursor;
    JsonOutline outline;
    JsonFile *file;
    size_t depth;
    size_t value_count;
    bool is_cut_off;
    Json document; /* the latest */
} Scan;

static const char *hint_for(char found) {
    switch (found) {
    case '\'':
        return " (JSON strings take double quotes)";
    case '/':
    case '#':
        return " (JSON has no comments)";
    default:
        return "";
    }
}

static _Noreturn void fail_at_end(Scan *scan, const char *expected) {
    scan->is_cut_off = true;
    source_text_fail(scan->text, scan->text->end, "the file is cut off; expected %s", expected);
}

static _Noreturn void fail(Scan *scan, const char *expected) {
    if (json_token_is_cut_off(scan->cursor, scan->text->end)) {
        fail_at_end(scan, expected);
    }
    source_text_fail(scan->text, scan->cursor, "expected %s%s", expected, hint_for(*scan->cursor));
}

/* The next character that is not white space; NUL at the end. */
static char peek(Scan *scan) {
    scan->cursor = json_token_skip_space(scan->cursor, scan->text->end);
    return scan->cursor < scan->text->end ? *scan->cursor : '\0';
}

static void pass_on(Scan *scan, const char *end) {
    buffer_add(&scan->outline.text, scan->cursor, (size_t)(end - scan->cursor));
    scan->cursor = end;
}

static bool accept(Scan *scan, char character) {
    if (peek(scan) != character) {
        return false;
    }
    pass_on(scan, scan->cursor + 1);
    return true;
}

/* Where the plain characters of a string stop. */
static const char *skip_plain(const char *cursor, const char *end) {
    while (cursor < end && *cursor != '"' && *cursor != '\\' && (unsigned char)*cursor >= ' ') {
        cursor++;
    }
    return cursor;
}

static void scan_escape(Scan *scan) {
    if (scan->cursor == scan->text->end || *scan->cursor != '\\') {
        fail(scan, "a closing quote; a line break or tab in a string must be escaped");
    }
    bool is_sound = true;
    const char *after = json_token_escape(scan->cursor, scan->text->end, &is_sound);
    if (!after) {
        fail(scan, "an escape such as \\n, \\\\ or \\u00e9");
    }
    if (is_sound) {
        pass_on(scan, after);
    } else {
        buffer_add_text(&scan->outline.text, "\uFFFD");
        scan->cursor = after;
    }
}

/* `stop` is where its first plain characters end. */
static void scan_string(Scan *scan, const char *stop) {
    const char *start = scan->cursor + 1;
    for (;; stop = skip_plain(scan->cursor, scan->text->end)) {
        source_text_check_length(scan->text, start, stop);
        if (stop == scan->text->end) {
            fail_at_end(scan, "a closing quote");
        }
        if (*stop == '"') {
            pass_on(scan, stop + 1);
            return;
        }
        pass_on(scan, stop);
        scan_escape(scan);
    }
}

/* A long string without escapes is copied once, not three times. */
static void scan_string_value(Scan *scan) {
    const char *start = scan->cursor + 1;
    const char *stop = skip_plain(start, scan->text->end);
    if (stop - start < LONG_STRING_SIZE || stop == scan->text->end || *stop != '"') {
        scan_string(scan, stop);
        return;
    }
    source_text_check_length(scan->text, start, stop);
    const char *copy = text_copy_size(scan->text->arena, start, (size_t)(stop - start));
    json_tree_set_aside(&scan->outline, (Json){.type = JSON_STRING, .as.string = copy});
    scan->cursor = stop + 1;
}

static void scan_word_or_number(Scan *scan) {
    char first = peek(scan);
    const char *end = scan->text->end;
    Decimal number;
    const char *after = NULL;
    if (first == 't' || first == 'f') {
        after = json_token_word(scan->cursor, end, first == 't' ? "true" : "false");
        if (after) {
            pass_on(scan, after);
            return;
        }
    }
    after = json_token_number_or_null(scan->cursor, end, &number);
    if (!after) {
        fail(scan, first == ']' ? "a value; no comma may follow the last item" : "a value");
    }
    Json node = first == 'n' ? (Json){.type = JSON_NULL} : json_node_of_number(number);
    json_tree_set_aside(&scan->outline, node);
    scan->cursor = after;
}

/* Moving millions of numbers may mean copying them, so a file that has shown many gets room for
 * all of its rest to be measurements. Pages that stay unused cost nothing. */
static void reserve_numbers(Scan *scan, const char *cursor) {
    NumberList *numbers = &scan->file->numbers;
    size_t more = (size_t)(scan->text->end - cursor) / MEASUREMENT_SIZE;
    if (numbers->count == numbers->capacity && numbers->count >= MANY_NUMBERS &&
        more > numbers->count) {
        numbers->capacity += more;
        numbers->items = arena_grow(scan->file->number_arena, numbers->items, numbers->count,
                                    numbers->capacity, sizeof *numbers->items);
    }
}

/* Adds the items to the file's numbers. Returns where the array ends, or NULL if it holds others.
 */
static const char *collect_numbers(Scan *scan, int *decimals) {
    const char *cursor = scan->cursor;
    const char *end = scan->text->end;
    NumberList *numbers = &scan->file->numbers;
    do {
        Decimal number;
        cursor = json_token_number_or_null(json_token_skip_space(cursor + 1, end), end, &number);
        if (!cursor) {
            return NULL;
        }
        *decimals = number.decimals > *decimals ? number.decimals : *decimals;
        reserve_numbers(scan, cursor);
        LIST_PUSH(scan->file->number_arena, numbers, number.value);
        cursor = decimal_scan_list(cursor, end, numbers, decimals);
        cursor = json_token_skip_space(cursor, end);
    } while (cursor < end && *cursor == ',');
    return cursor < end && *cursor == ']' ? cursor + 1 : NULL;
}

static bool pack_numbers(Scan *scan) {
    NumberList *numbers = &scan->file->numbers;
    size_t start = numbers->count;
    int decimals = 0;
    const char *after = collect_numbers(scan, &decimals);
    if (!after) {
        numbers->count = start;
        return false;
    }
    PackedNumbers *packed = ARENA_NEW(scan->text->arena, PackedNumbers);
    *packed = (PackedNumbers){.start = start, .text = scan->cursor + 1};
    Json node = {.type = JSON_ARRAY, .is_packed = true, .as.packed = packed};
    node.count = (uint32_t)(numbers->count - start);
    node.decimals = (int16_t)decimals;
    json_tree_set_aside(&scan->outline, node);
    scan->cursor = after;
    return true;
}

static void scan_value(Scan *scan);

static void check_row_count(const Scan *scan, size_t count) {
    if (count > LIMIT_ROWS) {
        source_text_refuse(scan->text, scan->cursor, "rows", LIMIT_ROWS, "rows");
    }
}

/* Each row goes to cJSON on its own, so that its tree of a million rows never exists. */
static void scan_item(Scan *scan) {
    bool is_row = peek(scan) == '{';
    JsonMark mark = json_tree_mark(&scan->outline);
    scan_value(scan);
    if (is_row) {
        json_tree_set_aside(&scan->outline, json_tree_take(&scan->outline, mark));
        scan->outline.value_count++;
    }
}

static void scan_array(Scan *scan) {
    if (pack_numbers(scan)) {
        return;
    }
    accept(scan, '[');
    if (accept(scan, ']')) {
        return;
    }
    size_t count = 0;
    do {
        check_row_count(scan, ++count);
        scan_item(scan);
    } while (accept(scan, ','));
    if (!accept(scan, ']')) {
        fail(scan, "\",\" or \"]\"");
    }
}

static void scan_member(Scan *scan) {
    if (peek(scan) != '"') {
        fail(scan, peek(scan) == '}' ? "a key; no comma may follow the last member"
                                     : "a key in double quotes");
    }
    scan_string(scan, skip_plain(scan->cursor + 1, scan->text->end));
    if (!accept(scan, ':')) {
        fail(scan, "\":\" after the key");
    }
    scan_value(scan);
}

static void scan_object(Scan *scan) {
    accept(scan, '{');
    if (accept(scan, '}')) {
        return;
    }
    do {
        scan_member(scan);
    } while (accept(scan, ','));
    if (!accept(scan, '}')) {
        fail(scan, "\",\" or \"}\"");
    }
}

static void scan_container(Scan *scan) {
    if (++scan->depth > LIMIT_NESTING) {
        source_text_refuse(scan->text, scan->cursor, "nesting", LIMIT_NESTING, "levels");
    }
    source_text_progress(scan->text, scan->cursor);
    if (*scan->cursor == '{') {
        scan_object(scan);
    } else {
        scan_array(scan);
    }
    scan->depth--;
}

static void scan_value(Scan *scan) {
    char first = peek(scan);
    scan->outline.value_count++;
    if (++scan->value_count > LIMIT_JSON_VALUES) {
        source_text_refuse(scan->text, scan->cursor, "JSON values", LIMIT_JSON_VALUES, "values");
    }
    if (first == '{' || first == '[') {
        scan_container(scan);
    } else if (first == '"') {
        scan_string_value(scan);
    } else {
        scan_word_or_number(scan);
    }
}

static void scan_document(void *data) {
    Scan *scan = data;
    JsonMark mark = json_tree_mark(&scan->outline);
    scan_value(scan);
    scan->document = json_tree_take(&scan->outline, mark);
}

/* Files that were joined keep their byte-order marks. */
static const char *skip_between_documents(const char *cursor, const char *end) {
    for (;;) {
        cursor = json_token_skip_space(cursor, end);
        const char *after_mark =
            cursor < end && *cursor == '{' ? NULL : json_token_word(cursor, end, "\uFEFF");
        if (!after_mark && (cursor == end || *cursor != RECORD_SEPARATOR)) {
            return cursor;
        }
        cursor = after_mark ? after_mark : cursor + 1;
    }
}

/* Returns false if it was cut off, which only a document after the first may be. */
static bool scan_next_document(Scan *scan, bool is_first) {
    const char *start = scan->cursor;
    if (!is_first && *start != '{' && *start != '[') {
        source_text_fail(scan->text, start, "expected the end of the file or another JSON object%s",
                         hint_for(*start));
    }
    Context *context = arena_context(scan->text->arena);
    if (context_try(context, scan_document, scan)) {
        return true;
    }
    if (is_first || !scan->is_cut_off || context->error.status != INQUEST_ERROR_INPUT) {
        context_rethrow(context);
    }
    context->error = (inquest_error){0};
    source_text_remark_cut_off(scan->text, start);
    return false;
}

/* Returns false unless the line is like the file's usual one. */
static bool scan_like_row(Scan *scan, JsonRows *rows, size_t index) {
    bool has_room = rows && scan->value_count + rows->columns.count < LIMIT_JSON_VALUES;
    const char *after =
        has_room ? json_rows_read(rows, scan->cursor, scan->text->end, index, &scan->document)
                 : NULL;
    if (after) {
        source_text_progress(scan->text, scan->cursor);
        scan->value_count += rows->columns.count + 1;
        scan->cursor = after;
    }
    return after != NULL;
}

static void scan_documents(Scan *scan) {
    JsonFile *file = scan->file;
    SourceText *text = scan->text;
    LIST(Json) documents = {0};
    scan->cursor = skip_between_documents(text->start, text->end);
    while (scan->cursor < text->end) {
        check_row_count(scan, documents.count + 1);
        LIST_PUSH(text->arena, &file->starts, scan->cursor);
        if (!scan_like_row(scan, file->rows, documents.count) &&
            !scan_next_document(scan, documents.count == 0)) {
            break;
        }
        if (!file->rows && documents.count / JSON_UNPACKED_LINES == 1) {
            file->rows = json_rows_like(text->arena, &scan->document,
                                        file->starts.items[documents.count], text->end);
        }
        LIST_PUSH(text->arena, &documents, scan->document);
        scan->cursor = skip_between_documents(scan->cursor, text->end);
    }
    file->documents = (Json){.type = JSON_ARRAY, .as.items = documents.items};
    file->documents.count = (uint32_t)documents.count;
}

void json_scan(SourceText *text) {
    JsonFile *file = ARENA_NEW(text->arena, JsonFile);
    file->text = text;
    file->number_arena = arena_child(text->arena);
    Arena *work = arena_child(text->arena);
    Scan scan = {.text = text,
                 .file = file,
                 .outline = {.kept = text->arena, .work = work, .text = buffer_new(work)}};
    scan_documents(&scan);
    source_text_progress(text, text->end);
    for (size_t i = 0; i < file->documents.count; i++) {
        file->documents.as.items[i].parent = &file->documents;
        text->input->object_count += file->documents.as.items[i].type == JSON_OBJECT;
        json_node_adopt_items(&file->documents.as.items[i]);
    }
    text->input->all_documents = &file->documents;
    json_tree_remark_repeats(&scan.outline, file);
    arena_release(work);
}

/* A table may start with "[run 3]", or with a quoted name. */
bool json_scan_recognises(const SourceText *text) {
    const char *end = text->end;
    const char *first = skip_between_documents(text->start, end);
    if (first == end || *first == '{') {
        return first < end;
    }
    const char *value = *first == '[' ? json_token_skip_space(first + 1, end) : first;
    Decimal number;
    const char *after = json_token_number_or_null(value, end, &number);
    after = after ? after : json_token_word(value, end, "true");
    after = after ? after : json_token_word(value, end, "false");
    if (*first == '[') {
        return after || json_token_is_cut_off(value, end) || !ascii_is_letter(*value);
    }
    if (*first == '"') {
        after = skip_plain(first + 1, end);
        while (end - after > 1 && *after == '\\') {
            after = skip_plain(after + 2, end);
        }
        after = json_token_word(after, end, "\"");
    }
    return after && json_token_skip_space(after, end) == end;
}
