/* Probes: each request's times, and a summary of each cohort. */
#include "analysis/probes.h"

#include "base/text.h"

#include <math.h>

static const Metric METRIC_OVERLAP = {
    .key = "slower_than_other_cohort",
    .title = "requests slower than the other cohort’s median",
    .unit = "requests",
    .is_count = true,
};

static bool is_time(const Series *series) {
    return text_equal(series->metric->unit, "ms");
}

static Cohort *cohort_named(Analysis *analysis, Probe *probe, Population *population,
                            const char *name) {
    for (size_t i = 0; i < probe->cohorts.count; i++) {
        if (text_equal(probe->cohorts.items[i]->name, name)) {
            return probe->cohorts.items[i];
        }
    }
    Cohort *cohort = ARENA_NEW(analysis->arena, Cohort);
    cohort->name = name;
    cohort->summary =
        group_of(analysis, labels_with_text(analysis->arena, population->labels, "cohort", name),
                 population);
    LIST_PUSH(analysis->arena, &probe->cohorts, cohort);
    return cohort;
}

static void add_request(Analysis *analysis, Probe *probe, Population *population, size_t row) {
    double number = series_at(population_series(population, METRIC_REQUEST_INDEX.key), row);
    Labels labels = labels_with_number(analysis->arena, population->labels, "request",
                                       isfinite(number) ? number : (double)row + 1);
    Group *request = group_of(analysis, labels, population);
    bool succeeded = population->outcomes[row] == OUTCOME_OK;
    for (size_t i = 0; i < population->series.count; i++) {
        const Series *series = population->series.items[i];
        if (is_time(series)) {
            Value *time = group_add(analysis, request, series->metric, "value",
                                    succeeded ? series_at(series, row) : NAN, 1, NULL);
            time->pointer = population->pointer;
            time->missing = succeeded ? time->missing : "the request failed";
        }
    }
    LIST_PUSH(analysis->arena, &probe->requests, request);
    Cohort *cohort = cohort_named(analysis, probe, population, population->remarks[row]);
    LIST_PUSH(analysis->arena, &cohort->requests, request);
}

static Sample *cohort_sample(Arena *arena, const Probe *probe, const Cohort *cohort) {
    NumberList times = {0};
    for (size_t i = 0; i < cohort->requests.count; i++) {
        const Value *time = group_find(cohort->requests.items[i], probe->metric->key, "value");
        if (value_is_known(time)) {
            LIST_PUSH(arena, &times, time->number);
        }
    }
    return sample_new(arena, times.items, times.count);
}

static void summarise_cohort(Analysis *analysis, const Probe *probe, const Cohort *cohort) {
    Sample *sample = cohort_sample(analysis->arena, probe, cohort);
    size_t count = sample_count(sample);
    /* One request has a time, not a median. */
    group_add(analysis, cohort->summary, probe->metric, count == 1 ? "value" : "p50",
              sample_percentile(sample, 50, PERCENTILE_LINEAR), (double)count,
              count == 1 ? "the cohort’s only request"
                         : "percentile of the samples, linear at (n − 1) p");
}

static void compare_cohorts(Analysis *analysis, Probe *probe) {
    const Cohort *first = probe->cohorts.items[0];
    const Cohort *second = probe->cohorts.items[1];
    if (!value_is_known(cohort_typical(first)) || !value_is_known(cohort_typical(second))) {
        return;
    }
    bool is_first_faster = cohort_typical(first)->number < cohort_typical(second)->number;
    probe->faster = is_first_faster ? first : second;
    probe->slower = is_first_faster ? second : first;
    Sample *sample = cohort_sample(analysis->arena, probe, probe->faster);
    double count = 0;
    for (size_t i = 0; i < sample_count(sample); i++) {
        count += sample_values(sample)[i] > cohort_typical(probe->slower)->number;
    }
    probe->overlap = group_add(analysis, probe->faster->summary, &METRIC_OVERLAP, "count", count,
                               (double)sample_count(sample), "count of the requests");
}

const Value *cohort_typical(const Cohort *cohort) {
    return cohort->summary->values.items[0];
}

/* NULL when it has no times. */
static Probe *probe_analyse(Analysis *analysis, Population *population) {
    Probe *probe = ARENA_NEW(analysis->arena, Probe);
    probe->population = population;
    for (size_t i = 0; i < population->series.count && !probe->metric; i++) {
        probe->metric =
            is_time(population->series.items[i]) ? population->series.items[i]->metric : NULL;
    }
    if (!probe->metric) {
        return NULL;
    }
    for (size_t row = 0; row < population->row_count; row++) {
        add_request(analysis, probe, population, row);
    }
    for (size_t i = 0; i < probe->cohorts.count; i++) {
        summarise_cohort(analysis, probe, probe->cohorts.items[i]);
    }
    if (probe->cohorts.count == 2) {
        compare_cohorts(analysis, probe);
    }
    return probe;
}

void probes_analyse(Analysis *analysis) {
    Probes *probes = ARENA_NEW(analysis->arena, Probes);
    for (size_t i = 0; i < analysis->model->populations.count; i++) {
        Population *population = analysis->model->populations.items[i];
        Probe *probe =
            population->kind == POPULATION_PROBE ? probe_analyse(analysis, population) : NULL;
        if (probe) {
            LIST_PUSH(analysis->arena, &probes->list, probe);
        }
    }
    analysis->probes = probes->list.count > 0 ? probes : NULL;
}
