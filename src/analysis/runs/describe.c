/* What reports need of a set-up beyond its values: distributions, scatters, reasons for failure. */
#include "analysis/runs/steps.h"
#include "base/sort.h"
#include "base/text.h"

#include <math.h>

enum {
    MAX_SCATTER_POINTS = 400,
    MAX_REASONS = 8,
    MAX_REASON_SIZE = 200,
    LEAST_SCATTER_POINTS = 3
};

void setup_add_distribution(Arena *arena, Setup *setup, const Metric *metric, Sample *sample) {
    if (sample_count(sample) > 0 && metric->better != BETTER_NEITHER) {
        LIST_PUSH(arena, &setup->distributions,
                  (Distribution){metric, curve_cumulative(arena, sample)});
    }
}

static void add_metric_once(Arena *arena, Setup *setup, const Metric *metric) {
    for (size_t i = 0; i < setup->metrics.count; i++) {
        if (metric_is(setup->metrics.items[i], metric)) {
            return;
        }
    }
    LIST_PUSH(arena, &setup->metrics, metric);
}

static bool is_statistic_of(const Value *value, const Metric *metric) {
    Statistic statistic;
    return metric_is(value->metric, metric) && statistic_from_name(value->stat, &statistic);
}

static void list_metrics(Arena *arena, Setup *setup) {
    const ValueList *values = &setup->pooled->values;
    for (size_t k = 0; latency_at(k); k++) {
        for (size_t i = 0; i < values->count; i++) {
            if (is_statistic_of(values->items[i], latency_at(k))) {
                add_metric_once(arena, setup, latency_at(k));
            }
        }
    }
    for (size_t i = 0; i < values->count; i++) {
        if (is_statistic_of(values->items[i], values->items[i]->metric)) {
            add_metric_once(arena, setup, values->items[i]->metric);
        }
    }
}

typedef struct Tally {
    const char *text;
    double count;
} Tally;

typedef LIST(Tally *) TallyList;

static int commonest_first(const void *a, const void *b) {
    return compare_numbers((*(Tally *const *)b)->count, (*(Tally *const *)a)->count);
}

static TallyList tally_failures(Arena *arena, const Setup *setup) {
    TallyList tallies = {0};
    Map by_text = {0};
    for (size_t i = 0; i < setup->populations.count; i++) {
        const Population *run = setup->populations.items[i];
        for (size_t row = 0; row < run->row_count; row++) {
            if (run->outcomes[row] != OUTCOME_FAILED) {
                continue;
            }
            const char *text =
                run->remarks && !text_is_blank(run->remarks[row]) ? run->remarks[row] : "";
            Tally *tally = map_get(&by_text, text);
            if (!tally) {
                tally = ARENA_NEW(arena, Tally);
                tally->text = text;
                map_put(arena, &by_text, text, tally);
                LIST_PUSH(arena, &tallies, tally);
            }
            tally->count++;
        }
    }
    sort_stable(arena, tallies.items, tallies.count, sizeof(Tally *), commonest_first);
    return tallies;
}

static void list_failures(Analysis *analysis, Setup *setup) {
    static const Metric METRIC_FAILURES = {
        .key = "failures", .title = "failures", .unit = "requests", .is_count = true};
    Arena *arena = analysis->arena;
    TallyList tallies = tally_failures(arena, setup);
    for (size_t i = 0; i < tallies.count && i < MAX_REASONS; i++) {
        const char *text = text_shortened(arena, tallies.items[i]->text, MAX_REASON_SIZE);
        Labels labels =
            labels_with_text(arena, setup->labels, "reason", *text != '\0' ? text : "not recorded");
        Group *group = group_new(analysis, labels, setup->populations);
        Value *count = group_add(analysis, group, &METRIC_FAILURES, "count",
                                 tallies.items[i]->count, NAN, "count of the records");
        LIST_PUSH(arena, &setup->failures, (FailureReason){text, count});
    }
    setup->unlisted_reasons = tallies.count - setup->failures.count;
}

/* Of the successful rows of the first `run_count` runs. Empty unless x varies. */
static Curve scatter(Arena *arena, const Setup *setup, size_t run_count, const Metric *x,
                     const Metric *y) {
    Arena *scratch = arena_child(arena);
    NumberList xs = {0};
    NumberList ys = {0};
    bool varies = false;
    for (size_t i = 0; i < run_count; i++) {
        const Population *run = setup->populations.items[i];
        const Series *across = population_series(run, x->key);
        const Series *up = run_series(run, y->key);
        for (size_t row = 0; across && up && row < run->row_count; row++) {
            if (run->outcomes[row] == OUTCOME_OK &&
                isfinite(series_at(across, row) + series_at(up, row))) {
                LIST_PUSH(scratch, &xs, series_at(across, row));
                LIST_PUSH(scratch, &ys, series_at(up, row));
                varies = varies || xs.items[xs.count - 1] != xs.items[0];
            }
        }
    }
    bool is_worth_drawing = varies && xs.count >= LEAST_SCATTER_POINTS;
    Curve curve = curve_scatter(arena, xs.items, ys.items, is_worth_drawing ? xs.count : 0,
                                MAX_SCATTER_POINTS);
    arena_release(scratch);
    return curve;
}

static Curve timeline(Arena *arena, const Setup *setup, const Metric *metric) {
    Curve curve = scatter(arena, setup, 1, &METRIC_ARRIVAL, metric);
    const Series *arrivals = population_series(setup->first, METRIC_ARRIVAL.key);
    double start = INFINITY;
    for (size_t row = 0; curve.total > 0 && row < setup->first->row_count; row++) {
        start = fmin(start, series_at(arrivals, row));
    }
    for (size_t i = 0; i < curve.points.count; i++) {
        curve.points.items[i].x = (curve.points.items[i].x - start) / MS_PER_SECOND;
    }
    return curve;
}

void setup_describe(Analysis *analysis, Setup *setup) {
    Arena *arena = analysis->arena;
    list_metrics(arena, setup);
    list_failures(analysis, setup);
    for (size_t i = 0; setup->runs.count == 1 && i < setup->metrics.count; i++) {
        Series *series = run_series(setup->first, setup->metrics.items[i]->key);
        if (series) {
            setup_add_distribution(arena, setup, series->metric,
                                   series_sample(arena, setup->first, series));
        }
    }
    setup->ttft_by_input =
        scatter(arena, setup, setup->populations.count, &METRIC_INPUT_TOKENS, &METRIC_TTFT);
    setup->ttft_by_time = timeline(arena, setup, &METRIC_TTFT);
    setup->e2e_by_time = timeline(arena, setup, &METRIC_E2E);
    setup_split_in_halves(analysis, setup);
}
