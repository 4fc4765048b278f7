/* Finding nodes in parsed JSON. */
#include "input/json_node.h"

#include "input/json_rows.h"
#include "input/json_token.h"

#include <string.h>

Json json_node_of_number(Decimal number) {
    Json node = {.type = JSON_NUMBER, .decimals = (int16_t)number.decimals};
    node.is_integer = number.is_integer;
    if (number.is_integer) {
        node.as.integer = number.integer;
    } else {
        node.as.number = number.value;
    }
    return node;
}

void json_node_adopt_items(Json *node) {
    for (size_t i = 0; !node->is_packed && i < node->count; i++) {
        node->as.items[i].parent = node;
    }
}

const JsonFile *json_node_file(const Json *node) {
    while (node->parent) {
        node = node->parent;
    }
    return (const JsonFile *)node;
}

static Json *unpack(const Json *array) {
    const SourceText *text = json_node_file(array)->text;
    Json *items = arena_alloc_raw(text->arena, array->count, sizeof *items);
    const char *cursor = array->as.packed->text;
    for (size_t i = 0; i < array->count; i++) {
        Decimal number;
        cursor = json_token_skip_space(cursor, text->end);
        bool is_null = *cursor == 'n';
        cursor = json_token_number_or_null(cursor, text->end, &number);
        cursor = json_token_skip_space(cursor, text->end) + 1;
        items[i] = is_null ? (Json){.type = JSON_NULL} : json_node_of_number(number);
        items[i].parent = (Json *)array;
    }
    return items;
}

Json *json_node_items(const Json *node) {
    if (json_is_packed_row(node)) {
        json_rows_unpack((Json *)node);
    }
    if (!node->is_packed) {
        return node->as.items;
    }
    if (!node->as.packed->items) {
        node->as.packed->items = unpack(node);
    }
    return node->as.packed->items;
}

JsonType json_type(const Json *node) {
    return node ? (JsonType)node->type : JSON_NULL;
}

static Json *find_member(const Json *object, const char *key, size_t size) {
    Json *members = json_type(object) == JSON_OBJECT ? json_node_items(object) : NULL;
    for (size_t i = 0; members && i < object->count; i++) {
        Json *member = &members[i];
        if (member->key && (size == 0 || *member->key == *key) &&
            strncmp(member->key, key, size) == 0 && member->key[size] == '\0') {
            return member;
        }
    }
    return NULL;
}

/* The member at the path, even if it is null. */
static Json *find(const Json *object, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(path, '/')) {
        object = find_member(object, path, (size_t)(slash - path));
        path = slash + 1;
    }
    return find_member(object, path, strlen(path));
}

static void mark_with_ancestors(Json *node) {
    for (; node && !node->was_read; node = node->parent) {
        node->was_read = true;
    }
}

const Json *json_get(const Json *object, const char *path) {
    Json *member = find(object, path);
    mark_with_ancestors(member);
    return json_type(member) == JSON_NULL ? NULL : member;
}

const Json *json_peek(const Json *object, const char *path) {
    const Json *member = find(object, path);
    return json_type(member) == JSON_NULL ? NULL : member;
}

bool json_has(const Json *object, const char *path) {
    return find(object, path) != NULL;
}

size_t json_count(const Json *node) {
    return node ? node->count : 0;
}

const Json *json_peek_at(const Json *node, size_t index) {
    return index < json_count(node) ? &json_node_items(node)[index] : NULL;
}

const Json *json_at(const Json *node, size_t index) {
    const Json *item = json_peek_at(node, index);
    mark_with_ancestors((Json *)item);
    return item;
}

const char *json_key(const Json *node) {
    return node ? node->key : NULL;
}

const Json *json_parent(const Json *node) {
    const Json *parent = node ? node->parent : NULL;
    return parent && parent->parent ? parent : NULL;
}

const char *json_string(const Json *node) {
    return json_type(node) == JSON_STRING ? node->as.string : NULL;
}

bool json_is_number_array(const Json *node) {
    return node && node->is_packed && node->type == JSON_ARRAY;
}

bool json_is_huge(const Json *node) {
    return node && node->is_huge;
}

bool json_was_read(const Json *node) {
    return node && node->was_read;
}

void json_mark_read(const Json *node) {
    mark_with_ancestors((Json *)node);
    for (size_t i = 0; node && !node->is_packed && i < node->count; i++) {
        json_mark_read(&node->as.items[i]);
    }
}

void json_pointer_add_key(Buffer *pointer, const char *key) {
    buffer_add_char(pointer, '/');
    for (; *key != '\0'; key++) {
        if (*key == '~' || *key == '/') {
            buffer_add_text(pointer, *key == '~' ? "~0" : "~1");
        } else {
            buffer_add_char(pointer, *key);
        }
    }
}

static void write_pointer(Buffer *pointer, const Json *node) {
    const Json *parent = node->parent;
    bool is_only_document = parent && !parent->parent && parent->count == 1;
    if (!parent || is_only_document) {
        return;
    }
    write_pointer(pointer, parent);
    if (node->key) {
        json_pointer_add_key(pointer, node->key);
    } else {
        buffer_format(pointer, "/%zu", (size_t)(node - json_node_items(parent)));
    }
}

const char *json_pointer(Arena *arena, const Json *node) {
    Buffer pointer = buffer_new(arena);
    if (node) {
        write_pointer(&pointer, node);
    }
    return buffer_text(&pointer);
}
