/* Line breaking: at spaces and between ideographs, and inside a word only if it fits no line. */
#include "render/pdf/text/lines.h"

#include "base/buffer.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_MENDED_WORD = 4000 /* in characters: a PDF string holds at most 32,767 bytes */
};

static const double SLACK = 0.01;     /* points that rounding may add to a measured width */
static const double LEAST_FILL = 0.7; /* of a line that ends at a seam inside a word */
static const double RUNT = 0.1;       /* of the width */
static const double BALANCING_STEP = 0.95;

typedef enum Gap {
    GAP_CLOSED,  /* broken only if a line holds nothing else */
    GAP_LETTERS, /* inside a word */
    GAP_SEAM,    /* inside a word, after punctuation or before a capital */
    GAP_WORDS
} Gap;

static bool is_ideograph(uint32_t codepoint) {
    return (codepoint >= 0x2E80 && codepoint <= 0xD7FF) ||
           (codepoint >= 0xF900 && codepoint <= 0xFAFF) ||
           (codepoint >= 0xFF00 && codepoint <= 0xFFEF) ||
           (codepoint >= 0x20000 && codepoint <= 0x3FFFF);
}

static bool is_right_to_left(uint32_t codepoint) {
    return (codepoint >= 0x0590 && codepoint <= 0x065F) ||
           (codepoint >= 0x066E && codepoint <= 0x06EF) ||
           (codepoint >= 0x06FA && codepoint <= 0x08FF) ||
           (codepoint >= 0xFB1D && codepoint <= 0xFDFF) ||
           (codepoint >= 0xFE70 && codepoint <= 0xFEFC);
}

static bool is_among(uint32_t codepoint, const char *characters) {
    for (uint32_t each = utf8_next(&characters); each; each = utf8_next(&characters)) {
        if (each == codepoint) {
            return true;
        }
    }
    return false;
}

static bool is_between(uint32_t codepoint, char first, char last) {
    return codepoint >= (uint32_t)first && codepoint <= (uint32_t)last;
}

static Gap gap_inside_word(uint32_t before, uint32_t after) {
    if (is_ideograph(before) || is_ideograph(after)) {
        bool clings =
            is_among(after, "，。、；：！？）」』》”,.;:!?)") || is_among(before, "（「『《“(-");
        return clings ? GAP_LETTERS : GAP_WORDS;
    }
    bool splits_number = is_between(after, '0', '9') && is_among(before, ".,");
    bool is_hump = is_between(before, 'a', 'z') && is_between(after, 'A', 'Z');
    return is_hump || (is_among(before, "/_-.,;:=&") && !splits_number) ? GAP_SEAM : GAP_LETTERS;
}

/* The gap before glyphs[at], which is not the first. */
static Gap gap_before(const Glyph *glyphs, size_t at) {
    const Glyph *after = &glyphs[at];
    uint32_t before = glyphs[at - 1].codepoint;
    if (after->style->is_mark || after->codepoint == ' ' || after->width == 0) {
        return GAP_CLOSED;
    }
    if (before == ' ') {
        /* Text extractors take a hyphen that ends a line for a typesetter's, and drop it. */
        return at > 1 && glyphs[at - 2].codepoint == '-' ? GAP_CLOSED : GAP_WORDS;
    }
    return gap_inside_word(before, after->codepoint);
}

static bool starts_word(const Glyph *glyphs, size_t at) {
    bool may_start = glyphs[at - 1].codepoint == ' ' || is_ideograph(glyphs[at - 1].codepoint) ||
                     is_ideograph(glyphs[at].codepoint);
    return glyphs[at].codepoint == '\n' || (may_start && gap_before(glyphs, at) == GAP_WORDS);
}

static double inked_width(const Glyph *glyphs, size_t count) {
    while (count > 0 && glyphs[count - 1].codepoint == ' ') {
        count--;
    }
    return glyphs_width(glyphs, count);
}

/* The first glyph from `start` that is a line feed or passes the width; spaces may hang. */
static size_t first_unfitted(Glyphs glyphs, size_t start, double width) {
    double used = 0;
    for (size_t at = start; at < glyphs.count; at++) {
        const Glyph *glyph = &glyphs.items[at];
        used += glyph->width;
        bool overflows = used > width + SLACK && at > start && glyph->codepoint != ' ';
        if (overflows || glyph->codepoint == '\n') {
            return at;
        }
    }
    return glyphs.count;
}

