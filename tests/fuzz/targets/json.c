/* The JSON scanner and the number parser, and every accessor on what they make. */
#include "../fuzz.h"

#include "input/input.h"

#include <string.h>

/* A number's node and its array's bulk form come from different code. */
static void check_numbers(const Json *array) {
    JsonNumbers numbers = json_numbers(array);
    fuzz_require(numbers.count == json_count(array), "an array has one length");
    for (size_t i = 0; i < numbers.count; i++) {
        double item = json_number(json_at(array, i));
        fuzz_require(!(item < numbers.items[i] || item > numbers.items[i]),
                     "an item has one value");
    }
}

static void visit(Arena *arena, const Json *node) {
    const char *pointer = json_pointer(arena, node);
    fuzz_require_utf8(pointer, strlen(pointer));
    const char *text = json_string(node);
    if (text) {
        fuzz_require_utf8(text, strlen(text));
    }
    if (json_is_number(node)) {
        fuzz_require(json_rounding(node) >= 0, "rounding is not negative");
    }
    if (json_is_number_array(node)) {
        check_numbers(node);
    }
    for (size_t i = 0; i < json_count(node); i++) {
        visit(arena, json_at(node, i));
    }
}

static void parse(Arena *arena, Bytes bytes) {
    const Input *input = input_parse(arena, "input", bytes);
    for (size_t i = 0; i < input_document_count(input); i++) {
        visit(arena, input_document(input, i));
    }
}

void fuzz_json(Bytes bytes) {
    fuzz_in_arena(parse, bytes);
}
