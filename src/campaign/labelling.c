/* The labels and titles of repeats and of their runs. */
#include "base/text.h"
#include "campaign/steps.h"

#include <math.h>

/* The reader's own labels, in its order, with the load as the table has it. */
static Labels own_labels(Arena *arena, const Run *run) {
    Labels labels = {0};
    Labels read = run->population->labels;
    for (size_t i = 0; i < read.count; i++) {
        const Factor *factor = run_factor(run, read.items[i].name);
        if (factor && factor->role != ROLE_REPEAT) {
            labels = labels_joined(arena, labels, (Labels){&read.items[i], 1});
        }
    }
    return labels_joined(arena, labels, run->cell->load);
}

/* A study or a group of a table already has a label that says all. */
static bool has_label_for(Labels labels, const char *text) {
    for (size_t i = 0; i < labels.count; i++) {
        if (isnan(labels.items[i].number) && text_equal(labels.items[i].text, text)) {
            return true;
        }
    }
    return false;
}

static Labels labels_of(const Table *table, const Repeats *repeats) {
    Arena *arena = table->arena;
    const Campaign *campaign = table->campaign;
    const Setup *setup = repeats->setup;
    Labels own = own_labels(arena, repeats->runs.items[0]);
    Labels labels = {0};
    if (setup->role != INQUEST_ROLE_INPUT) {
        labels = labels_with_text(arena, labels, FACTOR_SIDE, role_name(setup->role));
    }
    if (campaign->setups.count > 1 &&
        !has_label_for(labels_joined(arena, labels, own), setup->label)) {
        labels = labels_with_text(arena, labels, FACTOR_DECLARED_NAME, setup->label);
    }
    if (campaign->ranks_by_model) {
        labels = labels_with_text(arena, labels, FIELD_MODEL, setup->model);
    }
    const char *workload = repeats->cell->workload->name;
    if (setup->has_workloads && !has_label_for(own, workload)) {
        labels = labels_with_text(arena, labels, FIELD_WORKLOAD, workload);
    }
    return labels_joined(arena, labels, own);
}

Labels run_labels_among(Arena *arena, Labels pooled, const PopulationList *runs, size_t index) {
    const Population *run = runs->items[index];
    const Label *own = labels_find(run->labels, "run");
    bool spans_files = runs->items[0]->source != runs->items[runs->count - 1]->source;
    if (runs->count == 1) {
        return pooled;
    }
    if (own && !spans_files) {
        return labels_joined(arena, pooled, (Labels){own, 1});
    }
    if (spans_files && run->source->populations.count == 1) {
        return labels_with_text(arena, pooled, "run", run->source->name);
    }
    return labels_with_number(arena, pooled, "run", (double)index + 1);
}

static void label_runs(Arena *arena, const Repeats *repeats) {
    PopulationList populations = {0};
    for (size_t i = 0; i < repeats->runs.count; i++) {
        LIST_PUSH(arena, &populations, repeats->runs.items[i]->population);
    }
    for (size_t i = 0; i < repeats->runs.count; i++) {
        repeats->runs.items[i]->labels = run_labels_among(arena, repeats->labels, &populations, i);
    }
}

/* An unlimited rate goes without saying beside a concurrency. */
const char *cell_load_phrase(Arena *arena, const Campaign *campaign, const Cell *cell) {
    Labels telling = {0};
    for (size_t i = 0; i < cell->load.count; i++) {
        const Label *label = &cell->load.items[i];
        bool is_idle = text_equal(label->text, "inf") && telling.count > 0;
        if (text_list_contains(&campaign->varying_loads, label->name) && !is_idle) {
            telling = labels_joined(arena, telling, (Labels){label, 1});
        }
    }
    return labels_phrase(arena, telling);
}

static const char *title_of(const Table *table, const Repeats *repeats) {
    const TextList *loads = &table->campaign->varying_loads;
    Arena *arena = table->arena;
    const char *parts[] = {table->campaign->setups.count > 1 ? repeats->setup->name : "",
                           repeats->setup->has_workloads ? repeats->cell->workload->name : "",
                           cell_load_phrase(arena, table->campaign, repeats->cell)};
    TextList phrases = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (*parts[i] != '\0') {
            LIST_PUSH(arena, &phrases, parts[i]);
        }
    }
    bool lacks_load = *parts[2] == '\0' && loads->count > 0;
    if (lacks_load && repeats->runs.items[0]->population->is_overview) {
        LIST_PUSH(arena, &phrases, "all stages");
    } else if (phrases.count == 0 && table->campaign->repeats.count > 1) {
        LIST_PUSH(arena, &phrases, "load not recorded");
    }
    return text_list_join(arena, &phrases, ", ");
}

void repeats_label(Table *table) {
    Campaign *campaign = table->campaign;
    campaign->varying_loads = runs_varying(table->arena, campaign->runs, ROLE_BIT(ROLE_LOAD));
    for (size_t i = 0; i < campaign->repeats.count; i++) {
        Repeats *repeats = campaign->repeats.items[i];
        repeats->labels = labels_of(table, repeats);
        repeats->title = title_of(table, repeats);
        label_runs(table->arena, repeats);
    }
}
