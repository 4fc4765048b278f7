/* Findings, sections and captions, and the record of what each block cites. */
#include "report/compose.h"

#include "base/text.h"
#include "report/notes.h"

enum {
    MAX_CREDITED_SOURCES = 4,
    MAX_ID_SIZE = 48
};

Composer *composer_new(Arena *arena, const Analysis *analysis, Detail detail) {
    static const char *const FIXED_IDS[] = {"findings", "identity", "notes", "caveats",
                                            "audit",    "method",   "checks"};
    Composer *composer = ARENA_NEW(arena, Composer);
    composer->arena = arena;
    composer->analysis = analysis;
    composer->detail = detail;
    composer->opening = node_add(arena, NULL, NODE_ROOT);
    composer->appendices = node_add(arena, NULL, NODE_ROOT);
    composer->results = node_add(arena, NULL, NODE_ROOT);
    for (size_t i = 0; i < COUNT_OF(FIXED_IDS); i++) {
        compose_id(composer, FIXED_IDS[i]);
    }
    notes_prepare(composer);
    return composer;
}

void compose_subject(Composer *composer, const char *subject) {
    if (!composer->subject) {
        composer->subject = subject;
    }
}

const char *compose_id(Composer *composer, const char *wanted) {
    Arena *arena = composer->arena;
    const char *slug = text_slug(arena, text_shortened(arena, wanted, MAX_ID_SIZE));
    return map_claim_name(arena, &composer->ids, *slug != '\0' ? slug : "part");
}

Node *compose_fixed_section(Composer *composer, Node *parent, const char *id, const char *heading) {
    Node *section = node_add(composer->arena, parent, NODE_SECTION);
    section->id = id;
    bool is_nested = parent && parent->kind == NODE_SECTION;
    node_add(composer->arena, section, NODE_HEADING)->level =
        is_nested ? parent->first->level + 1 : 2;
    if (heading) {
        node_add_text(composer->arena, section->first, heading);
    }
    return section;
}

static Node *add_result(Composer *composer, Node *holder, const char *id) {
    Node *section = compose_fixed_section(composer, holder, compose_id(composer, id), NULL);
    section->role = SECTION_RESULT;
    return section;
}

Node *compose_section(Composer *composer, const char *id) {
    return add_result(composer, composer->results, id);
}

Node *compose_opening_section(Composer *composer, const char *id) {
    return add_result(composer, composer->opening, id);
}

Node *compose_paragraph(Composer *composer, Node *section) {
    return node_add(composer->arena, section, NODE_PARAGRAPH);
}

const char *captioned_word(NodeKind kind) {
    return kind == NODE_TABLE ? "Table" : "Figure";
}

Node *compose_captioned(Composer *composer, Node *section, NodeKind kind, const char *id,
                        const char *caption) {
    Arena *arena = composer->arena;
    const char *word = captioned_word(kind);
    Node *node = node_add(arena, section, kind);
    node->id = compose_id(composer, text_format(arena, "%s-%s", word, id));
    node->credit = ARENA_NEW(arena, Credit);
    node_add(arena, node, NODE_CAPTION);
    Node *label = node_add(arena, node->first, NODE_STRONG);
    node_add_text(arena, label, word);
    prose(composer, node->first, " {text}", caption);
    return node;
}

void compose_verdict(Composer *composer, Node *parent, const char *word, Mood mood) {
    node_add_leaf(composer->arena, parent, NODE_VERDICT, word)->mood = mood;
}

/* What a cell or caption cites, its table or figure cites; what an inline node does, its block. */
static Credit *credit_around(Composer *composer, Node *node) {
    while (node->parent && (node_is_inline(node) || node->kind == NODE_CELL ||
                            node->kind == NODE_ROW || node->kind == NODE_CAPTION)) {
        node = node->parent;
    }
    if (!node->credit) {
        node->credit = ARENA_NEW(composer->arena, Credit);
    }
    return node->credit;
}

void compose_cite_caveat(Composer *composer, Node *node, const Caveat *caveat) {
    DocumentNoteList *notes = &credit_around(composer, node)->notes;
    const DocumentNote *note = &notes_use_of(composer, caveat)->note;
    for (size_t i = notes->count; i > 0; i--) {
        if (notes->items[i - 1] == note) {
            return;
        }
    }
    LIST_PUSH(composer->arena, notes, note);
}

void compose_cite_source(Composer *composer, Node *node, const Source *source) {
    Credit *credit = credit_around(composer, node);
    size_t count = credit->source_names.count;
    if (count > MAX_CREDITED_SOURCES || text_list_contains(&credit->source_names, source->name)) {
        return;
    }
    LIST_PUSH(composer->arena, &credit->source_names, source->name);
    if (count == MAX_CREDITED_SOURCES) {
        credit->sources = text_format(composer->arena, "%s and others", credit->sources);
    } else {
        credit->sources =
            text_format(composer->arena, "%s%s%s (SHA-256 %.*s)", count > 0 ? credit->sources : "",
                        count > 0 ? ", " : "", source->name, SHORT_HASH_LENGTH, source->sha256.hex);
    }
}

void compose_cite(Composer *composer, Node *node, const Value *value) {
    if (!value) {
        return;
    }
    map_put(composer->arena, &composer->cited_metrics, value->metric->key, composer);
    for (size_t i = 0; i < value->caveats.count; i++) {
        compose_cite_caveat(composer, node, value->caveats.items[i]);
    }
    const PopulationList *populations = &value->group->populations;
    for (size_t i = 0; i < populations->count && i <= MAX_CREDITED_SOURCES; i++) {
        compose_cite_source(composer, node, populations->items[i]->source);
    }
}

size_t compose_row_limit(const Composer *composer) {
    static const size_t LIMITS[] = {
        [DETAIL_BRIEF] = 14, [DETAIL_STANDARD] = 50, [DETAIL_FULL] = 2000};
    return LIMITS[composer->detail];
}
