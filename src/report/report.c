/* Composing a report: topics, then the template, then what no template may change. */
#include "report/report.h"

#include "base/buffer.h"
#include "base/date.h"
#include "base/number.h"
#include "base/text.h"
#include "report/excerpt.h"
#include "report/notes.h"
#include "report/parts.h"
#include "report/topics.h"

#include <string.h>

enum {
    MAX_NAMED_SOURCES = 3
};

static void (*const TOPICS[])(Composer *) = {
    comparisons_compose,  calibrations_compose, traces_compose, answers_compose,
    objectives_compose,   history_compose,      runs_compose,   probes_compose,
    observations_compose, diagnoses_compose,
};

static const char *choose_title(const Composer *composer) {
    const Model *model = composer->analysis->model;
    const char *own = model->sources.items[0]->title;
    for (size_t i = 1; i < model->sources.count; i++) {
        const Source *source = model->sources.items[i];
        own = role_is_data(source->role) && !text_equal(source->title, own) ? NULL : own;
    }
    if (model->options->title) {
        return model->options->title;
    }
    if (!text_is_blank(own)) {
        return own;
    }
    return composer->subject
               ? composer->subject
               : text_format(composer->arena, "Report on %s", model->sources.items[0]->name);
}

static const char *describe_sources(Arena *arena, const Model *model) {
    TextList names = {0};
    TextList formats = {0};
    for (size_t i = 0; i < model->sources.count && role_is_data(model->sources.items[i]->role);
         i++) {
        LIST_PUSH(arena, &names, model->sources.items[i]->name);
        if (source_has_results(model->sources.items[i])) {
            text_list_add_once(arena, &formats, model->sources.items[i]->format->title);
        }
    }
    const char *files = names.count <= MAX_NAMED_SOURCES
                            ? text_list_join(arena, &names, " and ")
                            : text_format(arena, "%zu files", names.count);
    return text_format(arena, "%s · %s", files, text_list_join(arena, &formats, ", "));
}

/* The archive's own date, else the last day on which anything was measured. */
static const char *archive_date(Arena *arena, const Model *model) {
    const char *latest = NULL;
    for (size_t i = 0; i < model->sources.count; i++) {
        Source *source = model->sources.items[i];
        for (size_t k = 0; k <= source->populations.count; k++) {
            const Population whole = {.source = source};
            const Population *part =
                k < source->populations.count ? source->populations.items[k] : &whole;
            const Fact *fact = population_fact(part, FIELD_PUBLISHED);
            fact = fact ? fact : population_fact(part, FIELD_DATE);
            if (fact && date_starts_with_day(fact->value) &&
                (!latest || strcmp(fact->value, latest) > 0)) {
                latest = fact->value;
            }
        }
    }
    return latest ? text_copy_size(arena, latest, DATE_DAY_LENGTH) : NULL;
}

/* One source alone gives its own hash. Roles and options that change the charts give another, so
 * that two reports on the same files can share a folder too. */
static const char *short_hash(Arena *arena, const Model *model, bool with_options) {
    Buffer all = buffer_new(arena);
    for (size_t i = 0; i < model->sources.count; i++) {
        buffer_format(&all, "%s %d\n", model->sources.items[i]->sha256.hex,
                      model->sources.items[i]->role);
    }
    size_t plain_size = all.size;
    for (size_t i = 0; with_options && i < model->options->given.count; i++) {
        inquest_option option = model->options->given.items[i];
        if (option_changes_numbers(option.name)) {
            buffer_format(&all, "%s=%s\n", option.name, option.value);
        }
    }
    bool is_plain = model->sources.count == 1 && all.size == plain_size;
    Sha256 hash = is_plain ? model->sources.items[0]->sha256 : sha256_of(buffer_bytes(&all));
    return text_copy_size(arena, hash.hex, SHORT_HASH_LENGTH);
}

static void finish_figure(Arena *arena, Node *node, const char *hash) {
    const Node *section = node->parent;
    while (section->kind != NODE_SECTION) {
        section = section->parent;
    }
    Figure *figure = arena_copy(arena, node->figure, 1, sizeof *figure);
    const char *finding = node_plain_text(arena, section->first);
    figure->alternative =
        text_format(arena, "%s. %s", finding, node_plain_text(arena, node->first));
    figure->file_name = text_format(arena, "%s-%s.svg", hash, node->id);
    node->figure = figure;
}

static void number_tables_and_figures(Arena *arena, Node *root) {
    size_t tables = 0;
    size_t figures = 0;
    Map by_id = {0};
    for (Node *node = root; node; node = node_following(node, root)) {
        if (node->kind == NODE_TABLE || node->kind == NODE_FIGURE) {
            node->number = node->kind == NODE_TABLE ? ++tables : ++figures;
            Node *label = node->first->first->first;
            label->text = text_format(arena, "%s %zu.", label->text, node->number);
            map_put(arena, &by_id, node->id, node);
        }
    }
    for (Node *link = root; link; link = node_following(link, root)) {
        const Node *target =
            link->kind == NODE_LINK && !link->first ? map_get(&by_id, link->target + 1) : NULL;
        if (target) {
            node_add_text(arena, link,
                          text_format(arena, "%s" NO_BREAK_SPACE "%zu",
                                      captioned_word(target->kind), target->number));
        } else if (link->kind == NODE_LINK && !link->first) {
            node_add_text(arena, link, "the report at full detail");
        }
    }
}

