/* How much of the prompts each replay served from its prefix cache. */
#include "analysis/calibration/steps.h"

#include "analysis/derive.h"

#include <math.h>

static const Metric REAL_RATIO = {
    .key = "cache_hit_ratio_trial_mean", .title = "real prefix-cache hit ratio", .unit = "%"};

/* Over the requests that record their hits. */
typedef struct Hits {
    double rows;
    double hit;
    double queried;
    double requests_hit;
} Hits;

static Hits count_hits(const Replay *replay, const Metric *hits, const Metric *queries) {
    Hits sum = {0};
    for (size_t row = 0; row < replay->population->row_count; row++) {
        double hit = replay_at(replay, hits, row);
        if (!isnan(hit)) {
            sum.rows++;
            sum.hit += hit;
            sum.queried += replay_at(replay, queries, row);
            sum.requests_hit += hit > 0;
        }
    }
    return sum;
}

static const Value *add_sum(Analysis *analysis, const Replay *replay, const Metric *metric,
                            double sum, double rows) {
    return derive_statistic(analysis, replay->group, metric, "value", rows > 0 ? sum : NAN, rows,
                            "sum over the requests");
}

void cache_measure(Analysis *analysis, Replay *replay) {
    CacheUse *use = &replay->cache;
    Hits tokens = count_hits(replay, &METRIC_CACHED_TOKENS, &METRIC_INPUT_TOKENS);
    use->hit_tokens = add_sum(analysis, replay, &METRIC_CACHE_HIT_TOKENS, tokens.hit, tokens.rows);
    use->query_tokens =
        add_sum(analysis, replay, &METRIC_CACHE_QUERY_TOKENS, tokens.queried, tokens.rows);
    use->requests_hit =
        add_sum(analysis, replay, &METRIC_CACHE_REQUESTS_HIT, tokens.requests_hit, tokens.rows);
    Hits blocks = count_hits(replay, &METRIC_CACHE_HIT_BLOCKS, &METRIC_CACHE_QUERY_BLOCKS);
    use->hit_blocks = add_sum(analysis, replay, &METRIC_CACHE_HIT_BLOCKS, blocks.hit, blocks.rows);
    use->query_blocks =
        add_sum(analysis, replay, &METRIC_CACHE_QUERY_BLOCKS, blocks.queried, blocks.rows);
}

static void derive_use(Analysis *analysis, Replay *replay) {
    CacheUse *use = &replay->cache;
    if (!use->hit_tokens) {
        use->hit_tokens =
            derive_value(analysis, replay->group, &METRIC_CACHE_HIT_TOKENS,
                         value_number(use->hit_blocks) * value_number(use->block_size),
                         "blocks hit x block size", use->hit_blocks, use->block_size);
    }
    if (!use->ratio) {
        const Value *hits = use->query_blocks ? use->hit_blocks : use->hit_tokens;
        const Value *queries = use->query_blocks ? use->query_blocks : use->query_tokens;
        use->ratio = derive_value(analysis, replay->group, &METRIC_CACHE_HIT_RATIO,
                                  100 * value_number(hits) / value_number(queries),
                                  "100 hits / look-ups", hits, queries);
    }
    if (!use->ratio) {
        group_add(analysis, replay->group, &METRIC_CACHE_HIT_RATIO, "value", NAN, NAN, NULL);
    }
}

void cache_derive(Analysis *analysis, Calibration *calibration) {
    Arena *arena = analysis->arena;
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < calibration->replays.count; i++) {
        Replay *replay = &calibration->replays.items[i];
        derive_use(analysis, replay);
        if (i < calibration->trial_count && replay->cache.ratio) {
            sum += replay->cache.ratio->number;
            count++;
        }
    }
    if (count == 0) {
        return;
    }
    Group *real = group_new(analysis, calibration_labels(arena, SIDE_REAL, 0, NAN),
                            calibration_populations(arena, calibration, calibration->trial_count));
    Value *mean = group_add(analysis, real, &REAL_RATIO, "value", sum / count, count,
                            "plain mean over the trials");
    for (size_t i = 0; i < calibration->trial_count; i++) {
        value_inherit(analysis, mean, calibration->replays.items[i].cache.ratio);
    }
    calibration->real_hit_ratio = mean;
}
