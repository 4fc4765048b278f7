/* Gathers a calibration from the figures that a source states. */
#include "analysis/calibration/steps.h"

#include "analysis/derive.h"
#include "base/sort.h"
#include "base/text.h"
#include "caveats/calibration.h"

#include <math.h>

/* TPOT needs two tokens, so this least output length leaves out no request that has one. */
static const double SHORTEST_WITH_TPOT = 2;

typedef struct Gathering {
    Analysis *analysis;
    Calibration *calibration;
    Map populations; /* by the key of their calibration_labels */
    NumberList lengths;
    size_t trial_count;
} Gathering;

static double label_number(const Population *population, const char *name) {
    const Label *label = labels_find(population->labels, name);
    return label ? label->number : NAN;
}

static void index_population(Gathering *gathering, Population *population) {
    Arena *arena = gathering->analysis->arena;
    const Label *side = labels_find(population->labels, LABEL_SIDE);
    size_t trial = (size_t)fmax(label_number(population, LABEL_TRIAL), 0);
    double length = label_number(population, LABEL_MIN_OUTPUT);
    if (population->kind != POPULATION_TRIAL || !side) {
        return;
    }
    const char *key = labels_key(arena, calibration_labels(arena, side->text, trial, length));
    map_put(arena, &gathering->populations, key, population);
    if (isnan(length) && trial > gathering->trial_count) {
        gathering->trial_count = trial;
    }
    if (!isnan(length) && text_equal(side->text, SIDE_SIM)) {
        LIST_PUSH(arena, &gathering->lengths, length);
    }
}

static Population *population_at(const Gathering *gathering, Labels labels) {
    return map_get(&gathering->populations, labels_key(gathering->analysis->arena, labels));
}

static void add_statistic(Analysis *analysis, Group *group, const Population *population,
                          const Metric *metric, const char *stat, double n) {
    const Reading *reading = population ? population_reading(population, metric->key, stat) : NULL;
    if (reading) {
        group_add_reading(analysis, group, population, reading, n);
    }
}

static void add_statistics(Analysis *analysis, Group *group, const Metric *metric) {
    const Population *population = group->populations.items[0];
    const Reading *count = population_reading(population, metric->key, "count");
    double n = count ? count->value : NAN;
    if (n == 0) {
        return;
    }
    for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
        add_statistic(analysis, group, population, metric, bias_stat_name(stat), n);
    }
    add_statistic(analysis, group, population, metric, "max", n);
}

/* The pooled mean and maximum follow from the trials, so only the percentiles are taken. */
static void add_pooled(const Gathering *gathering, Bias *bias) {
    Analysis *analysis = gathering->analysis;
    const Calibration *calibration = gathering->calibration;
    Labels labels = calibration_labels(analysis->arena, SIDE_REAL, 0, bias->min_output_tokens);
    Population *stated = population_at(gathering, labels);
    if (!stated && calibration->trial_count == 0) {
        return;
    }
    bias->pooled =
        group_of(analysis, labels, stated ? stated : calibration->replays.items[0].population);
    double n = bias_trial_requests(calibration, bias);
    for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
        const char *name = bias_stat_name(stat);
        if (stat != BIAS_MEAN) {
            add_statistic(analysis, bias->pooled, stated, replay_latency_metric(bias->latency),
                          name, n);
        }
        add_statistic(analysis, bias->pooled, stated, replay_trial_mean_metric(bias->latency), name,
                      n);
    }
}

static Bias gather_bias(const Gathering *gathering, Latency latency, double length) {
    Analysis *analysis = gathering->analysis;
    const Calibration *calibration = gathering->calibration;
    Bias bias = {.latency = latency, .min_output_tokens = length};
    bias.replays = ARENA_ARRAY(analysis->arena, Group *, calibration->replays.count);
    for (size_t i = 0; i < calibration->replays.count; i++) {
        Group *all = calibration->replays.items[i].group;
        Labels labels = labels_with_number(analysis->arena, all->labels, LABEL_MIN_OUTPUT, length);
        Population *population = population_at(gathering, labels);
        if (population) {
            bias.replays[i] = isnan(length) ? all : group_of(analysis, labels, population);
            add_statistics(analysis, bias.replays[i], replay_latency_metric(latency));
        }
    }
    add_pooled(gathering, &bias);
    return bias;
}

