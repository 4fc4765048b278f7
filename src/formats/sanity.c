/* Caveats for what cannot be true of a run, whatever its format. Values are never changed. */
#include "base/number.h"
#include "base/text.h"
#include "formats/passes.h"
#include "formats/reader.h"

#include <math.h>

#define TIMES "ttft tpot e2e"
#define RATES "duration output_throughput request_throughput total_throughput input_throughput"

/* Clocks and rounding may put a time this far past one that bounds it. */
#define ORDER_MARGIN 1.001
#define TOKENS_PER_CHUNK_MARGIN 1.1

/* Values of one metric with this many empty powers of two between them are not on one scale. */
#define SCALE_GAP 8
#define POWERS 128

/* Medians, in ms, that no served model has. */
#define LEAST_TTFT 0.5
#define MOST_TTFT 3.6e6
#define LEAST_TPOT 0.1
#define MOST_TPOT 5e3

typedef struct Sanity {
    Reader *reader;
    Population *run;
    const Series *ttft;
    const Series *e2e;
    const Series *tokens;
} Sanity;

/* The rows that have one fault. */
typedef struct Tally {
    size_t count;
    size_t first;
} Tally;

static void tally_add(Tally *tally, size_t row, bool has_fault) {
    if (has_fault && tally->count++ == 0) {
        tally->first = row;
    }
}

static const char *row_pointer(const Sanity *sanity, size_t row) {
    const Population *run = sanity->run;
    size_t number = run->row_numbers ? run->row_numbers[row] : row;
    return run->row_place ? text_format(sanity->reader->scratch, "%s%zu", run->row_place, number)
                          : run->pointer;
}

/* The caveat's text completes "3 requests ...". */
static void warn_of_rows(const Sanity *sanity, Tally tally, Caveat caveat) {
    if (tally.count == 0) {
        return;
    }
    Arena *arena = sanity->reader->scratch;
    caveat.pointer = row_pointer(sanity, tally.first);
    const char *place = sanity->run->row_place ? text_format(arena, "at %s", caveat.pointer)
                                               : text_format(arena, "row %zu", tally.first + 1);
    caveat.text = tally.count == 1
                      ? text_format(arena, "1 request (%s) %s", place, caveat.text)
                      : text_format(arena, "%s requests (the first %s) %s",
                                    number_count(arena, tally.count), place, caveat.text);
    reader_warn(sanity->reader, sanity->run, caveat);
}

static void check_errors(const Sanity *sanity) {
    Population *run = sanity->run;
    Tally tally = {0};
    for (size_t row = 0; run->remarks && row < run->row_count; row++) {
        bool has_both = run->outcomes[row] == OUTCOME_OK && run->remarks[row];
        tally_add(&tally, row, has_both);
        run->outcomes[row] = has_both ? OUTCOME_FAILED : run->outcomes[row];
    }
    if (tally.count > 0 && !run->is_partial) {
        run->counts.ok -= (double)tally.count;
        run->counts.failed = fmax(run->counts.failed, 0) + (double)tally.count;
    }
    warn_of_rows(sanity, tally,
                 (Caveat){.code = "success-with-error",
                          .label = "Success with an error",
                          .text = "passed as successful but also had an error, and counted here as "
                                  "failed."});
}

/* A TTFT of 0 on a request that went on to produce tokens is another fault: see check_order. */
static void check_empty_replies(const Sanity *sanity) {
    Population *run = sanity->run;
    Tally tally = {0};
    for (size_t row = 0; row < run->row_count; row++) {
        double tokens = series_at(sanity->tokens, row);
        double ttft = series_at(sanity->ttft, row);
        bool is_silent = ttft == 0 ? !(tokens > 1) : isnan(ttft) && tokens == 0 && sanity->ttft;
        if (run->outcomes[row] == OUTCOME_OK && is_silent) {
            run->outcomes[row] = OUTCOME_EMPTY;
        }
        tally_add(&tally, row, run->outcomes[row] == OUTCOME_EMPTY);
    }
    if (tally.count > 0 && !run->is_partial) {
        run->counts.empty = (double)tally.count;
    }
    warn_of_rows(sanity, tally,
                 (Caveat){.code = "empty-replies",
                          .label = "Empty replies set aside",
                          .metrics = TIMES " requests ttft_with_empty_replies",
                          .text = "succeeded with no output. Empty replies have no first token, so "
                                  "they are set aside from the latencies."});
}

static bool has_negative(const Population *run, size_t row) {
    static const Metric *const NEVER_NEGATIVE[] = {&METRIC_TTFT, &METRIC_E2E, &METRIC_INPUT_TOKENS,
                                                   &METRIC_OUTPUT_TOKENS};
    for (size_t i = 0; i < run->series.count; i++) {
        const Series *series = run->series.items[i];
        for (size_t k = 0; k < COUNT_OF(NEVER_NEGATIVE); k++) {
            if (series->metric == NEVER_NEGATIVE[k] && series_at(series, row) < 0) {
                return true;
            }
        }
    }
    return false;
}

