/* What a vLLM or SGLang result states of its run. */
#include "formats/harness/serving.h"

#include "base/number.h"
#include "caveats/harness.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/harness/stated.h"
#include "metrics/replay.h"

#include <math.h>

#define SAME_RATE 1e-6

static const Metric METRIC_INPUT_RATE = {.key = "input_sequence_throughput",
                                         .title = "input rate",
                                         .unit = "inputs/s",
                                         .definition =
                                             "Inputs per second, where a request carries several.",
                                         .better = BETTER_HIGHER};

static const Metric METRIC_E2E_WITH_QUEUE = {
    .key = "e2e_with_client_queue",
    .title = "E2E with the wait in the client",
    .unit = "ms",
    .definition = "From the time at which a request was due to the end of its reply.",
    .better = BETTER_LOWER};

static const Metric METRIC_INPUT_TOTAL = {.key = "input_total", .title = "input", .unit = "tokens"};
static const Metric METRIC_OUTPUT_TOTAL = {
    .key = "output_total", .title = "output", .unit = "tokens"};

typedef struct Serving {
    Reader *reader;
    Population *run;
    const Json *root;
    ServingDialect dialect;
    bool has_all_rows;
} Serving;

static bool was_answered(const Population *run, size_t row) {
    return run->outcomes[row] == OUTCOME_OK || run->outcomes[row] == OUTCOME_EMPTY;
}

/* Where a request carries several inputs, `num_prompts` counts those. */
static bool state_batches(const Serving *serving, const Json *asked) {
    Reader *reader = serving->reader;
    const Term *inputs = reader_exact_term(reader, serving->root, "total_input_sequences");
    double count = json_number(json_get(serving->root, "total_input_sequences"));
    run_state_rate(reader, serving->run, &METRIC_INPUT_RATE,
                   json_get(serving->root, "input_sequence_throughput"), inputs,
                   reader_term(reader, serving->root, "duration"), "inputs / duration");
    if (!(count > json_number(json_get(serving->root, "completed")))) {
        return false;
    }
    reader_claim_count(reader, asked,
                       count == json_number(asked)
                           ? inputs
                           : term_missing(reader->arena, "the inputs of each request"),
                       "the inputs that the requests carried");
    return true;
}

static void read_counts(const Serving *serving) {
    Reader *reader = serving->reader;
    Population *run = serving->run;
    const Json *completed = json_require(serving->root, "completed");
    const Json *failed = json_get(serving->root, "failed");
    const Json *sent = json_get(serving->root, "num_prompts");
    /* −1 asks for the whole dataset. */
    sent = json_number(sent) == -1 ? NULL : sent;
    sent = state_batches(serving, sent) ? NULL : sent;
    double ok = json_whole(completed);
    double rest = json_whole(sent) - ok;
    Counts stated = {ok, failed ? json_whole(failed) : (rest >= 0 ? rest : NAN), NAN, NAN};
    run->counts = serving->has_all_rows ? population_count_rows(run) : stated;
    run_claim_counts(reader, run, completed, failed);
    const Term *successes = term_exact(reader->arena, ok);
    const Term *total =
        term_of(reader->arena, TERM_BETWEEN, successes, term_exact(reader->arena, INFINITY));
    if (serving->has_all_rows) {
        total = term_from_samples(reader->arena, (double)run->row_count);
    } else if (failed) {
        total = term_exact(reader->arena, ok + stated.failed);
    }
    Claim *claim = reader_claim_count(reader, sent, total, "successes + failures");
    if (run->counts.ok + run->counts.failed < json_whole(sent)) {
        claim->likely_cause = "The dataset may have held fewer prompts than were asked for.";
    }
}

/* A total that its own rate bears out was counted otherwise, and is no slip. */
static bool is_dataset_total(const Serving *serving, double listed) {
    const Json *node = json_get(serving->root, "total_input_tokens");
    double total = json_number(node);
    double by_rate = json_number(json_get(serving->root, "input_throughput")) *
                     serving->run->duration / MS_PER_SECOND;
    if (!serving->dialect.counts_dataset_input || !serving->has_all_rows ||
        !(fabs(listed - total) > 0) || !(fabs(by_rate - total) <= SAME_RATE * total)) {
        return false;
    }
    Reader *reader = serving->reader;
    reader_claim_count(reader, node,
                       term_missing(reader->arena, "the dataset’s own count of each prompt"),
                       "the sum over the successful requests");
    reader_warn(reader, serving->run,
                (Caveat){.type = &CAVEAT_INPUT_COUNTS_DIFFER,
                         .arguments = {number_fixed(reader->scratch, total, 0),
                                       number_fixed(reader->scratch, listed, 0)},
                         .metrics = "input_tokens input_throughput total_throughput",
                         .pointer = json_pointer(reader->scratch, node)});
    return true;
}

