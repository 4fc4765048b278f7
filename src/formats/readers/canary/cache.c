/* The prefix-cache block. The real server counts tokens, and the simulator blocks of them. */
#include "formats/readers/canary/canary.h"

/* Returns the ratio, as it follows from its two counts. */
static const Term *read_ratio(Reader *reader, Population *population, const Json *replay,
                              const char *hits, const char *queries, const char *rule) {
    const Term *hit = reader_exact_term(reader, replay, hits);
    const Term *ratio =
        term_of(reader->arena, TERM_RATIO, hit, reader_exact_term(reader, replay, queries));
    const Json *stated = json_get(replay, "hit_ratio");
    reader_claim(reader, stated, ratio, rule);
    if (!json_get(replay, hits) || !json_get(replay, queries)) {
        reader_add_reading(reader, population, &METRIC_CACHE_HIT_RATIO, "value", stated, 100);
    }
    return ratio;
}

static void read_count(Reader *reader, Population *population, const Metric *metric,
                       const Json *replay, const char *key) {
    reader_add_reading(reader, population, metric, "value", json_get(replay, key), 1);
}

static void read_sim(Canary *canary, const Json *sim) {
    Reader *reader = canary->reader;
    Arena *arena = reader->arena;
    Population *population = canary_population(canary, canary_sim(canary, (Labels){0}));
    read_count(reader, population, &METRIC_CACHE_HIT_BLOCKS, sim, "total_hit_blocks");
    read_count(reader, population, &METRIC_CACHE_QUERY_BLOCKS, sim, "total_query_blocks");
    read_count(reader, population, &METRIC_CACHE_BLOCK_SIZE, sim, "block_size_tokens");
    read_count(reader, population, &METRIC_CACHE_REQUESTS_HIT, sim, "requests_with_hits");
    read_ratio(reader, population, sim, "total_hit_blocks", "total_query_blocks",
               "hit blocks / query blocks");

    const Term *blocks = reader_exact_term(reader, sim, "total_hit_blocks");
    const Term *size = reader_exact_term(reader, sim, "block_size_tokens");
    const Term *tokens = term_of(arena, TERM_PRODUCT, blocks, size);
    reader_claim_count(reader, json_get(sim, "total_cached_prefill_tokens"), tokens,
                       "hit blocks x block size");
    if (!json_get(sim, "total_hit_blocks") || !json_get(sim, "block_size_tokens")) {
        read_count(reader, population, &METRIC_CACHE_HIT_TOKENS, sim,
                   "total_cached_prefill_tokens");
        tokens = reader_exact_term(reader, sim, "total_cached_prefill_tokens");
    }
    reader_claim(reader, json_get(sim, "mean_cached_prefill_tokens"),
                 term_of(arena, TERM_RATIO, tokens, reader_exact_term(reader, sim, "requests")),
                 "cached tokens / requests");
}

void canary_read_cache(Canary *canary) {
    Reader *reader = canary->reader;
    const Json *cache = canary_object(canary->root, "prefix_cache");
    const Json *trials = canary_trials(cache, "real_per_trial");
    TermList ratios = {0};
    for (size_t i = 0; i < json_count(trials); i++) {
        const Json *trial = json_at(trials, i);
        Population *population = canary_population(canary, canary_trial(canary, (Labels){0}, i));
        read_count(reader, population, &METRIC_CACHE_HIT_TOKENS, trial, "hit_tokens");
        read_count(reader, population, &METRIC_CACHE_QUERY_TOKENS, trial, "query_tokens");
        LIST_PUSH(reader->arena, &ratios,
                  read_ratio(reader, population, trial, "hit_tokens", "query_tokens",
                             "hit tokens / query tokens"));
    }
    reader_claim(reader, json_get(cache, "real_hit_ratio_mean"),
                 canary_mean_over_trials(canary, ratios), "plain mean over trials");
    const Json *sim = canary_object(cache, "sim");
    if (sim) {
        read_sim(canary, sim);
    }
}
