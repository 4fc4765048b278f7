/* Values for observations and listings. */
#include "analysis/observations.h"

#include "base/text.h"

#include <math.h>

/* Values of no known format are told apart by where they stand. */
static Labels labels_at(Arena *arena, const Population *population, const char *pointer) {
    return labels_with_text(arena, population->labels, "at",
                            text_is_blank(pointer) ? NULL : pointer);
}

static ObservedSeries observe_series(Analysis *analysis, Population *population, Series *series) {
    Sample *sample = series_sample(analysis->arena, population, series);
    ObservedSeries observed = {.metric = series->metric};
    observed.summary =
        group_of(analysis, labels_at(analysis->arena, population, series->pointer), population);
    group_add_summary(analysis, observed.summary, series->metric, sample,
                      analysis_method(analysis, population));
    for (size_t i = 0; series->pointer && i < observed.summary->values.count; i++) {
        observed.summary->values.items[i]->pointer = series->pointer;
    }
    observed.cumulative = curve_cumulative(analysis->arena, sample);
    return observed;
}

static ListedValues list_values(Analysis *analysis, const Listing *listing) {
    Arena *arena = analysis->arena;
    size_t width = listing->columns.count;
    size_t cell_count = listing->rows.count * width;
    ListedValues listed = {listing, ARENA_ARRAY(arena, const Value *, cell_count)};
    for (size_t row = 0; row < listing->rows.count; row++) {
        Labels labels = labels_at(arena, listing->population, listing->rows.items[row].pointer);
        Group *group = group_of(analysis, labels, listing->population);
        for (size_t column = 0; column < width; column++) {
            const Reading *number = &listing->rows.items[row].cells[column].number;
            if (number->metric) {
                listed.cells[row * width + column] =
                    group_add_reading(analysis, group, listing->population, number, NAN);
            }
        }
    }
    return listed;
}

/* Listings are in the order of their populations: `next_listing` is the first not yet taken. */
static Observation observe(Analysis *analysis, Population *population, size_t *next_listing) {
    const Model *model = analysis->model;
    Observation observation = {.population = population};
    observation.readings = group_of(analysis, population->labels, population);
    for (size_t i = 0; i < population->readings.count; i++) {
        group_add_reading(analysis, observation.readings, population,
                          &population->readings.items[i], NAN);
    }
    while (*next_listing < model->listings.count &&
           model->listings.items[*next_listing]->population == population) {
        LIST_PUSH(analysis->arena, &observation.listings,
                  list_values(analysis, model->listings.items[(*next_listing)++]));
    }
    for (size_t i = 0; i < population->series.count; i++) {
        if (!population->series.items[i]->is_audit_only) {
            LIST_PUSH(analysis->arena, &observation.series,
                      observe_series(analysis, population, population->series.items[i]));
        }
    }
    return observation;
}

void observations_analyse(Analysis *analysis) {
    const Model *model = analysis->model;
    Observations *all = ARENA_NEW(analysis->arena, Observations);
    size_t next_listing = 0;
    for (size_t i = 0; i < model->populations.count; i++) {
        Population *population = model->populations.items[i];
        if (population->kind != POPULATION_OBSERVATION) {
            continue;
        }
        Observation observation = observe(analysis, population, &next_listing);
        if (population->readings.count + observation.listings.count + observation.series.count >
            0) {
            LIST_PUSH(analysis->arena, &all->observations, observation);
        }
    }
    analysis->observations = all;
}
