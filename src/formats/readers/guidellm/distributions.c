/* The distributions that GuideLLM states, each with its own choice of requests and weights. */
#include "base/text.h"
#include "caveats/guidellm.h"
#include "formats/harness/run.h"
#include "formats/harness/stated.h"
#include "formats/readers/guidellm/parts.h"

#include <math.h>

static const Metric METRIC_WEIGHTED_TPOT = {
    .key = "weighted_tpot",
    .title = "token-weighted TPOT",
    .unit = "ms",
    .definition =
        "GuideLLM’s “inter-token latency”: the time from a request’s first token to its "
        "last, over its output tokens less one, with each request weighted by that count.",
    .better = BETTER_LOWER};

/* A NAN value leaves the request out. */
typedef struct Weighed {
    double value;
    double weight;
} Weighed;

typedef Weighed (*WeighFn)(const GuideBenchmark *benchmark, const GuideRequest *request);

static const Weighed LEFT_OUT = {NAN, 0};

/* GuideLLM takes a missing figure as 0. */
static Weighed weighed(double value, double weight) {
    return (Weighed){isfinite(value) ? value : 0, fmax(weight, 0)};
}

static bool counts_as_answered(const GuideBenchmark *benchmark, const GuideRequest *request) {
    return benchmark->is_new || request->output_tokens > 0;
}

static Weighed weigh_latency(const GuideBenchmark *benchmark, const GuideRequest *request) {
    (void)benchmark;
    return weighed((request->end - request->start) * MS_PER_SECOND, 1);
}

static Weighed weigh_input(const GuideBenchmark *benchmark, const GuideRequest *request) {
    (void)benchmark;
    return weighed(request->input_tokens, 1);
}

static Weighed weigh_output(const GuideBenchmark *benchmark, const GuideRequest *request) {
    return counts_as_answered(benchmark, request) ? weighed(request->output_tokens, 1) : LEFT_OUT;
}

static Weighed weigh_all_tokens(const GuideBenchmark *benchmark, const GuideRequest *request) {
    (void)benchmark;
    return weighed(fmax(request->input_tokens, 0) + fmax(request->output_tokens, 0), 1);
}

static Weighed weigh_ttft(const GuideBenchmark *benchmark, const GuideRequest *request) {
    double ttft = (request->first_token - request->start) * MS_PER_SECOND;
    return counts_as_answered(benchmark, request) ? weighed(ttft, 1) : LEFT_OUT;
}

static Weighed weigh_ttft_in_window(const GuideBenchmark *benchmark, const GuideRequest *request) {
    bool is_early = request->first_token < benchmark->window_start;
    return is_early ? LEFT_OUT : weigh_ttft(benchmark, request);
}

static Weighed weigh_visible(const GuideBenchmark *benchmark, const GuideRequest *request) {
    (void)benchmark;
    return weighed((request->first_visible - request->start) * MS_PER_SECOND, 1);
}

static Weighed weigh_visible_in_window(const GuideBenchmark *benchmark,
                                       const GuideRequest *request) {
    return request->first_visible >= benchmark->window_start ? weigh_visible(benchmark, request)
                                                             : LEFT_OUT;
}

static Weighed weigh_gap(const GuideBenchmark *benchmark, const GuideRequest *request) {
    (void)benchmark;
    double gaps = request->output_tokens - 1;
    double decode = (request->last_token - request->first_token) * MS_PER_SECOND;
    return gaps > 0 ? weighed(decode / gaps, gaps) : LEFT_OUT;
}

static Weighed weigh_gap_in_window(const GuideBenchmark *benchmark, const GuideRequest *request) {
    return request->first_token > benchmark->window_end ? LEFT_OUT : weigh_gap(benchmark, request);
}

static Weighed weigh_token(const GuideBenchmark *benchmark, const GuideRequest *request) {
    double tokens = request->output_tokens;
    double from = benchmark->is_new ? request->start : request->first_token;
    double to =
        benchmark->is_new && isnan(request->last_token) ? request->end : request->last_token;
    return tokens > 0 ? weighed((to - from) * MS_PER_SECOND / tokens, tokens) : LEFT_OUT;
}

