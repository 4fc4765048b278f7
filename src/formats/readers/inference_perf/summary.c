/* inference-perf's summaries, of a whole run or of one load stage. Times are in seconds. */
#include "base/text.h"
#include "caveats/inference_perf.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/harness/stated.h"
#include "formats/readers/inference_perf/parts.h"

#include <math.h>

#define SAME_TOTAL 1e-6

static const Metric METRIC_TIME_PER_CHUNK = {
    .key = "time_per_chunk",
    .title = "time per chunk",
    .unit = "ms",
    .definition = "The time from a request’s first chunk to its last, over its chunks less one.",
    .better = BETTER_LOWER};

static const Metric METRIC_TOKEN_GAP = {
    .key = "token_gap",
    .title = "gap between tokens",
    .unit = "ms",
    .definition = "Every gap between tokens, pooled. Tokens of one chunk have a gap of 0.",
    .better = BETTER_LOWER};

typedef struct Summary {
    Reader *reader;
    Population *run;
    const Json *root;
    bool times_chunks;       /* written before April 2026 */
    bool uses_server_counts; /* of output tokens */
} Summary;

static void state_distribution(const Summary *summary, const char *path, const Metric *metric,
                               LifecycleSamples samples, double scale) {
    const Json *node = json_get(summary->root, path);
    FigureList figures = figures_of(summary->reader, node, "", "");
    Stated stated = {.metric = metric, .series = &LIFECYCLE_METRICS[samples], .scale = scale};
    stated_statistics(summary->reader, summary->run, figures, stated);
}

static void state_distributions(const Summary *summary) {
    bool by_server = summary->uses_server_counts;
    state_distribution(summary, "successes/latency/time_to_first_token", &METRIC_TTFT,
                       LIFECYCLE_TTFT, MS_PER_SECOND);
    state_distribution(summary, "successes/latency/request_latency", &METRIC_E2E, LIFECYCLE_LATENCY,
                       MS_PER_SECOND);
    state_distribution(summary, "successes/latency/time_per_output_token",
                       summary->times_chunks ? &METRIC_TIME_PER_CHUNK : &METRIC_TPOT,
                       by_server ? LIFECYCLE_SERVER_TPOT : LIFECYCLE_TPOT, MS_PER_SECOND);
    state_distribution(summary, "successes/latency/inter_token_latency",
                       summary->times_chunks ? &METRIC_ITL : &METRIC_TOKEN_GAP, LIFECYCLE_GAPS,
                       MS_PER_SECOND);
    state_distribution(
        summary, "successes/latency/normalized_time_per_output_token", &METRIC_E2E_PER_TOKEN,
        by_server ? LIFECYCLE_SERVER_NORMALIZED : LIFECYCLE_NORMALIZED, MS_PER_SECOND);
    bool has_length = json_has(summary->root, "successes/prompt_len") &&
                      !options_replay_1_0(summary->reader->model->options);
    state_distribution(summary, "successes/prompt_tokens", has_length ? NULL : &METRIC_INPUT_TOKENS,
                       LIFECYCLE_SERVER_INPUT, 1);
    state_distribution(summary, "successes/prompt_len", &METRIC_INPUT_TOKENS, LIFECYCLE_INPUT, 1);
    state_distribution(summary, "successes/output_len", &METRIC_OUTPUT_TOKENS, LIFECYCLE_OUTPUT, 1);
    state_distribution(summary, "successes/output_tokens", NULL, LIFECYCLE_SERVER_OUTPUT, 1);
    state_distribution(summary, "failures/request_latency", NULL, LIFECYCLE_FAILED_LATENCY,
                       MS_PER_SECOND);
}

static void state_failures(const Summary *summary) {
    Reader *reader = summary->reader;
    const Json *labels = json_object(json_get(summary->root, "failures/by_label"));
    TextList reasons = {0};
    double listed = 0;
    for (size_t i = 0; i < json_count(labels); i++) {
        const Json *label = json_at(labels, i);
        double count = json_whole(json_get(label, "count"));
        failure_reasons_add(reader->scratch, &reasons, count, json_key(label));
        listed += count;
    }
    if (listed > 0) {
        reader_claim_count(reader, json_get(summary->root, "failures/count"),
                           term_exact(reader->arena, listed), "the sum over the labels");
    }
    run_warn_failures(reader, summary->run, labels, &reasons);
}

