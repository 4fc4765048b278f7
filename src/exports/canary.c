/* Writes a calibration in the canary's layout. What the inputs do not hold is null. */
#include "exports/canary.h"

#include "analysis/calibrations.h"
#include "base/number.h"
#include "base/text.h"
#include "render/json_writer.h"

#include <math.h>

typedef struct Canary {
    JsonWriter json;
    Arena *arena;
    const Calibration *calibration;
    const Replay *sim;
} Canary;

typedef void (*ReplayWriter)(Canary *canary, const Replay *replay);

static void write_value(Canary *canary, const char *key, const Value *value) {
    json_write_number(&canary->json, key, value_number(value));
}

static void write_seconds(Canary *canary, const char *key, const Value *value) {
    json_write_number(&canary->json, key, value_number(value) / MS_PER_SECOND);
}

static void write_share(Canary *canary, const char *key, const Value *percent) {
    json_write_number(&canary->json, key, value_number(percent) / 100);
}

static void write_replay(Canary *canary, const char *key, const Replay *replay,
                         ReplayWriter write) {
    json_begin_object(&canary->json, key);
    write(canary, replay);
    json_end_object(&canary->json);
}

static void write_trials(Canary *canary, const char *key, ReplayWriter write) {
    json_begin_array(&canary->json, key);
    for (size_t i = 0; i < canary->calibration->trial_count; i++) {
        write_replay(canary, NULL, &canary->calibration->replays.items[i], write);
    }
    json_end_array(&canary->json);
}

static void write_drain(Canary *canary, const Replay *replay) {
    const Drain *drain = &replay->drain;
    write_seconds(canary, "last_arrival_s", drain->last_arrival);
    write_seconds(canary, "last_completion_s", drain->last_completion);
    write_seconds(canary, "tail_after_last_arrival_s", drain->tail);
    json_begin_object(&canary->json, "tail_driver");
    if (replay != canary->sim || drain->lag) {
        write_value(canary, "admission_lag_ms", drain->lag);
    }
    write_seconds(canary, "arrival_before_cutoff_s", drain->lead);
    write_seconds(canary, "arrival_s", drain->arrival);
    write_value(canary, "e2e_ms", drain->e2e);
    write_value(canary, "input_tokens", drain->input_tokens);
    write_value(canary, "output_tokens", drain->output_tokens);
    write_value(canary, "request_index", drain->index);
    if (replay == canary->sim) {
        write_value(canary, "waiting_ms", drain->waiting);
    }
    json_end_object(&canary->json);
}

static void write_drains(Canary *canary) {
    json_begin_object(&canary->json, "drain");
    json_write_text(&canary->json, "interpretation",
                    "The tail driver is the request that finished last. A long tail may be no "
                    "more than its own long reply, so the tail alone does not show a queue.");
    write_trials(canary, "real_per_trial", write_drain);
    write_replay(canary, "sim", canary->sim, write_drain);
    json_end_object(&canary->json);
}

static void write_input(Canary *canary) {
    json_begin_object(&canary->json, "input");
    json_write_text(&canary->json, "frontier_csv_sha256",
                    canary->sim->population->source->sha256.hex);
    json_write_null(&canary->json, "manifest");
    json_write_null(&canary->json, "paired_row_vector_sha256");
    json_end_object(&canary->json);
}

static double count_in(const Group *group, const Metric *metric) {
    const Value *mean = group_find(group, metric->key, "mean");
    return mean ? mean->n : 0;
}

static void write_summary(Canary *canary, const char *key, const Group *group, const Metric *metric,
                          double count) {
    static const char *const STATS[] = {"max", "mean", "p50", "p90", "p95", "p99"};
    json_begin_object(&canary->json, key);
    json_write_number(&canary->json, "count", count);
    for (size_t i = 0; i < COUNT_OF(STATS); i++) {
        write_value(canary, STATS[i], group_find(group, metric->key, STATS[i]));
    }
    json_end_object(&canary->json);
}

static void write_by_stat(Canary *canary, const char *key, const Value *const *values) {
    json_begin_object(&canary->json, key);
    for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
        write_value(canary, bias_stat_name(stat), values[stat]);
    }
    json_end_object(&canary->json);
}

