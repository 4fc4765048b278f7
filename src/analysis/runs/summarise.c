/* The values of one run: from its samples where it has them, otherwise as it states them. */
#include "analysis/runs/steps.h"
#include "base/text.h"

#include <math.h>

typedef struct Summary {
    Analysis *analysis;
    Group *group;
    Population *run;
    Counts counts;
} Summary;

static bool states(const Population *run, const char *metric_key) {
    for (const Population *part = run; part; part = part->summary) {
        for (size_t i = 0; i < part->readings.count; i++) {
            if (text_equal(part->readings.items[i].metric->key, metric_key)) {
                return true;
            }
        }
    }
    return false;
}

Series *run_series(const Population *run, const char *metric_key) {
    Series *series = population_series(run, metric_key);
    bool is_coordinate = text_equal(metric_key, METRIC_ARRIVAL.key) ||
                         text_equal(metric_key, METRIC_REQUEST_INDEX.key);
    if (!series || series->is_audit_only || is_coordinate) {
        return NULL;
    }
    return run->is_partial && states(run, metric_key) ? NULL : series;
}

static void add_counts(Summary *summary) {
    const struct {
        const char *stat;
        double count;
        bool is_always_given;
    } kinds[] = {{"ok", summary->counts.ok, true},
                 {"failed", summary->counts.failed, true},
                 {"incomplete", summary->counts.incomplete, false},
                 {"empty", summary->counts.empty, false}};
    bool is_counted = summary->run->outcomes && !summary->run->is_partial;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].is_always_given || kinds[i].count > 0) {
            Value *value =
                group_add(summary->analysis, summary->group, &METRIC_REQUESTS, kinds[i].stat,
                          kinds[i].count, NAN, is_counted ? "count of the records" : NULL);
            value->pointer = summary->run->pointer;
        }
    }
    group_add_failure_rate(summary->analysis, summary->group);
}

void group_add_failure_rate(Analysis *analysis, Group *group) {
    const Value *ok = group_find(group, METRIC_REQUESTS.key, "ok");
    const Value *failed = group_find(group, METRIC_REQUESTS.key, "failed");
    double sent = value_number(ok) + value_number(failed);
    Value *rate =
        group_add(analysis, group, &METRIC_FAILURE_RATE, "value", 100 * value_number(failed) / sent,
                  sent, "100 × failed / (successful + failed)");
    value_inherit(analysis, rate, failed);
}

static void add_series(Summary *summary, Series *series) {
    Analysis *analysis = summary->analysis;
    Sample *sample = series_sample(analysis->arena, summary->run, series);
    group_add_summary(analysis, summary->group, series->metric, sample,
                      analysis_method(analysis, summary->run));
    if (series->metric->is_count && sample_count(sample) > 0 && !summary->run->is_partial) {
        double sum = sample_statistic(sample, (Statistic){.kind = STATISTIC_SUM}, (Method){0});
        group_add(analysis, summary->group, series->metric, "sum", sum,
                  (double)sample_count(sample), "sum of the samples");
    }
}

/* Lets a computed value show the audit's verdict on the source's figure for the same thing. */
static void link_check(Summary *summary, Value *value, const Population *part,
                       const Reading *reading) {
    static const double SAME_FIGURE = 1e-3;
    const Check *check = audit_find(&summary->analysis->audit, part->source, reading->pointer);
    bool is_same = fabs(value->number - reading->value) <= SAME_FIGURE * fabs(reading->value);
    if (check && !value->check && (is_same || check->verdict == VERDICT_CONTRADICTED)) {
        value->check = check;
    }
}

static void add_reading(Summary *summary, const Population *part, const Reading *reading) {
    Value *computed = group_find(summary->group, reading->metric->key, reading->stat);
    if (computed) {
        link_check(summary, computed, part, reading);
        return;
    }
    Statistic statistic;
    bool is_statistic = statistic_from_name(reading->stat, &statistic);
    bool is_per_request = is_statistic && !metric_is(reading->metric, &METRIC_ITL);
    /* Harnesses write 0 for the statistics of nothing. */
    if (is_statistic && statistic.kind != STATISTIC_SUM && summary->counts.ok == 0) {
        Value *value = group_add(summary->analysis, summary->group, reading->metric, reading->stat,
                                 NAN, 0, NULL);
        value->missing = "no request succeeded";
        return;
    }
    group_add_reading(summary->analysis, summary->group, part, reading,
                      is_per_request ? summary->counts.ok : NAN);
}

