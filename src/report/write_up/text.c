/* The write-up's own text with each number marked, and the table that the marks lead to. */
#include "base/text.h"
#include "base/number.h"
#include "report/markup.h"
#include "report/table.h"
#include "report/write_up/parts.h"

#include <string.h>

#define SIGN_SUPPORTED "√"
#define SIGN_CONTRADICTED "≠"
#define SIGN_UNTRACED "?"

static const Mood MOODS[QUOTE_VERDICT_COUNT] = {
    [QUOTE_SUPPORTED] = MOOD_GOOD, [QUOTE_CONTRADICTED] = MOOD_BAD};

typedef struct Marking {
    const QuoteList *quotes;
    QuoteTargets targets;
    size_t next; /* the first quote that does not lie behind */
} Marking;

const char *write_up_right_text(Arena *arena, const Quote *quote) {
    const char *text = quote->expected_text;
    const char *space = strchr(text, ' ');
    return space ? text_format(arena, "%.*s" NO_BREAK_SPACE "%s", (int)(space - text), text,
                               space + 1)
                 : text;
}

static const char *sign_of(Arena *arena, const Quote *quote) {
    if (quote->verdict == QUOTE_CONTRADICTED) {
        return text_format(arena, NO_BREAK_SPACE SIGN_CONTRADICTED NO_BREAK_SPACE "%s",
                           write_up_right_text(arena, quote));
    }
    return quote->verdict == QUOTE_SUPPORTED ? SIGN_SUPPORTED : SIGN_UNTRACED;
}

static const char *tip_of(Arena *arena, const Quote *quote) {
    if (quote->verdict == QUOTE_UNTRACED || text_is_blank(quote->pointer)) {
        return quote->why;
    }
    return text_format(arena, "%s From %s at %s.", quote->why, quote->source->name, quote->pointer);
}

/* Emphasis may split a number from its unit. The sign follows the last piece. */
static void add_mark(Markup *markup, Node *parent, const char *piece, bool is_last) {
    const Marking *marking = markup->user;
    Arena *arena = markup->composer->arena;
    const Quote *quote = marking->quotes->items[marking->next];
    const char *target = marking->targets[marking->next];
    if (target && !node_is_within(parent, NODE_LINK)) {
        parent = node_add(arena, parent, NODE_LINK);
        parent->target = text_format(arena, "#%s", target);
    }
    const char *sign = is_last ? sign_of(arena, quote) : "";
    Node *mark =
        node_add_leaf(arena, parent, NODE_VERDICT, text_format(arena, "%s%s", piece, sign));
    mark->mood = MOODS[quote->verdict];
    mark->target = tip_of(arena, quote);
}

/* NULL when the offset lies in none. */
static const Quote *quote_at(Marking *marking, size_t offset) {
    const QuoteList *quotes = marking->quotes;
    while (marking->next < quotes->count && quotes->items[marking->next]->last_offset < offset) {
        marking->next++;
    }
    const Quote *quote = marking->next < quotes->count ? quotes->items[marking->next] : NULL;
    return quote && quote->offset <= offset ? quote : NULL;
}

static void add_text(Markup *markup, Node *parent, const MarkdownNode *from) {
    Arena *arena = markup->composer->arena;
    Marking *marking = markup->user;
    size_t size = strlen(from->text);
    for (size_t start = 0, end = 0; start < size; start = end) {
        const Quote *quote = quote_at(marking, from->offsets[start]);
        while (end < size && (quote ? from->offsets[end] <= quote->last_offset
                                    : !quote_at(marking, from->offsets[end]))) {
            end++;
        }
        const char *piece = text_copy_size(arena, from->text + start, end - start);
        if (quote) {
            add_mark(markup, parent, piece, from->offsets[end - 1] == quote->last_offset);
        } else {
            node_add_text(arena, parent, piece);
        }
    }
}

static void add_key(Composer *composer, Node *section) {
    Node *key = compose_paragraph(composer, section);
    key->is_small = true;
    compose_verdict(composer, key, SIGN_SUPPORTED " supported", MOOD_GOOD);
    prose(composer, key, ", with a link to its figure. ");
    compose_verdict(composer, key, SIGN_CONTRADICTED " contradicted", MOOD_BAD);
    prose(composer, key,
          ", with the right number. " SIGN_UNTRACED
          " untraced, which is no fault: the files may not hold it.");
}

void write_up_compose_text(Composer *composer, QuoteTargets targets) {
    const WriteUp *write_up = composer->analysis->write_up;
    const char *name = write_up->markdown->name;
    Node *section = compose_opening_section(composer, "write-up-text");
    prose(composer, section->first, "The write-up, with each number marked");
    add_key(composer, section);
    const char *label = text_format(composer->arena, "The words of %s, not of inquest", name);
    Node *text = node_add_leaf(composer->arena, section, NODE_COMMENTARY, label);
    Marking marking = {&write_up->quotes, targets, 0};
    Markup markup = {.composer = composer,
                     .name = name,
                     .add_text = add_text,
                     .fixed_ids = "",
                     .user = &marking};
    markup_convert_tree(&markup, write_up->markdown, text, section->first->level + 1);
}

static void add_trace(Composer *composer, Node *cell, const Quote *quote) {
    prose(composer, cell, "{text}{text} {text}", cell->first ? "; " : "", quote->figure,
          quote->expected_text);
    if (quote->remark) {
        prose(composer, cell, " ({text})", quote->remark);
    }
    if (composer->detail == DETAIL_FULL && !text_is_blank(quote->pointer)) {
        prose(composer, cell, " at {code}", quote->pointer);
    }
}

void write_up_compose_traces(Composer *composer, QuoteTargets targets) {
    const QuoteList *quotes = &composer->analysis->write_up->quotes;
    Node *section = compose_section(composer, "write-up-traces");
    prose(composer, section->first, "Where the write-up’s numbers come from");
    Table *table =
        table_begin(composer, section, "traces", "The figure behind each supported number.");
    table_column(table, "Line");
    table_column(table, "Run");
    table_column(table, "Figures");
    const Quote *before = NULL;
    Node *cell = NULL;
    for (size_t i = 0; i < quotes->count; i++) {
        const Quote *quote = quotes->items[i];
        if (quote->verdict != QUOTE_SUPPORTED) {
            continue;
        }
        if (!before || before->line != quote->line || !text_equal(before->run, quote->run)) {
            table_text(table, text_format(composer->arena, "%zu", quote->line));
            table_text(table, quote->run);
            cell = table_cell(table);
            cell->parent->id =
                compose_id(composer, text_format(composer->arena, "trace-%zu", quote->line));
        }
        add_trace(composer, cell, quote);
        targets[i] = cell->parent->id;
        before = quote;
    }
    table_end(table);
}
