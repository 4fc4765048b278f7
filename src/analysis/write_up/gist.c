/* What some words say about a number. */
#include "analysis/write_up/gist.h"

#include "analysis/write_up/units.h"
#include "analysis/write_up/vocabulary.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "input/decimal.h"

#include <math.h>
#include <string.h>

enum {
    MOST_ITEMS = 24 /* of each list: a longer text is too diffuse to name anything */
};

/* "TP 2" and "tp2" are one word. So are "2×", "x2" and "x_2". */
#define PREFIXES "tp pp dp ep bs rtx run trial x"
#define GAPS " =:_-("

typedef struct GistReader {
    Arena *arena;
    Gist gist;
    const char *end;
    unsigned last_topics; /* of the word just before, else 0 */
    double last_number;   /* likewise, else NAN */
} GistReader;

static void add_once(Arena *arena, Gist *gist, TextList *list, const char *text) {
    if (list->count < MOST_ITEMS) {
        text_list_add_once(arena, list, text);
    } else {
        gist->is_aside = true;
    }
}

static void add_load(Arena *arena, Gist *gist, unsigned topics, double number) {
    if (!isnan(number) && (topics & (TOPIC_CONCURRENCY | TOPIC_RATE))) {
        const char *name = topics & TOPIC_CONCURRENCY ? "concurrency" : "rate";
        add_once(arena, gist, &gist->loads,
                 text_format(arena, "%s=%s", name, number_exact(arena, number)));
    }
}

void gist_add_load(Arena *arena, Gist *gist, const Gist *header, double number) {
    unsigned others = header->topics & ~(unsigned)(TOPIC_CONCURRENCY | TOPIC_RATE | TOPIC_REQUESTS);
    if (others == 0 && header->stats.count == 0) {
        add_load(arena, gist, header->topics, number);
    }
}

bool load_is_like(const char *load, const char *other) {
    return strncmp(load, other, strcspn(load, "=") + 1) == 0;
}

static const char *word_end(const char *at) {
    const char *end = at;
    while (is_in_spaced_word(end) ||
           (*end == '.' && end > at && ascii_is_digit(end[-1]) && ascii_is_digit(end[1]))) {
        utf8_next(&end);
    }
    return end;
}

/* "p99", "P99.9" and "99th". Returns where it ends, or NULL. */
static const char *read_percentile(GistReader *reader, const char *at) {
    const char *digits = at + (ascii_lower(*at) == 'p');
    Decimal percent;
    const char *end = ascii_is_digit(*digits) ? decimal_scan(digits, reader->end, &percent) : NULL;
    if (!end || percent.value > 100 || (digits == at && !text_starts_with(end, "th"))) {
        return NULL;
    }
    const char *stat =
        text_format(reader->arena, "p%s", number_exact(reader->arena, percent.value));
    add_once(reader->arena, &reader->gist, &reader->gist.stats, stat);
    return word_end(at);
}

/* A number that stands alone, or has a unit on it. "c16" and "c=16" are concurrencies. */
static const char *read_number(GistReader *reader, const char *at) {
    bool is_short_form = ascii_lower(*at) == 'c';
    const char *digits = is_short_form ? at + 1 + (at[1] == '=') : at;
    Decimal number;
    const char *end = ascii_is_digit(*digits) ? decimal_scan(digits, reader->end, &number) : NULL;
    if (!end) {
        return NULL;
    }
    size_t unit_size;
    const TextUnit *unit = unit_at(end + (*end == ' '), &unit_size);
    if (!unit && is_in_spaced_word(end)) {
        return NULL;
    }
    if (unit_dimension(unit) == DIMENSION_FACTOR && number.decimals == 0) {
        add_once(reader->arena, &reader->gist, &reader->gist.words,
                 text_format(reader->arena, "x%.*s", (int)(end - digits), digits));
    }
    unsigned topics = is_short_form ? TOPIC_CONCURRENCY : unit ? 0 : reader->last_topics;
    topics = unit_dimension(unit) == DIMENSION_REQUEST_RATE ? TOPIC_RATE : topics;
    add_load(reader->arena, &reader->gist, topics, number.value);
    reader->last_topics = 0;
    reader->last_number = topics == 0 ? number.value : NAN;
    bool says_more = unit_dimension(unit) == DIMENSION_TOKENS ||
                     unit_dimension(unit) == DIMENSION_REQUESTS ||
                     text_starts_with(end + (*end == ' '), "ms/");
    return unit && !says_more ? end + (*end == ' ') + unit_size : end;
}

