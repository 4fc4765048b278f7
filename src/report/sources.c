/* The inputs: their hashes, the files that they cite, and what in them was not read. */
#include "base/text.h"
#include "report/parts.h"
#include "report/table.h"

enum {
    MAX_NAMES = 40,
    MAX_SOURCES = 10
};

static void add_names(Composer *composer, Node *parent, const TextList *names) {
    for (size_t i = 0; i < names->count && i < MAX_NAMES; i++) {
        prose(composer, parent, i > 0 ? ", {code}" : "{code}", names->items[i]);
    }
    if (names->count > MAX_NAMES) {
        prose(composer, parent, " and {count} more", names->count - MAX_NAMES);
    }
}

static Node *add_source_row(Composer *composer, Table *table, const Source *source,
                            const char *format) {
    Node *name = table_cell(table);
    prose(composer, name, "{code}", source->name);
    table_text(table, format);
    Node *size = table_cell(table);
    size->is_numeric = true;
    prose(composer, size, "{count}", source->size);
    prose(composer, table_cell(table), "{code}", source->sha256.hex);
    return name;
}

static void add_source_table(Composer *composer, Node *parent) {
    const Model *model = composer->analysis->model;
    Table *table =
        table_begin(composer, parent, "sources", "The files that this report was computed from.");
    table_column(table, "File");
    table_column(table, "Format");
    table_column(table, "Bytes");
    table_column(table, "SHA-256");
    size_t limit = composer->detail == DETAIL_FULL ? SIZE_MAX : MAX_SOURCES;
    table_say_cut(table, limit, model->sources.count);
    for (size_t i = 0; i < model->sources.count && i < limit; i++) {
        const Source *source = model->sources.items[i];
        compose_cite_source(composer,
                            add_source_row(composer, table, source, source->format->title), source);
    }
    for (size_t i = 0; i < model->hashed.count; i++) {
        add_source_row(composer, table, model->hashed.items[i].source, "not read, only hashed");
    }
    table_end(table);
}

static void add_each_once(Arena *arena, TextList *all, Map *seen, const TextList *names) {
    for (size_t i = 0; i < names->count; i++) {
        if (!map_get(seen, names->items[i])) {
            map_put(arena, seen, names->items[i], all);
            LIST_PUSH(arena, all, names->items[i]);
        }
    }
}

static void tell_of_private_text(Composer *composer, Node *parent) {
    const Model *model = composer->analysis->model;
    TextList files = {0};
    TextList fields = {0};
    Map seen = {0};
    for (size_t i = 0; i < model->sources.count; i++) {
        const Source *source = model->sources.items[i];
        if (source->private_fields.count > 0) {
            LIST_PUSH(composer->arena, &files, source->name);
            add_each_once(composer->arena, &fields, &seen, &source->private_fields);
        }
    }
    if (files.count == 0) {
        return;
    }
    bool is_one = files.count == 1;
    Node *paragraph = compose_paragraph(composer, parent);
    if (is_one) {
        prose(composer, paragraph, "{code}", files.items[0]);
    } else {
        prose(composer, paragraph, "{counted}", files.count, "file");
    }
    prose(composer, paragraph, " {text} text that this report withholds (",
          is_one ? "holds" : "hold");
    add_names(composer, paragraph, &fields);
    prose(composer, paragraph, "). ");
    if (model->options->attach == ATTACH_ALWAYS) {
        prose(composer, paragraph, "The PDF carries the whole {text} all the same, as was asked.",
              is_one ? "file" : "files");
    } else if (model->options->attach == ATTACH_AUTO) {
        prose(composer, paragraph, "The PDF carries {text}, with the same values.",
              is_one ? "a cleaned copy" : "cleaned copies");
    }
}

/* The title and the like show for themselves. */
static void tell_of_options(Composer *composer, Node *parent) {
    const Options *options = composer->analysis->options;
    Node *paragraph = NULL;
    for (size_t i = 0; i < options->given.count; i++) {
        inquest_option option = options->given.items[i];
        if (!option_changes_numbers(option.name)) {
            continue;
        }
        const char *flag = text_format(composer->arena, "--%s %s", option.name, option.value);
        paragraph = paragraph ? paragraph : compose_paragraph(composer, parent);
        prose(composer, paragraph, paragraph->first ? ", {code}" : "Options: {code}", flag);
    }
    if (paragraph) {
        prose(composer, paragraph, ".");
    }
}

void part_sources(Composer *composer, Node *parent) {
    const Model *model = composer->analysis->model;
    add_source_table(composer, parent);
    tell_of_private_text(composer, parent);
    for (size_t i = 0; i < model->unreadable.count; i++) {
        if (model->unreadable.items[i].is_no_result && composer->detail < DETAIL_FULL) {
            continue;
        }
        prose(composer, compose_paragraph(composer, parent),
              "Left out, because it could not be read: {text}", model->unreadable.items[i].message);
    }
    for (size_t i = 0; i < model->hashed.count; i++) {
        prose(composer, compose_paragraph(composer, parent),
              "Cited, and so hashed although it could not be read: {text}",
              model->hashed.items[i].message);
    }
    tell_of_options(composer, parent);
}

static void add_presence(Composer *composer, Node *cell, const Check *check) {
    if (!check->cited) {
        compose_verdict(composer, cell, "missing", MOOD_NEUTRAL);
        bool is_named = !check->cited_name || text_ends_with(check->pointer, check->cited_name);
        prose(composer, cell, is_named ? "" : ": {code}", check->cited_name);
        return;
    }
    bool matches = check->verdict != VERDICT_CONTRADICTED;
    compose_verdict(composer, cell, matches ? "present" : "contradicted",
                    matches ? MOOD_GOOD : MOOD_BAD);
    prose(composer, cell, matches ? ": " : ": other bytes in ");
    Node *link = node_add(composer->arena, cell, NODE_LINK);
    link->target = "#table-sources";
    prose(composer, link, "{code}", check->cited->name);
}

void part_lineage(Composer *composer, Node *parent) {
    const Analysis *analysis = composer->analysis;
    Table *table = NULL;
    for (size_t i = 0; i < analysis->audit.checks.count; i++) {
        const Check *check = analysis->audit.checks.items[i];
        if (!check->stated_hash) {
            continue;
        }
        if (!table) {
            table = table_begin(composer, parent, "lineage",
                                "Hashes that the inputs cite. Give a cited file as a further input "
                                "to have it checked.");
            table_column(table, "Cited at");
            table_column(table, "SHA-256");
            table_column(table, "Cited file");
        }
        Node *place = table_cell(table);
        prose(composer, place, analysis->model->sources.count > 1 ? "{code} " : "",
              check->source->name);
        prose(composer, place, "{code}", check->pointer);
        compose_cite_source(composer, place, check->source);
        prose(composer, table_cell(table), "{code}", check->stated_hash);
        add_presence(composer, table_cell(table), check);
    }
    if (table) {
        table_end(table);
    }
}

/* Files of one kind leave the same fields unread, so the lists are merged. */
void part_unread(Composer *composer, Node *parent) {
    const Model *model = composer->analysis->model;
    TextList fields = {0};
    Map seen = {0};
    for (size_t i = 0; i < model->sources.count; i++) {
        add_each_once(composer->arena, &fields, &seen, &model->sources.items[i]->unread);
    }
    Node *paragraph = compose_paragraph(composer, parent);
    add_names(composer, paragraph, &fields);
    prose(composer, paragraph, fields.count > 0 ? "." : "None.");
}
