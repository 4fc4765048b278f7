/* The findings, with the archive's own verdict beside them. */
#include "base/text.h"
#include "report/notes.h"
#include "report/parts.h"
#include "report/wording.h"

/* Further quotations of this kind are still given, as notes. */
enum {
    MAX_FINDINGS = 5,
    MAX_QUOTES = 3,
    MAX_INVESTIGATIONS = 6
};

static void add_quote(Composer *composer, Node *section, const NoteUse *use) {
    Arena *arena = composer->arena;
    const Caveat *caveat = use->caveat;
    bool names_file = composer->analysis->model->sources.count > 1 && !caveat->note->is_shared;
    const char *label =
        text_format(arena, "%s, in the words of %s (note %zu)", caveat->label,
                    names_file ? caveat->source->name : "the archive", use->note.number);
    Node *quote = node_add_leaf(arena, section, NODE_QUOTE, label);
    quote->id = use->note.id;
    quote->note = &use->note;
    prose(composer, compose_paragraph(composer, quote), "{text}", caveat->text);
}

/* In these, a NULL `source` stands for all. */
static void add_quotes(Composer *composer, Node *section, const Source *source, CaveatKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < composer->analysis->notes.count && count < MAX_QUOTES; i++) {
        const NoteUse *use = &composer->notes[i];
        bool is_verdict =
            use->caveat->kind >= CAVEAT_STATUS && (!source || use->caveat->source == source);
        count += is_verdict;
        if (is_verdict && use->caveat->kind == kind && use->note.is_quoted) {
            add_quote(composer, section, use);
        }
    }
}

typedef LIST(Node *) Sentences;

static void add_findings(Composer *composer, Node *section, const Source *source,
                         Sentences sentences) {
    add_quotes(composer, section, source, CAVEAT_STATUS);
    Node *list = sentences.count > 0 ? node_add(composer->arena, section, NODE_LIST) : NULL;
    for (size_t i = 0; i < sentences.count && i < MAX_FINDINGS; i++) {
        node_append(node_add(composer->arena, list, NODE_ITEM), sentences.items[i]);
    }
    add_quotes(composer, section, source, CAVEAT_CONCLUSION);
}

static Sentences word_findings(Composer *composer, size_t most) {
    FindingList records = findings_in_order(composer->arena, composer->analysis);
    Sentences sentences = {0};
    for (size_t i = 0;
         i < records.count && sentences.count < most && records.items[i]->rank < RANK_DETAIL; i++) {
        Node *sentence = finding_word(composer, records.items[i]);
        if (sentence->first) {
            LIST_PUSH(composer->arena, &sentences, sentence);
        }
    }
    return sentences;
}

static SourceList investigations_of(const Composer *composer) {
    const Model *model = composer->analysis->model;
    SourceList found = {0};
    for (size_t i = 0; i < model->sources.count && model->options->task == TASK_REPORT; i++) {
        Source *source = model->sources.items[i];
        if (text_is_one_of(source->format->id, "refill-trace canary observation-archive")) {
            LIST_PUSH(composer->arena, &found, source);
        }
    }
    return found;
}

/* Takes those that rest on the source alone out of `all`. */
static Sentences take_own(Arena *arena, Sentences *all, const Source *source) {
    Sentences own = {0};
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        const Credit *credit = all->items[i]->credit;
        if (credit && credit->source_names.count == 1 &&
            text_equal(credit->source_names.items[0], source->name)) {
            LIST_PUSH(arena, &own, all->items[i]);
        } else {
            all->items[kept++] = all->items[i];
        }
    }
    all->count = kept;
    return own;
}

static void add_apart(Composer *composer, Node *section, const SourceList *sources) {
    Arena *arena = composer->arena;
    Sentences rest = word_findings(composer, SIZE_MAX);
    for (size_t i = 0; i < sources->count; i++) {
        const Source *source = sources->items[i];
        const char *title =
            text_is_blank(source->title)
                ? text_format(arena, "%s: %s", text_capitalised(arena, source->format->title),
                              source->name)
                : source->title;
        Node *part = compose_fixed_section(
            composer, section, compose_id(composer, text_format(arena, "findings %zu", i + 1)),
            title);
        add_findings(composer, part, source, take_own(arena, &rest, source));
    }
    if (rest.count > 0) {
        Node *part = compose_fixed_section(composer, section, compose_id(composer, "findings rest"),
                                           "Over the files together");
        add_findings(composer, part, &(Source){0}, rest);
    }
}

/* The status says how to read the numbers, so it comes before them; the conclusion follows. */
void part_findings(Composer *composer, Node *parent) {
    Node *section = compose_fixed_section(composer, parent, "findings", "Findings");
    section->role = SECTION_FINDINGS;
    composer->findings = section;
    SourceList investigations = investigations_of(composer);
    if (investigations.count > 1 && investigations.count <= MAX_INVESTIGATIONS) {
        add_apart(composer, section, &investigations);
        return;
    }
    Sentences sentences = word_findings(composer, MAX_FINDINGS);
    if (sentences.count == 0) {
        LIST_PUSH(composer->arena, &sentences, compose_paragraph(composer, NULL));
        prose(composer, sentences.items[0], "The input holds no measurements.");
    }
    add_findings(composer, section, NULL, sentences);
}