static void state_counts(const Summary *summary) {
    Reader *reader = summary->reader;
    const Json *root = summary->root;
    const Json *ok = json_require(root, "successes/count");
    const Json *failed = json_get(root, "failures/count");
    const Term *successes = reader_exact_term(reader, root, "successes/count");
    const Term *failures = reader_exact_term(reader, root, "failures/count");
    summary->run->counts.ok = json_whole(ok);
    summary->run->counts.failed = json_whole(failed);
    run_claim_counts(reader, summary->run, ok, failed);
    reader_claim_count(reader, json_get(root, "load_summary/count"),
                       term_of(reader->arena, TERM_SUM, successes, failures),
                       "successes + failures");
    state_failures(summary);
}

/* By the records, or without them by what else is stated. */
static void claim_twice(Reader *reader, const Json *node, const Term *from_records,
                        const Term *from_stated, const char *rule) {
    reader_claim(reader, node, from_records, rule);
    reader_claim(reader, node, from_stated, rule)->is_fallback = true;
}

static const Term *total_of(const Summary *summary, LifecycleSamples samples) {
    return run_total(summary->reader, summary->run, &LIFECYCLE_METRICS[samples]);
}

static void claim_total(const Summary *summary, const char *path, LifecycleSamples samples) {
    Reader *reader = summary->reader;
    const Json *block = json_get(summary->root, path);
    const Term *count = reader_exact_term(reader, summary->root, "successes/count");
    const Term *mean = reader_term(reader, block, "mean");
    claim_twice(reader, json_get(block, "total"), total_of(summary, samples),
                term_of(reader->arena, TERM_PRODUCT, count, mean), "the sum over the successes");
}

static void state_rate(const Summary *summary, const Metric *metric, const char *path,
                       const Term *amount, const Term *from_stated, const char *rule) {
    Reader *reader = summary->reader;
    const Json *node = json_get(summary->root, path);
    const Term *span = total_of(summary, LIFECYCLE_SPAN);
    const Term *seconds = term_scaled(reader->arena, span, 1 / MS_PER_SECOND);
    reader_add_reading(reader, summary->run, metric, "value", node, 1);
    claim_twice(reader, node, term_of(reader->arena, TERM_RATIO, amount, seconds), from_stated,
                rule);
}

static const Term *stated_term(const Summary *summary, const char *path) {
    return reader_term(summary->reader, summary->root, path);
}

/* A rate of tokens, as the request rate times a mean length. */
static const Term *stated_token_rate(const Summary *summary, const char *length_path) {
    const Term *requests = stated_term(summary, "successes/throughput/requests_per_sec");
    const Term *length = stated_term(summary, length_path);
    return term_of(summary->reader->arena, TERM_PRODUCT, requests, length);
}

static void state_token_rates(const Summary *summary) {
    Arena *arena = summary->reader->arena;
    bool by_server = summary->uses_server_counts;
    bool has_length = json_has(summary->root, "successes/prompt_len");
    const Term *input = total_of(summary, has_length ? LIFECYCLE_INPUT : LIFECYCLE_SERVER_INPUT);
    const Term *output = total_of(summary, by_server ? LIFECYCLE_SERVER_OUTPUT : LIFECYCLE_OUTPUT);
    const Term *input_rate = stated_token_rate(
        summary, has_length ? "successes/prompt_len/mean" : "successes/prompt_tokens/mean");
    const Term *output_rate = stated_token_rate(summary, by_server ? "successes/output_tokens/mean"
                                                                   : "successes/output_len/mean");
    const Term *all = term_of(arena, TERM_SUM, input, output);
    const Term *all_rate = term_of(arena, TERM_SUM, input_rate, output_rate);
    state_rate(summary, &METRIC_INPUT_THROUGHPUT, "successes/throughput/input_tokens_per_sec",
               input, input_rate, "input tokens / duration");
    state_rate(summary, &METRIC_OUTPUT_THROUGHPUT, "successes/throughput/output_tokens_per_sec",
               output, output_rate, "output tokens / duration");
    state_rate(summary, &METRIC_TOTAL_THROUGHPUT, "successes/throughput/total_tokens_per_sec", all,
               all_rate, "(input + output tokens) / duration");
}

