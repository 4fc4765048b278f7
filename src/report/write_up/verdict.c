/* The verdict on a write-up: its wrong numbers first, then the caveats that it leaves out. */
#include "base/text.h"
#include "report/table.h"
#include "report/topics.h"
#include "report/write_up/parts.h"

enum {
    BRIEF_ROWS = 10,
    STANDARD_ROWS = 40,
    MOST_LINES = 6,
    MOST_OF_A_KIND = 3
};

static void add_other_counts(Composer *composer, Node *parent, const WriteUp *write_up) {
    prose(composer, parent, "{count} supported and {count} untraced",
          write_up->counts[QUOTE_SUPPORTED], write_up->counts[QUOTE_UNTRACED]);
}

static void word_contradicted(Composer *composer, Node *sentence, const Finding *finding) {
    const WriteUp *write_up = finding->subject;
    const Quote *worst = write_up->worst;
    size_t count = write_up->counts[QUOTE_CONTRADICTED];
    prose(composer, sentence, "The results ");
    compose_verdict(composer, sentence, "contradict", MOOD_BAD);
    prose(composer, sentence,
          " {count} of the {counted} in {text}. {text} {count} has {text} where the {text} of "
          "{text} is {text}.",
          count, write_up->quotes.count, "number", write_up->markdown->name,
          count > 1 ? "Furthest off, line" : "Line", worst->line, worst->text, worst->figure,
          worst->run, worst->expected_text);
}

static void word_checked(Composer *composer, Node *sentence, const Finding *finding) {
    const WriteUp *write_up = finding->subject;
    const char *name = write_up->markdown->name;
    if (write_up->counts[QUOTE_SUPPORTED] == 0) {
        prose(composer, sentence,
              "No number in {text} could be traced to these results, so nothing in it was checked.",
              name);
        return;
    }
    prose(composer, sentence, "The results contradict no number in {text}: ", name);
    add_other_counts(composer, sentence, write_up);
    prose(composer, sentence, ".");
}

const Wording WRITE_UP_WORDINGS[] = {
    {"write-up-contradicted", word_contradicted},
    {"write-up-checked", word_checked},
    {0},
};

static const char *add_contradiction(Composer *composer, Table *table, const Quote *quote) {
    const char *place = text_format(composer->arena, "%zu:%zu", quote->line, quote->column);
    table_text(table, place);
    compose_verdict(composer, table_cell(table), quote->text, MOOD_BAD);
    table_text(table, write_up_right_text(composer->arena, quote));
    Node *figure = table_cell(table);
    prose(composer, figure, quote->remark ? "{text} ({text})" : "{text}", quote->figure,
          quote->remark);
    Node *source = table_cell(table);
    if (text_is_blank(quote->pointer)) {
        prose(composer, source, "{text}", quote->run);
    } else {
        bool is_elsewhere = !text_starts_with(quote->run, quote->source->name);
        prose(composer, source, "{text} at {code}", is_elsewhere ? quote->source->name : quote->run,
              quote->pointer);
    }
    compose_cite(composer, figure, quote->value);
    source->parent->id = compose_id(composer, text_format(composer->arena, "quote-%s", place));
    return source->parent->id;
}

static void add_contradictions(Composer *composer, Node *section, QuoteTargets targets) {
    const WriteUp *write_up = composer->analysis->write_up;
    size_t count = write_up->counts[QUOTE_CONTRADICTED];
    size_t most = composer->detail == DETAIL_BRIEF ? BRIEF_ROWS : STANDARD_ROWS;
    most = composer->detail == DETAIL_FULL ? count : most;
    Table *table = table_begin(composer, section, "misquotes",
                               "The numbers that the results contradict, by line and column.");
    if (count > most) {
        prose(composer, table_caption(table), " The first {count} of {count}.", most, count);
    }
    static const char *const TITLES[] = {"Place", "Written", "Right", "Figure", "Source"};
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        table_column(table, TITLES[i]);
    }
    for (size_t i = 0, shown = 0; i < write_up->quotes.count && shown < most; i++) {
        if (write_up->quotes.items[i]->verdict == QUOTE_CONTRADICTED) {
            targets[i] = add_contradiction(composer, table, write_up->quotes.items[i]);
            shown++;
        }
    }
    table_end(table)->showing = SHOWN_IN_BRIEF;
}

