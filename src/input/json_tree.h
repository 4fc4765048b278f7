/*
 * Builds nodes with cJSON, from the outline that the scan writes.
 *
 * The outline is strict JSON with `null` in place of each value that cJSON would spoil or be slow
 * at. Those values wait in a list, in order, and take the nulls' places again.
 */
#ifndef INPUT_JSON_TREE_H
#define INPUT_JSON_TREE_H

#include "base/map.h"
#include "input/json_node.h"

typedef struct JsonOutline {
    Arena *kept; /* for the nodes */
    Arena *work; /* for all below */
    Buffer text;
    LIST(Json) waiting;
    size_t value_count; /* in the text */
    Map keys;
    size_t object_count;
    const Json *repeated_in; /* the members of the first object that has a key twice */
    const char *repeated_key;
    size_t repeat_count;
    unsigned char *workspace; /* cJSON's memory, used again for each piece */
    size_t workspace_size;
} JsonOutline;

/* Where a value starts in the outline. */
typedef struct JsonMark {
    size_t text_size;
    size_t waiting_count;
    size_t value_count;
} JsonMark;

JsonMark json_tree_mark(const JsonOutline *outline);

/* Adds a null to the outline, to stand for the node. */
void json_tree_set_aside(JsonOutline *outline, Json node);

/* Parses the value that was written since the mark, and takes it out of the outline. */
Json json_tree_take(JsonOutline *outline, JsonMark mark);

/* Tells of repeated keys, once the file's nodes have come to rest. */
void json_tree_remark_repeats(const JsonOutline *outline, const JsonFile *file);

#endif
