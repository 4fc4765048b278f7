/* Sentences with placeholders. Arguments become nodes, and are never scanned for markup. */
#include "base/number.h"
#include "base/text.h"
#include "report/compose.h"
#include "report/notes.h"
#include "report/quantity.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

typedef struct Sentence {
    Composer *composer;
    Arena *arena;
    Node *parent;
    va_list arguments;
} Sentence;

static void put_text(Sentence *sentence, const char *text) {
    if (text && *text != '\0') {
        node_add_text(sentence->arena, sentence->parent, text);
    }
}

static void put_value_as(Sentence *sentence, const Value *value, const char *text) {
    compose_cite(sentence->composer, sentence->parent, value);
    if (!value_is_known(value)) {
        const char *reason = value_text(sentence->arena, value, PROSE_DIGITS);
        bool reads_alone = text_starts_with(reason, "not ");
        const char *shown =
            reads_alone ? reason : text_format(sentence->arena, "missing (%s)", reason);
        node_add_leaf(sentence->arena, sentence->parent, NODE_MISSING, shown)->target = reason;
        return;
    }
    Node *node = node_add_leaf(sentence->arena, sentence->parent, NODE_VALUE, text);
    node->target = value->id;
    node->sort_key = value->number;
    notes_add_weak_mark(sentence->composer, sentence->parent, value);
}

static const Value *next_value(Sentence *sentence) {
    return va_arg(sentence->arguments, const Value *);
}

static const char *next_text(Sentence *sentence) {
    return va_arg(sentence->arguments, const char *);
}

static void fill_value(Sentence *sentence) {
    const Value *value = next_value(sentence);
    put_value_as(sentence, value, value_text(sentence->arena, value, PROSE_DIGITS));
}

static void fill_precise(Sentence *sentence) {
    const Value *value = next_value(sentence);
    put_value_as(sentence, value, value_text(sentence->arena, value, PRECISE_DIGITS));
}

static void fill_size(Sentence *sentence) {
    const Value *value = next_value(sentence);
    const char *text = value_text(sentence->arena, value, PROSE_DIGITS);
    if (text_starts_with(text, NUMBER_MINUS)) {
        text += strlen(NUMBER_MINUS);
    }
    put_value_as(sentence, value, *text == '+' ? text + 1 : text);
}

static void fill_bare(Sentence *sentence) {
    const Value *value = next_value(sentence);
    const char *text = NULL;
    if (value_is_known(value)) {
        text = quantity_of(sentence->arena, value->metric, value->number, 0, PROSE_DIGITS).number;
    }
    put_value_as(sentence, value, text);
}

/* Both ends in the unit of the smaller, unless that would make the larger a wall of digits. */
static void word_ends(Arena *arena, const Metric *metric, Interval ends, const char *words[2]) {
    static const double FAR_APART = 10;
    double small = fmin(fabs(ends.low), fabs(ends.high));
    double large = fmax(fabs(ends.low), fabs(ends.high));
    bool share_unit = large < small * FAR_APART;
    Quantity low =
        quantity_of(arena, metric, ends.low, share_unit ? small : ends.low, PROSE_DIGITS);
    Quantity high =
        quantity_of(arena, metric, ends.high, share_unit ? small : ends.high, PROSE_DIGITS);
    bool is_same_unit = text_equal(low.unit, high.unit) || metric->is_count;
    words[0] = is_same_unit ? low.number : text_format(arena, "%s%s", low.number, low.unit);
    words[1] = text_format(arena, "%s%s", high.number, high.unit);
}

static void fill_range(Sentence *sentence) {
    Arena *arena = sentence->arena;
    const Value *from = next_value(sentence);
    const Value *to = next_value(sentence);
    const char *words[] = {value_text(arena, from, PROSE_DIGITS),
                           value_text(arena, to, PROSE_DIGITS)};
    if (text_equal(words[0], words[1])) {
        compose_cite(sentence->composer, sentence->parent, to);
        put_value_as(sentence, from, words[0]);
        return;
    }
    if (value_is_known(from) && value_is_known(to)) {
        word_ends(arena, from->metric, (Interval){from->number, to->number}, words);
    }
    put_value_as(sentence, from, words[0]);
    put_text(sentence, " to ");
    put_value_as(sentence, to, words[1]);
}

