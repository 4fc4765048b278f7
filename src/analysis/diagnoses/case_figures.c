/* A run's statistics, from its samples or as it states them. */
#include "analysis/diagnoses/case.h"
#include "analysis/runs/steps.h"

#include <math.h>

double case_figure(const Case *run, const Metric *metric, const char *stat) {
    Series *series = run_series(run->run, metric->key);
    Statistic statistic;
    if (series && statistic_from_name(stat, &statistic)) {
        Sample *sample = series_sample(run->analysis->arena, run->run, series);
        Method method = run->run->summary ? run->run->summary->method : run->run->method;
        return sample_count(sample) > 0 ? sample_statistic(sample, statistic, method) : NAN;
    }
    for (const Population *part = run->run; part; part = part->summary) {
        const Reading *reading = population_reading(part, metric->key, stat);
        if (reading) {
            return reading->value;
        }
    }
    return NAN;
}

static double first_known(const Case *run, const Metric *metric, const char *const stats[],
                          size_t count) {
    double figure = NAN;
    for (size_t i = 0; i < count && isnan(figure); i++) {
        figure = case_figure(run, metric, stats[i]);
    }
    return figure;
}

double case_typical(const Case *run, const Metric *metric) {
    static const char *const STATS[] = {"p50", "mean"};
    return first_known(run, metric, STATS, COUNT_OF(STATS));
}

double case_tail(const Case *run, const Metric *metric) {
    static const char *const STATS[] = {"p99", "p95", "p90", "max"};
    return first_known(run, metric, STATS, COUNT_OF(STATS));
}

double case_mean_output(const Case *run) {
    double mean = case_figure(run, &METRIC_OUTPUT_TOKENS, "mean");
    if (isnan(mean) && run->counts.ok > 0) {
        return case_figure(run, &METRIC_OUTPUT_TOKENS, "sum") / run->counts.ok;
    }
    return mean;
}

double case_mean_e2e(const Case *run) {
    double mean = case_figure(run, &METRIC_E2E, "mean");
    if (isnan(mean)) {
        mean = case_figure(run, &METRIC_TTFT, "mean") +
               case_figure(run, &METRIC_TPOT, "mean") * (case_mean_output(run) - 1);
    }
    return mean > 0 ? mean : NAN;
}

double case_throughput(const Case *run) {
    double rate = MS_PER_SECOND * case_figure(run, &METRIC_OUTPUT_TOKENS, "sum") / run->duration;
    return isfinite(rate) ? rate : case_figure(run, &METRIC_OUTPUT_THROUGHPUT, "value");
}

void case_collect(const Case *run, NumberList *list, double number) {
    if (isfinite(number)) {
        LIST_PUSH(run->scratch, list, number);
    }
}

double case_percentile(const Case *run, NumberList list, double percent) {
    Arena *work = arena_child(run->scratch);
    Sample *sample = sample_new(work, list.items, list.count);
    double figure = sample_percentile(sample, percent, PERCENTILE_LINEAR);
    arena_release(work);
    return figure;
}

double case_median(const Case *run, NumberList list) {
    return case_percentile(run, list, 50);
}

double case_mean(const Case *run, NumberList list) {
    return sample_mean(sample_new(run->scratch, list.items, list.count));
}