/* The client's totals take in the empty replies, which our series leave out. */
static void state_total(const Serving *serving, const char *key, const Metric *metric,
                        const Metric *total) {
    Population *run = serving->run;
    const Series *series = population_series(run, metric->key);
    double sum = series ? 0 : NAN;
    for (size_t row = 0; row < run->row_count; row++) {
        sum += was_answered(run, row) ? series_at(series, row) : 0;
    }
    const Json *node = json_get(serving->root, key);
    bool is_input = metric == &METRIC_INPUT_TOKENS;
    if (is_input ? serving->dialect.lacks_input_total || is_dataset_total(serving, sum)
                 : serving->dialect.is_pooling) {
        return;
    }
    run_add_total(serving->reader, run, total, sum);
    reader_add_reading(serving->reader, run, metric, "sum", node, 1);
    reader_claim_count(serving->reader, node, run_total(serving->reader, run, total),
                       "the sum over the successful requests");
}

static const Term *tokens_term(const Serving *serving, const char *key, const Metric *total) {
    const Series *sum = population_series(serving->run, total->key);
    return serving->has_all_rows && sum && sum->count > 0 && isfinite(sum->values[0])
               ? run_total(serving->reader, serving->run, total)
               : reader_exact_term(serving->reader, serving->root, key);
}

/* Only the throughputs bear witness to the duration. It stands if either agrees with it. */
static void claim_duration(const Serving *serving, const Term *requests, const Term *outputs) {
    Reader *reader = serving->reader;
    const Json *root = serving->root;
    double duration = json_number(json_get(root, "duration"));
    double by_requests = json_number(json_get(root, "completed")) /
                         json_number(json_get(root, "request_throughput"));
    double by_outputs = json_number(json_get(root, "total_output_tokens")) /
                        json_number(json_get(root, "output_throughput"));
    bool use_outputs =
        isfinite(by_outputs) && !(fabs(by_requests - duration) <= fabs(by_outputs - duration));
    if (!use_outputs && !isfinite(by_requests)) {
        return;
    }
    const char *key = use_outputs ? "output_throughput" : "request_throughput";
    const Term *term = term_of(reader->arena, TERM_RATIO, use_outputs ? outputs : requests,
                               reader_term(reader, root, key));
    reader_claim(reader, json_get(root, "duration"), term,
                 use_outputs ? "output tokens / output throughput"
                             : "requests / request throughput");
}

static void state_throughputs(const Serving *serving) {
    Reader *reader = serving->reader;
    Population *run = serving->run;
    const Json *root = serving->root;
    const Term *seconds = reader_term(reader, root, "duration");
    const Term *stated_requests = reader_exact_term(reader, root, "completed");
    const Term *requests =
        serving->has_all_rows ? term_rows(reader->arena, run, OUTCOME_OK) : stated_requests;
    const Term *inputs = tokens_term(serving, "total_input_tokens", &METRIC_INPUT_TOTAL);
    const Term *outputs = tokens_term(serving, "total_output_tokens", &METRIC_OUTPUT_TOTAL);
    run_state_rate(reader, run, &METRIC_REQUEST_THROUGHPUT, json_get(root, "request_throughput"),
                   requests, seconds, "successful requests / duration");
    const Json *output_rate = json_get(root, "output_throughput");
    run_state_rate(reader, run, &METRIC_OUTPUT_THROUGHPUT,
                   serving->dialect.is_pooling ? NULL : output_rate, outputs, seconds,
                   "output tokens / duration");
    claim_duration(serving, stated_requests,
                   reader_exact_term(reader, root, "total_output_tokens"));
    if (serving->dialect.lacks_input_total) {
        return;
    }
    /* An embedding has no output tokens. */
    bool has_outputs = json_has(root, "total_output_tokens") || json_has(root, "output_throughput");
    const Term *tokens = has_outputs ? term_of(reader->arena, TERM_SUM, inputs, outputs) : inputs;
    run_state_rate(reader, run, &METRIC_INPUT_THROUGHPUT, json_get(root, "input_throughput"),
                   inputs, seconds, "input tokens / duration");
    run_state_rate(reader, run, &METRIC_TOTAL_THROUGHPUT,
                   record_first(root, "total_token_throughput total_throughput"), tokens, seconds,
                   "(input + output tokens) / duration");
}

