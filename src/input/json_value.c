/* Reading values out of parsed JSON. Messages never quote a string, which may be private. */
#include "input/json_node.h"

#include "base/number.h"
#include "base/text.h"
#include "input/numeral.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *const TYPE_NAMES[] = {
    [JSON_NULL] = "null",       [JSON_BOOLEAN] = "true or false", [JSON_NUMBER] = "a number",
    [JSON_STRING] = "a string", [JSON_ARRAY] = "an array",        [JSON_OBJECT] = "an object",
};

/* In a file of several documents, the line on which the node's one starts is given too. */
static Place place_of(const Json *node) {
    const JsonFile *file = json_node_file(node);
    Place place = {.file = file->text->input->name};
    const Json *document = node;
    while (json_parent(document)) {
        document = json_parent(document);
    }
    if (file->documents.count > 1 && document->parent) {
        size_t index = (size_t)(document - file->documents.as.items);
        place = source_text_place(file->text, file->starts.items[index]);
    }
    place.pointer = json_pointer(file->text->arena, node);
    return place;
}

_Noreturn void json_fail(const Json *node, const char *format, ...) {
    Arena *arena = json_node_file(node)->text->arena;
    Buffer cause = buffer_new(arena);
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&cause, format, arguments);
    va_end(arguments);
    context_fail_at(arena_context(arena), INQUEST_ERROR_INPUT, place_of(node), "%s",
                    buffer_text(&cause));
}

static _Noreturn void fail_for_type(const Json *node, JsonType expected) {
    json_fail(node, "expected %s, found %s", TYPE_NAMES[expected], TYPE_NAMES[node->type]);
}

static const Json *of_type(const Json *node, JsonType expected) {
    if (json_type(node) == JSON_NULL) {
        return NULL;
    }
    if (node->type != expected) {
        fail_for_type(node, expected);
    }
    return node;
}

const Json *json_array(const Json *node) {
    return of_type(node, JSON_ARRAY);
}

const Json *json_object(const Json *node) {
    return of_type(node, JSON_OBJECT);
}

const Json *json_require(const Json *object, const char *path) {
    const Json *member = json_get(json_object(object), path);
    if (!member) {
        json_fail(object, "expected the field \"%s\"", path);
    }
    return member;
}

static NumeralKind parse_string(const Json *node, Decimal *number) {
    const char *text = node->as.string;
    DecimalMark mark = strchr(text, ',') ? MARK_UNKNOWN : MARK_POINT;
    return numeral_parse(text, strlen(text), mark, number);
}

bool json_is_number(const Json *node) {
    Decimal number;
    return json_type(node) == JSON_NUMBER ||
           (json_type(node) == JSON_STRING && parse_string(node, &number) == NUMERAL_NUMBER);
}

static Decimal read_number(const Json *node) {
    Decimal number = {.value = NAN};
    if (json_type(node) == JSON_STRING) {
        NumeralKind kind = parse_string(node, &number);
        if (kind == NUMERAL_AMBIGUOUS) {
            json_fail(node,
                      "the comma in \"%s\" may mark decimals or thousands; use a plain number",
                      node->as.string);
        }
        if (kind == NUMERAL_TEXT) {
            fail_for_type(node, JSON_NUMBER);
        }
    } else if (of_type(node, JSON_NUMBER)) {
        number.decimals = node->decimals;
        number.is_integer = node->is_integer;
        number.integer = node->is_integer ? node->as.integer : 0;
        number.value = node->is_integer ? (double)node->as.integer : node->as.number;
    }
    return number;
}

double json_number(const Json *node) {
    return read_number(node).value;
}

static _Noreturn void fail_for_value(const Json *node, const char *expected, double value) {
    Arena *arena = json_node_file(node)->text->arena;
    json_fail(node, "expected %s, found %s", expected, number_exact(arena, value));
}

double json_whole(const Json *node) {
    Decimal number = read_number(node);
    if (!isnan(number.value) && (!number.is_integer || number.value < 0)) {
        fail_for_value(node, "a whole number that is not negative", number.value);
    }
    return number.value;
}