/* The last gap of at least this kind in (start, end], or `start` if there is none. */
static size_t last_gap(Glyphs glyphs, size_t start, size_t end, Gap least) {
    while (end > start && gap_before(glyphs.items, end) < least) {
        end--;
    }
    return end;
}

static bool is_forced_end(Glyphs glyphs, size_t at) {
    return at == glyphs.count || glyphs.items[at].codepoint == '\n';
}

static bool word_fits(Glyphs glyphs, size_t start, double width) {
    size_t end = first_unfitted(glyphs, start, width);
    return is_forced_end(glyphs, end) || last_gap(glyphs, start, end, GAP_WORDS) > start;
}

static size_t line_end(Glyphs glyphs, size_t start, double width) {
    size_t limit = first_unfitted(glyphs, start, width);
    if (is_forced_end(glyphs, limit)) {
        return limit;
    }
    size_t word = last_gap(glyphs, start, limit, GAP_WORDS);
    if (word > start && word_fits(glyphs, word, width)) {
        return word;
    }
    size_t seam = last_gap(glyphs, start, limit, GAP_SEAM);
    if (glyphs_width(glyphs.items + start, seam - start) >= LEAST_FILL * width) {
        return seam;
    }
    size_t letter = last_gap(glyphs, start, limit, GAP_LETTERS);
    return letter > start ? letter : limit;
}

static bool continues_word(const Glyph *glyph, const Style *style) {
    return glyph->style == style && glyph->codepoint != ' ' && glyph->codepoint != '\n' &&
           !is_ideograph(glyph->codepoint) && !is_right_to_left(glyph->codepoint);
}

static void set_extracted(Arena *arena, Glyph *glyphs, size_t count, const char *text) {
    Style *style = arena_copy(arena, glyphs->style, 1, sizeof *style);
    style->extracted = text;
    for (size_t i = 0; i < count; i++) {
        glyphs[i].style = style;
    }
}

/* A word that runs from line `index` into later ones is searched and copied whole: its last piece
 * stands for all of it. Returns the line that holds that piece. */
static size_t mend_word(Arena *arena, Glyphs glyphs, const Lines *lines, size_t index) {
    size_t cut = (size_t)(lines->items[index + 1].glyphs - glyphs.items);
    const Style *style = glyphs.items[cut - 1].style;
    size_t start = cut;
    size_t end = cut;
    while (start > 0 && continues_word(&glyphs.items[start - 1], style)) {
        start--;
    }
    while (start < cut && end < glyphs.count && continues_word(&glyphs.items[end], style)) {
        end++;
    }
    size_t last = index + 1;
    while (last + 1 < lines->count && lines->items[last + 1].glyphs < glyphs.items + end) {
        last++;
    }
    if (end > cut && end - start <= LONGEST_MENDED_WORD) {
        Buffer word = buffer_new(arena);
        for (size_t at = start; at < end; at++) {
            buffer_add_codepoint(&word, glyphs.items[at].codepoint);
        }
        size_t piece = (size_t)(lines->items[last].glyphs - glyphs.items);
        set_extracted(arena, glyphs.items + start, piece - start, "");
        set_extracted(arena, glyphs.items + piece, end - piece, buffer_text(&word));
    }
    return last;
}

static void reverse(Glyph *first, Glyph *last) {
    for (; first < last; first++, last--) {
        Glyph held = *first;
        *first = *last;
        *last = held;
    }
}

/* Hebrew and Arabic phrases, in a line that otherwise runs from left to right. */
static void order_visually(Glyph *glyphs, size_t count) {
    for (size_t start = 0; start < count; start++) {
        if (!is_right_to_left(glyphs[start].codepoint)) {
            continue;
        }
        size_t last = start;
        for (size_t at = start; at < count; at++) {
            if (is_right_to_left(glyphs[at].codepoint)) {
                last = at;
            } else if (glyphs[at].codepoint != ' ') {
                break;
            }
        }
        reverse(&glyphs[start], &glyphs[last]);
        start = last;
    }
}

static size_t next_start(Glyphs glyphs, size_t end) {
    return end < glyphs.count && glyphs.items[end].codepoint == '\n' ? end + 1 : end;
}

