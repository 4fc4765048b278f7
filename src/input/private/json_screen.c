/* Screens parsed JSON in place. */
#include "base/text.h"
#include "caveats/saving.h"
#include "input/json_node.h"
#include "input/json_rows.h"
#include "input/private/screen.h"

#include <string.h>

/* A smaller number under a credential's name is a count. */
static const double LEAST_SECRET_NUMBER = 1000;

typedef struct Walk {
    Screen *screen;
    bool decides; /* or only notices */
} Walk;

/* Rows have the same keys in the same order, and equal keys are mostly one string. */
static Spot *spot_below(Screen *screen, Spot *spot, const Json *item, size_t index) {
    if (!item->key) {
        return spot_item(screen, spot);
    }
    bool is_in_order =
        index < spot->in_order.count && spot->in_order.items[index]->key == item->key;
    return is_in_order ? spot->in_order.items[index] : spot_member(screen, spot, item->key);
}

/* The name that a text has beside it: {"name": "api_key", "value": X} or ["Authorization", X]. */
static const char *name_beside(const Json *holder, size_t index, const char *before) {
    const Json *item = &holder->as.items[index];
    if (!item->key) {
        return before && (holder->count == 2 || text_starts_with(before, "--")) &&
                       !strpbrk(before, "= ")
                   ? before
                   : NULL;
    }
    if (*item->key != 'v' || !text_equal(item->key, "value")) {
        return NULL;
    }
    const char *name = json_string(json_peek(holder, "name"));
    return name ? name : json_string(json_peek(holder, "key"));
}

static Sighting sighting_of(Screen *screen, const Json *node, const Spot *spot, const char *name) {
    Sighting sighting = {.text = node->as.string, .kind = spot->place.kind};
    TextKind named = name ? screen_kind_of(screen, name) : TEXT_UNKNOWN;
    bool is_vague = sighting.kind == TEXT_UNKNOWN && (node->key || kind_is_withheld(named));
    bool is_pair = node->key || sighting.kind == TEXT_UNKNOWN || sighting.kind >= TEXT_ADDRESS;
    if ((named == TEXT_SECRET && is_pair) || (is_vague && named != TEXT_UNKNOWN)) {
        sighting.kind = named;
    }
    sighting.is_released =
        spot->release == RELEASE_SOME && screen_releases(screen, json_pointer(screen->arena, node));
    return sighting;
}

static void replace(Screen *screen, Json *node, const char *text) {
    screen->is_changed = true;
    *node = (Json){.parent = node->parent,
                   .key = node->key,
                   .type = JSON_STRING,
                   .is_private = true,
                   .as.string = text};
}

/* A prompt as token ids, a PIN, a variable's value. NULL if the numbers may be shown. */
static const char *stand_in_of_numbers(Screen *screen, const Json *node, const Spot *spot) {
    TextKind kind = spot->place.kind;
    bool is_released = spot->release == RELEASE_ALL && kind != TEXT_SECRET;
    if (kind < TEXT_CONTENT || is_released || screen->screening.strictness != SCREEN_STRICTLY) {
        return NULL;
    }
    if (node->is_packed) {
        bool is_prompt = kind == TEXT_TOKEN_IDS && node->decimals == 0;
        return is_prompt ? stand_in_for_numbers(screen->arena, node->count) : NULL;
    }
    bool is_pin = kind == TEXT_SECRET && node->is_integer &&
                  json_number(node) >= LEAST_SECRET_NUMBER &&
                  !text_equal_any_case(spot->place.key, "token");
    bool is_variable = kind == TEXT_VARIABLE && node->key && ascii_lower(*node->key) != *node->key;
    if (!is_pin && !is_variable) {
        return NULL;
    }
    Telling telling = name_tunes_engine(spot->place.key) ? WITH_DIGEST : WITHOUT_DIGEST;
    return mask_whole(&screen->masker, json_scalar_text(screen->arena, node), telling);
}

static void visit_string(const Walk *walk, Json *node, Spot *spot, Sighting sighting) {
    if (node->is_private) {
        return;
    }
    if (!walk->decides) {
        screen_notice(walk->screen, spot, sighting);
        return;
    }
    const char *shown = screen_decide(walk->screen, spot, sighting);
    if (shown != sighting.text) {
        replace(walk->screen, node, shown);
    }
    node->is_huge = text_is_huge(shown, strlen(shown));
}

static void visit_numbers(const Walk *walk, Json *node, Spot *spot) {
    const char *stand_in = walk->decides ? stand_in_of_numbers(walk->screen, node, spot) : NULL;
    if (stand_in) {
        replace(walk->screen, node, stand_in);
        screen_record(walk->screen, spot, stand_in);
    }
}

