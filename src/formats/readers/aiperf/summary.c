/* What an AIPerf summary states, in JSON or in CSV. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/aiperf.h"
#include "formats/harness/run.h"
#include "formats/readers/aiperf/parts.h"

#include <math.h>
#include <string.h>

#define NS_PER_SECOND 1e9
/* A timestamp is saved as a double, which holds epoch nanoseconds to about this, in seconds. */
#define TIMESTAMP_ERROR 1e-6
/* The band that AIPerf gives for the percentiles of its sketch. */
#define SKETCH_TOLERANCE 0.005
#define SAME_RATE 1e-6

typedef struct Summary {
    Reader *reader;
    Population *run;
    Sheet sheet;
    const Json *root;
    SheetEntry entries[AIPERF_MEASURE_COUNT];
    Figure requests;
    Figure duration;
    const Term *seconds;        /* the time base, from the records */
    const Term *stated_seconds; /* and as stated */
} Summary;

const char *aiperf_error_text(Arena *arena, const Json *error) {
    if (json_type(error) != JSON_OBJECT) {
        return json_string(error);
    }
    const char *code = json_scalar_text(arena, json_get(error, "code"));
    const char *type = json_text(json_get(error, "type"));
    const char *message = json_text(json_get(error, "message"));
    const char *class = message ? private_error_class(arena, message) : NULL;
    if (class || (type && private_error_class(arena, type))) {
        class = reason_of_two(arena, error_gist(arena, type), error_gist(arena, message));
        return code && !strstr(class, code) ? text_format(arena, "%s: %s", code, class) : class;
    }
    const char *lead =
        text_trimmed(arena, text_format(arena, "%s %s", code ? code : "", type ? type : ""));
    return text_is_blank(message) ? lead
                                  : text_format(arena, "%s%s%s", lead, *lead ? ": " : "", message);
}

/* The first layout marks no record as cancelled, so there they stay failures, as in its records. */
static bool is_cancellation(const Summary *summary, const Json *error) {
    return !json_has(summary->root, "records") &&
           text_equal(json_string(json_peek(error, "error_details/type")),
                      "RequestCancellationError");
}

/* The sum of the listed failures; NAN when there is no list. */
static double list_failures(const Summary *summary, double *cancelled) {
    Arena *arena = summary->reader->scratch;
    const Json *errors = json_array(json_get(summary->root, "error_summary"));
    TextList reasons = {0};
    double total = errors ? 0 : NAN;
    for (size_t i = 0; i < json_count(errors); i++) {
        const Json *error = json_object(json_at(errors, i));
        double count = json_whole(json_get(error, "count"));
        const char *text = aiperf_error_text(arena, json_get(error, "error_details"));
        if (is_cancellation(summary, error)) {
            *cancelled += count;
        } else {
            failure_reasons_add(arena, &reasons, count, text);
        }
        total += count;
    }
    run_warn_failures(summary->reader, summary->run, errors, &reasons);
    return total;
}

/* AIPerf leaves out a count that is zero. */
static void state_counts(Summary *summary) {
    Reader *reader = summary->reader;
    Population *run = summary->run;
    Figure failed = sheet_count(summary->sheet, "error_request_count");
    double cancelled = 0;
    double listed = list_failures(summary, &cancelled);
    bool has_latency = summary->entries[AIPERF_LATENCY].figures.count > 0;
    summary->requests = sheet_count(summary->sheet, "request_count");
    run->counts.ok = has_latency ? summary->requests.value : fmax(summary->requests.value, 0);
    run->counts.failed = fmax((isnan(failed.value) ? listed : failed.value) - cancelled, 0);
    aiperf_count_cancelled(reader, run, cancelled);
    figure_claim(reader, summary->requests, term_rows(reader->arena, run, OUTCOME_OK),
                 "the successful requests listed");
    const Term *errors =
        term_of(reader->arena, TERM_SUM, term_rows(reader->arena, run, OUTCOME_FAILED),
                term_rows(reader->arena, run, OUTCOME_INCOMPLETE));
    figure_claim(reader, failed, errors, "the failed and cancelled requests listed");
    if (listed > 0) {
        figure_claim(reader, failed, term_exact(reader->arena, listed),
                     "the sum of the error summary’s counts");
    }
}

static double mean_of(SheetEntry entry) {
    return figures_find(entry.figures, "mean").value * entry.scale;
}

