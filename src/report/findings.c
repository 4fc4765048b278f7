/* The findings, with the archive's own verdict beside them. */
#include "base/text.h"
#include "report/notes.h"
#include "report/parts.h"
#include "report/wording.h"

/* Further quotations of this kind are still given, as notes. */
enum {
    MAX_FINDINGS = 5,
    MAX_QUOTES = 3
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

static void add_quotes(Composer *composer, Node *section, CaveatKind kind) {
    for (size_t i = 0; i < composer->analysis->notes.count && i < MAX_QUOTES; i++) {
        const NoteUse *use = &composer->notes[i];
        if (use->caveat->kind == kind && use->note.is_quoted) {
            add_quote(composer, section, use);
        }
    }
}

static void add_list(Composer *composer, Node *section) {
    Node *list = node_add(composer->arena, section, NODE_LIST);
    size_t count = 0;
    FindingList records = findings_in_order(composer->arena, composer->analysis);
    for (size_t rank = 0; rank < RANK_COUNT; rank++) {
        for (size_t i = 0; i < records.count && count < MAX_FINDINGS; i++) {
            if (records.items[i]->rank == rank) {
                Node *item = node_add(composer->arena, list, NODE_ITEM);
                node_append(item, finding_word(composer, records.items[i]));
                count++;
            }
        }
        Node *finding = composer->findings[rank]->first;
        for (Node *next = NULL; finding && count < MAX_FINDINGS; finding = next, count++) {
            next = finding->next;
            node_append(node_add(composer->arena, list, NODE_ITEM), finding);
        }
    }
    if (count == 0) {
        Node *item = node_add(composer->arena, list, NODE_ITEM);
        prose(composer, compose_paragraph(composer, item), "The input holds no measurements.");
    }
}

/* The status says how to read the numbers, so it comes before them; the conclusion follows. */
void part_findings(Composer *composer, Node *parent) {
    Node *section = compose_fixed_section(composer, parent, "findings", "Findings");
    section->role = SECTION_FINDINGS;
    add_quotes(composer, section, CAVEAT_STATUS);
    add_list(composer, section);
    add_quotes(composer, section, CAVEAT_CONCLUSION);
}