static void write_bias(Canary *canary, const char *key, const Bias *bias) {
    const Metric *metric = replay_latency_metric(bias->latency);
    size_t trials = canary->calibration->trial_count;
    double pooled_count = 0;
    for (size_t i = 0; i < trials; i++) {
        pooled_count += count_in(bias->replays[i], metric);
    }
    json_begin_object(&canary->json, key);
    write_summary(canary, "real", bias->pooled, metric, pooled_count);
    json_begin_array(&canary->json, "real_per_trial");
    for (size_t i = 0; i < trials; i++) {
        write_summary(canary, NULL, bias->replays[i], metric, count_in(bias->replays[i], metric));
    }
    json_end_array(&canary->json);
    write_by_stat(canary, "real_trial_statistic_mean", bias->real);
    write_by_stat(canary, "relative_bias_percent", bias->bias);
    write_summary(canary, "sim", bias->replays[trials], metric,
                  count_in(bias->replays[trials], metric));
    json_end_object(&canary->json);
}

static void write_latencies(Canary *canary) {
    json_begin_object(&canary->json, "latency_ms");
    for (Latency latency = LATENCY_COUNT; latency-- > 0;) {
        write_bias(canary, replay_latency_metric(latency)->key,
                   &canary->calibration->latencies[latency]);
    }
    json_end_object(&canary->json);
}

static void write_lengths(Canary *canary) {
    json_begin_object(&canary->json, "tpot_by_min_output_tokens");
    for (size_t i = 0; i < canary->calibration->lengths.count; i++) {
        const Bias *bias = &canary->calibration->lengths.items[i];
        write_bias(canary, number_exact(canary->arena, bias->min_output_tokens), bias);
    }
    json_end_object(&canary->json);
}

static void write_real_cache(Canary *canary, const Replay *replay) {
    write_share(canary, "hit_ratio", replay->cache.ratio);
    write_value(canary, "hit_tokens", replay->cache.hit_tokens);
    write_value(canary, "query_tokens", replay->cache.query_tokens);
}

static void write_sim_cache(Canary *canary, const Replay *replay) {
    const CacheUse *cache = &replay->cache;
    double requests = cache->hit_tokens ? cache->hit_tokens->n : NAN;
    write_value(canary, "block_size_tokens", cache->block_size);
    write_share(canary, "hit_ratio", cache->ratio);
    json_write_number(&canary->json, "mean_cached_prefill_tokens",
                      value_number(cache->hit_tokens) / requests);
    json_write_number(&canary->json, "requests", requests);
    write_value(canary, "requests_with_hits", cache->requests_hit);
    write_value(canary, "total_cached_prefill_tokens", cache->hit_tokens);
    write_value(canary, "total_hit_blocks", cache->hit_blocks);
    write_value(canary, "total_query_blocks", cache->query_blocks);
}

static void write_caches(Canary *canary) {
    json_begin_object(&canary->json, "prefix_cache");
    write_share(canary, "real_hit_ratio_mean", canary->calibration->real_hit_ratio);
    write_trials(canary, "real_per_trial", write_real_cache);
    write_replay(canary, "sim", canary->sim, write_sim_cache);
    json_end_object(&canary->json);
}

static void write_artifact(Canary *canary, const Replay *replay) {
    json_write_text(&canary->json, "result_sha256", replay->population->source->sha256.hex);
    json_write_text(&canary->json, "root", replay->population->source->name);
}

static void write_histogram(Canary *canary, const Batches *batches) {
    if (batches->bins.count == 0) {
        json_write_null(&canary->json, "histogram");
        return;
    }
    json_begin_object(&canary->json, "histogram");
    for (size_t i = 0; i < batches->bins.count; i++) {
        json_write_number(&canary->json, number_exact(canary->arena, batches->bins.items[i].size),
                          batches->bins.items[i].steps);
    }
    json_end_object(&canary->json);
}

static void write_batches(Canary *canary, const Replay *replay) {
    const Batches *batches = &replay->batches;
    write_histogram(canary, batches);
    write_value(canary, "max", batches->largest);
    if (replay != canary->sim) {
        write_value(canary, "mixed_steps_excluded", batches->mixed);
    }
    write_share(canary, "share_gt_1", batches->shared);
    if (replay == canary->sim) {
        write_share(canary, "share_gt_4", batches->crowded);
    }
    write_value(canary, replay == canary->sim ? "stages" : "steps", batches->steps);
}

static void write_verdict(Canary *canary, const char *key, const Value *value, bool holds) {
    if (value) {
        json_write_flag(&canary->json, key, holds);
    } else {
        json_write_null(&canary->json, key);
    }
}

static const Value *requests_per_trial(const Canary *canary) {
    return canary->calibration->replays.items[0].requests;
}

