/* Figures that no file states and no report shows, but that authors work out by usual means. They
 * support such numbers, and above all keep them from being blamed. */
#include "analysis/write_up/evidence.h"
#include "base/text.h"

#include <math.h>

#define PERCENT 100.0

static const Metric METRIC_RATE_OVER_E2E = {
    .key = "per_request_output_throughput", .title = "output tokens ÷ E2E", .unit = "tokens/s"};

static const Metric METRIC_RATE_OF_DECODING = {
    .key = "per_user_decode_throughput", .title = "1 ÷ TPOT", .unit = "tokens/s"};

static const Metric METRIC_SUCCESS_RATE = {
    .key = "success_rate", .title = "success rate", .unit = "%"};

static const char *const STATS[] = {"mean", "std", "min", "p5",  "p10",   "p25", "p50",
                                    "p75",  "p90", "p95", "p99", "p99.9", "max"};

static const Method USUAL = {PERCENTILE_LINEAR, DEVIATION_POPULATION};
static const Method OTHER = {PERCENTILE_NEAREST_RANK, DEVIATION_SAMPLE};

typedef struct Working {
    Evidence *evidence;
    Subject *subject;
    const Population *run;
} Working;

/* One metric's numbers, and the metric whose caveats their statistics carry. */
typedef struct Samples {
    const Metric *metric;
    const Metric *basis;
    NumberList numbers;
    const char *remark;
} Samples;

static void add_if_new(const Working *working, Datum datum) {
    static const double NEGLIGIBLE = 1e-9;
    const DatumList *data = &datum.measure->data;
    const Datum *first = subject_datum(working->subject, datum.measure);
    const Datum *last = data->count > 0 ? data->items[data->count - 1] : NULL;
    bool is_known = (first && fabs(first->number - datum.number) <= NEGLIGIBLE * datum.number) ||
                    (last && last->subject == working->subject && last->number == datum.number);
    if (!is_known) {
        datum.subject = working->subject;
        datum.standing = STANDING_OTHER_WAY;
        datum.source = working->run->source;
        datum.pointer = working->run->pointer;
        evidence_add(working->evidence, datum);
    }
}

static void add_statistics(const Working *working, Arena *scratch, const Samples *samples) {
    Sample *sample = sample_new(scratch, samples->numbers.items, samples->numbers.count);
    const Group *group = working->subject->group;
    for (size_t i = 0; samples->numbers.count > 0 && i < COUNT_OF(STATS); i++) {
        Statistic statistic;
        statistic_from_name(STATS[i], &statistic);
        Datum datum = {.remark = samples->remark};
        datum.measure = evidence_measure_of(working->evidence, samples->metric, STATS[i]);
        datum.basis = group_find(group, samples->basis->key, STATS[i]);
        datum.basis = datum.basis ? datum.basis : group_find(group, samples->basis->key, "mean");
        datum.number = sample_statistic(sample, statistic, USUAL);
        add_if_new(working, datum);
        datum.number = sample_statistic(sample, statistic, OTHER);
        const char *rule =
            statistic.kind == STATISTIC_PERCENTILE ? "by nearest rank" : "dividing by n − 1";
        datum.remark = samples->remark ? samples->remark : rule;
        add_if_new(working, datum);
    }
}

/* Over the requests that succeeded, and then over all that have a number. */
static void add_by_row(const Working *working, const Metric *metric, const Metric *basis,
                       const double *by_row) {
    Arena *scratch = arena_child(working->evidence->arena);
    Samples succeeded = {metric, basis, {0}, NULL};
    Samples all = {metric, basis, {0}, "with the failed requests counted"};
    for (size_t row = 0; row < working->run->row_count; row++) {
        if (isfinite(by_row[row])) {
            LIST_PUSH(scratch, &all.numbers, by_row[row]);
        }
        if (isfinite(by_row[row]) && working->run->outcomes[row] == OUTCOME_OK) {
            LIST_PUSH(scratch, &succeeded.numbers, by_row[row]);
        }
    }
    add_statistics(working, scratch, &succeeded);
    if (all.numbers.count > succeeded.numbers.count) {
        add_statistics(working, scratch, &all);
    }
    arena_release(scratch);
}

/* `tokens` is NULL for one token. */
static void add_rates(const Working *working, const Metric *metric, const Series *tokens,
                      const Series *time) {
    if (!time || !time->is_aligned) {
        return;
    }
    Arena *scratch = arena_child(working->evidence->arena);
    double *rates = ARENA_ARRAY(scratch, double, working->run->row_count);
    for (size_t row = 0; row < working->run->row_count; row++) {
        rates[row] = MS_PER_SECOND * (tokens ? series_at(tokens, row) : 1) / series_at(time, row);
    }
    add_by_row(working, metric, time->metric, rates);
    arena_release(scratch);
}

