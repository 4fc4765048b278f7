/* Values for observations and listings. */
#include "analysis/observations.h"

#include <math.h>

static ObservedSeries observe_series(Analysis *analysis, Population *population, Series *series) {
    Sample *sample = series_sample(analysis->arena, population, series);
    ObservedSeries observed = {.metric = series->metric};
    observed.summary = group_of(analysis, population->labels, population);
    group_add_summary(analysis, observed.summary, series->metric, sample,
                      analysis_method(analysis, population));
    observed.cumulative = curve_cumulative(analysis->arena, sample);
    return observed;
}

static Observation observe(Analysis *analysis, Population *population) {
    Observation observation = {.population = population};
    observation.readings = group_of(analysis, population->labels, population);
    for (size_t i = 0; i < population->readings.count; i++) {
        group_add_reading(analysis, observation.readings, population,
                          &population->readings.items[i], NAN);
    }
    for (size_t i = 0; i < population->series.count; i++) {
        if (!population->series.items[i]->is_audit_only) {
            LIST_PUSH(analysis->arena, &observation.series,
                      observe_series(analysis, population, population->series.items[i]));
        }
    }
    return observation;
}

static Labels row_labels(Arena *arena, const Listing *listing, size_t row) {
    Labels labels = listing->population->labels;
    const char *name = listing->rows.items[row].name;
    if (listing->kind == LISTING_FIELDS) {
        return labels;
    }
    return name ? labels_with_text(arena, labels, "row", name)
                : labels_with_number(arena, labels, "row", (double)row);
}

static ListedValues list_values(Analysis *analysis, const Listing *listing) {
    Arena *arena = analysis->arena;
    size_t width = listing->columns.count;
    ListedValues listed = {listing, ARENA_ARRAY(arena, const Value *, listing->rows.count *width)};
    for (size_t row = 0; row < listing->rows.count; row++) {
        Group *group = group_of(analysis, row_labels(arena, listing, row), listing->population);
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

void observations_analyse(Analysis *analysis) {
    const Model *model = analysis->model;
    Observations *all = ARENA_NEW(analysis->arena, Observations);
    for (size_t i = 0; i < model->listings.count; i++) {
        LIST_PUSH(analysis->arena, &all->listings, list_values(analysis, model->listings.items[i]));
    }
    for (size_t i = 0; i < model->populations.count; i++) {
        Population *population = model->populations.items[i];
        bool has_figures = population->readings.count > 0 || population->series.count > 0;
        if (population->kind == POPULATION_OBSERVATION && has_figures) {
            LIST_PUSH(analysis->arena, &all->observations, observe(analysis, population));
        }
    }
    analysis->observations = all;
}
