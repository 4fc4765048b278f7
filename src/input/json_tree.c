/* Builds nodes with cJSON. This is the only file that uses it. */
#include "input/json_tree.h"

#include "base/number.h"
#include "base/text.h"
#include "caveats/saving.h"

#include <cJSON.h>
#include <stdalign.h>
#include <string.h>

enum {
    SHOWN_KEY_SIZE = 80
};

/* Each key is stored once, and knows where it was last seen. */
typedef struct Key {
    const char *text;
    size_t object;
    uint32_t index;
} Key;

typedef struct Workspace {
    unsigned char *next;
    size_t room;
} Workspace;

/* cJSON's hooks take no argument of ours. Like the hooks themselves this is per thread, and it
 * means something only while cJSON runs. */
static _Thread_local Workspace workspace;

static void *workspace_take(size_t size) {
    size_t padded = (size + alignof(cJSON) - 1) / alignof(cJSON) * alignof(cJSON);
    if (padded > workspace.room) {
        return NULL;
    }
    void *memory = workspace.next;
    workspace = (Workspace){workspace.next + padded, workspace.room - padded};
    return memory;
}

static void workspace_keep(void *memory) {
    (void)memory;
}

/* All that cJSON can need is reserved first, so no allocation fails inside it. */
static const cJSON *parse(JsonOutline *outline, JsonMark mark) {
    size_t size = outline->text.size - mark.text_size;
    size_t per_value = sizeof(cJSON) + 2 * alignof(cJSON); /* with a padded key and string */
    size_t needed = outline->value_count - mark.value_count + size / per_value + 1;
    if (needed > outline->workspace_size / per_value) {
        needed += needed / 2;
        outline->workspace = arena_alloc_raw(outline->work, needed, per_value);
        outline->workspace_size = needed * per_value;
    }
    workspace = (Workspace){outline->workspace, outline->workspace_size};
    cJSON_InitHooks(&(cJSON_Hooks){workspace_take, workspace_keep});
    const cJSON *tree = cJSON_ParseWithLength(outline->text.data + mark.text_size, size);
    cJSON_InitHooks(NULL);
    if (!tree) {
        context_fail(arena_context(outline->work), INQUEST_ERROR_INTERNAL,
                     "cJSON refused text that was checked for it");
    }
    return tree;
}

static Key *find_key(JsonOutline *outline, const char *text) {
    Key *key = map_get(&outline->keys, text);
    if (!key) {
        key = ARENA_NEW(outline->work, Key);
        key->text = text_copy(outline->kept, text);
        map_put(outline->work, &outline->keys, key->text, key);
    }
    return key;
}

/* Names the members. Of a repeated key the last value counts, as in Python and JavaScript. */
static void name_members(JsonOutline *outline, const cJSON *tree, Json *object) {
    size_t serial = ++outline->object_count;
    Json *members = object->as.items;
    const Json *next = members;
    object->count = 0;
    for (const cJSON *child = tree->child; child; child = child->next) {
        Key *key = find_key(outline, child->string);
        if (key->object != serial) {
            key->object = serial;
            key->index = object->count++;
        } else if (outline->repeat_count++ == 0) {
            outline->repeated_in = members;
            outline->repeated_key = key->text;
        }
        members[key->index] = *next++;
        members[key->index].key = key->text;
    }
}

static Json convert(JsonOutline *outline, const cJSON *tree, const Json **waiting);

static Json convert_container(JsonOutline *outline, const cJSON *tree, const Json **waiting) {
    Json node = {.type = cJSON_IsObject(tree) ? JSON_OBJECT : JSON_ARRAY};
    node.count = (uint32_t)cJSON_GetArraySize(tree);
    node.as.items = arena_alloc_raw(outline->kept, node.count, sizeof(Json));
    Json *item = node.as.items;
    for (const cJSON *child = tree->child; child; child = child->next) {
        *item++ = convert(outline, child, waiting);
    }
    if (node.type == JSON_OBJECT) {
        name_members(outline, tree, &node);
    }
    for (size_t i = 0; i < node.count; i++) {
        json_node_adopt_items(&node.as.items[i]);
    }
    return node;
}

static Json convert(JsonOutline *outline, const cJSON *tree, const Json **waiting) {
    switch (tree->type) {
    case cJSON_NULL:
        return *(*waiting)++;
    case cJSON_String:
        return (Json){.type = JSON_STRING,
                      .as.string = text_copy(outline->kept, tree->valuestring)};
    case cJSON_True:
    case cJSON_False:
        return (Json){.type = JSON_BOOLEAN, .as.boolean = tree->type == cJSON_True};
    default:
        return convert_container(outline, tree, waiting);
    }
}

JsonMark json_tree_mark(const JsonOutline *outline) {
    return (JsonMark){outline->text.size, outline->waiting.count, outline->value_count};
}

void json_tree_set_aside(JsonOutline *outline, Json node) {
    buffer_add(&outline->text, "null", strlen("null"));
    LIST_PUSH(outline->work, &outline->waiting, node);
}

Json json_tree_take(JsonOutline *outline, JsonMark mark) {
    static const Json NONE = {0};
    bool has_waiting = outline->waiting.count > mark.waiting_count;
    const Json *waiting = has_waiting ? &outline->waiting.items[mark.waiting_count] : &NONE;
    Json node = convert(outline, parse(outline, mark), &waiting);
    buffer_truncate(&outline->text, mark.text_size);
    outline->waiting.count = mark.waiting_count;
    outline->value_count = mark.value_count;
    return node;
}

/* NULL if that object was itself replaced, or cut off. */
static const char *repeat_pointer(const JsonOutline *outline, const JsonFile *file) {
    const Json *top = outline->repeated_in;
    while (top->parent) {
        top = top->parent;
    }
    if (top != &file->documents) {
        return NULL;
    }
    Buffer pointer = buffer_new(outline->kept);
    buffer_add_text(&pointer, json_pointer(outline->work, outline->repeated_in->parent));
    json_pointer_add_key(&pointer, outline->repeated_key);
    return buffer_text(&pointer);
}

void json_tree_remark_repeats(const JsonOutline *outline, const JsonFile *file) {
    if (outline->repeat_count == 0) {
        return;
    }
    Arena *arena = outline->kept;
    const char *key =
        text_copy(arena, text_shortened(outline->work, outline->repeated_key, SHOWN_KEY_SIZE));
    const char *others = outline->repeat_count == 1
                             ? ""
                             : text_format(arena, ", and the file has %s such repeats in all",
                                           number_count(arena, outline->repeat_count));
    source_text_remark(
        file->text,
        (InputRemark){&CAVEAT_DUPLICATE_KEY, repeat_pointer(outline, file), {key, others}});
}
