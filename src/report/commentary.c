/* The author's notes, and the values that they quote by id. */
#include "base/sort.h"
#include "base/text.h"
#include "caveats/statistics.h"
#include "report/notes.h"
#include "report/parts.h"

#include <string.h>

enum {
    SUGGESTIONS = 3,
    COMPARED_BYTES = 120
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein's distance, between the first COMPARED_BYTES of each. */
static size_t edit_distance(const char *a, const char *b) {
    size_t row[COMPARED_BYTES + 1];
    size_t width = least(strlen(b), COMPARED_BYTES);
    for (size_t k = 0; k <= width; k++) {
        row[k] = k;
    }
    for (size_t i = 0; i < COMPARED_BYTES && a[i] != '\0'; i++) {
        size_t diagonal = row[0]++;
        for (size_t k = 1; k <= width; k++) {
            size_t replaced = diagonal + (a[i] != b[k - 1]);
            diagonal = row[k];
            row[k] = least(replaced, least(row[k], row[k - 1]) + 1);
        }
    }
    return row[width];
}

typedef struct Candidate {
    const char *id;
    double distance;
} Candidate;

static int compare_by_distance(const void *a, const void *b) {
    return compare_numbers(((const Candidate *)a)->distance, ((const Candidate *)b)->distance);
}

/* A slip in the metric or the statistic weighs more than labels that were left off. */
static double id_distance(Arena *arena, const char *wanted, const char *id) {
    static const double NAME_WEIGHT = 20;
    const char *wanted_name = text_copy_size(arena, wanted, strcspn(wanted, "@"));
    const char *name = text_copy_size(arena, id, strcspn(id, "@"));
    return NAME_WEIGHT * (double)edit_distance(wanted_name, name) +
           (double)edit_distance(wanted, id);
}

const char *commentary_nearest_ids(const Composer *composer, const char *wanted, const char *open,
                                   const char *close) {
    Arena *arena = composer->arena;
    const ValueList *values = &composer->analysis->values;
    Candidate *candidates = ARENA_ARRAY(arena, Candidate, values->count);
    for (size_t i = 0; i < values->count; i++) {
        const char *id = values->items[i]->id;
        candidates[i] = (Candidate){id, id_distance(arena, wanted, id)};
    }
    sort_stable(arena, candidates, values->count, sizeof *candidates, compare_by_distance);
    TextList nearest = {0};
    for (size_t i = 0; i < least(values->count, SUGGESTIONS); i++) {
        LIST_PUSH(arena, &nearest, text_format(arena, "%s%s%s", open, candidates[i].id, close));
    }
    return nearest.count > 0 ? text_list_join(arena, &nearest, " and ") : "none";
}

void commentary_fill_value(Markup *markup, Node *parent, const char *id, Place place) {
    Composer *composer = markup->composer;
    const Value *value = analysis_find(composer->analysis, id);
    if (!value) {
        const char *shown = text_shortened(composer->arena, id, COMPARED_BYTES);
        context_fail_at(arena_context(composer->arena), INQUEST_ERROR_INPUT, place,
                        "no value has the id {{%s}}; the nearest are %s", shown,
                        commentary_nearest_ids(composer, shown, "{{", "}}"));
    }
    prose(composer, parent, value->is_upper_bound ? "at most {precise}" : "{precise}", value);
    /* A quoted number may be lifted from here, so it shows even the marks that all share. */
    CaveatList caveats = notes_by_gravity(composer->arena, &value->caveats);
    for (size_t i = 0; i < caveats.count; i++) {
        const Caveat *caveat = caveats.items[i];
        if (!caveat_is(caveat, &CAVEAT_WEAK_PERCENTILE)) {
            notes_add_mark(composer, parent, notes_use_of(composer, caveat));
        }
    }
}

void part_notes(Composer *composer, Node *parent) {
    const Options *options = composer->analysis->options;
    const inquest_file *file = options_file(options, INQUEST_ROLE_NOTES);
    if (!file) {
        return;
    }
    Node *section = compose_fixed_section(composer, parent, "notes", "The author’s notes");
    const char *label = text_format(composer->arena, "Commentary by %s, not by inquest",
                                    options->author ? options->author : "the author");
    Node *commentary = node_add_leaf(composer->arena, section, NODE_COMMENTARY, label);
    Markup markup = {.composer = composer,
                     .name = file->name,
                     .fill_inline = commentary_fill_value,
                     .fixed_ids = ""};
    markup_convert(&markup, file_bytes(file), commentary, section->first->level + 1);
}
