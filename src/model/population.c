/* Rows, series and readings of a population. */
#include "model/population.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

void population_add_rows(Arena *arena, Population *population, size_t count) {
    population->row_count = count;
    population->outcomes = ARENA_ARRAY(arena, Outcome, count);
}

void population_set_outcome(Arena *arena, Population *population, size_t row, Outcome outcome,
                            const char *reason) {
    population->outcomes[row] = outcome;
    if (!reason) {
        return;
    }
    if (!population->remarks) {
        population->remarks = ARENA_ARRAY(arena, const char *, population->row_count);
    }
    population->remarks[row] = text_copy(arena, reason);
}

Counts population_count_rows(const Population *population) {
    Counts counts = {0};
    for (size_t row = 0; row < population->row_count; row++) {
        Outcome outcome = population->outcomes[row];
        counts.ok += outcome == OUTCOME_OK || outcome == OUTCOME_EMPTY;
        counts.empty += outcome == OUTCOME_EMPTY;
        counts.failed += outcome == OUTCOME_FAILED;
        counts.incomplete += outcome == OUTCOME_INCOMPLETE;
    }
    return counts;
}

static Series *add_series(Arena *arena, Population *population, Series series) {
    Series *kept = arena_copy(arena, &series, 1, sizeof series);
    LIST_PUSH(arena, &population->series, kept);
    return kept;
}

Series *population_add_unordered(Arena *arena, Population *population, const Metric *metric,
                                 size_t count) {
    double *values = arena_alloc_raw(arena, count, sizeof *values);
    return add_series(arena, population,
                      (Series){.metric = metric, .values = values, .count = count});
}

Series *population_adopt_series(Arena *arena, Population *population, const Metric *metric,
                                double *values) {
    return add_series(arena, population,
                      (Series){.metric = metric,
                               .values = values,
                               .count = population->row_count,
                               .is_aligned = true});
}

Series *population_add_series(Arena *arena, Population *population, const Metric *metric) {
    double *values = arena_alloc_raw(arena, population->row_count, sizeof *values);
    for (size_t row = 0; row < population->row_count; row++) {
        values[row] = NAN;
    }
    return population_adopt_series(arena, population, metric, values);
}

void population_derive_tpot(Arena *arena, Population *population) {
    const Series *ttft = population_series(population, METRIC_TTFT.key);
    const Series *e2e = population_series(population, METRIC_E2E.key);
    const Series *tokens = population_series(population, METRIC_OUTPUT_TOKENS.key);
    if (!ttft || !e2e || !tokens || population_series(population, METRIC_TPOT.key)) {
        return;
    }
    Series *tpot = population_add_series(arena, population, &METRIC_TPOT);
    for (size_t row = 0; row < population->row_count; row++) {
        double gaps = series_at(tokens, row) - 1;
        if (gaps > 0) {
            tpot->values[row] = (series_at(e2e, row) - series_at(ttft, row)) / gaps;
        }
    }
}

void population_add_reading(Arena *arena, Population *population, Reading reading) {
    if (isfinite(reading.value)) {
        reading.stat = text_copy(arena, reading.stat);
        reading.pointer = text_copy(arena, reading.pointer);
        LIST_PUSH(arena, &population->readings, reading);
    }
}

Series *population_series(const Population *population, const char *metric_key) {
    for (size_t i = 0; i < population->series.count; i++) {
        if (text_equal(population->series.items[i]->metric->key, metric_key)) {
            return population->series.items[i];
        }
    }
    return NULL;
}

const Reading *population_reading(const Population *population, const char *metric_key,
                                  const char *stat) {
    for (size_t i = 0; i < population->readings.count; i++) {
        const Reading *reading = &population->readings.items[i];
        if (text_equal(reading->metric->key, metric_key) && text_equal(reading->stat, stat)) {
            return reading;
        }
    }
    return NULL;
}

static bool is_usable(const Population *population, const Series *series, size_t index) {
    bool succeeded = !series->is_aligned || population->outcomes[index] == OUTCOME_OK;
    return succeeded && isfinite(series->values[index]);
}

Sample *series_sample(Arena *arena, const Population *population, Series *series) {
    if (series->sample) {
        return series->sample;
    }
    if (!series->is_aligned) {
        series->sample = sample_new(arena, series->values, series->count);
    }
    /* A finite sum shows that all of millions of values are finite. */
    if (series->sample &&
        isfinite(sample_statistic(series->sample, (Statistic){STATISTIC_SUM, 0}, (Method){0}))) {
        return series->sample;
    }
    size_t count = 0;
    while (count < series->count && is_usable(population, series, count)) {
        count++;
    }
    double *values = series->values;
    if (count < series->count) {
        values = arena_alloc_raw(arena, series->count, sizeof *values);
        memcpy(values, series->values, count * sizeof *values);
        for (size_t i = count; i < series->count; i++) {
            values[count] = series->values[i];
            count += is_usable(population, series, i);
        }
    }
    series->sample = sample_new(arena, values, count);
    return series->sample;
}

double population_arrival_rate(const Population *population) {
    const Series *arrivals = population_series(population, METRIC_ARRIVAL.key);
    double first = NAN;
    double last = NAN;
    double count = 0;
    for (size_t row = 0; row < population->row_count; row++) {
        first = fmin(first, series_at(arrivals, row));
        last = fmax(last, series_at(arrivals, row));
        count += !isnan(series_at(arrivals, row));
    }
    return last > first ? MS_PER_SECOND * (count - 1) / (last - first) : NAN;
}

const char *population_row_place(Arena *arena, const Population *population, size_t row) {
    size_t number = population->row_numbers ? population->row_numbers[row] : row;
    return population->row_place ? text_format(arena, "%s%zu", population->row_place, number)
                                 : NULL;
}