static void warn_if_no_repeat(Analysis *analysis, const Calibration *calibration,
                              const Bias *repeat) {
    for (size_t i = 0; i < calibration->replays.count; i++) {
        for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
            const char *name = bias_stat_name(stat);
            Value *all = group_find(calibration->replays.items[i].group, METRIC_TPOT.key, name);
            Value *again = group_find(repeat->replays[i], METRIC_TPOT.key, name);
            if (all && again && all->number != again->number) {
                const Caveat *caveat = caveat_book_add(
                    &analysis->caveats, calibration->both->source,
                    (Caveat){.type = &CAVEAT_REPEAT_DIFFERS, .pointer = again->pointer});
                value_add_caveat(analysis, all, caveat);
                value_add_caveat(analysis, again, caveat);
            }
        }
    }
}

static void gather_biases(Gathering *gathering) {
    Arena *arena = gathering->analysis->arena;
    Calibration *calibration = gathering->calibration;
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        calibration->latencies[latency] = gather_bias(gathering, latency, NAN);
    }
    sort_numbers(arena, gathering->lengths.items, gathering->lengths.count);
    for (size_t i = 0; i < gathering->lengths.count; i++) {
        Bias bias = gather_bias(gathering, LATENCY_TPOT, gathering->lengths.items[i]);
        if (bias.min_output_tokens == SHORTEST_WITH_TPOT) {
            warn_if_no_repeat(gathering->analysis, calibration, &bias);
        }
        LIST_PUSH(arena, &calibration->lengths, bias);
    }
}

static void gather_readings(Analysis *analysis, Replay *replay) {
    const struct {
        const Value **value;
        const Metric *metric;
    } slots[] = {
        {&replay->requests, &METRIC_REPLAYED},
        {&replay->slo.target, &METRIC_SLO_TARGET},
        {&replay->slo.judged, &METRIC_SLO_JUDGED},
        {&replay->slo.passed, &METRIC_SLO_PASSED},
        {&replay->drain.last_arrival, &METRIC_LAST_ARRIVAL},
        {&replay->drain.last_completion, &METRIC_LAST_COMPLETION},
        {&replay->drain.index, &METRIC_DRIVER_INDEX},
        {&replay->drain.arrival, &METRIC_DRIVER_ARRIVAL},
        {&replay->drain.lag, &METRIC_DRIVER_LAG},
        {&replay->drain.waiting, &METRIC_DRIVER_WAITING},
        {&replay->drain.e2e, &METRIC_DRIVER_E2E},
        {&replay->drain.input_tokens, &METRIC_DRIVER_INPUT},
        {&replay->drain.output_tokens, &METRIC_DRIVER_OUTPUT},
        {&replay->cache.hit_tokens, &METRIC_CACHE_HIT_TOKENS},
        {&replay->cache.query_tokens, &METRIC_CACHE_QUERY_TOKENS},
        {&replay->cache.hit_blocks, &METRIC_CACHE_HIT_BLOCKS},
        {&replay->cache.query_blocks, &METRIC_CACHE_QUERY_BLOCKS},
        {&replay->cache.block_size, &METRIC_CACHE_BLOCK_SIZE},
        {&replay->cache.requests_hit, &METRIC_CACHE_REQUESTS_HIT},
        {&replay->cache.ratio, &METRIC_CACHE_HIT_RATIO},
    };
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        *slots[i].value =
            derive_from_reading(analysis, replay->group, replay->population, slots[i].metric);
    }
}

Calibration *calibration_from_summaries(Analysis *analysis, const Source *source) {
    Arena *arena = analysis->arena;
    Gathering gathering = {.analysis = analysis};
    for (size_t i = 0; i < source->populations.count; i++) {
        index_population(&gathering, source->populations.items[i]);
    }
    Population *sim = population_at(&gathering, calibration_labels(arena, SIDE_SIM, 0, NAN));
    if (!sim) {
        return NULL;
    }
    Calibration *calibration = gathering.calibration = ARENA_NEW(arena, Calibration);
    for (size_t trial = 1; trial <= gathering.trial_count; trial++) {
        Population *real =
            population_at(&gathering, calibration_labels(arena, SIDE_REAL, trial, NAN));
        if (real) {
            calibration_add_replay(analysis, calibration, real, trial);
        }
    }
    calibration_add_replay(analysis, calibration, sim, 0);
    gather_biases(&gathering);
    for (size_t i = 0; i < calibration->replays.count; i++) {
        gather_readings(analysis, &calibration->replays.items[i]);
    }
    const Fact *objectives = population_fact(sim, FIELD_OBJECTIVES);
    calibration->objectives = objectives ? objectives->value : NULL;
    return calibration;
}