static void add_omission(Composer *composer, Node *list, const Omission *omission) {
    Arena *arena = composer->arena;
    const Caveat *caveat = omission->caveat;
    Node *paragraph = compose_paragraph(composer, node_add(arena, list, NODE_ITEM));
    prose(composer, node_add(arena, paragraph, NODE_STRONG), "{text}", caveat->label);
    prose(composer, paragraph, ", {text}: ", omission_lines(arena, omission, MOST_LINES));
    prose(composer, paragraph, caveat->author == AUTHOR_ARCHIVE ? "{quote}" : "{text}",
          caveat->text);
}

/* Where many runs have a caveat of one kind, each with its own numbers, the first few stand for
 * all. */
static void add_omissions(Composer *composer, Node *section, const WriteUp *write_up) {
    Arena *arena = composer->arena;
    prose(composer, compose_paragraph(composer, section),
          "What the write-up leaves out: the figures that it quotes carry these caveats.");
    Node *list = node_add(arena, section, NODE_LIST);
    Map shown_by_code = {0};
    size_t hidden = 0;
    for (size_t i = 0; i < write_up->omissions.count; i++) {
        const Omission *omission = write_up->omissions.items[i];
        size_t *shown = map_get(&shown_by_code, omission->caveat->code);
        shown = shown ? shown : ARENA_NEW(arena, size_t);
        map_put(arena, &shown_by_code, omission->caveat->code, shown);
        if ((*shown)++ < MOST_OF_A_KIND || composer->detail == DETAIL_FULL) {
            add_omission(composer, list, omission);
        } else {
            hidden++;
        }
    }
    if (hidden > 0) {
        prose(composer, compose_paragraph(composer, node_add(arena, list, NODE_ITEM)),
              "{count} more of these kinds: see the report at full detail.", hidden);
    }
}

static void add_brief_omissions(Composer *composer, Node *section, const WriteUp *write_up) {
    TextList labels = {0};
    for (size_t i = 0; i < write_up->omissions.count; i++) {
        text_list_add_once(composer->arena, &labels, write_up->omissions.items[i]->caveat->label);
    }
    Node *paragraph = compose_paragraph(composer, section);
    paragraph->showing = SHOWN_IN_BRIEF;
    prose(composer, paragraph, "Caveats that the write-up leaves out: ");
    for (size_t i = 0; i < labels.count; i++) {
        prose(composer, paragraph, "{text}{text}", labels.items[i],
              i + 1 < labels.count ? "; " : ".");
    }
}

void write_up_compose(Composer *composer) {
    const WriteUp *write_up = composer->analysis->write_up;
    if (!write_up) {
        return;
    }
    QuoteTargets targets = ARENA_ARRAY(composer->arena, const char *, write_up->quotes.count);
    Node *section = compose_opening_section(composer, "write-up");
    prose(composer, section->first, "The write-up’s numbers: {count} contradicted, ",
          write_up->counts[QUOTE_CONTRADICTED]);
    add_other_counts(composer, section->first, write_up);
    if (write_up->worst) {
        add_contradictions(composer, section, targets);
    }
    bool is_brief = composer->detail == DETAIL_BRIEF;
    if (write_up->omissions.count > 0) {
        (is_brief ? add_brief_omissions : add_omissions)(composer, section, write_up);
    } else {
        prose(composer, compose_paragraph(composer, section),
              "It leaves out no grave caveat on the numbers that were traced.");
    }
    if (!is_brief && write_up->counts[QUOTE_SUPPORTED] > 0) {
        write_up_compose_traces(composer, targets);
    }
    if (!is_brief) {
        write_up_compose_text(composer, targets);
    }
}