double json_rounding(const Json *node) {
    if (json_is_number_array(node)) {
        return decimal_rounding(node->decimals);
    }
    Decimal number = json_type(node) == JSON_ARRAY ? (Decimal){.value = NAN} : read_number(node);
    return isfinite(number.value) ? decimal_rounding(number.decimals) : 0;
}

bool json_int64(const Json *node, int64_t *value) {
    Decimal number = read_number(node);
    if (!isnan(number.value) && !number.is_integer) {
        fail_for_value(node, "a whole number within 64 bits", number.value);
    }
    *value = number.integer;
    return number.is_integer;
}

bool json_boolean(const Json *node) {
    const char *text = json_string(node);
    if (text && (text_equal_any_case(text, "true") || text_equal_any_case(text, "false"))) {
        return text_equal_any_case(text, "true");
    }
    return of_type(node, JSON_BOOLEAN) && node->as.boolean;
}

const char *json_text(const Json *node) {
    return json_string(of_type(node, JSON_STRING));
}

/* With its trailing zeros, which in a version such as 1.10 matter. */
static const char *decimal_as_written(Arena *arena, const Json *node) {
    static const char ZEROS[] = "000000";
    const char *digits = number_exact(arena, node->as.number);
    const char *point = strchr(digits, '.');
    int lacking = node->decimals - (point ? (int)strlen(point + 1) : 0);
    if (lacking <= 0 || digits[strspn(digits, "-.0123456789")] != '\0') {
        return digits;
    }
    return text_format(arena, "%s%s%.*s", digits, point ? "" : ".", lacking, ZEROS);
}

const char *json_scalar_text(Arena *arena, const Json *node) {
    if (json_type(node) == JSON_BOOLEAN) {
        return node->as.boolean ? "true" : "false";
    }
    if (json_type(node) != JSON_NUMBER) {
        return json_text(node);
    }
    return node->is_integer ? text_format(arena, "%" PRId64, node->as.integer)
                            : decimal_as_written(arena, node);
}

JsonNumbers json_numbers(const Json *array) {
    size_t count = json_count(json_array(array));
    if (count == 0) {
        return (JsonNumbers){0};
    }
    if (array->is_packed && !array->as.packed->is_taken) {
        return (JsonNumbers){json_node_file(array)->numbers.items + array->as.packed->start, count};
    }
    double *values = arena_alloc_raw(json_node_file(array)->text->arena, count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = json_number(json_at(array, i));
    }
    return (JsonNumbers){values, count};
}

static bool are_packed(const Json *lists, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Json *list = json_peek_at(lists, i);
        if (json_count(list) > 0 && (!list->is_packed || list->as.packed->is_taken)) {
            return false;
        }
    }
    return true;
}

/* Packed lists that stand in one array lie one after another. */
static double *hand_over(Arena *arena, const Json *lists, size_t count) {
    const JsonFile *file = json_node_file(lists);
    size_t start = file->numbers.count;
    for (size_t i = 0; i < count; i++) {
        const Json *list = json_peek_at(lists, i);
        if (json_count(list) > 0) {
            start = list->as.packed->start < start ? list->as.packed->start : start;
            list->as.packed->is_taken = true;
        }
    }
    arena_adopt(arena, file->number_arena);
    return file->numbers.items + start;
}

NumberList json_take_numbers(Arena *arena, const Json *lists, size_t count) {
    const size_t least_handed_over = 64 * 1024;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += json_count(json_array(json_at(lists, i)));
    }
    bool are_most = total >= least_handed_over && 2 * total > json_node_file(lists)->numbers.count;
    if (are_most && are_packed(lists, count)) {
        return (NumberList){hand_over(arena, lists, count), total, total};
    }
    NumberList all = {arena_alloc_raw(arena, total, sizeof(double)), 0, total};
    for (size_t i = 0; i < count; i++) {
        JsonNumbers list = json_numbers(json_at(lists, i));
        for (size_t k = 0; k < list.count; k++) {
            all.items[all.count++] = list.items[k];
        }
    }
    return all;
}
