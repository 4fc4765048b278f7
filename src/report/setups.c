/* The set-ups of a report. */
#include "report/setups.h"

#include "analysis/runs.h"
#include "base/text.h"
#include "report/table.h"

enum {
    MOST_COLUMNS = 4,
    MOST_KEYS = 3,
    MOST_BRIEF_ROWS = 6,
    LONGEST_CELL = 48
};

bool setups_are_several(const Composer *composer) {
    const Analysis *analysis = composer->analysis;
    return analysis->runs && analysis->runs->is_campaign && analysis->campaign->setups.count > 1 &&
           analysis->options->task == TASK_REPORT;
}

void setups_explain(Composer *composer, Node *parent) {
    const Campaign *campaign = composer->analysis->campaign;
    const TextList *keys = &campaign->told_by;
    prose(composer, parent, "{count}, never pooled, and told apart by", campaign->setups.count);
    for (size_t i = 0; i < keys->count && i < MOST_KEYS; i++) {
        bool is_path = text_equal(keys->items[i], FACTOR_PATH);
        prose(composer, parent, i > 0 ? ", " : " ");
        prose(composer, parent, is_path ? "their files’ names" : "{code}", keys->items[i]);
    }
    prose(composer, parent, "{text}. To overrule that: {code} or {code}.",
          keys->count > MOST_KEYS ? " and more" : "", "--setup", "--pool");
}

static const char *label_text(const Setup *setup, const char *field) {
    const Label *label = labels_find(setup->labels, field);
    return label ? label->text : NULL;
}

/* A field that the names spell out needs no column, nor one that differs only by being retuned. */
static bool deserves_column(const Campaign *campaign, const char *field) {
    const Setup *first = NULL;
    bool differs = false;
    bool is_name = true;
    for (size_t i = 0; i < campaign->setups.count; i++) {
        const Setup *setup = campaign->setups.items[i];
        if (!text_list_contains(&setup->retuned, field)) {
            first = first ? first : setup;
            differs |= !text_equal(label_text(setup, field), label_text(first, field));
            is_name &= text_equal(label_text(setup, field), setup->system);
        }
    }
    return differs && !is_name && !field_is_own_name(field) &&
           !text_is_one_of(field, FACTOR_PATH " file_name " FACTOR_DECLARED_NAME);
}

static TextList columns_of(const Composer *composer) {
    const Campaign *campaign = composer->analysis->campaign;
    TextList columns = {0};
    TextList tried = {0};
    if (!setups_are_several(composer) ||
        (composer->detail == DETAIL_BRIEF && campaign->setups.count > MOST_BRIEF_ROWS)) {
        return columns;
    }
    for (size_t i = 0; i < campaign->setups.count && i < compose_row_limit(composer); i++) {
        Labels labels = campaign->setups.items[i]->labels;
        for (size_t k = 0; k < labels.count && columns.count < MOST_COLUMNS; k++) {
            const char *field = labels.items[k].name;
            if (!text_list_contains(&tried, field) && deserves_column(campaign, field)) {
                LIST_PUSH(composer->arena, &columns, field);
            }
            text_list_add_once(composer->arena, &tried, field);
        }
    }
    return columns;
}

bool setups_table_shows(const Composer *composer, const char *field) {
    TextList columns = columns_of(composer);
    return text_list_contains(&columns, field);
}

static void add_cell(Composer *composer, Table *table, const Setup *setup, const char *field) {
    const char *text = label_text(setup, field);
    const Factor *factor = run_factor(setup->runs.items[0], field);
    Node *cell = table_cell(table);
    if (text) {
        bool is_sure = !factor || factor->origin == FACT_FROM_SIDE_FILE;
        text = text_shortened(composer->arena, text, LONGEST_CELL);
        prose(composer, cell, "{text}",
              is_sure ? text : origin_remark(composer->arena, text, factor->origin));
    } else {
        const char *word = text_list_contains(&setup->retuned, field) ? "varies" : "not recorded";
        node_add_leaf(composer->arena, cell, NODE_MISSING, word)->target = word;
    }
}

void setups_add_table(Composer *composer, Node *section) {
    const Campaign *campaign = composer->analysis->campaign;
    TextList columns = columns_of(composer);
    if (columns.count == 0) {
        return;
    }
    Table *table = table_begin(composer, section, "setups", "What differs between the set-ups.");
    table_column(table, "Set-up");
    for (size_t k = 0; k < columns.count; k++) {
        table_column(table, field_title(composer->arena, columns.items[k]));
    }
    table_say_cut(table, compose_row_limit(composer), campaign->setups.count);
    for (size_t i = 0; i < campaign->setups.count && i < compose_row_limit(composer); i++) {
        const Setup *setup = campaign->setups.items[i];
        table_text(table, setup->is_hidden
                              ? text_format(composer->arena, "%s (hidden)", setup->system)
                              : setup->system);
        for (size_t k = 0; k < columns.count; k++) {
            add_cell(composer, table, setup, columns.items[k]);
        }
    }
    table_end(table);
}

/* Hidden set-ups keep their place, so that hiding one recolours no other. */
size_t setup_tone(Composer *composer, const Setup *setup) {
    const Campaign *campaign = composer->analysis->campaign;
    for (size_t i = composer->tones.count > 0 ? campaign->setups.count : 0;
         i < campaign->setups.count; i++) {
        const char *system = campaign->setups.items[i]->label;
        if (!map_get(&composer->tones, system)) {
            size_t tone = composer->tones.count;
            map_put(composer->arena, &composer->tones, system,
                    arena_copy(composer->arena, &tone, 1, sizeof tone));
        }
    }
    return *(const size_t *)map_get(&composer->tones, setup->label);
}
