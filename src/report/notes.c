/* Placing note marks and notes. It runs after the templates, which therefore cannot remove any. */
#include "report/notes.h"

#include "base/buffer.h"
#include "base/sort.h"
#include "base/text.h"
#include "caveats/statistics.h"

enum {
    MAX_LIKES = 100
};

static const char *text_of(const Composer *composer, const Note *note) {
    if (note->likes.count == 0) {
        return note->first->text;
    }
    Buffer text = buffer_new(composer->arena);
    buffer_format(&text, "One of %zu cases: %s", note->likes.count + 1, note->first->text);
    for (size_t i = 0; composer->detail == DETAIL_FULL && i < note->likes.count && i < MAX_LIKES;
         i++) {
        const Caveat *like = note->likes.items[i];
        buffer_format(&text, " Case %zu, in %s: %s", i + 2, like->source->name, like->text);
    }
    return buffer_text(&text);
}

void notes_prepare(Composer *composer) {
    const Analysis *analysis = composer->analysis;
    Arena *arena = composer->arena;
    size_t *carriers = ARENA_ARRAY(arena, size_t, analysis->notes.count);
    size_t *last_carrier = ARENA_ARRAY(arena, size_t, analysis->notes.count);
    for (size_t i = 0; i < analysis->values.count; i++) {
        const CaveatList *caveats = &analysis->values.items[i]->caveats;
        for (size_t k = 0; k < caveats->count; k++) {
            size_t index = caveats->items[k]->note->number - 1;
            carriers[index] += last_carrier[index] != i + 1;
            last_carrier[index] = i + 1;
        }
    }
    composer->notes = ARENA_ARRAY(arena, NoteUse, analysis->notes.count);
    for (size_t i = 0; i < analysis->notes.count; i++) {
        NoteUse *use = &composer->notes[i];
        use->caveat = analysis->notes.items[i]->first;
        use->is_general = carriers[i] == analysis->values.count;
        use->note = (DocumentNote){.number = i + 1,
                                   .label = use->caveat->label,
                                   .text = text_of(composer, analysis->notes.items[i]),
                                   .is_quoted = use->caveat->author == AUTHOR_ARCHIVE};
        use->note.id = map_claim_name(arena, &composer->ids, text_format(arena, "note-%zu", i + 1));
    }
}

NoteUse *notes_use_of(const Composer *composer, const Caveat *caveat) {
    return &composer->notes[caveat->note->number - 1];
}

static NoteUse *use_of_note(const Composer *composer, const DocumentNote *note) {
    return &composer->notes[note->number - 1];
}

static bool is_weak_note(const NoteUse *use) {
    return caveat_is(use->caveat, &CAVEAT_WEAK_PERCENTILE);
}

bool note_is_marked(const NoteUse *use) {
    return !use->is_general && !is_weak_note(use);
}

/* A mark is a link, so it cannot stand in one, nor in a heading, which contents link to. */
static void add_mark(Composer *composer, Node *parent, const NoteUse *use, const char *text) {
    if (!node_is_within(parent, NODE_LINK) && !node_is_within(parent, NODE_HEADING)) {
        node_add_leaf(composer->arena, parent, NODE_MARK, text)->note = &use->note;
    }
}

void notes_add_mark(Composer *composer, Node *parent, const NoteUse *use) {
    add_mark(composer, parent, use, text_format(composer->arena, "%zu", use->note.number));
}

void notes_add_weak_mark(Composer *composer, Node *parent, const Value *value) {
    for (size_t i = 0; value && value->is_weak && i < value->caveats.count; i++) {
        const NoteUse *use = notes_use_of(composer, value->caveats.items[i]);
        if (is_weak_note(use)) {
            add_mark(composer, parent, use, "†");
            return;
        }
    }
}

static int compare_by_number(const void *a, const void *b) {
    size_t first = (*(const DocumentNote *const *)a)->number;
    size_t second = (*(const DocumentNote *const *)b)->number;
    return compare_sizes(first, second);
}

static void sort_notes(Arena *arena, DocumentNoteList *notes) {
    sort_stable(arena, (void *)notes->items, notes->count, sizeof(const DocumentNote *),
                compare_by_number);
}

static int compare_by_gravity(const void *a, const void *b) {
    const Caveat *one = *(const Caveat *const *)a;
    const Caveat *other = *(const Caveat *const *)b;
    int order = (int)caveat_severity(other) - (int)caveat_severity(one);
    return order != 0 ? order : compare_sizes(one->note->number, other->note->number);
}

CaveatList notes_by_gravity(Arena *arena, const CaveatList *caveats) {
    CaveatList ordered = {.count = caveats->count, .capacity = caveats->count};
    ordered.items = arena_copy(arena, caveats->items, caveats->count, sizeof(const Caveat *));
    sort_stable(arena, (void *)ordered.items, ordered.count, sizeof(const Caveat *),
                compare_by_gravity);
    size_t kept = 0;
    for (size_t i = 0; i < ordered.count; i++) {
        if (kept == 0 || ordered.items[i]->note->number != ordered.items[kept - 1]->note->number) {
            ordered.items[kept++] = ordered.items[i];
        }
    }
    ordered.count = kept;
    return ordered;
}

CaveatList notes_of_block(const Composer *composer, const Node *block) {
    CaveatList cited = {0};
    for (size_t i = 0; block->credit && i < block->credit->notes.count; i++) {
        LIST_PUSH(composer->arena, &cited,
                  use_of_note(composer, block->credit->notes.items[i])->caveat);
    }
    return notes_by_gravity(composer->arena, &cited);
}

