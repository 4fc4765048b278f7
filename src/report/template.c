/* The report's outline and style sheet: the built-in ones, or the publisher's. */
#include "base/embedded.h"
#include "base/text.h"
#include "report/parts.h"

#include <string.h>

static const struct {
    const char *name;
    void (*fill)(Composer *composer, Node *parent);
} BLOCK_SLOTS[] = {
    {"findings", part_findings},     {"identity", part_identity}, {"notes", part_notes},
    {"results", part_results},       {"audit", part_audit},       {"definitions", part_definitions},
    {"rules", part_rules},           {"sources", part_sources},   {"settings", part_settings},
    {"lineage", part_lineage},       {"unread", part_unread},     {"checks", part_checks},
    {"appendices", part_appendices},
};

typedef struct Filling {
    const Document *document;
    TextList used; /* a block slot is filled once: its ids must stay unique */
} Filling;

/* The detail from which a slot is filled: "checks:full". Leaves the bare name in `slot`. */
static Detail take_detail(Arena *arena, const char **slot) {
    static const char *const SUFFIXES[] = {
        [DETAIL_STANDARD] = ":standard", [DETAIL_FULL] = ":full"};
    for (Detail detail = DETAIL_STANDARD; detail <= DETAIL_FULL; detail++) {
        if (text_ends_with(*slot, SUFFIXES[detail])) {
            *slot = text_copy_size(arena, *slot, strlen(*slot) - strlen(SUFFIXES[detail]));
            return detail;
        }
    }
    return DETAIL_BRIEF;
}

static bool fill_block(Markup *markup, Node *parent, const char *slot) {
    Filling *filling = markup->user;
    Detail from = take_detail(markup->composer->arena, &slot);
    for (size_t i = 0; i < COUNT_OF(BLOCK_SLOTS); i++) {
        if (text_equal(slot, BLOCK_SLOTS[i].name)) {
            if (markup->composer->detail >= from && !text_list_contains(&filling->used, slot)) {
                LIST_PUSH(markup->composer->arena, &filling->used, slot);
                BLOCK_SLOTS[i].fill(markup->composer, parent);
            }
            return true;
        }
    }
    return false;
}

static void fill_inline(Markup *markup, Node *parent, const char *slot, Place place) {
    const Document *document = ((const Filling *)markup->user)->document;
    const struct {
        const char *name;
        const char *text;
    } named[] = {{"title", document->title},
                 {"author", document->author},
                 {"date", document->date},
                 {"hash", document->short_hash},
                 {"version", INQUEST_VERSION}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (text_equal(slot, named[i].name)) {
            prose(markup->composer, parent, "{text}", named[i].text);
            return;
        }
    }
    for (size_t i = 0; i < COUNT_OF(BLOCK_SLOTS); i++) {
        if (text_equal(slot, BLOCK_SLOTS[i].name)) {
            context_fail_at(arena_context(markup->composer->arena), INQUEST_ERROR_INPUT, place,
                            "{{%s}} must stand alone, with an empty line before and after it",
                            slot);
        }
    }
    commentary_fill_value(markup, parent, slot, place);
}

static Bytes template_named(const Composer *composer, const char *name) {
    const FileList *files = &composer->analysis->options->files;
    for (size_t i = 0; i < files->count; i++) {
        const inquest_file *file = &files->items[i];
        if (file->role == INQUEST_ROLE_TEMPLATE && text_equal(file->name, name)) {
            return file_bytes(file);
        }
    }
    return embedded_find(text_format(composer->arena, "templates/%s", name));
}

/* A heading whose slots gave nothing goes too. */
static void drop_empty_sections(Node *parent) {
    Node *child = parent->first;
    parent->first = NULL;
    parent->last = NULL;
    for (Node *next = NULL; child; child = next) {
        next = child->next;
        if (child->kind == NODE_SECTION) {
            drop_empty_sections(child);
        }
        if (child->kind != NODE_SECTION || node_count_children(child) > 1) {
            node_append(parent, child);
        }
    }
}

/* No template can leave out the identity, nor silence the notes that the author passed. */
static void restore_required(Markup *markup, Node *root) {
    Node *front = node_add(markup->composer->arena, NULL, NODE_ROOT);
    fill_block(markup, front, "identity");
    node_move_children(front, root);
    node_move_children(root, front);
    fill_block(markup, root, "notes");
}

void template_apply(Composer *composer, Document *document) {
    Filling filling = {.document = document};
    Markup markup = {.composer = composer,
                     .name = "report.md",
                     .fill_block = fill_block,
                     .fill_inline = fill_inline,
                     .fixed_ids = "audit method",
                     .user = &filling};
    markup_convert(&markup, template_named(composer, markup.name), document->root, 2);
    drop_empty_sections(document->root);
    restore_required(&markup, document->root);
    document->style =
        written_text(composer->arena, "style.css", template_named(composer, "style.css"));
}