/* Claims a figure by the records, and where they are not at hand by what else is stated. */
static void claim_twice(const Summary *summary, Figure figure, const Term *from_records,
                        const Term *from_stated, const char *rule) {
    figure_claim(summary->reader, figure, from_records, rule);
    figure_claim(summary->reader, figure, from_stated, rule)->is_fallback = true;
}

static void state_sum_and_count(const Summary *summary, SheetEntry entry, const Metric *audited) {
    Reader *reader = summary->reader;
    const Term *sum = run_total(reader, summary->run, audited);
    const Term *count = term_statistic(reader->arena, summary->run, audited->key, "count");
    entry.count.rounding = 0;
    figure_claim(reader, entry.count, count, "the number of samples");
    figure_claim(reader, entry.sum, term_scaled(reader->arena, sum, 1 / entry.scale),
                 "the sum of the samples");
}

static void state_measures(const Summary *summary) {
    const SheetEntry *entries = summary->entries;
    bool has_reasoning = mean_of(entries[AIPERF_REASONING_TOKENS]) > 0;
    bool two_clocks = mean_of(entries[AIPERF_FIRST_VISIBLE]) > mean_of(entries[AIPERF_FIRST_TOKEN]);
    const Metric *reported[AIPERF_MEASURE_COUNT] = {
        [AIPERF_FIRST_TOKEN] = two_clocks ? &METRIC_FIRST_OUTPUT : &METRIC_TTFT,
        [AIPERF_FIRST_VISIBLE] = two_clocks ? &METRIC_TTFT : NULL,
        [AIPERF_LATENCY] = &METRIC_E2E,
        [AIPERF_INTER_TOKEN] = two_clocks ? &METRIC_DECODE_PER_TOKEN : &METRIC_TPOT,
        [AIPERF_INPUT] = &METRIC_INPUT_TOKENS,
        [AIPERF_OUTPUT] = &METRIC_OUTPUT_TOKENS,
    };
    for (size_t i = 0; i < AIPERF_MEASURE_COUNT; i++) {
        const Metric *audited = &AIPERF_MEASURES[i].audited;
        Stated stated = {.metric = reported[i], .series = audited, .scale = entries[i].scale};
        stated_statistics(summary->reader, summary->run, entries[i].figures, stated);
        state_sum_and_count(summary, entries[i], audited);
    }
    aiperf_explain(summary->reader, summary->run, two_clocks, has_reasoning);
}

static const Term *gap_percentile(const Summary *summary, double percent, double scale) {
    Arena *arena = summary->reader->arena;
    const char *stat = percent >= 100 ? "max" : "min";
    if (percent > 0 && percent < 100) {
        stat = text_format(arena, "p%s", number_fixed(arena, percent, 0));
    }
    return term_scaled(arena, term_statistic(arena, summary->run, METRIC_ITL.key, stat), 1 / scale);
}

/* Versions that save sums may estimate these percentiles from a sketch, which errs in rank. */
static void state_gaps(const Summary *summary) {
    Reader *reader = summary->reader;
    SheetEntry entry = sheet_entry(summary->sheet, "inter_chunk_latency", true);
    double reach = ceil(fmax(1, 100 * mean_of(entry) / (entry.sum.value * entry.scale)));
    FigureList exact = {0};
    for (size_t i = 0; i < entry.figures.count; i++) {
        Figure figure = entry.figures.items[i];
        Statistic statistic;
        statistic_from_name(figure.stat, &statistic);
        if (isnan(entry.sum.value) || statistic.kind != STATISTIC_PERCENTILE) {
            LIST_PUSH(reader->scratch, &exact, figure);
            continue;
        }
        const Term *low = gap_percentile(summary, statistic.percent - reach, entry.scale);
        const Term *high = gap_percentile(summary, statistic.percent + reach, entry.scale);
        Claim *claim = figure_claim(reader, figure, term_of(reader->arena, TERM_BETWEEN, low, high),
                                    "near that percentile of ITL, since AIPerf may estimate it");
        claim->tolerance = SKETCH_TOLERANCE;
        figure_add_reading(reader, summary->run, &METRIC_ITL, figure, entry.scale);
    }
    stated_statistics(reader, summary->run, exact,
                      (Stated){.metric = &METRIC_ITL, .scale = entry.scale});
    state_sum_and_count(summary, entry, &METRIC_ITL);
}

