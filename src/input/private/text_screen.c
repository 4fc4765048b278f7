/* Puts console text together again from its cleaned lines, as a file or within JSON's strings. */
#include "base/text.h"
#include "input/json_node.h"
#include "input/json_rows.h"
#include "input/private/screen.h"

#include <string.h>

/* One string's lines among those of all. */
typedef struct Passage {
    Json *node;
    size_t first;
    size_t end;
} Passage;

typedef struct Gathering {
    Screen *screen;
    Transcript text;
    LIST(Passage) passages;
} Gathering;

/* Every line keeps its number. A progress bar's share one. */
static const char *joined(Arena *arena, const Transcript *text, const TextList *lines,
                          Passage passage) {
    Buffer out = buffer_new(arena);
    for (size_t i = passage.first; i < passage.end; i++) {
        const Line *line = &text->lines.items[i];
        if (i > passage.first) {
            bool is_same = line[-1].number == line->number && line[-1].part == line->part;
            buffer_add_char(&out, is_same ? '\r' : '\n');
        }
        buffer_add_text(&out, lines->items[i]);
    }
    return buffer_text(&out);
}

void text_screen(Screen *screen) {
    const Transcript *text = screen->input->transcript;
    const SourceText *source = screen->input->text;
    TextList lines = screen->screening.clean_text(screen, text);
    /* A terminal's codes may hide an address. */
    screen->is_changed =
        memchr(source->start, '\x1b', (size_t)(source->end - source->start)) != NULL;
    for (size_t i = 0; i < lines.count; i++) {
        const char *whole = text->lines.items[i].whole;
        screen->is_changed |= !text_equal(lines.items[i], whole + strspn(whole, " "));
    }
    if (screen->is_changed) {
        const char *copy = joined(screen->arena, text, &lines, (Passage){.end = lines.count});
        copy = text->is_unended ? copy : text_format(screen->arena, "%s\n", copy);
        screen->copy = bytes_of_text(copy);
    }
}

static void gather(Gathering *gathering, Json *node, const TextPlace *place) {
    Screen *screen = gathering->screen;
    bool is_prose = place->kind >= TEXT_CAVEAT && place->kind <= TEXT_CONCLUSION;
    if (json_string(node) && strpbrk(node->as.string, " \n") && !is_prose) {
        Passage passage = {.node = node, .first = gathering->text.lines.count};
        transcript_add(&gathering->text, screen->input->text, node->as.string);
        passage.end = gathering->text.lines.count;
        LIST_PUSH(screen->arena, &gathering->passages, passage);
    }
    for (size_t i = 0; !node->is_packed && i < json_count(node); i++) {
        Json *item = &node->as.items[i];
        TextPlace below = item->key
                              ? place_of_member(place, item->key, screen_kind_of(screen, item->key))
                              : place_of_item(place);
        gather(gathering, item, &below);
    }
}

static bool shows_any(const TextList *lines, Passage passage) {
    for (size_t i = passage.first; i < passage.end; i++) {
        if (!private_is_withheld(lines->items[i]) && !text_is_blank(lines->items[i])) {
            return true;
        }
    }
    return false;
}

void text_screen_strings(Screen *screen) {
    Gathering gathering = {.screen = screen};
    json_rows_unpack_all(screen->input->all_documents);
    gather(&gathering, (Json *)screen->input->all_documents, &(TextPlace){.key = ""});
    TextList lines = screen->screening.clean_text(screen, &gathering.text);
    for (size_t i = 0; i < gathering.passages.count; i++) {
        Passage passage = gathering.passages.items[i];
        Json *node = passage.node;
        if (shows_any(&lines, passage) && screen->screening.strictness != SCREEN_NOTHING) {
            const char *ending = text_ends_with(node->as.string, "\n") ? "\n" : "";
            const char *text = joined(screen->arena, &gathering.text, &lines, passage);
            node->as.string = text_format(screen->arena, "%s%s", text, ending);
            node->is_private = true;
            screen->is_changed = true;
        }
    }
}
