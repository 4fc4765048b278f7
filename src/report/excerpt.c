/* Wording one figure or value for a page that shows nothing else of the report. */
#include "report/excerpt.h"

#include "base/text.h"
#include "report/notes.h"
#include "report/parts.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

enum {
    MAX_NAMED_LIMITS = 3,
    MAX_SHOWN_ID_SIZE = 120
};

static const char *shown_id(Arena *arena, const char *id) {
    return text_shortened(arena, text_copy_valid(arena, id ? id : ""), MAX_SHOWN_ID_SIZE);
}

static const Value *require_value(Composer *composer, const char *id) {
    const Value *value = id ? analysis_find(composer->analysis, id) : NULL;
    if (!value) {
        const char *shown = shown_id(composer->arena, id);
        context_fail(arena_context(composer->arena), INQUEST_ERROR_USAGE,
                     "no value has the id \"%s\"; the nearest are %s", shown,
                     commentary_nearest_ids(composer, shown, "\"", "\""));
    }
    return value;
}

static _Noreturn void refuse_figure(Arena *arena, const Node *root, const char *id) {
    TextList ids = {0};
    for (const Node *node = root; node; node = node_following(node, root)) {
        if (node->kind == NODE_FIGURE) {
            LIST_PUSH(arena, &ids, node->id);
        }
    }
    context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                 "the report has no figure \"%s\"; it has %s", shown_id(arena, id),
                 ids.count > 0 ? text_list_join(arena, &ids, " and ") : "none");
}

/* The count of the requests that the value leaves out; NULL when there are none. */
static const Value *failures_beside(const Value *value) {
    const Value *failed = group_find(value->group, METRIC_REQUESTS.key, "failed");
    return failed != value && value_is_known(failed) && failed->number > 0 ? failed : NULL;
}

/* ---- In a section ---- */

static Node *add_term(Composer *composer, Node *facts, const char *term) {
    node_add_text(composer->arena, node_add(composer->arena, facts, NODE_TERM), term);
    return node_add(composer->arena, facts, NODE_DEFINITION);
}

static void describe_value(Composer *composer, Node *section, const Value *value) {
    Arena *arena = composer->arena;
    Node *facts = node_add(arena, section, NODE_FACTS);
    const char *labels = labels_phrase(arena, value->group->labels);
    if (!text_is_blank(labels)) {
        prose(composer, add_term(composer, facts, "Of"), "{text}", labels);
    }
    if (interval_is_known(value->interval)) {
        prose(composer, add_term(composer, facts, "95 % interval"), "{interval}", value);
    }
    if (isfinite(value->n)) {
        prose(composer, add_term(composer, facts, "Samples"), "{count}", (size_t)value->n);
    }
    if (failures_beside(value)) {
        prose(composer, add_term(composer, facts, "Failed"), "{value}", failures_beside(value));
    }
    prose(composer, add_term(composer, facts, "Method"), "{text}",
          value->formula ? value->formula : "as the source states it");
}

static Node *value_section(Composer *composer, const Value *value) {
    Arena *arena = composer->arena;
    Node *section = compose_fixed_section(composer, NULL, compose_id(composer, "value"), NULL);
    section->role = SECTION_RESULT;
    prose(composer, section->first, "{text}: {precise}",
          text_capitalised(arena, statistic_title(arena, value->metric, value->stat)), value);
    compose_cite(composer, section, value);
    describe_value(composer, section, value);
    return section;
}

/* A figure keeps its section's heading, which says what it shows. */
static Node *figure_section(Node *figure) {
    Node *section = figure->parent;
    while (section->kind != NODE_SECTION) {
        section = section->parent;
    }
    section->role = SECTION_RESULT;
    section->first->level = 2;
    section->first->next = NULL;
    section->last = section->first;
    node_append(section, figure);
    return section;
}

Node *excerpt_section(Composer *composer, Node *root, const char *id) {
    Node *figure = node_find(root, id);
    if (figure && figure->kind == NODE_FIGURE) {
        return figure_section(figure);
    }
    bool names_value = strchr(id, '.') != NULL; /* as no node's id can */
    if (!names_value) {
        refuse_figure(composer->arena, root, id);
    }
    return value_section(composer, require_value(composer, id));
}

/* ---- In a sentence ---- */

/* The gravest first. */
static TextList name_limits(Composer *composer, const Value *value) {
    Arena *arena = composer->arena;
    TextList names = {0};
    size_t unreadable = composer->analysis->model->unreadable.count;
    if (unreadable > 0) {
        LIST_PUSH(arena, &names,
                  text_format(arena, "%zu file%s left out", unreadable, unreadable > 1 ? "s" : ""));
    }
    const Value *failed = failures_beside(value);
    if (failed) {
        LIST_PUSH(arena, &names,
                  text_format(arena, "%s failed", value_text(arena, failed, PROSE_DIGITS)));
    }
    CaveatList caveats = notes_by_gravity(arena, &value->caveats);
    for (int severity = SEVERITY_SERIOUS; severity >= SEVERITY_NOTE; severity--) {
        for (size_t i = 0; i < caveats.count; i++) {
            if ((int)caveat_severity(caveats.items[i]) == severity) {
                text_list_add_once(arena, &names, caveats.items[i]->label);
            }
        }
    }
    return names;
}

Node *excerpt_phrase(Composer *composer, const char *id) {
    const Value *value = require_value(composer, id);
    Node *phrase = compose_paragraph(composer, NULL);
    prose(composer, phrase, "{precise}", value);
    TextList names = name_limits(composer, value);
    if (names.count == 0) {
        return phrase;
    }
    prose(composer, phrase, " ");
    Node *limits = node_add(composer->arena, phrase, NODE_EMPHASIS);
    for (size_t i = 0; i < names.count && i < MAX_NAMED_LIMITS; i++) {
        prose(composer, limits, i == 0 ? "({text}" : "; {text}", names.items[i]);
    }
    if (names.count > MAX_NAMED_LIMITS) {
        prose(composer, limits, "; and {count} more", names.count - MAX_NAMED_LIMITS);
    }
    prose(composer, limits, ")");
    return phrase;
}
