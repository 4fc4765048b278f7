/* The places of one file, and the labels under its keys. */
#include "input/private/screen.h"

#include "base/text.h"
#include "input/private/shapes.h"

#include <string.h>

enum {
    LONGEST_PLACE = 200,
    LONGEST_REMEMBERED = 200,
    MOST_PHRASES = 100 /* a key with more different ones holds content, however short */
};

/* What was seen under one key: in one file, or in the ledger. */
struct Labels {
    const char *key;
    const char *first;
    bool is_telling;  /* there is a second */
    bool has_prose;   /* so its short texts are no labels either */
    bool was_refused; /* for want of a second */
    Map phrases;
};

TextKind screen_kind_of(Screen *screen, const char *name) {
    LabelLedger *ledger = screen->screening.ledger;
    TextKind *kind = map_get(&ledger->kinds, name);
    if (!kind) {
        kind = ARENA_NEW(ledger->arena, TextKind);
        *kind = kind_of_name(name);
        map_put(ledger->arena, &ledger->kinds, text_copy(ledger->arena, name), kind);
    }
    return *kind;
}

/* Whether the pattern is the pointer or lies above it. A "*" in either stands for any step. */
static Release release_by(const char *pattern, const char *pointer) {
    Release release = RELEASE_ALL;
    while (*pattern == '/' && *pointer == '/') {
        size_t wanted = strcspn(++pattern, "/");
        size_t found = strcspn(++pointer, "/");
        bool is_same = wanted == found && memcmp(pattern, pointer, found) == 0;
        if (!is_same && (wanted != 1 || *pattern != '*')) {
            if (found != 1 || *pointer != '*' || !ascii_is_digit(*pattern)) {
                return RELEASE_NONE;
            }
            release = RELEASE_SOME;
        }
        pattern += wanted;
        pointer += found;
    }
    return *pattern == '\0' ? release : RELEASE_NONE;
}

bool screen_releases(const Screen *screen, const char *pointer) {
    for (size_t i = 0; i < screen->released.count; i++) {
        if (release_by(screen->released.items[i], pointer) == RELEASE_ALL) {
            return true;
        }
    }
    return false;
}

static void find_release(Screen *screen, Spot *spot) {
    LabelLedger *ledger = screen->screening.ledger;
    for (size_t i = 0; i < screen->released.count; i++) {
        Release release = release_by(screen->released.items[i], spot->pointer);
        spot->release = release > spot->release ? release : spot->release;
        if (release != RELEASE_NONE) {
            map_put(ledger->arena, &ledger->released, screen->screening.released.items[i / 2],
                    ledger);
        }
    }
}

static Spot *spot_new(Screen *screen, Spot *parent, const char *step) {
    Buffer pointer = buffer_new(screen->arena);
    buffer_add_text(&pointer, text_shortened(screen->arena, parent->pointer, LONGEST_PLACE));
    json_pointer_add_key(&pointer, step);
    Spot *spot = ARENA_NEW(screen->arena, Spot);
    spot->parent = parent;
    spot->pointer = buffer_text(&pointer);
    spot->use.place = text_shortened(screen->arena, spot->pointer, LONGEST_PLACE);
    spot->release = parent->release;
    find_release(screen, spot);
    LIST_PUSH(screen->arena, &screen->spots, spot);
    return spot;
}

/* "--column error=why" and "--group-by arm" say what a column holds. */
static TextKind kind_asked_for(Screen *screen, const char *key) {
    TextKind own = screen_kind_of(screen, key);
    const Screening *screening = &screen->screening;
    for (size_t i = 0; i < screening->columns.count && own != TEXT_SECRET; i++) {
        const char *given = screening->columns.items[i];
        size_t size = strcspn(given, "=");
        if (given[size] == '=' && text_equal_any_case(given + size + 1, key)) {
            TextKind kind = screen_kind_of(screen, text_copy_size(screen->arena, given, size));
            return kind == TEXT_UNKNOWN || kind_is_withheld(kind) ? own : kind;
        }
    }
    for (size_t i = 0; i < screening->group_by.count; i++) {
        bool may_be_label = own == TEXT_UNKNOWN || own == TEXT_CONTENT;
        if (may_be_label && text_equal_any_case(screening->group_by.items[i], key)) {
            return TEXT_SETTING;
        }
    }
    return own;
}