static void check_order(const Sanity *sanity) {
    const Population *run = sanity->run;
    Tally negative = {0};
    Tally instant = {0};
    Tally reversed = {0};
    Tally overlong = {0};
    for (size_t row = 0; row < run->row_count; row++) {
        double ttft = series_at(sanity->ttft, row);
        double e2e = series_at(sanity->e2e, row);
        if (run->outcomes[row] == OUTCOME_OK) {
            tally_add(&negative, row, has_negative(run, row));
            tally_add(&instant, row, ttft == 0 || e2e == 0);
            tally_add(&reversed, row, e2e > 0 && ttft > e2e * ORDER_MARGIN);
            tally_add(&overlong, row, fmax(ttft, e2e) > run->duration * ORDER_MARGIN);
        }
    }
    warn_of_rows(sanity, negative,
                 (Caveat){.code = "negative-value",
                          .label = "Negative values",
                          .text = "had a negative time or length, which is counted as written."});
    warn_of_rows(sanity, instant,
                 (Caveat){.code = "zero-time",
                          .label = "Times of zero",
                          .metrics = TIMES,
                          .text = "took no time at all to answer, which is counted as written."});
    warn_of_rows(sanity, reversed,
                 (Caveat){.code = "first-token-after-end",
                          .label = "First token after the end",
                          .metrics = TIMES,
                          .text = "had a first token after the end of the reply. Both times are "
                                  "counted as written."});
    warn_of_rows(sanity, overlong,
                 (Caveat){.code = "longer-than-run",
                          .label = "Requests outlast their run",
                          .metrics = TIMES " " RATES,
                          .text = "took longer than the whole run, so either those times or the "
                                  "duration must be wrong."});
}

static int power_of(double value) {
    int exponent = 0;
    frexp(value, &exponent);
    return (int)fmin(fmax(exponent + POWERS / 2.0, 0), POWERS - 1);
}

/* Walks out from the median's power of two, and returns the last before a wide gap. */
static int edge_of_scale(const size_t *counts, int start, int step) {
    int edge = start;
    for (int power = start; power >= 0 && power < POWERS && (power - edge) * step <= SCALE_GAP;
         power += step) {
        edge = counts[power] > 0 ? power : edge;
    }
    return edge;
}

static bool is_measured(const Sanity *sanity, const Series *series, size_t row) {
    double value = series_at(series, row);
    return sanity->run->outcomes[row] == OUTCOME_OK && value > 0 && isfinite(value);
}

static void check_scale(const Sanity *sanity, const Series *series, const char *text) {
    size_t counts[POWERS] = {0};
    size_t total = 0;
    for (size_t row = 0; row < sanity->run->row_count; row++) {
        if (is_measured(sanity, series, row)) {
            counts[power_of(series->values[row])]++;
            total++;
        }
    }
    int middle = 0;
    for (size_t seen = counts[0]; seen * 2 < total;) {
        seen += counts[++middle];
    }
    int lowest = edge_of_scale(counts, middle, -1);
    int highest = edge_of_scale(counts, middle, 1);
    Tally tally = {0};
    for (size_t row = 0; row < sanity->run->row_count; row++) {
        if (is_measured(sanity, series, row)) {
            int power = power_of(series->values[row]);
            tally_add(&tally, row, power < lowest || power > highest);
        }
    }
    warn_of_rows(sanity, tally,
                 (Caveat){.code = "off-scale", .label = "A thousand times off?", .metrics = TIMES,
                          .text = text});
}

static Reading typical(const Sanity *sanity, const Metric *metric) {
    Series *series = population_series(sanity->run, metric->key);
    if (series) {
        Sample *sample = series_sample(sanity->reader->arena, sanity->run, series);
        double median = sample_percentile(sample, 50, PERCENTILE_LINEAR);
        return (Reading){metric, "p50", median, row_pointer(sanity, 0)};
    }
    const Reading *median = population_reading(sanity->run, metric->key, "p50");
    const Reading *stated = median ? median : population_reading(sanity->run, metric->key, "mean");
    return stated ? *stated : (Reading){.metric = metric, .value = NAN};
}

static void warn_at(const Sanity *sanity, const char *pointer, Caveat caveat) {
    caveat.pointer = pointer ? pointer : sanity->run->pointer;
    reader_warn(sanity->reader, sanity->run, caveat);
}

static bool check_unit(const Sanity *sanity, const Metric *metric, double least, double most) {
    Reading reading = typical(sanity, metric);
    if (!(reading.value > 0) || (reading.value >= least && reading.value <= most)) {
        return true;
    }
    Arena *arena = sanity->reader->scratch;
    const char *text = text_format(arena,
                                   "A typical %s of %s ms looks a thousand times too %s: the times "
                                   "may be in another unit than the file says. Nothing was rescaled.",
                                   metric->title, number_significant(arena, reading.value, 3),
                                   reading.value < least ? "short" : "long");
    warn_at(sanity, reading.pointer,
            (Caveat){.code = "unit-suspect", .label = "Unit looks wrong", .metrics = TIMES " itl",
                     .text = text});
    return false;
}