static void visit_items(const Walk *walk, Json *holder, Spot *spot) {
    const char *before = NULL;
    for (size_t i = 0; i < holder->count; i++) {
        Json *item = &holder->as.items[i];
        Spot *below = spot_below(walk->screen, spot, item, i);
        const char *text = json_string(item);
        if (text) {
            Sighting sighting =
                sighting_of(walk->screen, item, below, name_beside(holder, i, before));
            sighting.before = !item->key && sighting.kind == TEXT_COMMAND ? before : NULL;
            visit_string(walk, item, below, sighting);
        } else if (item->type == JSON_NUMBER || item->is_packed) {
            visit_numbers(walk, item, below);
        } else {
            visit_items(walk, item, below);
        }
        before = text;
        item->key = walk->decides && item->key ? below->shown_key : item->key;
    }
}

/* Only a row in which something is withheld gets nodes. */
static void visit_column(const Walk *walk, const JsonFile *file, size_t index, Spot *spot) {
    const JsonColumn *column = &file->rows->columns.items[index];
    const char *passed = NULL;
    size_t row = 0;
    while (row < file->rows->count) {
        Json cell = json_rows_cell(column, row);
        if (cell.type == JSON_NUMBER) {
            visit_numbers(walk, &cell, spot);
        } else if (cell.type == JSON_STRING && cell.as.string != passed) {
            visit_string(walk, &cell, spot, sighting_of(walk->screen, &cell, spot, NULL));
            passed = cell.is_private || stand_in_find(cell.as.string) ? NULL : cell.as.string;
        }
        if (cell.is_private) {
            cell.parent = &file->documents.as.items[file->rows->documents[row]];
            json_node_items(cell.parent)[index] = cell;
        }
        bool has_passed = cell.type == JSON_STRING && cell.as.string == passed;
        row = has_passed ? json_rows_past_equal(file->rows, column, row) : row + 1;
    }
}

static void visit_rows(const Walk *walk, const JsonFile *file) {
    Screen *screen = walk->screen;
    Spot **spots = ARENA_ARRAY(screen->arena, Spot *, file->rows->columns.count);
    for (size_t i = 0; i < file->rows->columns.count; i++) {
        JsonColumn *column = &file->rows->columns.items[i];
        spots[i] = spot_member(screen, screen->root, column->key);
        column->key = walk->decides ? spots[i]->shown_key : column->key;
    }
    for (size_t i = 0; i < file->rows->columns.count; i++) {
        if (file->rows->columns.items[i].has_strings || spots[i]->place.kind >= TEXT_CONTENT) {
            visit_column(walk, file, i, spots[i]);
        }
    }
}

static void visit_documents(const Walk *walk, const JsonFile *file) {
    Spot *root = walk->screen->root;
    for (size_t i = 0; i < file->documents.count; i++) {
        Json *document = &file->documents.as.items[i];
        if (document->type == JSON_STRING) {
            visit_string(walk, document, root, sighting_of(walk->screen, document, root, NULL));
        } else if (!document->is_packed) {
            visit_items(walk, document, root);
        }
    }
    if (file->rows) {
        visit_rows(walk, file);
    }
}

/* The remark on a repeated key was worded before the keys were screened. */
static void screen_remark(Screen *screen, InputRemark *remark) {
    Buffer pointer = buffer_new(screen->arena);
    for (const char *at = remark->pointer; at && *at == '/';) {
        size_t size = strcspn(++at, "/");
        buffer_format(&pointer, "/%s",
                      policy_name(&screen->masker, text_copy_size(screen->arena, at, size)));
        at += size;
    }
    remark->pointer = remark->pointer ? buffer_text(&pointer) : NULL;
    remark->arguments[0] = policy_name(&screen->masker, remark->arguments[0]);
}

const char *json_cut_off_rest(const Screen *screen, const char **start) {
    const JsonFile *file = json_node_file(screen->input->all_documents);
    if (file->starts.count == file->documents.count) {
        return NULL;
    }
    *start = file->starts.items[file->documents.count];
    const char *rest = text_copy_size(screen->arena, *start, (size_t)(file->text->end - *start));
    if (text_starts_with(rest, "{\"") && private_is_withheld(rest + 2)) {
        return rest;
    }
    return text_format(screen->arena, "{\"%s",
                       stand_in_for(screen->arena, rest, strlen(rest), NULL));
}

void json_screen(Screen *screen) {
    Input *input = screen->input;
    const JsonFile *file = json_node_file(input->all_documents);
    /* Texts that are released by their pointers, or listed, are met one by one. */
    if (screen->released.count > 0 || screen->screening.lists_texts) {
        json_rows_unpack_all(input->all_documents);
    }
    visit_documents(&(Walk){screen, false}, file);
    visit_documents(&(Walk){screen, true}, file);
    for (size_t i = 0; i < input->remarks.count; i++) {
        if (text_equal(input->remarks.items[i].type->text, CAVEAT_DUPLICATE_KEY.text)) {
            screen_remark(screen, &input->remarks.items[i]);
        }
    }
    const char *start = NULL;
    const char *rest = json_cut_off_rest(screen, &start);
    if (rest) {
        screen->is_changed = true;
        screen_record(screen, spot_apart(screen, "the line that is cut off", TEXT_CONTENT),
                      rest + 2);
    }
}