static void state_request_rate(const Summary *summary) {
    Reader *reader = summary->reader;
    const Json *duration = json_get(summary->root, "benchmark_time_seconds");
    const Term *span = total_of(summary, LIFECYCLE_SPAN);
    const Term *count = reader_exact_term(reader, summary->root, "successes/count");
    const Term *seconds = stated_term(summary, "benchmark_time_seconds");
    const Term *rows = term_rows(reader->arena, summary->run, OUTCOME_OK);
    run_set_duration(reader, summary->run, duration, MS_PER_SECOND);
    reader_claim(reader, duration, term_scaled(reader->arena, span, 1 / MS_PER_SECOND),
                 "last end − first start, over all requests");
    state_rate(summary, &METRIC_REQUEST_THROUGHPUT, "successes/throughput/requests_per_sec", rows,
               term_of(reader->arena, TERM_RATIO, count, seconds), "successes / duration");
}

static void state_goodput(const Summary *summary) {
    Reader *reader = summary->reader;
    const Json *block = json_object(json_get(summary->root, "successes/goodput_metrics"));
    if (!block) {
        return;
    }
    const Term *good = reader_exact_term(reader, block, "good_requests");
    const Term *all = reader_exact_term(reader, block, "total_requests");
    const Term *share = term_of(reader->arena, TERM_RATIO, good, all);
    reader_claim(reader, json_get(block, "goodput_percentage"),
                 term_scaled(reader->arena, share, 100), "100 × good / successful requests");
    reader_add_reading(reader, summary->run, &METRIC_STATED_GOODPUT, "value",
                       json_get(block, "request_goodput"), 1);
    reader_warn(reader, summary->run,
                (Caveat){.type = &CAVEAT_INFERENCE_PERF_GOODPUT_LIMITS,
                         .metrics = METRIC_STATED_GOODPUT.key});
}

static void read_load(const Summary *summary) {
    Reader *reader = summary->reader;
    const Json *load = json_object(json_get(summary->root, "load_summary"));
    double rate = json_number(json_get(load, "requested_rate"));
    double concurrency = json_number(json_get(load, "concurrency"));
    const Term *count = reader_exact_term(reader, load, "count");
    const Term *seconds = reader_term(reader, load, "send_duration");
    reader_claim(reader, json_get(load, "achieved_rate"),
                 term_of(reader->arena, TERM_RATIO, count, seconds), "requests / send duration");
    if (!isnan(concurrency)) {
        identity_set_load(reader, summary->run, "concurrency", concurrency);
    } else if (!isnan(rate)) {
        identity_set_load(reader, summary->run, "request_rate", rate);
    } else {
        inference_perf_warn_of_stages(reader, summary->run);
    }
}

/* An option that is not saved makes it count by the server. The stated rates tell which it was. */
static bool uses_server_counts(const Json *root) {
    double tokens = json_number(json_get(root, "successes/throughput/output_tokens_per_sec"));
    double requests = json_number(json_get(root, "successes/throughput/requests_per_sec"));
    double by_client = json_number(json_get(root, "successes/output_len/mean"));
    double by_server = json_number(json_get(root, "successes/output_tokens/mean"));
    double length = tokens / requests;
    return fabs(length - by_server) < SAME_TOTAL * length &&
           fabs(length - by_client) > SAME_TOTAL * length;
}

void inference_perf_read_summary(Reader *reader, const Json *root) {
    Summary summary = {.reader = reader, .root = root};
    summary.run = reader_add_population(reader, POPULATION_RUN, root);
    summary.run->method = (Method){PERCENTILE_LINEAR, DEVIATION_POPULATION};
    summary.run->is_half = true;
    summary.times_chunks = !json_has(root, "successes/token_count_mismatches");
    summary.uses_server_counts = uses_server_counts(root);
    state_counts(&summary);
    state_distributions(&summary);
    state_request_rate(&summary);
    state_token_rates(&summary);
    claim_total(&summary, "successes/prompt_tokens", LIFECYCLE_SERVER_INPUT);
    claim_total(&summary, "successes/output_tokens", LIFECYCLE_SERVER_OUTPUT);
    state_goodput(&summary);
    read_load(&summary);
    reader_warn(reader, summary.run,
                (Caveat){.type = &CAVEAT_INFERENCE_PERF_ITL_INCLUDES_TTFT,
                         .metrics = METRIC_E2E_PER_TOKEN.key});
    if (summary.times_chunks) {
        reader_warn(reader, summary.run,
                    (Caveat){.type = &CAVEAT_INFERENCE_PERF_CHUNKS_ARE_NOT_TOKENS,
                             .metrics = "time_per_chunk itl"});
    }
}
