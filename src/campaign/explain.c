/* What the grouping rests on, as caveats; and the options that had nothing to act on. */
#include "base/number.h"
#include "base/text.h"
#include "campaign/steps.h"
#include "caveats/grouping.h"

enum {
    MOST_NAMED = 6
};

static void warn_runs(Table *table, RunList runs, Caveat caveat) {
    for (size_t i = 0; i < runs.count; i++) {
        Population *run = runs.items[i]->population;
        model_add_caveat(table->model, run->source, run, caveat);
    }
}

static const char *some_of(Arena *arena, TextList names) {
    if (names.count <= MOST_NAMED) {
        return text_list_join(arena, &names, " and ");
    }
    size_t rest = names.count - MOST_NAMED;
    names.count = MOST_NAMED;
    const char *named = text_list_join(arena, &names, ", ");
    return text_format(arena, "%s and %s more", named, number_count(arena, rest));
}

static void warn_of_retuning(Table *table, const Setup *setup) {
    if (setup->retuned.count > 0) {
        Caveat caveat = {.type = &CAVEAT_RETUNED};
        caveat.arguments[0] = some_of(table->arena, setup->retuned);
        warn_runs(table, setup->runs, caveat);
    }
}

/* The user may well have declared repeats by accident, as by naming a folder above several. */
static void warn_of_overruled_names(Table *table, const Repeats *repeats) {
    const char *first = table->paths[repeats->runs.items[0]->population->index].key;
    for (size_t i = 1; i < repeats->runs.count; i++) {
        if (!text_equal(table->paths[repeats->runs.items[i]->population->index].key, first)) {
            warn_runs(table, repeats->runs, (Caveat){.type = &CAVEAT_POOLED_AS_DECLARED});
            return;
        }
    }
}

static void warn_of_presumed_repeats(Table *table, const Repeats *repeats) {
    const Run *first = repeats->runs.items[0];
    const Run *last = repeats->runs.items[repeats->runs.count - 1];
    bool is_described = run_factor(first, FIELD_HARDWARE) && run_factor(first, FIELD_MODEL);
    if (!is_described && first->population->source != last->population->source &&
        table->model->options->task != TASK_CALIBRATE &&
        table->model->options->task != TASK_HISTORY) {
        warn_runs(table, repeats->runs, (Caveat){.type = &CAVEAT_PRESUMED_REPEATS});
    }
}

static void warn_if_only_names_tell(Table *table) {
    const Campaign *campaign = table->campaign;
    if (campaign->told_by.count == 1 && text_equal(campaign->told_by.items[0], FACTOR_PATH)) {
        warn_runs(table, campaign->runs, (Caveat){.type = &CAVEAT_KEPT_APART});
    }
}

static bool has_table(const Model *model) {
    for (size_t i = 0; i < model->sources.count; i++) {
        if (text_is_one_of(model->sources.items[i]->format->id, "table runs")) {
            return true;
        }
    }
    return false;
}

static bool any_run_has(const RunList *runs, const char *field) {
    for (size_t i = 0; i < runs->count; i++) {
        const FactorList *factors = &runs->items[i]->factors;
        for (size_t k = 0; k < factors->count; k++) {
            if (text_equal(factors->items[k].name, field) ||
                text_equal(factors->items[k].key, field)) {
                return true;
            }
        }
    }
    return false;
}

static void note_idle(Table *table, const char *option, const char *why) {
    LIST_PUSH(table->arena, &table->campaign->warnings,
              text_format(table->arena, "--%s has no effect: %s", option, why));
}

static void note_idle_options(Table *table) {
    const Options *options = table->model->options;
    const Campaign *campaign = table->campaign;
    bool lacks_table = !has_table(table->model);
    for (size_t i = 0; lacks_table && i < options->group_by.count; i++) {
        const char *field = options->group_by.items[i];
        if (!any_run_has(&campaign->runs, field)) {
            note_idle(table, text_format(table->arena, "group-by '%s'", field),
                      "no run records such a field");
        }
    }
    if (lacks_table && options->units.count > 0) {
        note_idle(table, "unit", "no input is a table");
    }
    if (lacks_table && options->columns.count > 0) {
        note_idle(table, "column", "no input is a table");
    }
    if (options->pools && campaign->repeats.count == campaign->runs.count) {
        note_idle(table, "pool", "no two runs agree in all that they record");
    }
}

void grouping_explain(Table *table) {
    const Campaign *campaign = table->campaign;
    for (size_t i = 0; i < campaign->setups.count; i++) {
        warn_of_retuning(table, campaign->setups.items[i]);
    }
    for (size_t i = 0; i < campaign->repeats.count; i++) {
        warn_of_overruled_names(table, campaign->repeats.items[i]);
        warn_of_presumed_repeats(table, campaign->repeats.items[i]);
    }
    warn_if_only_names_tell(table);
    note_idle_options(table);
}
