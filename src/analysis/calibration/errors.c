/* The simulator's error on each request, against that request's mean over the real trials. */
#include "analysis/calibration/steps.h"

#include "analysis/derive.h"
#include "base/sort.h"

#include <math.h>

enum {
    MAX_DECIDERS = 3,
    MAX_LISTED = 200,
    MAX_SCATTERED = 300
};

typedef struct ErrorMetrics {
    Metric sim;
    Metric relative;
    Metric absolute;
    Metric spread;
    Metric part;
    Metric without;
} ErrorMetrics;

#define ERROR_METRICS(KEY, TITLE)                                                                  \
    {                                                                                              \
        {.key = KEY "_simulated", .title = "simulated " TITLE, .unit = "ms"},                      \
            {.key = KEY "_error", .title = TITLE " error", .unit = "%", .is_signed = true},        \
            {.key = KEY "_absolute_error", .title = "absolute " TITLE " error", .unit = "%"},      \
            {.key = KEY "_request_spread", .title = TITLE " spread of a request", .unit = "%"},    \
            {.key = KEY "_bias_part",                                                              \
             .title = "part of the " TITLE " bias",                                                \
             .unit = "points",                                                                     \
             .is_signed = true},                                                                   \
            {.key = KEY "_bias_without",                                                           \
             .title = TITLE " bias without it",                                                    \
             .unit = "%",                                                                          \
             .is_signed = true},                                                                   \
    }

static const ErrorMetrics METRICS[LATENCY_COUNT] = {
    ERROR_METRICS("ttft", "TTFT"),
    ERROR_METRICS("tpot", "TPOT"),
    ERROR_METRICS("e2e", "E2E"),
};

typedef struct Ranked {
    double key;
    size_t position;
} Ranked;

typedef LIST(Ranked) Ranking;

/* One latency of every pair; NAN where any replay lacks it. */
typedef struct Column {
    double *real;
    double *sim;
    double *spread;
    double real_sum;
    double sim_sum;
    Ranking by_error; /* the pairs that have it, largest error in ms first */
} Column;

typedef struct Work {
    Analysis *analysis;
    Arena *scratch;
    Calibration *calibration;
    Pairs pairs;
    Column columns[LATENCY_COUNT];
    PairedRequest **listed; /* by pair; NULL for one that is not listed */
    Group **groups;         /* likewise */
} Work;

static int by_key(const void *a, const void *b) {
    return compare_numbers(((const Ranked *)a)->key, ((const Ranked *)b)->key);
}

static double pair_at(const Work *work, size_t pair, size_t replay, Latency latency) {
    const Calibration *calibration = work->calibration;
    return replay_at(&calibration->replays.items[replay], replay_latency_metric(latency),
                     work->pairs.rows[pair * calibration->replays.count + replay]);
}

static void fill_pair(Work *work, Latency latency, size_t pair) {
    Column *column = &work->columns[latency];
    size_t trials = work->calibration->trial_count;
    double sum = 0;
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (size_t trial = 0; trial < trials; trial++) {
        double value = pair_at(work, pair, trial, latency);
        sum += value;
        lowest = fmin(lowest, value);
        highest = fmax(highest, value);
    }
    double real = sum / (double)trials;
    double sim = pair_at(work, pair, trials, latency);
    bool is_known = isfinite(real) && isfinite(sim);
    column->real[pair] = is_known ? real : NAN;
    column->sim[pair] = is_known ? sim : NAN;
    column->spread[pair] = is_known && trials > 1 ? 100 * (highest - lowest) / real : NAN;
    if (is_known) {
        column->real_sum += real;
        column->sim_sum += sim;
        LIST_PUSH(work->scratch, &column->by_error, (Ranked){-fabs(sim - real), pair});
    }
}

