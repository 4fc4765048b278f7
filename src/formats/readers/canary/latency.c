/* The latency blocks: statistics of each trial, of the trials pooled and of the simulator. */
#include "formats/readers/canary/canary.h"

#include <math.h>

/* Rising. The maximum closes the list as the 100th percentile. */
static const struct {
    const char *stat;
    double share;
} LEVELS[] = {{"p50", 0.5}, {"p90", 0.9}, {"p95", 0.95}, {"p99", 0.99}, {"max", 1}};

enum {
    MAX_LEVEL = COUNT_OF(LEVELS) - 1
};

static const char *const STATS[] = {"count", "mean", "p50", "p90", "p95", "p99", "max"};
static const char *const BIASED_STATS[] = {"mean", "p50", "p90", "p95", "p99"};

typedef struct Block {
    Canary *canary;
    Reader *reader;
    const Json *node;
    const Json *trials;
    Latency latency;
    Labels scope;
} Block;

/* A trial in which no request reaches the block's output length has no statistics. */
static bool has_requests(const Json *summary) {
    return json_whole(json_get(summary, "count")) != 0;
}

static TermList trial_terms(const Block *block, const char *stat) {
    TermList terms = {0};
    for (size_t i = 0; i < json_count(block->trials); i++) {
        const Json *trial = json_at(block->trials, i);
        if (has_requests(trial)) {
            LIST_PUSH(block->reader->arena, &terms, reader_term(block->reader, trial, stat));
        }
    }
    return terms;
}

static void read_summary(const Block *block, const Json *summary, Labels labels) {
    Population *population = canary_population(block->canary, labels);
    for (size_t i = 0; i < COUNT_OF(STATS); i++) {
        reader_add_reading(block->reader, population, replay_latency_metric(block->latency),
                           STATS[i], json_get(summary, STATS[i]), 1);
    }
}

/* The nearest stated level below (step -1) or above (step 1), or an open end. */
static const Term *neighbour(const Block *block, const Json *summary, int level, int step) {
    for (level += step; level >= 0 && level <= MAX_LEVEL; level += step) {
        if (json_get(summary, LEVELS[level].stat)) {
            return reader_term(block->reader, summary, LEVELS[level].stat);
        }
    }
    return term_exact(block->reader->arena, step < 0 ? 0 : INFINITY);
}

static void claim_order(const Block *block, const Json *summary) {
    for (int level = 0; level < MAX_LEVEL; level++) {
        const Term *low = neighbour(block, summary, level, -1);
        const Term *high = neighbour(block, summary, level, 1);
        reader_claim(block->reader, json_get(summary, LEVELS[level].stat),
                     term_of(block->reader->arena, TERM_BETWEEN, low, high),
                     "in order with the other percentiles");
    }
}

/* How many of the trials' requests must lie at or below their trial's statistic (or at or above
 * it), whether it is linear or by nearest rank. NAN if a trial lacks it. */
static double requests_beyond(const Block *block, int level, bool is_below) {
    const double slip = 1e-9;
    double sum = 0;
    for (size_t i = 0; i < json_count(block->trials); i++) {
        const Json *trial = json_at(block->trials, i);
        double count = json_whole(json_get(trial, "count"));
        double position = (count - 1) * LEVELS[level].share;
        if (count != 0 && isnan(json_number(json_get(trial, LEVELS[level].stat)))) {
            return NAN;
        }
        if (count != 0) {
            sum += level == MAX_LEVEL && is_below ? count
                   : is_below                     ? floor(position - slip) + 1
                                                  : count - ceil(position + slip);
        }
    }
    return sum;
}

/* A pooled percentile need not lie between the trials' own. It does lie below the greatest of any
 * trial statistic that has enough requests below it, and likewise above. */
static void claim_pooled_percentile(const Block *block, const Json *pooled, int level) {
    Arena *arena = block->reader->arena;
    double total = requests_beyond(block, MAX_LEVEL, true);
    double position = (total - 1) * LEVELS[level].share;
    const Term *low = neighbour(block, pooled, level, -1);
    const Term *high = neighbour(block, pooled, level, 1);
    for (int other = 0; total > 0 && other <= MAX_LEVEL; other++) {
        TermList stated = trial_terms(block, LEVELS[other].stat);
        if (requests_beyond(block, other, true) >= ceil(position) + 1) {
            high = term_of(arena, TERM_MIN, high, term_of_all(arena, TERM_MAX, stated));
        }
        if (requests_beyond(block, other, false) >= total - floor(position)) {
            low = term_of(arena, TERM_MAX, low, term_of_all(arena, TERM_MIN, stated));
        }
    }
    reader_claim(block->reader, json_get(pooled, LEVELS[level].stat),
                 term_of(arena, TERM_BETWEEN, low, high),
                 "in order, and in the range that the trials allow");
}

