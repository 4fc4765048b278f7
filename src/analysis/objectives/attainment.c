/* One set-up against the objectives: its pass rate, margin and goodput, and what the misses broke.
 */
#include "analysis/derive.h"
#include "analysis/objectives/steps.h"
#include "base/text.h"
#include "caveats/objectives.h"
#include "metrics/slo.h"

#include <math.h>

static const double MOST_REQUESTS = 1e9; /* beyond this a stated count is no count of requests */

static const Metric METRIC_LOST = {
    .key = "slo_lost",
    .title = "requests lost",
    .unit = "",
    .definition = "Requests that failed, were cut off or came back empty. Each is a miss.",
    .is_count = true,
};
static const Metric METRIC_UNJUDGED = {
    .key = "slo_unjudged", .title = "requests that lack a field", .unit = "", .is_count = true};
static const Metric METRIC_EXEMPT = {.key = "slo_exempt",
                                     .title = "requests to which no objective applies",
                                     .unit = "",
                                     .is_count = true};

typedef struct Measuring {
    Analysis *analysis;
    const Slo *slo;
    const Pool *pool;
    Attainment *attainment;
} Measuring;

static double count_of(const Group *run, const char *stat) {
    return fmax(value_number(group_find(run, METRIC_REQUESTS.key, stat)), 0);
}

static const char *obstacle_of(Arena *arena, const Slo *slo, const Population *run,
                               const Group *group) {
    const char *name = run->source->name;
    double ok = count_of(group, "ok");
    double sent = ok + count_of(group, "failed") + count_of(group, "incomplete");
    bool all_lost = sent > 0 && value_number(group_find(group, METRIC_REQUESTS.key, "ok")) ==
                                    count_of(group, "empty");
    if (sent > MOST_REQUESTS) {
        return text_format(arena, "%s states more requests than can be counted", name);
    }
    if (all_lost) {
        return NULL;
    }
    size_t judged = judge_new(slo, run).row_count;
    if (run->row_count == 0 && run->series.count > 0 && (judged == 0 || (double)judged < ok)) {
        return text_format(arena, "%s has samples, but not of each field of each request", name);
    }
    if (judged == 0) {
        return text_format(arena, "%s has no record of each request", name);
    }
    if (run->is_partial && population_count_rows(run).ok < ok) {
        return text_format(arena, "%s records only some of its requests", name);
    }
    const Metric *lacking = slo_lacking_metric(slo, run);
    return lacking ? text_format(arena, "%s does not record the %s of each request", name,
                                 lacking->title)
                   : NULL;
}

/* Some harnesses count their failures and keep no record of them. Those are misses too. */
static void tally_run(const Judge *judge, const Group *group, Tally *tally) {
    size_t lost_before = tally->standings[STANDING_FAILED];
    judge_tally(judge, tally);
    size_t recorded = tally->standings[STANDING_FAILED] - lost_before;
    size_t counted = (size_t)(count_of(group, "failed") + count_of(group, "incomplete") +
                              count_of(group, "empty"));
    if (counted > recorded) {
        tally->total += counted - recorded;
        tally->standings[STANDING_FAILED] += counted - recorded;
    }
}

/* The values that objectives judge bring their caveats, though these name other metrics. */
static void inherit_caveats(const Measuring *measuring, Value *value, const Group *source) {
    const Slo *slo = measuring->slo;
    value_inherit(measuring->analysis, value, group_find(source, METRIC_REQUESTS.key, "failed"));
    for (RequestField field = 0; field < REQUEST_FIELD_COUNT; field++) {
        if (slo_uses(slo, field)) {
            value_inherit(measuring->analysis, value,
                          group_find(source, request_field_metric(field)->key, "mean"));
        }
    }
}

static void add_goodput(Analysis *analysis, Group *group, const Group *source,
                        const Value *passed) {
    const Value *throughput = group_find(source, METRIC_REQUEST_THROUGHPUT.key, "value");
    double seconds = value_number(group_find(source, METRIC_DURATION.key, "value")) / MS_PER_SECOND;
    if (!(seconds > 0)) {
        seconds = count_of(source, "ok") / value_number(throughput);
    }
    Value *goodput = group_add(analysis, group, &METRIC_GOODPUT, "value", passed->number / seconds,
                               passed->n, "passed / duration");
    value_inherit(analysis, goodput, passed);
    value_inherit(analysis, goodput, throughput);
    if (!value_is_known(goodput)) {
        goodput->missing = "the duration is not recorded";
    }
}

/* The figures of one run, or of all together. `source` holds the same requests' other values. */
static Group *summarise(const Measuring *measuring, const Group *source, const Tally *tally) {
    Analysis *analysis = measuring->analysis;
    double total = (double)tally->total;
    Group *group = group_new(analysis, source->labels, source->populations);
    if (tally->standings[STANDING_NOT_RECORDED] > 0) {
        group_warn(analysis, group, (Caveat){.type = &CAVEAT_NOT_JUDGED});
    }
    group_add(analysis, group, &METRIC_SLO_JUDGED, "value", total, NAN, "all requests sent");
    Value *passed = group_add(analysis, group, &METRIC_SLO_PASSED, "value", (double)tally->passed,
                              total, "requests that met every objective");
    inherit_caveats(measuring, passed, source);
    derive_value(analysis, group, &METRIC_SLO_PASS_RATE, 100 * passed->number / total,
                 "100 × passed / requests", passed, NULL);
    add_goodput(analysis, group, source, passed);
    return group;
}