static void fill_column(Work *work, Latency latency) {
    Column *column = &work->columns[latency];
    column->real = ARENA_ARRAY(work->scratch, double, work->pairs.count);
    column->sim = ARENA_ARRAY(work->scratch, double, work->pairs.count);
    column->spread = ARENA_ARRAY(work->scratch, double, work->pairs.count);
    for (size_t pair = 0; pair < work->pairs.count; pair++) {
        fill_pair(work, latency, pair);
    }
    sort_stable(work->scratch, column->by_error.items, column->by_error.count, sizeof(Ranked),
                by_key);
}

/* Each replay's mean carries the caveats of that latency, and none of a weak percentile. */
static const Value *with_caveats(const Work *work, Latency latency, Value *value) {
    for (size_t i = 0; value && i < work->calibration->replays.count; i++) {
        value_inherit(work->analysis, value,
                      group_find(work->calibration->replays.items[i].group,
                                 replay_latency_metric(latency)->key, "mean"));
    }
    return value;
}

static const Value *add_percentile(const Work *work, Latency latency, const Metric *metric,
                                   const double *values, const char *stat) {
    NumberList finite = {0};
    for (size_t i = 0; i < work->pairs.count; i++) {
        if (isfinite(values[i])) {
            LIST_PUSH(work->scratch, &finite, values[i]);
        }
    }
    Statistic statistic = {0};
    statistic_from_name(stat, &statistic);
    double number = sample_percentile(sample_new(work->scratch, finite.items, finite.count),
                                      statistic.percent, PERCENTILE_LINEAR);
    return with_caveats(work, latency,
                        derive_statistic(work->analysis, work->calibration->both, metric, stat,
                                         number, (double)finite.count,
                                         "linear percentile of the pairs"));
}

static double relative_error(const Column *column, size_t pair) {
    return 100 * (column->sim[pair] - column->real[pair]) / column->real[pair];
}

static void summarise(const Work *work, Latency latency) {
    const Column *column = &work->columns[latency];
    const ErrorMetrics *metrics = &METRICS[latency];
    PairedErrors *errors = &work->calibration->pairing->errors[latency];
    double *sizes = ARENA_ARRAY(work->scratch, double, work->pairs.count);
    for (size_t pair = 0; pair < work->pairs.count; pair++) {
        sizes[pair] = fabs(relative_error(column, pair));
    }
    errors->typical = add_percentile(work, latency, &metrics->absolute, sizes, "p50");
    errors->large = add_percentile(work, latency, &metrics->absolute, sizes, "p90");
    errors->typical_spread = add_percentile(work, latency, &metrics->spread, column->spread, "p50");
    errors->mean_bias = with_caveats(
        work, latency,
        derive_statistic(work->analysis, work->calibration->both, &metrics->relative, "mean",
                         100 * (column->sim_sum / column->real_sum - 1),
                         (double)column->by_error.count, "bias of the mean over the pairs alone"));
    errors->scatter = curve_scatter(work->analysis->arena, column->real, column->sim,
                                    work->pairs.count, MAX_SCATTERED);
}

static const Value *add_for_pair(const Work *work, size_t pair, Latency latency,
                                 const Metric *metric, double number, const char *formula) {
    return with_caveats(
        work, latency,
        derive_statistic(work->analysis, work->groups[pair], metric, "value", number, 1, formula));
}

static void list_pair(Work *work, size_t pair) {
    Calibration *calibration = work->calibration;
    PairedRequest *request = work->listed[pair] = ARENA_NEW(work->analysis->arena, PairedRequest);
    request->index = replay_index(&calibration->replays.items[0],
                                  work->pairs.rows[pair * calibration->replays.count]);
    work->groups[pair] = derive_group(work->analysis, calibration->both, "request", request->index);
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const Column *column = &work->columns[latency];
        RequestError *error = &request->errors[latency];
        error->real = add_for_pair(work, pair, latency, replay_trial_mean_metric(latency),
                                   column->real[pair], "plain mean over the trials");
        error->sim = add_for_pair(work, pair, latency, &METRICS[latency].sim, column->sim[pair],
                                  "the simulator’s row");
        error->relative = add_for_pair(work, pair, latency, &METRICS[latency].relative,
                                       relative_error(column, pair), "100 (sim - real) / real");
    }
    LIST_PUSH(work->analysis->arena, &calibration->pairing->listed, request);
}

