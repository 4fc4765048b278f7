/* The analysis of benchmark runs, step by step. */
#include "analysis/runs/steps.h"
#include "base/text.h"

const Metric *latency_at(size_t index) {
    static const Metric *const LATENCIES[] = {&METRIC_TTFT, &METRIC_FIRST_OUTPUT, &METRIC_TPOT,
                                              &METRIC_ITL, &METRIC_E2E};
    return index < COUNT_OF(LATENCIES) ? LATENCIES[index] : NULL;
}

const Curve *setup_distribution(const Setup *setup, const char *metric_key) {
    for (size_t i = 0; i < setup->distributions.count; i++) {
        if (text_equal(setup->distributions.items[i].metric->key, metric_key)) {
            return &setup->distributions.items[i].cumulative;
        }
    }
    return NULL;
}

/* A run is known by its own number, else by its file, else by its place among the repeats. */
static Labels run_labels(Arena *arena, const Setup *setup, size_t index) {
    const Population *run = setup->populations.items[index];
    const Label *own = labels_find(run->labels, "run");
    bool spans_files =
        setup->first->source != setup->populations.items[setup->populations.count - 1]->source;
    if (own && !spans_files) {
        return labels_joined(arena, setup->labels, (Labels){own, 1});
    }
    if (spans_files && run->source->populations.count == 1) {
        return labels_with_text(arena, setup->labels, "run", run->source->name);
    }
    return labels_with_number(arena, setup->labels, "run", (double)index + 1);
}

static void summarise(Analysis *analysis, Setup *setup) {
    bool is_repeated = setup->populations.count > 1;
    for (size_t i = 0; i < setup->populations.count; i++) {
        Labels labels = is_repeated ? run_labels(analysis->arena, setup, i) : setup->labels;
        LIST_PUSH(analysis->arena, &setup->runs,
                  run_summarise(analysis, labels, setup->populations.items[i]));
    }
    setup->pooled = is_repeated ? setup_pool(analysis, setup) : setup->runs.items[0];
    setup_describe(analysis, setup);
}

static const char *folder_key(Arena *arena, const Setup *setup) {
    const Source *source = setup->first->source;
    int size = (int)(text_base_name(source->name) - source->name);
    return text_format(arena, "%d %s %.*s", source->role, source->format->id, size, source->name);
}

/* The requests of a stage are not counted again beside an overview of all stages. */
static SetupList without_stages(Arena *arena, const SetupList *setups) {
    Map overviews = {0};
    for (size_t i = 0; i < setups->count; i++) {
        if (setups->items[i]->first->is_overview) {
            map_put(arena, &overviews, folder_key(arena, setups->items[i]), setups->items[i]);
        }
    }
    SetupList kept = {0};
    for (size_t i = 0; i < setups->count; i++) {
        Setup *setup = setups->items[i];
        if (setup->first->is_overview || !map_get(&overviews, folder_key(arena, setup))) {
            LIST_PUSH(arena, &kept, setup);
        }
    }
    return kept;
}

static Group *total_counts(Analysis *analysis, const SetupList *setups) {
    if (setups->count == 1) {
        return setups->items[0]->pooled;
    }
    PopulationList all = {0};
    GroupList parts = {0};
    for (size_t i = 0; i < setups->count; i++) {
        const Setup *setup = setups->items[i];
        LIST_PUSH(analysis->arena, &parts, setup->pooled);
        for (size_t k = 0; k < setup->populations.count; k++) {
            LIST_PUSH(analysis->arena, &all, setup->populations.items[k]);
        }
    }
    Group *totals =
        group_new(analysis, labels_with_text(analysis->arena, (Labels){0}, "scope", "all"), all);
    group_sum_counts(analysis, totals, parts);
    return totals;
}

void runs_analyse(Analysis *analysis) {
    if (analysis->options->task == TASK_CALIBRATE) {
        return;
    }
    SetupList setups = setups_gather(analysis);
    if (setups.count == 0) {
        return;
    }
    Runs *runs = ARENA_NEW(analysis->arena, Runs);
    runs->setups = setups;
    for (size_t i = 0; i < setups.count; i++) {
        context_progress(arena_context(analysis->arena), "Summarising", i, setups.count);
        summarise(analysis, setups.items[i]);
    }
    SetupList counted = without_stages(analysis->arena, &setups);
    runs->totals = total_counts(analysis, &counted);
    sweeps_find(analysis, runs);
    contrasts_find(analysis, runs);
    analysis->runs = runs;
}