Spot *spot_member(Screen *screen, Spot *object, const char *key) {
    Spot *spot = map_get(&object->members, key);
    if (spot) {
        return spot;
    }
    bool is_screened = screen->screening.strictness == SCREEN_STRICTLY;
    const char *shown_key = is_screened ? policy_name(&screen->masker, key) : key;
    spot = spot_new(screen, object, shown_key);
    spot->key = key;
    spot->shown_key = shown_key;
    spot->place = place_of_member(&object->place, shown_key, kind_asked_for(screen, shown_key));
    screen->is_changed |= shown_key != key;
    if (stand_in_find(shown_key)) {
        screen_record(screen, spot, shown_key);
    }
    object->describes_run |= object->place.is_in_row && name_is_of_whole_run(shown_key);
    map_put(screen->arena, &object->members, key, spot);
    LIST_PUSH(screen->arena, &object->in_order, spot);
    return spot;
}

Spot *spot_item(Screen *screen, Spot *list) {
    if (!list->item) {
        list->item = spot_new(screen, list, "*");
        list->item->place = place_of_item(&list->place);
    }
    return list->item;
}

Spot *spot_apart(Screen *screen, const char *description, TextKind kind) {
    Spot *spot = ARENA_NEW(screen->arena, Spot);
    *spot = (Spot){.pointer = "", .place = {.key = "", .kind = kind}, .use.place = description};
    LIST_PUSH(screen->arena, &screen->spots, spot);
    return spot;
}

Screen *screen_new(Input *input, Screening screening, const char *rows) {
    Arena *arena = input->arena;
    Screen *screen = ARENA_NEW(arena, Screen);
    *screen =
        (Screen){.arena = arena, .input = input, .screening = screening, .masker.arena = arena};
    /* Each value twice: as it is, and as a place within any row. */
    for (size_t i = 0; i < screening.released.count; i++) {
        const char *given = screening.released.items[i];
        Buffer name = buffer_new(arena);
        json_pointer_add_key(&name, given);
        const char *pointer = *given == '/' ? given : buffer_text(&name);
        LIST_PUSH(arena, &screen->released, pointer);
        LIST_PUSH(arena, &screen->released, text_format(arena, "%s%s", rows, pointer));
    }
    screen->root = spot_apart(screen, "/", TEXT_UNKNOWN);
    screen->root->pointer = rows;
    screen->root->place.is_in_row = *rows != '\0';
    return screen;
}

static Labels *labels_of(Screen *screen, Spot *spot) {
    if (!spot->labels) {
        spot->labels = map_get(&screen->labels, spot->place.key);
    }
    if (!spot->labels) {
        spot->labels = ARENA_NEW(screen->arena, Labels);
        spot->labels->key = spot->place.key;
        map_put(screen->arena, &screen->labels, spot->place.key, spot->labels);
        LIST_PUSH(screen->arena, &screen->all_labels, spot->labels);
    }
    return spot->labels;
}

static void add_label(Arena *arena, Labels *labels, const char *label) {
    if (!labels->first) {
        labels->first = text_copy(arena, label);
    }
    labels->is_telling |= !text_equal(labels->first, label);
}

static void notice_label(Screen *screen, Labels *labels, const char *text) {
    bool has_words = strchr(text, ' ') != NULL;
    bool is_known = has_words ? map_get(&labels->phrases, text) != NULL : labels->is_telling;
    if (labels->has_prose || is_known || text_equal(text, labels->first) || text_is_blank(text) ||
        private_is_withheld(text)) {
        return;
    }
    if (has_words && !shape_is_plain(text)) {
        map_put(screen->arena, &labels->phrases, text_copy(screen->arena, text), labels);
        labels->has_prose = labels->phrases.count > MOST_PHRASES || shape_is_prose(text);
    }
    if (policy_is_label(text) && mask_credentials(&screen->masker, text, LINKS_TO_HOSTS) == text) {
        add_label(screen->arena, labels, text);
    }
}

static bool may_be_label(TextKind kind) {
    return kind == TEXT_UNKNOWN || kind == TEXT_VARIABLES;
}

/* A bare list of words may label a column beside it. One of phrases is more likely prompts. */
static bool is_listed_phrase(const Spot *spot, const char *text) {
    return spot->place.is_in_list && strchr(text, ' ');
}