static void list_pairs(Work *work) {
    bool *is_large = ARENA_ARRAY(work->scratch, bool, work->pairs.count);
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const Ranking *ranking = &work->columns[latency].by_error;
        for (size_t i = 0; i < ranking->count && i < MAX_LISTED / LATENCY_COUNT; i++) {
            is_large[ranking->items[i].position] = true;
        }
    }
    for (size_t pair = 0; pair < work->pairs.count; pair++) {
        if (work->pairs.count <= MAX_LISTED || is_large[pair]) {
            list_pair(work, pair);
        }
    }
}

static void find_deciders(const Work *work, Latency latency) {
    const Column *column = &work->columns[latency];
    PairedErrors *errors = &work->calibration->pairing->errors[latency];
    for (size_t i = 0; i < column->by_error.count && i < MAX_DECIDERS; i++) {
        size_t pair = column->by_error.items[i].position;
        double excess = column->sim[pair] - column->real[pair];
        double other_real =
            column->by_error.count > 1 ? column->real_sum - column->real[pair] : NAN;
        double other_sim = column->sim_sum - column->sim[pair];
        RequestError *error = &work->listed[pair]->errors[latency];
        if (excess == 0 || column->real_sum <= 0) {
            return;
        }
        error->part = add_for_pair(work, pair, latency, &METRICS[latency].part,
                                   100 * excess / column->real_sum,
                                   "100 (sim - real) / sum of real over the pairs");
        error->without = add_for_pair(work, pair, latency, &METRICS[latency].without,
                                      100 * (other_sim - other_real) / other_real,
                                      "bias of the mean over the other pairs");
        LIST_PUSH(work->analysis->arena, &errors->deciders, work->listed[pair]);
    }
}

static void add_once(Arena *arena, NumberList *indexes, double index) {
    for (size_t i = 0; i < indexes->count; i++) {
        if (indexes->items[i] == index) {
            return;
        }
    }
    LIST_PUSH(arena, indexes, index);
}

/* A linear percentile is read from the two requests round its position. */
static void find_ranks(const Work *work, Latency latency, const Replay *replay, NumberList *ranks) {
    Ranking rows = {0};
    for (size_t row = 0; row < replay->population->row_count; row++) {
        double value = replay_at(replay, replay_latency_metric(latency), row);
        if (isfinite(value)) {
            LIST_PUSH(work->scratch, &rows, (Ranked){value, row});
        }
    }
    sort_stable(work->scratch, rows.items, rows.count, sizeof(Ranked), by_key);
    for (BiasStat stat = BIAS_P50; rows.count > 0 && stat < BIAS_STAT_COUNT; stat++) {
        Statistic statistic = {0};
        statistic_from_name(bias_stat_name(stat), &statistic);
        double position = (double)(rows.count - 1) * statistic.percent / 100;
        for (size_t rank = (size_t)floor(position); rank <= (size_t)ceil(position); rank++) {
            add_once(work->analysis->arena, &ranks[stat],
                     replay_index(replay, rows.items[rank].position));
        }
    }
}

void pairing_measure_errors(Analysis *analysis, Calibration *calibration, Pairs pairs) {
    Work work = {.analysis = analysis,
                 .scratch = arena_child(analysis->arena),
                 .calibration = calibration,
                 .pairs = pairs};
    work.listed = ARENA_ARRAY(work.scratch, PairedRequest *, pairs.count);
    work.groups = ARENA_ARRAY(work.scratch, Group *, pairs.count);
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        fill_column(&work, latency);
        summarise(&work, latency);
    }
    list_pairs(&work);
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        PairedErrors *errors = &calibration->pairing->errors[latency];
        find_deciders(&work, latency);
        for (size_t i = 0; i < calibration->replays.count; i++) {
            find_ranks(&work, latency, &calibration->replays.items[i],
                       i < calibration->trial_count ? errors->real_ranks : errors->sim_ranks);
        }
    }
    arena_release(work.scratch);
}