static void check_duration(const Sanity *sanity) {
    const Reading *stated = population_reading(sanity->run, METRIC_DURATION.key, "value");
    if (sanity->run->duration <= 0) {
        sanity->run->duration = NAN;
        warn_at(sanity, stated ? stated->pointer : NULL,
                (Caveat){.code = "duration-not-positive",
                         .label = "Impossible duration",
                         .text = "The run's duration is zero or negative, so no throughput can be "
                                 "computed from it, and none that is stated can be trusted."});
    }
}

/* What check_order finds in rows, in a summary's statistics. */
static void check_stated_order(const Sanity *sanity) {
    const Population *run = sanity->run;
    const Reading *reversed = NULL;
    const Reading *overlong = NULL;
    for (size_t i = 0; i < run->readings.count; i++) {
        const Reading *reading = &run->readings.items[i];
        bool is_ttft = metric_is(reading->metric, &METRIC_TTFT);
        if ((!is_ttft && !metric_is(reading->metric, &METRIC_E2E)) ||
            text_equal(reading->stat, "std")) {
            continue;
        }
        const Reading *end = population_reading(run, METRIC_E2E.key, reading->stat);
        if (!reversed && end && reading->value > end->value * ORDER_MARGIN) {
            reversed = reading;
        }
        if (!overlong && reading->value > run->duration * ORDER_MARGIN) {
            overlong = reading;
        }
    }
    if (reversed) {
        warn_at(sanity, reversed->pointer,
                (Caveat){.code = "first-token-after-end",
                         .label = "First token after the end",
                         .metrics = TIMES,
                         .text = "A stated TTFT exceeds the same statistic of E2E, which cannot be "
                                 "true of the same requests."});
    }
    if (overlong) {
        warn_at(sanity, overlong->pointer,
                (Caveat){.code = "longer-than-run",
                         .label = "Requests outlast their run",
                         .metrics = TIMES " " RATES,
                         .text = "A stated latency exceeds the duration of the whole run, so one "
                                 "of the two must be wrong."});
    }
}

static void check_chunks(const Sanity *sanity) {
    const Series *gaps = population_series(sanity->run, METRIC_ITL.key);
    double later_tokens = 0;
    for (size_t row = 0; gaps && !gaps->is_aligned && row < sanity->run->row_count; row++) {
        if (sanity->run->outcomes[row] == OUTCOME_OK) {
            later_tokens += fmax(series_at(sanity->tokens, row) - 1, 0);
        }
    }
    if (!gaps || !(later_tokens > (double)gaps->count * TOKENS_PER_CHUNK_MARGIN)) {
        return;
    }
    Arena *arena = sanity->reader->scratch;
    const char *text = "Each reply came as one chunk, so TTFT covers all of it and TPOT says "
                       "nothing of the pace of generation.";
    if (gaps->count > 0) {
        text = text_format(arena,
                           "Chunks held several tokens, %s on average. ITL is the gap between "
                           "chunks, not tokens, and so exceeds TPOT.",
                           number_significant(arena, later_tokens / (double)gaps->count, 2));
    }
    warn_at(sanity, NULL,
            (Caveat){.code = "chunks-are-not-tokens", .label = "Chunks are not tokens",
                     .metrics = gaps->count > 0 ? "itl tpot" : TIMES, .text = text});
}

static void check_run(Reader *reader, Population *run) {
    Sanity sanity = {reader, run, population_series(run, METRIC_TTFT.key),
                     population_series(run, METRIC_E2E.key),
                     population_series(run, METRIC_OUTPUT_TOKENS.key)};
    check_duration(&sanity);
    if (run->row_count == 0) {
        check_stated_order(&sanity);
    }
    check_errors(&sanity);
    check_empty_replies(&sanity);
    check_order(&sanity);
    check_scale(&sanity, sanity.ttft,
                "had a TTFT hundreds of times off the others', as if in another unit. It is "
                "counted as written.");
    check_scale(&sanity, sanity.e2e,
                "had an E2E hundreds of times off the others', as if in another unit. It is "
                "counted as written.");
    check_chunks(&sanity);
    if (check_unit(&sanity, &METRIC_TTFT, LEAST_TTFT, MOST_TTFT)) {
        check_unit(&sanity, &METRIC_TPOT, LEAST_TPOT, MOST_TPOT);
    }
}

void sanity_check(Reader *reader) {
    for (size_t i = 0; i < reader->source->populations.count; i++) {
        Population *population = reader->source->populations.items[i];
        if (population->kind == POPULATION_RUN) {
            check_run(reader, population);
        }
    }
}
