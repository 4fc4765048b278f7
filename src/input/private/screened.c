/* Screening a file of any kind, and its cleaned copy. */
#include "base/text.h"
#include "caveats/saving.h"
#include "input/private/screen.h"

#include <string.h>

bool input_has_remark(const Input *input, const CaveatType *type) {
    for (size_t i = 0; i < input->remarks.count; i++) {
        if (text_equal(input->remarks.items[i].type->text, type->text)) {
            return true;
        }
    }
    return false;
}

static void list_uses(Screened *screened) {
    Screen *screen = screened->screen;
    for (size_t i = 0; i < screen->spots.count; i++) {
        Spot *spot = screen->spots.items[i];
        TextKind kind = spot->place.kind;
        spot->use.kind = kind_name(kind);
        spot->use.is_releasable = *spot->pointer != '\0' && kind != TEXT_KEY_LIKE &&
                                  kind < TEXT_SECRET_OR_CAVEAT && kind != TEXT_CAVEAT &&
                                  kind != TEXT_CONCLUSION && spot->release != RELEASE_ALL;
        if (spot->use.withheld_count + spot->use.shown_count > 0) {
            LIST_PUSH(screen->arena, &screened->uses, &spot->use);
        }
    }
}

static const char *rows_pointer(const Input *input) {
    if (input->csv) {
        return "/line/*";
    }
    return input_document_count(input) > 1 ? "/*" : "";
}

static void screen_by_kind(Screen *screen) {
    if (screen->input->csv) {
        csv_screen(screen);
    } else if (screen->input->transcript) {
        text_screen(screen);
    } else if (screen->screening.clean_text) {
        /* The readers of console text look at a file's text, and not at its nodes. */
        text_screen_strings(screen);
        json_screen(screen);
        screen->copy = json_cleaned_copy(screen);
    } else {
        json_screen(screen);
    }
    if (screen->screening.strictness == SCREEN_NOTHING) {
        screen->copy = (Bytes){0};
    }
}

const Screened *input_screen(Input *input, Screening screening) {
    Screened *screened = ARENA_NEW(input->arena, Screened);
    Screen *screen = screen_new(input, screening, rows_pointer(input));
    screened->screen = screen;
    screen_by_kind(screen);
    const EditList *edits = input->csv ? &screen->edits : NULL;
    screened->input = screen->copy.data ? input_parse_cleaned(input, screen->copy, edits) : input;
    screened->may_need_cleaning = screen->is_changed || input->is_mended ||
                                  input_has_remark(input, &CAVEAT_DUPLICATE_KEY) ||
                                  input_has_remark(input, &CAVEAT_GZIP_LEFT_OVER);
    list_uses(screened);
    return screened;
}

Bytes screened_copy(const Screened *screened) {
    const Screen *screen = screened->screen;
    const Input *input = screen->input;
    Bytes copy = screen->copy;
    if (!copy.data && input_document_count(input) > 0 && screened->may_need_cleaning) {
        copy = json_cleaned_copy(screen);
    }
    /* What follows a gzip stream, or was blanked out, was never looked at. */
    if (!copy.data && (input->is_mended || input_has_remark(input, &CAVEAT_GZIP_LEFT_OVER))) {
        const SourceText *text = input->text;
        copy = (Bytes){(const unsigned char *)text->start, (size_t)(text->end - text->start)};
    }
    return copy;
}