/* A block takes the gravest of the notes that are not marked inside it already. */
static void mark_block(Composer *composer, Node *block) {
    bool has_caption = block->kind == NODE_TABLE || block->kind == NODE_FIGURE;
    size_t marks = 0;
    for (const Node *node = block; node; node = node_following(node, block)) {
        NoteUse *use = node->kind == NODE_MARK ? use_of_note(composer, node->note) : NULL;
        if (use) {
            marks += !has_caption && use->last_seen_in != block;
            use->last_seen_in = block;
        }
    }
    CaveatList cited = notes_of_block(composer, block);
    for (size_t i = 0; i < cited.count && marks < MAX_MARKS; i++) {
        const NoteUse *use = notes_use_of(composer, cited.items[i]);
        if (use->last_seen_in != block && note_is_marked(use)) {
            notes_add_mark(composer, has_caption ? block->first : block, use);
            marks++;
        }
    }
}

static bool takes_marks(const Node *node) {
    return node->kind == NODE_PARAGRAPH || node->kind == NODE_DEFINITION ||
           node->kind == NODE_TABLE || node->kind == NODE_FIGURE;
}

static void mark_blocks(Composer *composer, Node *root) {
    for (Node *node = root; node; node = node_following(node, root)) {
        if (node->credit) {
            sort_notes(composer->arena, &node->credit->notes);
        }
        if (node->credit && takes_marks(node)) {
            mark_block(composer, node);
        }
        if (node->kind == NODE_QUOTE && node->note) {
            use_of_note(composer, node->note)->is_given = true;
        }
    }
}

static DocumentNoteList notes_cited_in(Composer *composer, const Node *part) {
    DocumentNoteList cited = {0};
    const Node *stamp = node_add(composer->arena, NULL, NODE_ROOT);
    for (const Node *node = part; node; node = node_following(node, part)) {
        for (size_t i = 0; node->credit && i < node->credit->notes.count; i++) {
            NoteUse *use = use_of_note(composer, node->credit->notes.items[i]);
            if (use->last_seen_in != stamp) {
                LIST_PUSH(composer->arena, &cited, &use->note);
            }
            use->last_seen_in = stamp;
            use->is_cited = true;
        }
    }
    sort_notes(composer->arena, &cited);
    return cited;
}

static void add_attribution(Composer *composer, Node *note, const NoteUse *use) {
    const Caveat *caveat = use->caveat;
    const char *voice = caveat->source->role == INQUEST_ROLE_META ? "the author" : "the archive";
    if (!use->note.is_quoted && caveat->note->is_shared) {
        return;
    }
    prose(composer, note, " ({text}", use->note.is_quoted ? voice : "inquest");
    if (composer->analysis->model->sources.count > 1 && !caveat->note->is_shared) {
        prose(composer, note, ", {code}", caveat->source->name);
    }
    if (!text_is_blank(caveat->pointer) && !caveat->note->is_shared) {
        prose(composer, note, ", {code}", caveat->pointer);
    }
    prose(composer, note, ")");
}

static void give_in_full(Composer *composer, Node *section, NoteUse *use) {
    Arena *arena = composer->arena;
    if (!section->last || section->last->kind != NODE_NOTES) {
        node_add(arena, section, NODE_NOTES);
    }
    Node *note = node_add(arena, section->last, NODE_NOTE);
    note->note = &use->note;
    note->id = use->note.id;
    prose(composer, node_add(arena, note, NODE_STRONG), "{text}.", use->note.label);
    prose(composer, note, use->note.is_quoted ? " {quote}" : " {text}", use->note.text);
    add_attribution(composer, note, use);
    use->is_given = true;
}

static void close_section(Composer *composer, Node *section, const DocumentNoteList *cited) {
    for (size_t i = 0; i < cited->count; i++) {
        NoteUse *use = use_of_note(composer, cited->items[i]);
        if (!use->is_given) {
            give_in_full(composer, section, use);
        }
    }
}

static bool is_given_uncited(const Composer *composer, const NoteUse *use) {
    static const Severity LEAST[] = {[DETAIL_BRIEF] = SEVERITY_SERIOUS,
                                     [DETAIL_STANDARD] = SEVERITY_CAUTION,
                                     [DETAIL_FULL] = SEVERITY_NOTE};
    return use->note.is_quoted || use->caveat->kind != CAVEAT_LIMIT ||
           caveat_severity(use->caveat) >= LEAST[composer->detail];
}

/* After the results, or failing those after the identity. */
static Node *add_section_for_the_rest(Composer *composer, Node *root) {
    Node *after = root->last;
    for (Node *part = root->first; part; part = part->next) {
        if (part->role == SECTION_RESULT || part->role == SECTION_IDENTITY) {
            after = part;
        }
    }
    Node *section = compose_fixed_section(composer, NULL, "caveats", "Further caveats");
    node_insert_after(after, section);
    return section;
}

void notes_place(Composer *composer, Node *root, bool is_whole) {
    mark_blocks(composer, root);
    for (Node *part = root->first; part; part = part->next) {
        DocumentNoteList cited = notes_cited_in(composer, part);
        if (part->kind == NODE_SECTION && part->role != SECTION_FINDINGS) {
            close_section(composer, part, &cited);
        }
    }
    Node *rest = NULL;
    for (size_t i = 0; i < composer->analysis->notes.count; i++) {
        NoteUse *use = &composer->notes[i];
        if (!use->is_given && (use->is_cited || (is_whole && is_given_uncited(composer, use)))) {
            rest = rest ? rest : add_section_for_the_rest(composer, root);
            give_in_full(composer, rest, use);
        }
    }
}
