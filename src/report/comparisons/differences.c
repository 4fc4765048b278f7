/* What differs in the two sides' identity, which a reader must know before any number. */
#include "base/text.h"
#include "report/comparisons/parts.h"

enum {
    MAX_SPELLED_OUT = 2,
    MAX_SPELLED_SIZE = 60
};

static TextList known_differences(Arena *arena, const Comparisons *comparisons) {
    TextList names = {0};
    for (size_t i = 0; i < comparisons->differences.count; i++) {
        const Difference *difference = &comparisons->differences.items[i];
        if (difference->bearing != BEARING_UNKNOWN) {
            text_list_add_once(arena, &names, difference->name);
        }
    }
    return names;
}

static const char *spelled_out(Arena *arena, const Difference *difference) {
    if (difference->bearing == BEARING_ON_METRIC) {
        return difference->name;
    }
    return text_format(arena, "%s (%s against %s)", difference->name,
                       text_shortened(arena, difference->base, MAX_SPELLED_SIZE),
                       text_shortened(arena, difference->candidate, MAX_SPELLED_SIZE));
}

void differences_write(Composer *composer, Node *finding, const Finding *record) {
    const Comparisons *comparisons = record->subject;
    Arena *arena = composer->arena;
    TextList names = known_differences(arena, comparisons);
    TextList phrases = {0};
    for (size_t i = 0; i < comparisons->differences.count; i++) {
        const Difference *difference = &comparisons->differences.items[i];
        if (difference->bearing != BEARING_UNKNOWN) {
            LIST_PUSH(arena, &phrases, spelled_out(arena, difference));
        }
    }
    if (names.count == 0) {
        prose(composer, finding,
              "Base and candidate differ in nothing that both record, so the files do not say "
              "what was changed.");
    } else {
        prose(composer, finding, "Base and candidate differ in {text}.",
              text_list_join(arena, phrases.count <= MAX_SPELLED_OUT ? &phrases : &names, " and "));
    }
    if (comparisons->unrecorded.count > 0) {
        prose(composer, finding, " Neither records the {text}.",
              text_list_join(arena, &comparisons->unrecorded, " or "));
    }
}

static void add_table(Composer *composer, Node *section, const Comparisons *comparisons) {
    static const char *const BEARINGS[] = {[BEARING_UNDER_TEST] = "Under test",
                                           [BEARING_ON_ALL] = "Nothing can be compared",
                                           [BEARING_ON_METRIC] = "This metric cannot be compared",
                                           [BEARING_UNKNOWN] = "May differ"};
    Table *table = table_begin(composer, section, "differences",
                               "Identity in which the sides differ, or may differ.");
    table_column(table, "Field");
    table_column(table, "Base");
    table_column(table, "Candidate");
    table_column(table, "Bearing");
    for (size_t i = 0; i < comparisons->differences.count; i++) {
        const Difference *difference = &comparisons->differences.items[i];
        table_text(table, text_capitalised(composer->arena, difference->name));
        table_text(table, difference->base ? difference->base : "not recorded");
        table_text(table, difference->candidate ? difference->candidate : "not recorded");
        table_text(table, BEARINGS[difference->bearing]);
    }
    table_end(table);
}

void differences_compose(Composer *composer, const Comparisons *comparisons) {
    TextList names = known_differences(composer->arena, comparisons);
    if (comparisons->differences.count == 0) {
        return;
    }
    Node *section = compose_opening_section(composer, "differences");
    if (names.count == 0) {
        prose(composer, section->first, "One side records what the other does not");
    } else {
        prose(composer, section->first, "The sides differ in {text}",
              text_list_join(composer->arena, &names, " and "));
    }
    add_table(composer, section, comparisons);
}