typedef struct Measure {
    const char *path;
    const Metric *reported; /* NULL: audited only */
    double scale;
    WeighFn weigh;
    WeighFn weigh_in_window; /* how later versions choose the requests; or NULL */
    Metric audited;
} Measure;

static const Measure MEASURES[] = {
    {"metrics/time_to_first_token_ms/successful", &METRIC_TTFT, 1, weigh_ttft, weigh_ttft_in_window,
     AUDITED_METRIC("own_ttft", "TTFT")},
    {"metrics/time_to_first_output_token_ms/successful", NULL, 1, weigh_visible,
     weigh_visible_in_window, AUDITED_METRIC("own_visible", "the time to the first visible token")},
    {"metrics/request_latency/successful", &METRIC_E2E, MS_PER_SECOND, weigh_latency, NULL,
     AUDITED_METRIC("own_latency", "E2E")},
    {"metrics/inter_token_latency_ms/successful", &METRIC_WEIGHTED_TPOT, 1, weigh_gap,
     weigh_gap_in_window,
     AUDITED_METRIC("own_itl", "each request’s mean gap, weighted by its gaps")},
    {"metrics/time_per_output_token_ms/successful", NULL, 1, weigh_token, NULL,
     AUDITED_METRIC("own_tpot", "each request’s time per token, weighted by its tokens")},
    {"metrics/prompt_token_count/successful", &METRIC_INPUT_TOKENS, 1, weigh_input, NULL,
     AUDITED_METRIC("own_input", "input length")},
    {"metrics/output_token_count/successful", &METRIC_OUTPUT_TOKENS, 1, weigh_output, NULL,
     AUDITED_METRIC("own_output", "output length")},
    {"metrics/total_token_count/successful", NULL, 1, weigh_all_tokens, NULL,
     AUDITED_METRIC("own_total", "input + output length")},
};

typedef struct Samples {
    NumberList values;
    NumberList weights;
    double count; /* as GuideLLM gives it: in the new layout, the sum of the weights */
} Samples;

static Samples take_samples(const GuideBenchmark *benchmark, WeighFn weigh) {
    Samples samples = {0};
    for (size_t i = 0; i < benchmark->requests.count; i++) {
        const GuideRequest *request = &benchmark->requests.items[i];
        Weighed sample = request->outcome == OUTCOME_OK ? weigh(benchmark, request) : LEFT_OUT;
        if (!isnan(sample.value)) {
            LIST_PUSH(benchmark->reader->scratch, &samples.values, sample.value);
            LIST_PUSH(benchmark->reader->scratch, &samples.weights, sample.weight);
            samples.count += benchmark->is_new ? sample.weight : 1;
        }
    }
    return samples;
}

/* The stated count tells which way this version chose its requests. */
static Samples choose_samples(const GuideBenchmark *benchmark, const Measure *measure,
                              double stated_count) {
    Samples all = take_samples(benchmark, measure->weigh);
    if (all.count == stated_count || !measure->weigh_in_window) {
        return all;
    }
    Samples narrower = take_samples(benchmark, measure->weigh_in_window);
    return narrower.count == stated_count ? narrower : all;
}

static const char *percentile_name(Arena *arena, const char *key) {
    static const char *const NAMES[][2] = {
        {"p001", "p0.1"}, {"p01", "p1"}, {"p05", "p5"}, {"p999", "p99.9"}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (text_equal(key, NAMES[i][0])) {
            return NAMES[i][1];
        }
    }
    return stat_from_word(arena, key);
}

static FigureList read_figures(Reader *reader, const Json *summary) {
    FigureList figures = figures_of(reader, summary, "", "");
    const Json *percentiles = json_object(json_get(summary, "percentiles"));
    for (size_t i = 0; i < json_count(percentiles); i++) {
        const char *stat = percentile_name(reader->scratch, json_key(json_peek_at(percentiles, i)));
        Figure figure = figure_of(reader, stat ? json_at(percentiles, i) : NULL, stat);
        if (!isnan(figure.value)) {
            LIST_PUSH(reader->scratch, &figures, figure);
        }
    }
    return figures;
}

static void claim_variance(Reader *reader, const Json *summary) {
    const Term *deviation = reader_term(reader, summary, "std_dev");
    reader_claim(reader, json_get(summary, "variance"),
                 term_of(reader->arena, TERM_PRODUCT, deviation, deviation),
                 "the deviation, squared");
}

