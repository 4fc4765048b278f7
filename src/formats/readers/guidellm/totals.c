/* The counts and mean rates that GuideLLM states. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/guidellm.h"
#include "formats/harness/run.h"
#include "formats/readers/guidellm/parts.h"

#include <math.h>

/* GuideLLM merges events that are close in time before it takes a rate. */
#define RATE_TOLERANCE 1e-3

static const Json *totals_of(const GuideBenchmark *benchmark) {
    return json_object(record_first(benchmark->node, "metrics/request_totals request_totals"));
}

static double count_in(const GuideBenchmark *benchmark, const char *metric, const char *status) {
    const char *path =
        text_format(benchmark->reader->scratch, "metrics/%s/%s/count", metric, status);
    return json_number(json_get(benchmark->node, path));
}

/* The count is written three times. The middle one stands even if another is wrong. */
static double agreed_count(const GuideBenchmark *benchmark, const char *status) {
    double total = json_whole(json_get(totals_of(benchmark), status));
    double timed = count_in(benchmark, "request_latency", status);
    double sized = count_in(benchmark, "prompt_token_count", status);
    return fmax(fmin(total, timed), fmin(fmax(total, timed), sized));
}

static void claim_count(const GuideBenchmark *benchmark, const char *status, Outcome outcome,
                        double listed) {
    Reader *reader = benchmark->reader;
    const Json *total = json_get(totals_of(benchmark), status);
    double agreed = agreed_count(benchmark, status);
    if (benchmark->run->row_count > 0 && !benchmark->run->is_partial) {
        reader_claim_count(reader, total, term_rows(reader->arena, benchmark->run, outcome),
                           "the requests listed");
    } else if (json_number(total) == listed && listed < agreed) {
        reader_claim_count(reader, total, term_from_samples(reader->arena, listed),
                           "the requests listed");
    } else {
        reader_claim_count(reader, total, term_exact(reader->arena, agreed),
                           "the count that its statistics give");
    }
}

static void claim_total(const GuideBenchmark *benchmark) {
    Reader *reader = benchmark->reader;
    const Json *totals = totals_of(benchmark);
    const Term *ok = reader_exact_term(reader, totals, "successful");
    const Term *failed = reader_exact_term(reader, totals, "errored");
    const Term *incomplete = reader_exact_term(reader, totals, "incomplete");
    const Term *ended = term_of(reader->arena, TERM_SUM, ok, failed);
    reader_claim_count(reader, json_get(totals, "total"),
                       term_of(reader->arena, TERM_SUM, ended, incomplete),
                       "successful + errored + incomplete");
}

static void warn_of_incomplete(const GuideBenchmark *benchmark) {
    Arena *arena = benchmark->reader->scratch;
    reader_warn(
        benchmark->reader, benchmark->run,
        (Caveat){.type = &CAVEAT_GUIDELLM_INCOMPLETE_LEFT_OUT,
                 .arguments = {number_fixed(arena, benchmark->run->counts.incomplete, 0)},
                 .metrics = "ttft tpot weighted_tpot e2e requests failure_rate " RUN_RATES});
}

void guidellm_state_counts(const GuideBenchmark *benchmark) {
    Population *run = benchmark->run;
    Counts listed = run->row_count > 0 ? population_count_rows(run) : (Counts){0};
    Counts stated = {.ok = agreed_count(benchmark, "successful"), .empty = NAN};
    stated.failed = agreed_count(benchmark, "errored");
    stated.incomplete = agreed_count(benchmark, "incomplete");
    double all = fmax(stated.ok, listed.ok) + fmax(stated.failed, listed.failed) +
                 fmax(stated.incomplete, listed.incomplete);
    if (run->row_count > 0 && (double)run->row_count < all) {
        const char *pointer = text_format(benchmark->reader->scratch, "%s/requests", run->pointer);
        bool lacks_successes = listed.ok < stated.ok;
        run_mark_partial(benchmark->reader->model, run, pointer,
                         lacks_successes ? listed.ok : (double)run->row_count,
                         lacks_successes ? stated.ok : all);
    }
    run->counts = run->row_count > 0 && !run->is_partial ? listed : stated;
    claim_count(benchmark, "successful", OUTCOME_OK, listed.ok);
    claim_count(benchmark, "errored", OUTCOME_FAILED, listed.failed);
    claim_count(benchmark, "incomplete", OUTCOME_INCOMPLETE, listed.incomplete);
    claim_total(benchmark);
    for (size_t i = 0; i < benchmark->tallies.count && !run->is_partial; i++) {
        GuideTally tally = benchmark->tallies.items[i];
        reader_claim_count(benchmark->reader, tally.stated,
                           term_from_samples(benchmark->reader->arena, tally.listed),
                           "the samples among the requests listed");
    }
    if (run->counts.incomplete > 0) {
        warn_of_incomplete(benchmark);
    }
}

/* Sums over the successes. */
typedef struct Sums {
    double first_start;
    double first_token;
    double last_token;
    double last_end;
    double tokens;
    double tokens_in_window;
    double ends_in_window;
    double single_tokens;
} Sums;