static Interval over_runs(Arena *arena, const Attainment *attainment, const Value *pooled) {
    NumberList figures = {0};
    for (size_t i = 0; i < attainment->runs.count; i++) {
        const Value *own = group_find(attainment->runs.items[i], pooled->metric->key, "value");
        LIST_PUSH(arena, &figures, value_number(own));
    }
    Interval interval = interval_over_runs(pooled->number, figures.items, figures.count);
    return interval_is_known(interval) ? (Interval){fmax(interval.low, 0), interval.high}
                                       : interval;
}

/* Wilson's interval ignores drift, and Student's has no width when the runs agree: take both. */
static void add_intervals(Analysis *analysis, Attainment *attainment) {
    Value *rate = group_find(attainment->pooled, METRIC_SLO_PASS_RATE.key, "value");
    Value *goodput = group_find(attainment->pooled, METRIC_GOODPUT.key, "value");
    Interval share = interval_of_share(attainment->passed->number, attainment->judged->number);
    rate->interval = interval_around((Interval){100 * share.low, 100 * share.high},
                                     over_runs(analysis->arena, attainment, rate));
    rate->interval.high = fmin(rate->interval.high, 100);
    goodput->interval = over_runs(analysis->arena, attainment, goodput);
    if (attainment->runs.count == 1) {
        value_warn(analysis, rate, (Caveat){.type = &CAVEAT_PASS_RATE_OF_ONE_RUN});
    }
    attainment->rate = rate;
    attainment->goodput = goodput;
}

static const Value *add_count(Analysis *analysis, const Attainment *attainment,
                              const Metric *metric, size_t count) {
    return derive_value(analysis, attainment->pooled, metric, (double)count, "count of requests",
                        attainment->passed, NULL);
}

static void add_misses(const Measuring *measuring, const Tally *tally) {
    Analysis *analysis = measuring->analysis;
    Attainment *attainment = measuring->attainment;
    size_t unjudged = tally->standings[STANDING_NOT_RECORDED];
    size_t exempt = tally->standings[STANDING_NOT_APPLICABLE];
    attainment->lost =
        add_count(analysis, attainment, &METRIC_LOST, tally->standings[STANDING_FAILED]);
    if (unjudged > 0) {
        attainment->unjudged = add_count(analysis, attainment, &METRIC_UNJUDGED, unjudged);
    }
    if (exempt > 0) {
        attainment->exempt = add_count(analysis, attainment, &METRIC_EXEMPT, exempt);
    }
    for (size_t i = 0; i < measuring->slo->objectives.count; i++) {
        Group *group = derive_group(analysis, attainment->pooled, "objective", (double)i + 1);
        attainment->broke[i] =
            derive_value(analysis, group, &METRIC_SLO_BROKE, (double)tally->broke[i],
                         measuring->slo->objectives.items[i].text, attainment->passed, NULL);
    }
}

static void add_verdict(const Measuring *measuring, const Tally *tally) {
    Analysis *analysis = measuring->analysis;
    Attainment *attainment = measuring->attainment;
    Group *group = attainment->pooled;
    double target = 100 * measuring->slo->target;
    double needed = (double)slo_requests_needed(measuring->slo->target, tally->total);
    derive_value(analysis, group, &METRIC_SLO_TARGET, target, "--slo-target", NULL, NULL);
    derive_value(analysis, group, &METRIC_SLO_NEEDED, needed, "target × requests, rounded up",
                 attainment->judged, NULL);
    attainment->margin =
        derive_value(analysis, group, &METRIC_SLO_MARGIN, attainment->passed->number - needed,
                     "passed − needed", attainment->passed, NULL);
    attainment->meets_target = attainment->margin->number >= 0;
    Interval interval = attainment->rate->interval;
    attainment->is_close = interval.low < target && target <= interval.high;
}

static void tally_add(Tally *sum, const Tally *part) {
    sum->total += part->total;
    sum->passed += part->passed;
    for (size_t i = 0; i < STANDING_COUNT; i++) {
        sum->standings[i] += part->standings[i];
    }
    for (size_t i = 0; i < MAX_OBJECTIVES; i++) {
        sum->broke[i] += part->broke[i];
    }
}

static Tally judge_runs(const Measuring *measuring) {
    Arena *arena = measuring->analysis->arena;
    const Pool *pool = measuring->pool;
    Tally all = {0};
    for (size_t i = 0; i < pool->runs.count; i++) {
        Judge judge = judge_new(measuring->slo, pool->populations.items[i]);
        Tally own = {0};
        tally_run(&judge, pool->runs.items[i], &own);
        tally_add(&all, &own);
        attainment_keep_misses(arena, measuring->attainment, &judge);
        LIST_PUSH(arena, &measuring->attainment->runs,
                  summarise(measuring, pool->runs.items[i], &own));
    }
    return all;
}

Attainment *attainment_measure(Analysis *analysis, const Slo *slo, const Pool *pool) {
    Attainment *attainment = ARENA_NEW(analysis->arena, Attainment);
    attainment->pool = pool;
    for (size_t i = 0; i < pool->runs.count; i++) {
        attainment->obstacle =
            obstacle_of(analysis->arena, slo, pool->populations.items[i], pool->runs.items[i]);
        if (attainment->obstacle) {
            return attainment;
        }
    }
    const Measuring measuring = {analysis, slo, pool, attainment};
    Tally tally = judge_runs(&measuring);
    attainment->pooled = pool->runs.count > 1 ? summarise(&measuring, pool->pooled, &tally)
                                              : attainment->runs.items[0];
    attainment->judged = group_find(attainment->pooled, METRIC_SLO_JUDGED.key, "value");
    attainment->passed = group_find(attainment->pooled, METRIC_SLO_PASSED.key, "value");
    add_intervals(analysis, attainment);
    add_verdict(&measuring, &tally);
    add_misses(&measuring, &tally);
    return attainment;
}