static void finish_blocks(const Composer *composer, Document *document) {
    const char *hash = short_hash(composer->arena, composer->analysis->model, true);
    for (Node *node = document->root; node; node = node_following(node, document->root)) {
        if (node->kind == NODE_FIGURE) {
            finish_figure(composer->arena, node, hash);
        }
        if (node->credit && !node->credit->sources) {
            node->credit->sources = text_format(composer->arena, "%s (SHA-256 %s)",
                                                document->subtitle, document->short_hash);
        }
    }
}

static _Noreturn void refuse_section(Arena *arena, const Node *root, const char *id) {
    TextList ids = {0};
    for (const Node *part = root->first; part; part = part->next) {
        if (part->kind == NODE_SECTION) {
            LIST_PUSH(arena, &ids, part->id);
        }
    }
    context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                 "the report has no section \"%s\"; it has %s",
                 text_shortened(arena, text_copy_valid(arena, id), 64),
                 text_list_join(arena, &ids, " and "));
}

static Node *top_section_holding(Arena *arena, Node *root, const char *id) {
    Node *wanted = node_find(root, id);
    if (!wanted) {
        refuse_section(arena, root, id);
    }
    while (wanted->parent != root) {
        wanted = wanted->parent;
    }
    return wanted;
}

/* The section comes first, since it was asked for; the identity follows it. */
static Node *with_identity(Arena *arena, Node *wanted, Node *identity) {
    Node *part = node_add(arena, NULL, NODE_ROOT);
    node_append(part, wanted);
    if (identity != wanted) {
        node_append(part, identity);
    }
    return part;
}

/* A link to something that is not in the document becomes its text. */
static void unlink_dangling(Arena *arena, Node *root) {
    Map ids = {0};
    for (Node *node = root; node; node = node_following(node, root)) {
        if (node->id) {
            map_put(arena, &ids, node->id, node);
        }
    }
    for (Node *node = root; node; node = node_following(node, root)) {
        if (node->kind == NODE_LINK && node->target[0] == '#' && !map_get(&ids, node->target + 1)) {
            *node = (Node){.kind = NODE_TEXT,
                           .parent = node->parent,
                           .next = node->next,
                           .text = node_plain_text(arena, node)};
        }
    }
}

enum {
    BRIEF_PAGES = 2
};

static Document *compose_whole(Composer *composer) {
    Arena *arena = composer->arena;
    const Analysis *analysis = composer->analysis;
    write_up_compose(composer);
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++) {
        TOPICS[i](composer);
    }
    const Options *options = analysis->options;
    Document *document = ARENA_NEW(arena, Document);
    document->page_budget = composer->detail == DETAIL_BRIEF ? BRIEF_PAGES : 0;
    document->title = choose_title(composer);
    document->subtitle = describe_sources(arena, analysis->model);
    document->author = options->author;
    document->date = options->date ? options->date : archive_date(arena, analysis->model);
    document->short_hash = short_hash(arena, analysis->model, false);
    document->root = node_add(arena, NULL, NODE_ROOT);
    template_apply(composer, document);
    number_tables_and_figures(arena, document->root);
    finish_blocks(composer, document);
    return document;
}

/* At the least detail, from that of the options up, that has the id. It may be NULL. */
static Document *compose_holding(Arena *arena, const Analysis *analysis, const char *id,
                                 Composer **composer) {
    bool is_node = id && !analysis_find(analysis, id);
    for (Detail detail = analysis->options->detail;; detail++) {
        *composer = composer_new(arena, analysis, detail);
        Document *document = compose_whole(*composer);
        if (!is_node || node_find(document->root, id) || detail == DETAIL_FULL) {
            return document;
        }
    }
}

Document *report_compose(Arena *arena, const Analysis *analysis, const inquest_view *view) {
    const char *section = view ? view->section : NULL;
    const char *figure = view ? view->figure : NULL;
    Composer *composer;
    Document *document = compose_holding(arena, analysis, figure ? figure : section, &composer);
    Node *whole = document->root;
    if (figure || section) {
        Node *identity = node_find(whole, "identity");
        Node *wanted = figure ? excerpt_section(composer, whole, figure)
                              : top_section_holding(arena, whole, section);
        document->root = with_identity(arena, wanted, identity);
    }
    notes_place(composer, document->root, document->root == whole);
    unlink_dangling(arena, document->root);
    return document;
}

Node *report_compose_phrase(Arena *arena, const Analysis *analysis, const char *value_id) {
    return excerpt_phrase(composer_new(arena, analysis, DETAIL_BRIEF), value_id);
}