static void state_duration(Summary *summary) {
    Reader *reader = summary->reader;
    Arena *arena = reader->arena;
    SheetEntry entry = sheet_entry(summary->sheet, "benchmark_duration", true);
    Figure duration = figures_find(entry.figures, "mean");
    Figure first = sheet_figure(summary->sheet, "min_request_timestamp minimum_request_timestamp");
    Figure last = sheet_figure(summary->sheet, "max_response_timestamp maximum_response_timestamp");
    const Term *span = run_total(reader, summary->run, &METRIC_AIPERF_SPAN);
    double to_seconds = entry.scale / MS_PER_SECOND;
    const Term *between =
        term_rounded(arena, (last.value - first.value) / NS_PER_SECOND / to_seconds,
                     TIMESTAMP_ERROR / to_seconds);
    duration.stat = "value";
    figure_add_reading(reader, summary->run, &METRIC_DURATION, duration, entry.scale);
    duration.rounding += TIMESTAMP_ERROR / to_seconds;
    const Term *by_records = term_scaled(arena, span, 1 / entry.scale);
    between =
        isnan(last.value - first.value) ? term_missing(arena, "the per-request records") : between;
    bool has_phases = aiperf_has_phases(summary->root);
    if (has_phases) {
        claim_twice(summary, duration, term_of(arena, TERM_BETWEEN, by_records, by_records),
                    term_of(arena, TERM_BETWEEN, term_exact(arena, 0), between),
                    "the phases’ own spans, and at most the pauses between them");
    } else {
        claim_twice(summary, duration, by_records, between,
                    "last response − first request, among the successes");
    }
    summary->duration = duration;
    summary->duration.value *= to_seconds;
    summary->duration.rounding *= to_seconds;
    summary->seconds = term_of(arena, TERM_SUM, term_scaled(arena, span, 1 / MS_PER_SECOND),
                               term_rounded(arena, 0, TIMESTAMP_ERROR));
    summary->stated_seconds = figure_term(reader, summary->duration, "the benchmark’s duration");
    summary->seconds = has_phases ? summary->stated_seconds : summary->seconds;
    /* The CSV's two decimals would give coarser rates than those that it states. */
    summary->run->duration = summary->root ? duration.value * entry.scale : NAN;
}

/* Returns the total as it is stated. */
static Figure state_total(const Summary *summary, const char *names, AiperfMeasureId id) {
    Reader *reader = summary->reader;
    Figure total = sheet_count(summary->sheet, names);
    const SheetEntry *entry = &summary->entries[id];
    const Term *mean = figure_term(reader, figures_find(entry->figures, "mean"), "the mean length");
    const Term *count = isnan(entry->count.value)
                            ? term_missing(reader->arena, "the per-request records")
                            : term_exact(reader->arena, entry->count.value);
    claim_twice(summary, total, run_total(reader, summary->run, &AIPERF_MEASURES[id].audited),
                term_of(reader->arena, TERM_PRODUCT, mean, count),
                "the sum over the successful requests");
    return total;
}

static void state_rate(const Summary *summary, const Metric *metric, Figure rate,
                       const Term *amount, const Term *stated_amount, const char *rule) {
    Arena *arena = summary->reader->arena;
    figure_add_reading(summary->reader, summary->run, metric, rate, 1);
    claim_twice(summary, rate, term_of(arena, TERM_RATIO, amount, summary->seconds),
                term_of(arena, TERM_RATIO, stated_amount, summary->stated_seconds), rule);
}

static bool is_rate_of(Figure rate, double amount, double seconds, double seconds_error) {
    double error = rate.rounding + rate.value * (seconds_error / seconds + SAME_RATE);
    return fabs(rate.value - amount / seconds) <= error;
}

/* Recent versions divide by a window that they do not save. Both rates must then agree on it. With
 * no rate of tokens, all that is known is that the window takes in every request. */
static void adopt_window(Summary *summary, Figure request_rate, Figure output_rate, double tokens) {
    Reader *reader = summary->reader;
    Figure duration = summary->duration;
    bool has_tokens = !isnan(output_rate.value);
    Figure rate = has_tokens ? output_rate : request_rate;
    double amount = has_tokens ? tokens : summary->requests.value;
    double window = amount / rate.value;
    double error = window * rate.rounding / rate.value;
    bool is_recent = !isnan(summary->entries[AIPERF_LATENCY].sum.value);
    bool is_borne_out = has_tokens
                            ? is_rate_of(request_rate, summary->requests.value, window, error)
                            : window > duration.value && isfinite(window);
    if (!is_recent || is_rate_of(rate, amount, duration.value, duration.rounding) ||
        !is_borne_out) {
        return;
    }
    const Term *seconds = term_rounded(reader->arena, window, error);
    summary->seconds = has_tokens
                           ? seconds
                           : term_of(reader->arena, TERM_BETWEEN, summary->stated_seconds, seconds);
    summary->stated_seconds = summary->seconds;
    const char *shown =
        text_format(reader->scratch, "%s %s/s", number_significant(reader->scratch, rate.value, 4),
                    has_tokens ? "tokens" : "requests");
    reader_warn(reader, summary->run,
                (Caveat){.type = &CAVEAT_AIPERF_OBSERVATION_WINDOW,
                         .arguments = {shown, number_significant(reader->scratch, window, 4)},
                         .metrics = RUN_RATES});
}