/* Its sum follows from its mean, and the distribution over all requests from the three parts. */
static void claim_totals(const GuideBenchmark *benchmark, const Json *summary) {
    static const char *const PARTS[] = {"successful", "errored", "incomplete"};
    Reader *reader = benchmark->reader;
    Arena *arena = reader->arena;
    const Json *breakdown = json_parent(summary);
    TermList counts = {0};
    TermList sums = {0};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        const Json *part = json_get(breakdown, PARTS[i]);
        const Term *count = reader_exact_term(reader, part, "count");
        LIST_PUSH(arena, &counts, count);
        LIST_PUSH(arena, &sums,
                  term_of(arena, TERM_PRODUCT, count, reader_term(reader, part, "mean")));
    }
    const Json *total = json_get(breakdown, "total");
    const Term *count = term_of_all(arena, TERM_SUM, counts);
    const Term *sum = term_of_all(arena, TERM_SUM, sums);
    reader_claim(reader, json_get(summary, "total_sum"), sums.items[0], "mean × count");
    reader_claim_count(reader, json_get(total, "count"), count,
                       "successful + errored + incomplete");
    reader_claim(reader, json_get(total, "total_sum"), sum, "the sum over the three outcomes");
    reader_claim(reader, json_get(total, "mean"), term_of(arena, TERM_RATIO, sum, count),
                 "the mean over the three outcomes");
}

static const Metric *reported_as(const GuideBenchmark *benchmark, const Measure *measure) {
    if (benchmark->has_two_clocks && measure->weigh == weigh_visible) {
        return &METRIC_TTFT;
    }
    return benchmark->has_two_clocks && measure->weigh == weigh_ttft ? &METRIC_FIRST_OUTPUT
                                                                     : measure->reported;
}

static void state_measure(GuideBenchmark *benchmark, const Measure *measure) {
    Reader *reader = benchmark->reader;
    const Json *summary = json_object(json_get(benchmark->node, measure->path));
    double count = json_number(json_get(summary, "count"));
    Samples samples = choose_samples(benchmark, measure, count);
    if (benchmark->run->row_count > 0) {
        run_add_own(reader, benchmark->run, &measure->audited, samples.values.items,
                    samples.weights.items, samples.values.count);
    }
    FigureList figures = read_figures(reader, summary);
    Stated stated = {.metric = figures_are_zero(figures) ? NULL : reported_as(benchmark, measure),
                     .series = &measure->audited,
                     .scale = measure->scale,
                     .is_empty = count == 0 && samples.values.count == 0};
    stated_statistics(reader, benchmark->run, figures, stated);
    claim_variance(reader, summary);
    if (summary && benchmark->is_new) {
        claim_totals(benchmark, summary);
    }
    if (benchmark->run->row_count > 0) {
        LIST_PUSH(reader->scratch, &benchmark->tallies,
                  (GuideTally){json_get(summary, "count"), samples.count});
    }
}

static void warn_of_missing_ttfts(const GuideBenchmark *benchmark) {
    for (size_t i = 0; i < benchmark->requests.count; i++) {
        const GuideRequest *request = &benchmark->requests.items[i];
        if (request->outcome == OUTCOME_OK && isnan(request->first_token) &&
            counts_as_answered(benchmark, request)) {
            reader_warn(
                benchmark->reader, benchmark->run,
                (Caveat){.type = &CAVEAT_GUIDELLM_ZERO_TIME, .metrics = "ttft tpot weighted_tpot"});
            return;
        }
    }
}

void guidellm_state_distributions(GuideBenchmark *benchmark) {
    for (size_t i = 0; i < COUNT_OF(MEASURES); i++) {
        state_measure(benchmark, &MEASURES[i]);
    }
    warn_of_missing_ttfts(benchmark);
    if (benchmark->is_new) {
        reader_warn(
            benchmark->reader, benchmark->run,
            (Caveat){.type = &CAVEAT_GUIDELLM_RENAMED_METRIC, .metrics = "tpot weighted_tpot"});
    } else {
        reader_warn(
            benchmark->reader, benchmark->run,
            (Caveat){.type = &CAVEAT_GUIDELLM_OLD_RENAMED_METRIC, .metrics = "tpot weighted_tpot"});
    }
}
