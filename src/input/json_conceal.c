/* Replaces the private text in parsed JSON, before any reader sees it. */
#include "base/map.h"
#include "base/text.h"
#include "input/json_node.h"
#include "input/private.h"

#include <string.h>

typedef struct Concealer {
    Arena *arena;
    Arena *work;
    Map classes; /* by key */
    TextList secrets;
} Concealer;

static Privacy class_of_key(Concealer *concealer, const char *key) {
    Privacy *known = map_get(&concealer->classes, key);
    if (!known) {
        known = ARENA_NEW(concealer->work, Privacy);
        *known = private_class_of(key);
        map_put(concealer->work, &concealer->classes, key, known);
    }
    return *known;
}

/* What holds for a member, given what holds for its object. */
static Privacy narrowed(Privacy outer, Privacy own) {
    if (outer == PRIVACY_SECRET || own == PRIVACY_SECRET) {
        return PRIVACY_SECRET;
    }
    if (outer == PRIVACY_CONTENT) {
        return own == PRIVACY_LABEL ? PRIVACY_UNKNOWN : PRIVACY_CONTENT;
    }
    if (outer == PRIVACY_REMARK && own != PRIVACY_CONTENT && own != PRIVACY_IF_PROSE) {
        return PRIVACY_REMARK;
    }
    return own == PRIVACY_IF_NO_REMARK ? PRIVACY_CONTENT : own;
}

/* In a command line or a header pair, the item after a credential's name is the credential. */
static bool follows_secret_name(const Json *array, size_t index) {
    const char *before = index > 0 ? json_string(&array->as.items[index - 1]) : NULL;
    bool is_name = before && (text_starts_with(before, "--") || array->count == 2);
    return is_name && !strpbrk(before, "= ") && private_class_of(before) == PRIVACY_SECRET;
}

static void conceal_string(Concealer *concealer, Json *node, Privacy privacy) {
    const char *text = node->as.string;
    size_t size = strlen(text);
    node->is_private = private_covers(privacy, text, size);
    /* A long prompt is ordinary. */
    node->is_huge = text_is_huge(text, size) && !(node->is_private && strchr(text, ' '));
    if (privacy == PRIVACY_SECRET) {
        private_remember(concealer->work, &concealer->secrets, text);
    }
    if (node->is_private) {
        node->as.string = PRIVATE_TEXT;
    }
}

static void conceal(Concealer *concealer, Json *node, Privacy privacy) {
    if (node->type == JSON_STRING) {
        conceal_string(concealer, node, privacy);
    }
    for (size_t i = 0; !node->is_packed && i < node->count; i++) {
        Json *item = &node->as.items[i];
        if (item->type < JSON_STRING) {
            continue;
        }
        if (item->key) {
            conceal(concealer, item, narrowed(privacy, class_of_key(concealer, item->key)));
        } else {
            conceal(concealer, item, follows_secret_name(node, i) ? PRIVACY_SECRET : privacy);
        }
    }
}

static void mask(const Concealer *concealer, Json *node) {
    if (node->type == JSON_STRING && !node->is_private) {
        const char *masked = private_mask(concealer->arena, node->as.string, &concealer->secrets);
        node->is_private = masked != node->as.string;
        node->as.string = masked;
    }
    for (size_t i = 0; !node->is_packed && i < node->count; i++) {
        mask(concealer, &node->as.items[i]);
    }
}

void json_conceal(JsonFile *file) {
    Concealer concealer = {.arena = file->text->arena, .work = arena_child(file->text->arena)};
    conceal(&concealer, &file->documents, PRIVACY_UNKNOWN);
    mask(&concealer, &file->documents);
    arena_release(concealer.work);
}