static void state_goodput(const Summary *summary) {
    Reader *reader = summary->reader;
    Figure good = sheet_count(summary->sheet, "good_request_count goodrequestcount");
    Figure goodput = sheet_figure(summary->sheet, "goodput");
    const Term *count = figure_term(reader, good, "the number of good requests");
    const Term *most = figure_term(reader, summary->requests, "the number of requests");
    figure_claim(reader, good,
                 term_of(reader->arena, TERM_BETWEEN, term_exact(reader->arena, 0), most),
                 "at most the successful requests");
    state_rate(summary, &METRIC_STATED_GOODPUT, goodput, count, count, "good requests / duration");
}

static void state_throughputs(Summary *summary) {
    Reader *reader = summary->reader;
    Population *run = summary->run;
    Figure inputs = state_total(summary, "total_isl total_input_sequence_length", AIPERF_INPUT);
    Figure outputs = state_total(summary, "total_osl total_output_sequence_length", AIPERF_OUTPUT);
    state_total(summary, "total_output_tokens", AIPERF_VISIBLE_TOKENS);
    state_total(summary, "total_reasoning_tokens", AIPERF_REASONING_TOKENS);
    inputs.stat = "sum";
    outputs.stat = "sum";
    figure_add_reading(reader, run, &METRIC_INPUT_TOKENS, inputs, 1);
    figure_add_reading(reader, run, &METRIC_OUTPUT_TOKENS, outputs, 1);
    Figure request_rate = sheet_figure(summary->sheet, "request_throughput");
    Figure output_rate = sheet_figure(summary->sheet, "output_token_throughput");
    adopt_window(summary, request_rate, output_rate, outputs.value);
    const Term *input = run_total(reader, run, &AIPERF_MEASURES[AIPERF_INPUT].audited);
    const Term *output = run_total(reader, run, &AIPERF_MEASURES[AIPERF_OUTPUT].audited);
    const Term *stated_input = figure_term(reader, inputs, "the total input length");
    const Term *stated_output = figure_term(reader, outputs, "the total output length");
    const Term *requests = figure_term(reader, summary->requests, "the number of requests");
    state_rate(summary, &METRIC_REQUEST_THROUGHPUT, request_rate,
               term_rows(reader->arena, run, OUTCOME_OK), requests,
               "successful requests / duration");
    state_rate(summary, &METRIC_OUTPUT_THROUGHPUT, output_rate, output, stated_output,
               "output tokens / duration");
    const Term *all = term_of(reader->arena, TERM_SUM, input, output);
    const Term *stated_all = term_of(reader->arena, TERM_SUM, stated_input, stated_output);
    state_rate(summary, &METRIC_TOTAL_THROUGHPUT,
               sheet_figure(summary->sheet, "total_token_throughput"), all, stated_all,
               "(input + output tokens) / duration");
    state_goodput(summary);
}

void aiperf_read_summary(Reader *reader, const Json *root) {
    const Json *wrapped = json_object(json_get(root, "records"));
    Summary summary = {.reader = reader, .sheet = {reader, wrapped ? wrapped : root}, .root = root};
    summary.run = reader_add_population(reader, POPULATION_RUN, root);
    summary.run->method = (Method){PERCENTILE_LINEAR, DEVIATION_POPULATION};
    summary.run->is_half = true;
    for (size_t i = 0; i < AIPERF_MEASURE_COUNT; i++) {
        const AiperfMeasure *measure = &AIPERF_MEASURES[i];
        summary.entries[i] = sheet_entry(summary.sheet, measure->names, measure->is_time);
    }
    state_counts(&summary);
    state_measures(&summary);
    state_gaps(&summary);
    state_duration(&summary);
    state_throughputs(&summary);
    aiperf_read_setup(reader, summary.run, root);
}