static const char *read_sense(GistReader *reader, const char *at) {
    size_t size;
    size_t unit_size;
    const Sense *sense = sense_at(at, &size);
    if (unit_is_rate(unit_at(at, &unit_size)) && unit_size > size) {
        return at + unit_size;
    }
    if (!sense) {
        return NULL;
    }
    Gist *gist = &reader->gist;
    gist->topics |= sense->topics;
    gist->is_aside |= sense->is_aside;
    gist->is_bound |= sense->is_bound;
    if (sense->stat) {
        add_once(reader->arena, gist, &gist->stats, sense->stat);
    }
    add_load(reader->arena, gist, sense->topics & TOPIC_CONCURRENCY, reader->last_number);
    bool is_filler = !sense->topics && !sense->stat && !sense->is_aside;
    bool keeps_topic = is_filler && (text_starts_with(at, "of") || (unsigned char)*at >= 0x80);
    reader->last_topics = keeps_topic ? reader->last_topics : sense->topics;
    reader->last_number = NAN;
    return at + size;
}

/* In a script without spaces, each character is a word. */
static const char *read_word(GistReader *reader, const char *at) {
    const char *end = word_end(at);
    if (end == at) {
        utf8_next(&end);
    }
    const char *word =
        text_lower(reader->arena, text_copy_size(reader->arena, at, (size_t)(end - at)));
    if (text_is_one_of(word, PREFIXES) && *end != '\0' && strchr(GAPS, *end) &&
        ascii_is_digit(end[1])) {
        const char *digits = end + 1;
        end = word_end(digits);
        word = text_format(reader->arena, "%s%.*s", word, (int)(end - digits), digits);
    }
    add_once(reader->arena, &reader->gist, &reader->gist.words, word);
    reader->last_topics = 0;
    reader->last_number = NAN;
    return end;
}

static bool is_punctuation(const char *at) {
    enum {
        FIRST_KANA = 0x3040,
        FIRST_WIDE_SIGN = 0xFE00
    };
    if (is_in_spaced_word(at)) {
        return false;
    }
    uint32_t character = utf8_next(&at);
    return character < FIRST_KANA || character >= FIRST_WIDE_SIGN;
}

static const char *read_punctuation(GistReader *reader, const char *at) {
    if (!strchr(GAPS, *at) && !text_starts_with(at, "：")) {
        reader->last_topics = 0;
        reader->last_number = NAN;
    }
    reader->gist.is_bound |=
        *at == '<' || *at == '>' || text_starts_with(at, "≤") || text_starts_with(at, "≥");
    reader->gist.is_aside |= reader->gist.is_bound || *at == '?';
    utf8_next(&at);
    return at;
}

static const char *read_next(GistReader *reader, const char *at) {
    if (is_punctuation(at)) {
        return read_punctuation(reader, at);
    }
    const char *next = read_percentile(reader, at);
    next = next ? next : read_number(reader, at);
    next = next ? next : read_sense(reader, at);
    return next ? next : read_word(reader, at);
}

Gist gist_of(Arena *arena, const char *text, size_t size) {
    GistReader reader = {.arena = arena, .end = text + size, .last_number = NAN};
    while (text < reader.end) {
        text = read_next(&reader, text);
    }
    return reader.gist;
}

Gist gist_of_name(Arena *arena, const char *name) {
    Buffer spaced = buffer_new(arena);
    for (const char *at = name; *at != '\0'; at++) {
        bool starts_hump = at > name + 1 && *at >= 'A' && *at <= 'Z' && at[-1] >= 'a' &&
                           at[-1] <= 'z' && at[-2] >= 'a' && at[-2] <= 'z';
        buffer_add_text(&spaced, starts_hump ? " " : "");
        buffer_add_char(&spaced, *at);
    }
    return gist_of(arena, buffer_text(&spaced), spaced.size);
}

static void join_lists(Arena *arena, Gist *gist, TextList *list, const TextList *other) {
    for (size_t i = 0; i < other->count; i++) {
        add_once(arena, gist, list, other->items[i]);
    }
}

void gist_join(Arena *arena, Gist *gist, const Gist *other) {
    gist->topics |= other->topics;
    gist->is_aside |= other->is_aside;
    gist->is_bound |= other->is_bound;
    join_lists(arena, gist, &gist->stats, &other->stats);
    join_lists(arena, gist, &gist->words, &other->words);
    join_lists(arena, gist, &gist->loads, &other->loads);
}