typedef struct Outline {
    size_t line_count;
    double last_width;
} Outline;

static Outline outline_at(Glyphs glyphs, double width) {
    Outline outline = {0};
    size_t last = 0;
    for (size_t at = 0; at < glyphs.count; at = next_start(glyphs, line_end(glyphs, at, width))) {
        outline.line_count++;
        last = at;
    }
    if (outline.line_count > 0) {
        outline.last_width = inked_width(glyphs.items + last, glyphs.count - last);
    }
    return outline;
}

double balanced_width(Glyphs glyphs, double width) {
    size_t count = outline_at(glyphs, width).line_count;
    double least = fmax(widest_word(glyphs), width / 2);
    while (count > 1 && BALANCING_STEP * width > least &&
           outline_at(glyphs, BALANCING_STEP * width).line_count == count) {
        width *= BALANCING_STEP;
    }
    return width;
}

double width_without_runt(Glyphs glyphs, double width) {
    Outline outline = outline_at(glyphs, width);
    double narrower = BALANCING_STEP * width;
    if (outline.line_count < 2 || outline.last_width >= RUNT * width ||
        widest_word(glyphs) > narrower) {
        return width;
    }
    Outline other = outline_at(glyphs, narrower);
    bool is_better =
        other.line_count == outline.line_count && other.last_width > outline.last_width;
    return is_better ? narrower : width;
}

double two_line_width(Glyphs glyphs) {
    double whole = glyphs_width(glyphs.items, glyphs.count);
    double least = whole;
    double before = 0;
    for (size_t at = 1; at < glyphs.count; at++) {
        before += glyphs.items[at - 1].width;
        if (starts_word(glyphs.items, at)) {
            least = fmin(least, fmax(before, whole - before));
        }
    }
    return least;
}

Lines lines_break(Arena *arena, Glyphs glyphs, double width) {
    Lines lines = {0};
    for (size_t start = 0; start < glyphs.count;) {
        size_t end = line_end(glyphs, start, width);
        Glyph *first = glyphs.items + start;
        LIST_PUSH(arena, &lines, (Line){first, end - start, inked_width(first, end - start)});
        order_visually(first, end - start);
        start = next_start(glyphs, end);
    }
    for (size_t i = 0; i + 1 < lines.count;) {
        i = mend_word(arena, glyphs, &lines, i);
    }
    if (lines.count == 0) {
        LIST_PUSH(arena, &lines, (Line){0});
    }
    return lines;
}

static Glyphs shape_unbroken(Typefaces *typefaces, const char *text, Style style) {
    char *flat = arena_copy(typefaces->arena, text, strlen(text) + 1, 1);
    for (char *feed = strchr(flat, '\n'); feed; feed = strchr(feed, '\n')) {
        *feed = ' ';
    }
    Glyphs glyphs = {0};
    shape_text(typefaces, &glyphs, flat, style);
    return glyphs;
}

Line line_fitted(Typefaces *typefaces, const char *text, Style style, double width) {
    Glyphs glyphs = shape_unbroken(typefaces, text, style);
    if (first_unfitted(glyphs, 0, width) < glyphs.count) {
        glyphs.count = line_end(glyphs, 0, width - style.size);
        while (glyphs.count > 0 && is_among(glyphs.items[glyphs.count - 1].codepoint, " ,;:")) {
            glyphs.count--;
        }
        shape_text(typefaces, &glyphs, "\u2026", style);
    }
    order_visually(glyphs.items, glyphs.count);
    return (Line){glyphs.items, glyphs.count, inked_width(glyphs.items, glyphs.count)};
}

size_t line_marks_count(Line line) {
    size_t count = 0;
    while (count < line.count && line.glyphs[line.count - 1 - count].style->is_mark) {
        count++;
    }
    return count;
}

double line_marks_width(Line line) {
    size_t count = line_marks_count(line);
    return count > 0 ? glyphs_width(line.glyphs + line.count - count, count) : 0;
}

double widest_word(Glyphs glyphs) {
    double widest = 0;
    size_t start = 0;
    for (size_t at = 1; at <= glyphs.count; at++) {
        if (at == glyphs.count || starts_word(glyphs.items, at)) {
            widest = fmax(widest, inked_width(glyphs.items + start, at - start));
            start = at;
        }
    }
    return widest;
}