static void claim_pooled(const Block *block, const Json *pooled) {
    Reader *reader = block->reader;
    Arena *arena = reader->arena;
    TermList counts = {0};
    TermList totals = {0};
    for (size_t i = 0; i < json_count(block->trials); i++) {
        const Json *trial = json_at(block->trials, i);
        const Term *count = reader_exact_term(reader, trial, "count");
        LIST_PUSH(arena, &counts, count);
        if (has_requests(trial)) {
            LIST_PUSH(arena, &totals,
                      term_of(arena, TERM_PRODUCT, count, reader_term(reader, trial, "mean")));
        }
    }
    const Term *count = canary_over_trials(block->canary, TERM_SUM, counts);
    const Term *total = canary_over_trials(block->canary, TERM_SUM, totals);
    reader_claim_count(reader, json_get(pooled, "count"), count, "sum over trials");
    reader_claim(reader, json_get(pooled, "max"),
                 canary_over_trials(block->canary, TERM_MAX, trial_terms(block, "max")),
                 "max over trials");
    reader_claim(reader, json_get(pooled, "mean"), term_of(arena, TERM_RATIO, total, count),
                 "count-weighted mean over trials");
    for (int level = 0; level < MAX_LEVEL; level++) {
        claim_pooled_percentile(block, pooled, level);
    }
}

static void claim_bias(const Block *block, const Json *sim, const char *stat) {
    Reader *reader = block->reader;
    Arena *arena = reader->arena;
    const Json *means = canary_object(block->node, "real_trial_statistic_mean");
    const Term *real = canary_mean_over_trials(block->canary, trial_terms(block, stat));
    reader_claim(reader, json_get(means, stat), real, "plain mean over trials");
    if (json_count(block->trials) == 0 && means) {
        real = reader_term(reader, means, stat);
        reader_add_reading(
            reader, canary_population(block->canary, canary_pooled(block->canary, block->scope)),
            replay_trial_mean_metric(block->latency), stat, json_get(means, stat), 1);
    }
    const Term *simulated =
        sim ? reader_term(reader, sim, stat) : term_missing(arena, "the simulator’s statistics");
    const Term *ratio = term_of(arena, TERM_RATIO, simulated, real);
    const Term *bias = term_of(arena, TERM_DIFFERENCE, ratio, term_exact(arena, 1));
    reader_claim(reader, json_get(canary_object(block->node, "relative_bias_percent"), stat),
                 term_scaled(arena, bias, 100), "100 (sim - trial mean) / trial mean");
}

static void read_block(Canary *canary, const Json *node, Latency latency, Labels scope) {
    Block block = {canary,  canary->reader, node, canary_trials(node, "real_per_trial"),
                   latency, scope};
    for (size_t i = 0; i < json_count(block.trials); i++) {
        read_summary(&block, json_at(block.trials, i), canary_trial(canary, scope, i));
        claim_order(&block, json_at(block.trials, i));
    }
    const Json *pooled = canary_object(node, "real");
    if (pooled) {
        read_summary(&block, pooled, canary_pooled(canary, scope));
        claim_pooled(&block, pooled);
    }
    const Json *sim = canary_object(node, "sim");
    read_summary(&block, sim, canary_sim(canary, scope));
    claim_order(&block, sim);
    for (size_t i = 0; i < COUNT_OF(BIASED_STATS); i++) {
        claim_bias(&block, sim, BIASED_STATS[i]);
    }
}

void canary_read_latencies(Canary *canary) {
    const Json *latencies = canary_object(canary->root, "latency_ms");
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const Json *node = canary_object(latencies, replay_latency_metric(latency)->key);
        if (node) {
            read_block(canary, node, latency, (Labels){0});
        }
    }
    const Json *by_length = canary_object(canary->root, "tpot_by_min_output_tokens");
    for (size_t i = 0; i < json_count(by_length); i++) {
        double length = canary_whole(json_key(json_peek_at(by_length, i)));
        if (!isnan(length)) {
            Labels scope =
                labels_with_number(canary->reader->arena, (Labels){0}, LABEL_MIN_OUTPUT, length);
            read_block(canary, json_object(json_at(by_length, i)), LATENCY_TPOT, scope);
        }
    }
}
