/* Dated runs on both sides of a step are no repeats. A report pools those since the last one. */
#include "base/number.h"
#include "base/text.h"
#include "campaign/steps.h"
#include "campaign/timeline.h"
#include "caveats/history.h"
#include "stats/levels.h"

#include <math.h>

static const char *const FIGURES[][2] = {
    {"output_throughput", "value"},
    {"request_throughput", "value"},
    {"token_rate", "mean"},
    {"ttft", "mean"},
    {"ttft", "p50"},
    {"ttft", "p99"},
    {"ttft", "value"},
    {"tpot", "mean"},
    {"tpot", "p50"},
    {"tpot", "p99"},
    {"tpot", "value"},
    {"itl", "mean"},
    {"itl", "p50"},
    {"itl", "p99"},
    {"itl", "value"},
    {"e2e", "mean"},
    {"e2e", "p50"},
    {"e2e", "p99"},
    {"e2e", "value"},
};

/* As stated, or else from the samples. NAN when the run has neither. */
static double figure_of(const Table *table, const Population *run, const char *const figure[2]) {
    const Reading *reading = population_reading(run, figure[0], figure[1]);
    if (!reading && run->summary) {
        reading = population_reading(run->summary, figure[0], figure[1]);
    }
    if (reading) {
        return reading->value;
    }
    if (text_equal(figure[0], METRIC_REQUEST_THROUGHPUT.key)) {
        return run->duration > 0 ? MS_PER_SECOND * run->counts.ok / run->duration : NAN;
    }
    Series *series = population_series(run, figure[0]);
    Statistic statistic;
    if (!series || !statistic_from_name(figure[1], &statistic)) {
        return NAN;
    }
    return sample_statistic(series_sample(table->arena, run, series), statistic, run->method);
}

/* The first night of the figure's last level; 0 if it has only one. */
static size_t last_step(const Table *table, const NightList *nights, const char *const figure[2]) {
    Arena *arena = arena_child(table->arena);
    NumberList figures = {0};
    LIST(size_t) places = {0};
    for (size_t i = 0; i < nights->count; i++) {
        double number = figure_of(table, nights->items[i].runs.items[0]->population, figure);
        if (isfinite(number)) {
            LIST_PUSH(arena, &figures, number);
            LIST_PUSH(arena, &places, i);
        }
    }
    size_t first = 0;
    if (figures.count >= LEVELS_LEAST_POINTS) {
        const double *points = levels_logarithms(arena, figures.items, figures.count);
        LevelFit fit = levels_fit(arena, points, figures.count, table->campaign->repeats.count,
                                  LEVELS_LEAST_STEP);
        size_t last = fit.stretches.count - 1;
        first = last > 0 ? places.items[fit.stretches.items[last].first] : 0;
    }
    arena_release(arena);
    return first;
}

static void keep_since(Table *table, Repeats *repeats, Date since) {
    Arena *arena = table->arena;
    RunList kept = {0};
    for (size_t i = 0; i < repeats->runs.count; i++) {
        Run *run = repeats->runs.items[i];
        bool is_kept = run->moment && date_seconds(run->moment->date) >= date_seconds(since);
        RunList *list = is_kept ? &kept : &repeats->earlier;
        LIST_PUSH(arena, list, run);
    }
    repeats->runs = kept;
    Caveat caveat = {.type = &CAVEAT_POOLED_SINCE_STEP, .arguments = {date_day_text(arena, since)}};
    for (size_t i = 0; i < kept.count && repeats->earlier.count > 0; i++) {
        Population *run = kept.items[i]->population;
        model_add_caveat(table->model, run->source, run, caveat);
    }
}

static void split(Table *table, Repeats *repeats) {
    NightList nights = nights_of(table->arena, repeats->runs);
    if (nights.count < LEVELS_LEAST_POINTS) {
        return;
    }
    /* Repeats of one sitting that differ are a diagnosis, not a history. */
    const Moment *oldest = nights.items[0].moment;
    const Moment *newest = nights.items[nights.count - 1].moment;
    if (date_seconds(newest->date) - date_seconds(oldest->date) < SECONDS_PER_DAY &&
        text_equal(oldest->commit, newest->commit)) {
        return;
    }
    size_t first = 0;
    for (size_t i = 0; i < COUNT_OF(FIGURES); i++) {
        size_t step = last_step(table, &nights, FIGURES[i]);
        first = step > first ? step : first;
    }
    if (first > 0) {
        keep_since(table, repeats, nights.items[first].moment->date);
    }
}

void periods_split(Table *table) {
    const Options *options = table->model->options;
    const RepeatsList *repeats = &table->campaign->repeats;
    for (size_t i = 0; options->task == TASK_REPORT && !options->pools && i < repeats->count; i++) {
        split(table, repeats->items[i]);
    }
}