static void write_passes(Canary *canary, const Replay *replay) {
    const SloResult *slo = &replay->slo;
    write_verdict(canary, "feasible", slo->margin, value_number(slo->margin) >= 0);
    json_write_number(&canary->json, "pass_rate",
                      value_number(slo->passed) / replay->requests->number);
    write_value(canary, "passed", slo->passed);
    if (replay->requests->number != requests_per_trial(canary)->number) {
        write_value(canary, "requests", replay->requests);
    }
}

/* An upper bound on a time goes under that field's name; any other objective goes whole. */
static void write_objective(Canary *canary, size_t position, TextList *keys) {
    const Objective *objective = &canary->calibration->slo.objectives.items[position];
    const char *field = text_lower(canary->arena, objective->left.text);
    bool is_bound = objective->relation == RELATION_AT_MOST &&
                    expression_is_field(&objective->left) && text_ends_with(field, "_ms") &&
                    !text_list_contains(keys, field);
    double constant = expression_constant(&objective->right);
    if (!is_bound) {
        json_write_text(&canary->json, text_format(canary->arena, "objective_%zu", position + 1),
                        objective->text);
        return;
    }
    LIST_PUSH(canary->arena, keys, field);
    if (isfinite(constant)) {
        json_write_number(&canary->json, field, constant);
    } else {
        json_write_text(&canary->json, field, objective->right.text);
    }
}

static void write_slo(Canary *canary) {
    const Calibration *calibration = canary->calibration;
    const Slo *slo = &calibration->slo;
    json_begin_object(&canary->json, "slo");
    json_begin_object(&canary->json, "definition");
    json_write_number(&canary->json, "target_pass_rate",
                      slo->objectives.count > 0 ? slo->target : NAN);
    TextList keys = {0};
    for (size_t i = 0; i < slo->objectives.count; i++) {
        write_objective(canary, i, &keys);
    }
    if (slo->objectives.count == 0) {
        json_write_null(&canary->json, "tpot_ms");
        json_write_null(&canary->json, "ttft_ms");
    }
    json_end_object(&canary->json);
    write_verdict(canary, "feasibility_flip", calibration->flips,
                  value_number(calibration->flips) > 0);
    write_trials(canary, "real_per_trial", write_passes);
    write_replay(canary, "sim", canary->sim, write_passes);
    json_end_object(&canary->json);
}

/* The key's last word makes each line a caveat when this file is read again. */
static void write_left_out(Canary *canary, const Model *model) {
    TextList lines = {0};
    for (size_t i = 0; i < model->unreadable.count; i++) {
        const char *line =
            text_format(canary->arena, "Left out: %s", model->unreadable.items[i].message);
        LIST_PUSH(canary->arena, &lines, line);
    }
    if (lines.count > 0) {
        json_write_texts(&canary->json, "input_warnings", &lines);
    }
}

static void write_canary(Canary *canary, const Model *model) {
    const Calibration *calibration = canary->calibration;
    const Fact *topology = population_fact(calibration->replays.items[0].population, "topology");
    json_begin_object(&canary->json, NULL);
    write_drains(canary);
    write_input(canary);
    write_left_out(canary, model);
    write_latencies(canary);
    if (calibration->pairing->warnings.count > 0) {
        json_write_texts(&canary->json, "pairing_warnings", &calibration->pairing->warnings);
    }
    write_caches(canary);
    write_trials(canary, "real_artifacts", write_artifact);
    write_trials(canary, "real_decode_batch_per_trial", write_batches);
    write_value(canary, "requests_per_trial", requests_per_trial(canary));
    json_write_text(&canary->json, "schema", "frontier-code-trace-canary-analysis-v1");
    write_replay(canary, "sim_decode_batch", canary->sim, write_batches);
    write_slo(canary);
    json_write_text(&canary->json, "topology", topology ? topology->value : NULL);
    write_lengths(canary);
    json_write_count(&canary->json, "trials", calibration->trial_count);
    json_end_object(&canary->json);
}

void canary_render(Buffer *out, const Analysis *analysis) {
    if (analysis->options->task != TASK_CALIBRATE) {
        context_fail(arena_context(out->arena), INQUEST_ERROR_USAGE,
                     "the canary format is for calibrate, which needs --real and --sim files");
    }
    const Calibration *calibration = analysis->calibrations->list.items[0];
    Canary canary = {json_writer_new(out), out->arena, calibration, calibration_sim(calibration)};
    write_canary(&canary, analysis->model);
}
