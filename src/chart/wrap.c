/* Fitting text to a width. */
#include "chart/wrap.h"

#include "base/text.h"
#include "base/utf8.h"

#include <string.h>

#define ELLIPSIS "\u2026"

static const double FALLBACK_SLACK = 1.05;
static const double ROUNDING = 1e-6; /* lets a text fit its own width */

double wrap_width(Lettering lettering, const char *text) {
    return font_text_width(lettering.font, text, lettering.size) * FALLBACK_SLACK;
}

static double next_width(Lettering lettering, const char **cursor) {
    char character[UTF8_MAX_SIZE + 1] = {0};
    utf8_encode(utf8_next(cursor), character);
    return wrap_width(lettering, character);
}

/* After a space if possible, else after punctuation, else anywhere but at the start. */
static const char *line_end(Lettering lettering, const char *text, double width) {
    const char *after_space = NULL;
    const char *after_punctuation = NULL;
    const char *cursor = text;
    while (*cursor) {
        const char *character = cursor;
        width -= next_width(lettering, &cursor);
        if (*character == '\n') {
            break;
        }
        if (ascii_is_space(*character)) {
            after_space = cursor;
        } else if (width < -ROUNDING && character > text) {
            const char *within_word = after_punctuation ? after_punctuation : character;
            return after_space ? after_space : within_word;
        } else if (strchr("/-_;=", *character) && character > text) {
            after_punctuation = cursor;
        }
    }
    return cursor;
}

TextList wrap_lines(Arena *arena, Lettering lettering, const char *text, double width) {
    TextList lines = {0};
    while (*text) {
        const char *end = line_end(lettering, text, width);
        LIST_PUSH(arena, &lines, text_copy_size(arena, text, (size_t)(end - text)));
        text = end;
    }
    return lines;
}

const char *wrap_elided(Arena *arena, Lettering lettering, const char *text, double width) {
    double rest = wrap_width(lettering, text);
    if (rest <= width + ROUNDING) {
        return text;
    }
    double room = width - wrap_width(lettering, ELLIPSIS);
    const char *head_end = text;
    double head = 0;
    for (const char *cursor = text; *cursor; head_end = cursor) {
        double step = next_width(lettering, &cursor);
        if (head + step > room / 2) {
            break;
        }
        head += step;
    }
    const char *tail = head_end;
    while (*tail && rest > room) {
        rest -= next_width(lettering, &tail);
    }
    return text_format(arena, "%.*s" ELLIPSIS "%s", (int)(head_end - text), text, tail);
}