/* GuideLLM spaces a request's chunks evenly between its first and last token. */
static double tokens_in_window(const GuideBenchmark *benchmark, const GuideRequest *request) {
    double from = fmax(request->first_token, benchmark->window_start);
    double to = fmin(request->last_token, benchmark->window_end);
    double decode = request->last_token - request->first_token;
    bool has_first = request->first_token >= benchmark->window_start && from <= to;
    double share = decode > 0 ? fmax(to - from, 0) / decode : has_first;
    return has_first + share * fmax(request->output_tokens - 1, 0);
}

static Sums sum_successes(const GuideBenchmark *benchmark) {
    Sums sums = {.first_start = NAN, .first_token = NAN, .last_token = NAN, .last_end = NAN};
    for (size_t i = 0; i < benchmark->requests.count; i++) {
        const GuideRequest *request = &benchmark->requests.items[i];
        if (request->outcome != OUTCOME_OK) {
            break;
        }
        sums.first_start = fmin(sums.first_start, request->start);
        sums.first_token = fmin(sums.first_token, request->first_token);
        sums.last_token = fmax(sums.last_token, request->last_token);
        sums.last_end = fmax(sums.last_end, request->end);
        sums.tokens += fmax(request->output_tokens, 0);
        sums.tokens_in_window += tokens_in_window(benchmark, request);
        sums.ends_in_window += request->end <= benchmark->window_end;
        sums.single_tokens += request->output_tokens == 1;
    }
    return sums;
}

static void claim_rate(const GuideBenchmark *benchmark, const Json *node, const Term *amount,
                       double seconds, const char *rule) {
    Arena *arena = benchmark->reader->arena;
    const Term *rate = term_of(arena, TERM_RATIO, amount, term_from_samples(arena, seconds));
    reader_claim(benchmark->reader, node, rate, rule)->tolerance = RATE_TOLERANCE;
}

static void claim_old_rates(const GuideBenchmark *benchmark, const Json *requests,
                            const Json *tokens, Sums sums) {
    Arena *arena = benchmark->reader->arena;
    double span = sums.last_end - sums.first_start;
    claim_rate(benchmark, requests, term_exact(arena, benchmark->run->counts.ok), span,
               "successes / (last end − first start)");
    claim_rate(benchmark, tokens, term_rounded(arena, sums.tokens - 1, sums.single_tokens), span,
               "(output tokens − 1) / (last end − first start)");
}

static void claim_new_rates(const GuideBenchmark *benchmark, const Json *requests,
                            const Json *tokens, Sums sums) {
    Arena *arena = benchmark->reader->arena;
    double window = benchmark->window_end - benchmark->window_start;
    double streaming = sums.last_token - sums.first_token;
    double stated = json_number(tokens);
    claim_rate(benchmark, requests, term_exact(arena, sums.ends_in_window), window,
               "successes that end inside the window / its duration");
    if (fabs(sums.tokens_in_window / window - stated) < fabs(sums.tokens / streaming - stated)) {
        claim_rate(benchmark, tokens,
                   term_rounded(arena, sums.tokens_in_window, benchmark->run->counts.ok / 2),
                   window, "output tokens inside the window / its duration");
    } else {
        claim_rate(benchmark, tokens, term_exact(arena, sums.tokens), streaming,
                   "output tokens / (last token − first token)");
    }
}

static void warn_of_time_base(const GuideBenchmark *benchmark, const Json *requests,
                              const Json *tokens) {
    Arena *arena = benchmark->reader->scratch;
    reader_warn(benchmark->reader, benchmark->run,
                (Caveat){.type = &CAVEAT_GUIDELLM_OTHER_TIME_BASE,
                         .arguments = {number_significant(arena, json_number(requests), 3),
                                       number_significant(arena, json_number(tokens), 3)},
                         .metrics = RUN_RATES});
}

static void take_rates_as_stated(const GuideBenchmark *benchmark, const Json *requests,
                                 const Json *tokens) {
    Reader *reader = benchmark->reader;
    const Term *needs = term_missing(reader->arena, "every request");
    reader_add_reading(reader, benchmark->run, &METRIC_REQUEST_THROUGHPUT, "value", requests, 1);
    reader_add_reading(reader, benchmark->run, &METRIC_OUTPUT_THROUGHPUT, "value", tokens, 1);
    reader_claim(reader, requests, needs, "successes / time");
    reader_claim(reader, tokens, needs, "output tokens / time");
    if (benchmark->is_new) {
        reader_warn(reader, benchmark->run,
                    (Caveat){.type = &CAVEAT_GUIDELLM_OWN_TIME_BASE, .metrics = RUN_RATES});
    }
}

void guidellm_state_rates(const GuideBenchmark *benchmark) {
    Population *run = benchmark->run;
    const Json *requests = json_get(benchmark->node, "metrics/requests_per_second/successful/mean");
    const Json *tokens =
        json_get(benchmark->node, "metrics/output_tokens_per_second/successful/mean");
    Sums sums = sum_successes(benchmark);
    if (run->is_partial || !(sums.last_end > sums.first_start)) {
        take_rates_as_stated(benchmark, requests, tokens);
        return;
    }
    run->duration = (sums.last_end - sums.first_start) * MS_PER_SECOND;
    if (benchmark->is_new) {
        claim_new_rates(benchmark, requests, tokens, sums);
        warn_of_time_base(benchmark, requests, tokens);
    } else {
        claim_old_rates(benchmark, requests, tokens, sums);
    }
}
