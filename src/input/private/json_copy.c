/* The cleaned copy of a JSON file: its own text, walked beside its screened nodes. Numbers keep
 * their digits, and so the precision that the checks rest on. */
#include "base/text.h"
#include "caveats/saving.h"
#include "input/json_node.h"
#include "input/json_rows.h"
#include "input/json_token.h"
#include "input/private/screen.h"

#include <string.h>

typedef struct Copy {
    Arena *arena;
    const char *end;
    bool has_repeated_keys;
    EditList edits;
} Copy;

static const char *skip_space(const Copy *copy, const char *at) {
    return json_token_skip_space(at, copy->end);
}

static const char *skip_string(const char *at) {
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

/* The text has been parsed, so it is well formed. */
static const char *skip_value(const Copy *copy, const char *at) {
    size_t depth = 0;
    while (at < copy->end && (depth > 0 || !strchr(",]} \t\r\n", *at))) {
        depth += *at == '[' || *at == '{';
        depth -= *at == ']' || *at == '}';
        bool is_closing = *at == '"' || *at == ']' || *at == '}';
        at = *at == '"' ? skip_string(at) : at + 1;
        if (is_closing && depth == 0) {
            break;
        }
    }
    return at;
}

/* Later lines stay where they were. */
static void replace(Copy *copy, const char *start, const char *end, const char *text) {
    Buffer with = buffer_new(copy->arena);
    buffer_add_char(&with, '"');
    for (; *text != '\0'; text++) {
        if ((unsigned char)*text < ' ') {
            buffer_format(&with, "\\u%04x", (unsigned)*text);
        } else {
            buffer_add_text(&with, *text == '"' || *text == '\\' ? "\\" : "");
            buffer_add_char(&with, *text);
        }
    }
    buffer_add_char(&with, '"');
    for (const char *at = start; at < end; at++) {
        if (*at == '\n' || *at == '\r') {
            buffer_add_char(&with, *at);
        }
    }
    size_t size = (size_t)(end - start);
    if (with.size != size || memcmp(with.data, start, size) != 0) {
        LIST_PUSH(copy->arena, &copy->edits, (Edit){start, size, buffer_text(&with)});
    }
}

static const char *copy_value(Copy *copy, const char *at, const Json *node);

/* Of a repeated key, the last value counts, at the place of the first. */
typedef struct Repeats {
    Map by_key;
    size_t count;
} Repeats;

typedef struct Member {
    size_t index;
    const char *last; /* where its key was last written */
} Member;

static const char *key_at(const Copy *copy, const char *at) {
    size_t size = (size_t)(skip_string(at) - at);
    if (!memchr(at, '\\', size)) {
        return text_copy_size(copy->arena, at + 1, size - 2);
    }
    Bytes quoted = {(const unsigned char *)at, size};
    return json_string(input_root(input_parse(copy->arena, "", quoted)));
}

static const char *value_after_key(const Copy *copy, const char *key) {
    return skip_space(copy, skip_space(copy, skip_string(key)) + 1);
}

static const char *next_item(const Copy *copy, const char *at) {
    at = skip_space(copy, at);
    return *at == ',' ? skip_space(copy, at + 1) : at;
}

static Repeats find_repeats(const Copy *copy, const char *at) {
    Repeats repeats = {0};
    for (; *at == '"'; at = next_item(copy, skip_value(copy, value_after_key(copy, at)))) {
        const char *key = key_at(copy, at);
        Member *member = map_get(&repeats.by_key, key);
        if (!member) {
            member = ARENA_NEW(copy->arena, Member);
            member->index = repeats.count++;
            map_put(copy->arena, &repeats.by_key, key, member);
        }
        member->last = at;
    }
    return repeats;
}

/* No reader saw it, so nothing is known of its text. */
static const char *copy_overridden(Copy *copy, const char *at) {
    const char *end = skip_value(copy, at);
    const char *text = text_copy_size(copy->arena, at + 1, (size_t)(end - at - 1));
    bool is_stand_in = *at == '"' && stand_in_size(text) + 1 == strlen(text);
    if (memchr(at, '"', (size_t)(end - at)) && !is_stand_in) {
        replace(copy, at, end, stand_in_for(copy->arena, at, (size_t)(end - at), NULL));
    }
    return end;
}

static const char *copy_members(Copy *copy, const char *at, const Json *object) {
    Repeats repeats = copy->has_repeated_keys ? find_repeats(copy, at) : (Repeats){0};
    for (size_t i = 0; *at == '"'; i++) {
        Member member = {i, at};
        if (copy->has_repeated_keys) {
            member = *(const Member *)map_get(&repeats.by_key, key_at(copy, at));
        }
        const Json *node = &object->as.items[member.index];
        if (stand_in_find(node->key)) {
            replace(copy, at, skip_string(at), node->key);
        }
        const char *value = value_after_key(copy, at);
        at = next_item(copy, member.last == at ? copy_value(copy, value, node)
                                               : copy_overridden(copy, value));
    }
    return at;
}

/* Returns where the value ends. */
static const char *copy_value(Copy *copy, const char *at, const Json *node) {
    if (node->type == JSON_OBJECT) {
        return copy_members(copy, skip_space(copy, at + 1), node) + 1;
    }
    if (node->type == JSON_ARRAY && !node->is_packed) {
        at = skip_space(copy, at + 1);
        for (size_t i = 0; i < node->count; i++) {
            at = next_item(copy, copy_value(copy, at, &node->as.items[i]));
        }
        return at + 1;
    }
    const char *end = skip_value(copy, at);
    if (node->is_private) {
        replace(copy, at, end, node->as.string);
    }
    return end;
}

Bytes json_cleaned_copy(const Screen *screen) {
    const JsonFile *file = json_node_file(screen->input->all_documents);
    json_rows_unpack_all(screen->input->all_documents);
    Copy copy = {.arena = screen->arena, .end = file->text->end};
    copy.has_repeated_keys = input_has_remark(screen->input, &CAVEAT_DUPLICATE_KEY);
    for (size_t i = 0; i < file->documents.count; i++) {
        copy_value(&copy, file->starts.items[i], &file->documents.as.items[i]);
    }
    const char *start = NULL;
    const char *rest = json_cut_off_rest(screen, &start);
    size_t size = rest ? (size_t)(copy.end - start) : 0;
    if (rest && (strlen(rest) != size || memcmp(rest, start, size) != 0)) {
        LIST_PUSH(copy.arena, &copy.edits, (Edit){start, size, rest});
    }
    return copy.edits.count > 0 ? source_text_edited(file->text, &copy.edits) : (Bytes){0};
}
