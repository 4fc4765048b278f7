/*
 * A parsed JSON document, as readers see it.
 *
 * Every function takes NULL for a node and treats it as absent, so look-ups chain. A member whose
 * value is null is absent too. Strings are valid UTF-8 and live in the load's scratch arena.
 * Look-ups remember what was read, so that the report can list the fields that were not.
 */
#ifndef INPUT_JSON_H
#define INPUT_JSON_H

#include "base/buffer.h"
#include "base/list.h"

#include <stdint.h>

typedef struct Json Json;

typedef enum JsonType {
    JSON_NULL,
    JSON_BOOLEAN,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
} JsonType;

/* ---- Finding nodes: these never fail ---- */

JsonType json_type(const Json *node);

/* The member at `path`: a key, or keys with "/" between them. Marks it as read. */
const Json *json_get(const Json *object, const char *path);

/* The same without marking, for recognising a format. */
const Json *json_peek(const Json *object, const char *path);

/* Whether the last key of `path` is written at all, even with null. */
bool json_has(const Json *object, const char *path);

/* The items of an array or the members of an object; otherwise 0. */
size_t json_count(const Json *node);

/* An item or member by position, in constant time. Marks it as read. Never NULL in range. */
const Json *json_at(const Json *node, size_t index);

/* NULL for an array's item and for a root. */
const char *json_key(const Json *node);

/* RFC 6901. The documents of a file that holds several count as an array: "/2/duration". */
const char *json_pointer(Arena *arena, const Json *node);

/* Appends "/key", escaped as in a JSON pointer. */
void json_pointer_add_key(Buffer *pointer, const char *key);

/* A string's text; NULL for any other node. */
const char *json_string(const Json *node);

/* Whether it is a number, or a string that holds one. */
bool json_is_number(const Json *node);

/* Whether it is an array of nothing but numbers and nulls, and not empty. Such an array may be
 * huge: read it with json_numbers, because json_at makes a node for each of its items. */
bool json_is_number_array(const Json *node);

/* Whether it is a line of JSON Lines that is kept without nodes, as json_rows.h tells. It is flat,
 * and an earlier line has the same keys. None of them names a caveat, and no text of it is huge. */
bool json_is_packed_row(const Json *node);

/* The first item from `index` on that is no such row; the count if there is none. */
size_t json_past_packed_rows(const Json *holder, size_t index);

/* json_get, or json_peek, on an item of an array of objects, without making nodes for a packed row.
 * The result lasts until the next call with that path, which must last as long as the file. */
const Json *json_row_cell(const Json *objects, size_t row, const char *path, bool marks);

/* The plain numbers that packed rows among `wanted` have there; with `only_whole`, those that are
 * counts. NAN stands for any other cell, which the caller must then read by itself. */
void json_row_numbers(const Json *objects, const char *path, bool only_whole, const size_t *wanted,
                      size_t count, double *numbers);

/* json_at without marking. NULL out of range. */
const Json *json_peek_at(const Json *node, size_t index);

/* NULL for a root. */
const Json *json_parent(const Json *node);

/* Whether a string is far too long to show. */
bool json_is_huge(const Json *node);

bool json_was_read(const Json *node);

/* Marks the node and all that it holds as read. */
void json_mark_read(const Json *node);

/* ---- Reading values: the wrong type fails, naming the file, the pointer and what was expected
 * ---- */

_Noreturn void json_fail(const Json *node, const char *format, ...) PRINTF_LIKE(2, 3);

/* Like json_get, but fails when the member is absent. `object` must not be NULL. */
const Json *json_require(const Json *object, const char *path);

/* These return their argument, once its type has been checked. NULL passes. */
const Json *json_array(const Json *node);
const Json *json_object(const Json *node);

/* NAN when absent. A string that holds a number (or "inf") counts as one. */
double json_number(const Json *node);

/* The same for a count: fails unless it is whole and not negative. */
double json_whole(const Json *node);

/* Half a unit of the last digit written: 0.05 for 12.5, 0.5 for 12. For an array of numbers, the
 * finest among them. 0 when absent. */
double json_rounding(const Json *node);

/* Exact where a double is not, as for epoch nanoseconds. Returns false when absent. */
bool json_int64(const Json *node, int64_t *value);

/* False when absent. */
bool json_boolean(const Json *node);

/* NULL when absent. */
const char *json_text(const Json *node);

/* A string's text, or a number or boolean spelled out. NULL when absent. */
const char *json_scalar_text(Arena *arena, const Json *node);

typedef struct JsonNumbers {
    const double *items; /* in the scratch arena; NAN for a null */
    size_t count;
} JsonNumbers;

/* An array of numbers, without a node for each. Empty when absent. */
JsonNumbers json_numbers(const Json *array);

/* The numbers of the first `count` arrays in `lists`, one after another, for the caller to keep in
 * `arena` and to change, though not to grow. Where they are most of a large file they are not
 * copied, and asking for them again means parsing them again. */
NumberList json_take_numbers(Arena *arena, const Json *lists, size_t count);

#endif