void serving_state_latency(Reader *reader, Population *run, const Json *root, const char *suffix,
                           Stated stated) {
    bool has_all_rows = run->row_count > 0 && !run->is_partial;
    FigureList figures = figures_of(reader, root, "", suffix);
    Series *series = population_series(run, (stated.series ? stated.series : stated.metric)->key);
    stated.scale = 1;
    if (has_all_rows && series && !stated.missing) {
        stated.is_empty = !run_has_samples(run, series);
    } else if (!has_all_rows) {
        stated.is_empty = run->counts.ok == 0;
    }
    if (figures_are_zero(figures) && !stated.is_empty && !series) {
        /* Zeros stand for "no samples", as when replies were not streamed. */
        stated.missing = "the per-request records";
    }
    if (figures_are_zero(figures)) {
        stated.series = stated.series ? stated.series : stated.metric;
        stated.metric = NULL;
    }
    stated_statistics(reader, run, figures, stated);
}

static void state_latency(const Serving *serving, const char *suffix, Stated stated) {
    serving_state_latency(serving->reader, serving->run, serving->root, suffix, stated);
}

static void state_ttft(const Serving *serving) {
    Population *run = serving->run;
    if (!(run->counts.empty > 0)) {
        state_latency(serving, "_ttft_ms", (Stated){.metric = &METRIC_TTFT});
        return;
    }
    run_add_with_empty(serving->reader, run, &METRIC_TTFT_WITH_EMPTY,
                       population_series(run, METRIC_TTFT.key));
    state_latency(serving, "_ttft_ms", (Stated){.metric = &METRIC_TTFT_WITH_EMPTY});
}

static void state_itl(const Serving *serving) {
    Stated itl = {.metric = &METRIC_ITL, .missing = serving->dialect.itl_missing};
    if (population_series(serving->run, METRIC_ITL_WITH_TTFT.key)) {
        itl.metric = &METRIC_ITL_WITH_TTFT;
    }
    state_latency(serving, "_itl_ms", itl);
}

static void state_client_queue(const Serving *serving) {
    static const char SUFFIX[] = "_e2el_including_client_queue_ms";
    Population *run = serving->run;
    const Series *lags = population_series(run, METRIC_ADMISSION_LAG.key);
    const Series *e2e = population_series(run, METRIC_E2E.key);
    if (lags && e2e && json_has(serving->root, "latencies")) {
        Series *sums = run_add_audited(serving->reader, run, &METRIC_E2E_WITH_QUEUE);
        for (size_t row = 0; row < run->row_count; row++) {
            sums->values[row] = series_at(lags, row) + series_at(e2e, row);
        }
    }
    const char *missing =
        run->counts.empty > 0 ? "to know whether empty replies count in it" : NULL;
    state_latency(serving, "_client_queue_time_ms",
                  (Stated){.metric = &METRIC_ADMISSION_LAG, .missing = missing});
    state_latency(serving, SUFFIX, (Stated){.metric = &METRIC_E2E_WITH_QUEUE, .missing = missing});
}

Population *serving_read(Reader *reader, const Json *root, ServingDialect dialect) {
    Population *run = reader_add_population(reader, POPULATION_RUN, root);
    run->method = (Method){PERCENTILE_LINEAR, DEVIATION_POPULATION};
    run_set_duration(reader, run, json_get(root, "duration"), MS_PER_SECOND);
    serving_read_rows(reader, run, root, dialect);
    Serving serving = {reader, run, root, dialect, run->row_count > 0 && !run->is_partial};
    read_counts(&serving);
    state_total(&serving, "total_input_tokens", &METRIC_INPUT_TOKENS, &METRIC_INPUT_TOTAL);
    state_total(&serving, "total_output_tokens", &METRIC_OUTPUT_TOKENS, &METRIC_OUTPUT_TOTAL);
    state_throughputs(&serving);
    state_ttft(&serving);
    serving_state_rebuilt(reader, run, root, dialect);
    state_itl(&serving);
    state_client_queue(&serving);
    serving_claim_peaks(reader, run, root);
    identity_set_load(reader, run, "concurrency", json_number(json_get(root, "max_concurrency")));
    const Json *rate = json_get(root, "request_rate");
    if (json_is_number(rate)) {
        identity_set_load(reader, run, "request_rate", json_number(rate));
    } else {
        reader_add_fact(reader, run, "arrivals", FACT_LOAD, rate);
    }
    identity_infer_engine(reader, run, record_first(root, "backend endpoint_type"));
    reader_add_fact(reader, run, "client_backend", FACT_SYSTEM,
                    record_first(root, "backend endpoint_type"));
    if (json_number(json_get(root, "max_concurrency")) > 0) {
        reader_warn(reader, run, (Caveat){.type = &CAVEAT_CLIENT_QUEUEING, .metrics = "ttft e2e"});
    }
    return run;
}