static void add_from_requests(const Working *working) {
    const Population *run = working->run;
    for (size_t i = 0; i < run->series.count; i++) {
        const Series *series = run->series.items[i];
        bool is_reported = group_find(working->subject->group, series->metric->key, "mean") != NULL;
        if (series->is_aligned && is_reported && !series->gap) {
            add_by_row(working, series->metric, series->metric, series->values);
        }
    }
    const Series *tokens = population_series(run, METRIC_OUTPUT_TOKENS.key);
    if (tokens) {
        add_rates(working, &METRIC_RATE_OVER_E2E, tokens, population_series(run, METRIC_E2E.key));
    }
    add_rates(working, &METRIC_RATE_OF_DECODING, NULL, population_series(run, METRIC_TPOT.key));
}

static void add_inverse(const Working *working, const Metric *time, const char *stat) {
    Evidence *evidence = working->evidence;
    Datum datum = {.basis = group_find(working->subject->group, time->key, stat)};
    if (datum.basis) {
        datum.measure = evidence_measure_of(evidence, &METRIC_RATE_OF_DECODING, stat);
        datum.number = MS_PER_SECOND / datum.basis->number;
        datum.remark = text_format(evidence->arena, "as 1 ÷ that statistic of %s", time->title);
        add_if_new(working, datum);
    }
}

static void add_from_summary(const Working *working) {
    Evidence *evidence = working->evidence;
    add_inverse(working, &METRIC_TPOT, "mean");
    add_inverse(working, &METRIC_TPOT, "p50");
    add_inverse(working, &METRIC_ITL, "mean");
    add_inverse(working, &METRIC_ITL, "p50");
    const Value *ok = group_find(working->subject->group, METRIC_REQUESTS.key, "ok");
    const Value *failed = group_find(working->subject->group, METRIC_REQUESTS.key, "failed");
    double sent = value_number(ok) + value_number(failed);
    if (sent > 0) {
        Measure *total = evidence_measure_of(evidence, &METRIC_REQUESTS, "sum");
        Measure *share = evidence_measure_of(evidence, &METRIC_SUCCESS_RATE, "value");
        add_if_new(working, (Datum){.measure = total, .number = sent, .basis = ok});
        add_if_new(working,
                   (Datum){.measure = share, .number = PERCENT * ok->number / sent, .basis = ok});
    }
}

void gather_other_ways(Evidence *evidence, Subject *subject) {
    if (subject->group) {
        Working working = {evidence, subject, subject->group->populations.items[0]};
        if (subject->group->populations.count == 1) {
            add_from_requests(&working);
        }
        add_from_summary(&working);
    }
}

/* A measure of its own, such as the deviation of the runs' mean TTFTs. */
static Measure *spread_of(Evidence *evidence, const Measure *measure, const char *what) {
    const char *title = text_format(evidence->arena, "%s of %s", what, measure->title);
    Measure *spread = evidence_measure(evidence, title, NULL, NULL, measure->unit);
    spread->stat = measure->stat;
    spread->gist.topics = measure->gist.topics;
    spread->topics = measure->topics;
    return spread;
}

static void add_over_runs(const Working *working, Measure *measure, const NumberList *numbers) {
    static const struct {
        StatisticKind kind;
        const Method *method;
        const char *spread; /* NULL: it stands for the measure itself */
        const char *remark;
    } WAYS[] = {
        {STATISTIC_MEAN, &USUAL, NULL, "as the mean of the repeats"},
        {STATISTIC_PERCENTILE, &USUAL, NULL, "as the median of the repeats"},
        {STATISTIC_DEVIATION, &OTHER, "deviation between repeats", NULL},
        {STATISTIC_DEVIATION, &USUAL, "deviation between repeats", "dividing by n"},
    };
    Evidence *evidence = working->evidence;
    Sample *sample = sample_new(evidence->arena, numbers->items, numbers->count);
    const Datum *pooled = subject_datum(working->subject, measure);
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        Datum datum = {.basis = pooled ? pooled->basis : NULL, .remark = WAYS[i].remark};
        datum.measure = WAYS[i].spread ? spread_of(evidence, measure, WAYS[i].spread) : measure;
        datum.number = sample_statistic(sample, (Statistic){WAYS[i].kind, 50}, *WAYS[i].method);
        if (datum.number != 0 || !WAYS[i].spread) {
            add_if_new(working, datum);
        }
    }
    if (pooled && pooled->value && interval_is_known(pooled->value->interval)) {
        Interval interval = pooled->value->interval;
        add_if_new(working, (Datum){.measure = spread_of(evidence, measure, "half the interval"),
                                    .number = (interval.high - interval.low) / 2,
                                    .basis = pooled->value});
    }
}

void gather_repeats(Evidence *evidence, Subject *pool, const SubjectList *runs) {
    Working working = {evidence, pool, pool->group->populations.items[0]};
    const Subject *first = runs->items[0];
    for (size_t i = 0; i < first->data.count; i++) {
        Measure *measure = first->data.items[i]->measure;
        if (subject_datum(first, measure) != first->data.items[i]) {
            continue;
        }
        NumberList numbers = {0};
        for (size_t k = 0; k < runs->count; k++) {
            const Datum *datum = subject_datum(runs->items[k], measure);
            if (datum) {
                LIST_PUSH(evidence->arena, &numbers, datum->number);
            }
        }
        add_over_runs(&working, measure, &numbers);
    }
}