static void fill_interval(Sentence *sentence) {
    const Value *value = next_value(sentence);
    compose_cite(sentence->composer, sentence->parent, value);
    if (!value || !interval_is_known(value->interval)) {
        node_add_leaf(sentence->arena, sentence->parent, NODE_MISSING, "unknown")->target =
            "no interval";
        return;
    }
    const char *words[2];
    word_ends(sentence->arena, value->metric, value->interval, words);
    put_text(sentence, text_format(sentence->arena, "%s to %s", words[0], words[1]));
}

static void fill_count(Sentence *sentence) {
    put_text(sentence, number_count(sentence->arena, va_arg(sentence->arguments, size_t)));
}

static void fill_counted(Sentence *sentence) {
    size_t count = va_arg(sentence->arguments, size_t);
    const char *noun = next_text(sentence);
    put_text(sentence, text_format(sentence->arena, "%s %s%s", number_count(sentence->arena, count),
                                   noun, count == 1 ? "" : "s"));
}

static void fill_number(Sentence *sentence) {
    put_text(sentence, number_setting(sentence->arena, va_arg(sentence->arguments, double)));
}

static void fill_text(Sentence *sentence) {
    put_text(sentence, next_text(sentence));
}

static void fill_code(Sentence *sentence) {
    const char *text = next_text(sentence);
    if (text && *text != '\0') {
        node_add_leaf(sentence->arena, sentence->parent, NODE_CODE, text);
    }
}

static void fill_quote(Sentence *sentence) {
    const char *text = text_format(sentence->arena, "“%s”", next_text(sentence));
    node_add_text(sentence->arena, node_add(sentence->arena, sentence->parent, NODE_QUOTATION),
                  text);
}

/* The link gets its text when its target gets a number. */
static void fill_ref(Sentence *sentence) {
    const Node *target = va_arg(sentence->arguments, const Node *);
    Node *link = node_add(sentence->arena, sentence->parent, NODE_LINK);
    link->target = text_format(sentence->arena, "#%s", target->id);
}

static const struct {
    const char *name;
    void (*fill)(Sentence *sentence);
} PLACEHOLDERS[] = {
    {"{value}", fill_value}, {"{precise}", fill_precise}, {"{size}", fill_size},
    {"{bare}", fill_bare},   {"{range}", fill_range},     {"{interval}", fill_interval},
    {"{count}", fill_count}, {"{counted}", fill_counted}, {"{number}", fill_number},
    {"{text}", fill_text},   {"{code}", fill_code},       {"{quote}", fill_quote},
    {"{ref}", fill_ref},
};

/* Returns what follows the placeholder. */
static const char *fill_placeholder(Sentence *sentence, const char *at) {
    for (size_t i = 0; i < COUNT_OF(PLACEHOLDERS); i++) {
        if (text_starts_with(at, PLACEHOLDERS[i].name)) {
            PLACEHOLDERS[i].fill(sentence);
            return at + strlen(PLACEHOLDERS[i].name);
        }
    }
    context_fail(arena_context(sentence->arena), INQUEST_ERROR_INTERNAL,
                 "unknown placeholder in \"%s\"", at);
}

void prose(Composer *composer, Node *parent, const char *format, ...) {
    Sentence sentence = {.composer = composer, .arena = composer->arena, .parent = parent};
    va_start(sentence.arguments, format);
    while (*format != '\0') {
        size_t plain = strcspn(format, "{");
        if (plain > 0) {
            put_text(&sentence, text_copy_size(sentence.arena, format, plain));
            format += plain;
        } else {
            format = fill_placeholder(&sentence, format);
        }
    }
    va_end(sentence.arguments);
}