static bool is_throughput(const Metric *metric) {
    return metric_is(metric, &METRIC_OUTPUT_THROUGHPUT) ||
           metric_is(metric, &METRIC_REQUEST_THROUGHPUT);
}

static void add_readings(Summary *summary, bool of_throughput) {
    for (const Population *part = summary->run; part; part = part->summary) {
        for (size_t i = 0; i < part->readings.count; i++) {
            const Reading *reading = &part->readings.items[i];
            if (is_throughput(reading->metric) == of_throughput) {
                add_reading(summary, part, reading);
            }
        }
    }
}

static void add_ratio(Summary *summary, const Metric *metric, const char *stat, const Value *amount,
                      const Value *per, double scale, const char *formula) {
    double ratio = scale * value_number(amount) / value_number(per);
    if (isfinite(ratio) && value_number(per) > 0 &&
        !group_find(summary->group, metric->key, stat)) {
        Value *value = group_add(summary->analysis, summary->group, metric, stat, ratio,
                                 summary->counts.ok, formula);
        value_inherit(summary->analysis, value, amount);
        value_inherit(summary->analysis, value, per);
    }
}

/* Whole records give the duration, and otherwise their summary does. */
static const Population *timed_part(const Population *run) {
    return run->summary && (run->is_partial || isnan(run->duration)) ? run->summary : run;
}

static void add_duration(Summary *summary) {
    const Population *timed = timed_part(summary->run);
    if (timed->duration > 0 && !population_reading(timed, METRIC_DURATION.key, "value")) {
        Value *duration = group_add(summary->analysis, summary->group, &METRIC_DURATION, "value",
                                    timed->duration, NAN, NULL);
        duration->pointer = timed->pointer;
    }
}

static void add_derived(Summary *summary) {
    Group *group = summary->group;
    if (summary->run->why_untimed) {
        group_add(summary->analysis, group, &METRIC_OUTPUT_THROUGHPUT, "value", NAN, NAN, NULL)
            ->missing = summary->run->why_untimed;
    }
    const Value *duration = group_find(group, METRIC_DURATION.key, "value");
    duration = timed_part(summary->run)->duration > 0 ? duration : NULL;
    const Value *ok = group_find(group, METRIC_REQUESTS.key, "ok");
    const Value *input = group_find(group, METRIC_INPUT_TOKENS.key, "sum");
    const Value *output = group_find(group, METRIC_OUTPUT_TOKENS.key, "sum");
    add_ratio(summary, &METRIC_INPUT_TOKENS, "mean", input, ok, 1, "total / successful requests");
    add_ratio(summary, &METRIC_OUTPUT_TOKENS, "mean", output, ok, 1, "total / successful requests");
    /* A total over some of the requests would understate the rate. */
    bool covers_all = output && !(output->n < summary->counts.ok - fmax(summary->counts.empty, 0));
    add_ratio(summary, &METRIC_OUTPUT_THROUGHPUT, "value", covers_all ? output : NULL, duration,
              MS_PER_SECOND, "output tokens / duration");
    add_ratio(summary, &METRIC_REQUEST_THROUGHPUT, "value", ok, duration, MS_PER_SECOND,
              "successful requests / duration");
}

Group *run_summarise(Analysis *analysis, Labels labels, Population *run) {
    Summary summary = {analysis, group_of(analysis, labels, run), run, run->counts};
    if (run->summary && (run->is_partial || isnan(run->counts.ok)) &&
        !isnan(run->summary->counts.ok)) {
        summary.counts = run->summary->counts;
    }
    add_counts(&summary);
    for (size_t i = 0; i < run->series.count; i++) {
        Series *series = run->series.items[i];
        if (run_series(run, series->metric->key) == series) {
            add_series(&summary, series);
        }
    }
    add_duration(&summary);
    add_readings(&summary, false);
    add_derived(&summary);
    add_readings(&summary, true);
    return summary.group;
}