void screen_notice(Screen *screen, Spot *spot, Sighting sighting) {
    if (sighting.kind == TEXT_SECRET || sighting.kind == TEXT_KEY_LIKE) {
        masker_remember(&screen->masker, sighting.text);
    } else if (may_be_label(sighting.kind) && !is_listed_phrase(spot, sighting.text)) {
        notice_label(screen, labels_of(screen, spot), sighting.text);
    }
}

static bool is_telling(Screen *screen, Spot *spot) {
    Labels *own = labels_of(screen, spot);
    if (own->has_prose || !own->first || own->is_telling) {
        return own->is_telling && !own->has_prose;
    }
    const Labels *others = map_get(&screen->screening.ledger->labels, own->key);
    bool differs = others && (others->is_telling || !text_equal(others->first, own->first));
    own->was_refused = !differs && !shape_is_plain(own->first);
    return differs;
}

void screened_keep_labels(const Screened *screened) {
    const Screen *screen = screened->screen;
    LabelLedger *ledger = screen->screening.ledger;
    for (size_t i = 0; i < screen->all_labels.count; i++) {
        const Labels *own = screen->all_labels.items[i];
        if (own->has_prose || !own->first) {
            continue;
        }
        Labels *kept = map_get(&ledger->labels, own->key);
        if (!kept) {
            kept = ARENA_NEW(ledger->arena, Labels);
            map_put(ledger->arena, &ledger->labels, text_copy(ledger->arena, own->key), kept);
        }
        add_label(ledger->arena, kept, own->first);
        kept->is_telling |= own->is_telling;
        kept->was_refused |= own->was_refused;
        ledger->has_erred |= kept->is_telling && kept->was_refused;
    }
}

static void list_text(Screen *screen, TextUse *use, const char *shown) {
    if (text_is_blank(shown) || private_is_withheld(shown) || shape_is_plain(shown)) {
        return;
    }
    use->shown_count++;
    if (use->has_more_texts || text_list_contains(&use->texts, shown)) {
        return;
    }
    use->has_more_texts = use->texts.count == MOST_LISTED_TEXTS;
    if (!use->has_more_texts) {
        LIST_PUSH(screen->arena, &use->texts, text_copy(screen->arena, shown));
    }
}

void screen_record(Screen *screen, Spot *spot, const char *shown) {
    const char *at = stand_in_find(shown);
    spot->use.withheld_count += at != NULL;
    for (; at; at = stand_in_find(at + 1)) {
        spot->use.withheld_characters += stand_in_length(at);
    }
    if (screen->screening.lists_texts) {
        list_text(screen, &spot->use, shown);
    }
}

static const char *decide(Screen *screen, Spot *spot, Sighting sighting) {
    const Spot *row = spot->key ? spot->parent : spot;
    Standing standing = {.kind = sighting.kind, .key = spot->place.key, .before = sighting.before};
    standing.is_of_request = spot->place.is_in_row && !row->describes_run;
    standing.is_released = sighting.is_released || spot->release == RELEASE_ALL;
    standing.is_lenient = screen->screening.strictness == SCREEN_LENIENTLY;
    standing.is_telling = may_be_label(sighting.kind) && !is_listed_phrase(spot, sighting.text) &&
                          is_telling(screen, spot);
    const char *shown = policy_apply(&screen->masker, sighting.text, &standing);
    return text_equal(shown, sighting.text) ? sighting.text : shown;
}

const char *screen_decide(Screen *screen, Spot *spot, Sighting sighting) {
    const char *shown = sighting.text;
    bool is_usual = sighting.kind == spot->place.kind && !sighting.before && !sighting.is_released;
    if (is_usual && text_equal(sighting.text, spot->first_text)) {
        shown = spot->first_shown ? spot->first_shown : shown;
    } else if (screen->screening.strictness != SCREEN_NOTHING) {
        shown = decide(screen, spot, sighting);
        if (is_usual && !spot->first_text && strlen(sighting.text) <= LONGEST_REMEMBERED) {
            spot->first_text = text_copy(screen->arena, sighting.text);
            spot->first_shown = shown == sighting.text ? NULL : shown;
        }
    }
    screen->is_changed |= shown != sighting.text;
    screen_record(screen, spot, shown);
    return shown;
}
