/* E2E and TPOT of a vLLM or SGLang result. Most versions do not save E2E. TTFT plus the gaps misses
 * it by the time between two readings of the clock, or by the wait for the end of the stream. */
#include "formats/harness/serving.h"

#include "caveats/harness.h"
#include "formats/harness/run.h"

#include <math.h>

#define CLOCK_SLACK_MS 2e-3
#define TRAILING_SLACK_MS 5e-2
#define REBUILT_TOLERANCE 1e-4
#define NOTICEABLE_SHARE 0.01
#define TPOT_SUFFIX "_tpot_ms"

static const Metric METRIC_E2E_BOUND = {
    .key = "e2e_lower_bound",
    .title = "lower bound of E2E",
    .unit = "ms",
    .definition = "TTFT plus the gaps, without the wait for the end of the stream."};

static const Metric METRIC_TPOT_BOUND = {
    .key = "tpot_lower_bound",
    .title = "lower bound of TPOT",
    .unit = "ms",
    .definition = "The sum of a request’s gaps, over its output tokens less one."};

/* How the stated statistics of one metric lie against the rebuilt ones. */
typedef struct Excess {
    size_t differing; /* by more than arithmetic explains */
    bool is_beyond_slack;
    double of_mean; /* NAN where no mean is stated */
    double share;   /* likewise */
} Excess;

static Excess excess_of(Reader *reader, Population *run, FigureList figures, Stated stated) {
    Excess excess = {.of_mean = NAN, .share = NAN};
    Series *series = population_series(run, stated.metric->key);
    for (size_t i = 0; series && i < figures.count; i++) {
        Figure figure = figures.items[i];
        Statistic statistic;
        statistic_from_name(figure.stat, &statistic);
        double rebuilt =
            sample_statistic(series_sample(reader->arena, run, series), statistic, run->method);
        double above = figure.value - rebuilt;
        double slack = stated.slack + figure.rounding + stated.tolerance * figure.value;
        excess.differing +=
            fabs(above) > figure.rounding + stated.slack * CLOCK_SLACK_MS / TRAILING_SLACK_MS;
        excess.is_beyond_slack = excess.is_beyond_slack || fabs(above) > slack;
        if (statistic.kind == STATISTIC_MEAN) {
            excess.of_mean = above + figure.rounding;
            excess.share = above / figure.value;
        }
    }
    return excess;
}

static void demote(Population *run, Stated *stated, const Metric *bound) {
    Series *series = population_series(run, stated->metric->key);
    if (series) {
        series->metric = bound;
        stated->series = bound;
    }
}

/* A wait moves every mean up, and so never one figure alone: that one is simply wrong. */
static void allow_for_wait(Reader *reader, Population *run, FigureList times, FigureList paces,
                           Stated *e2e, Stated *tpot) {
    Excess time = excess_of(reader, run, times, *e2e);
    Excess pace = excess_of(reader, run, paces, *tpot);
    if (time.differing + pace.differing < 2 || !(time.is_beyond_slack || pace.is_beyond_slack) ||
        !(time.of_mean > 0 || pace.of_mean > 0)) {
        return;
    }
    e2e->headroom = time.of_mean > 0 ? time.of_mean * run->counts.ok : INFINITY;
    tpot->headroom = pace.of_mean > 0 ? pace.of_mean * run->counts.ok : INFINITY;
    bool is_noticeable = fmax(time.share, pace.share) > NOTICEABLE_SHARE;
    if (is_noticeable) {
        demote(run, e2e, &METRIC_E2E_BOUND);
        demote(run, tpot, &METRIC_TPOT_BOUND);
    }
    reader_warn(
        reader, run,
        (Caveat){.type = is_noticeable ? &CAVEAT_REBUILT_IS_BOUND : &CAVEAT_REBUILT_IS_SHORT,
                 .metrics = "e2e tpot e2e_lower_bound tpot_lower_bound"});
}

/* An empty reply has no chunks to rebuild its time from. It enters TPOT if it claims tokens. */
void serving_state_rebuilt(Reader *reader, Population *run, const Json *root,
                           ServingDialect dialect) {
    static const char LACK[] = "the end-to-end time of the empty replies, which was not saved";
    const Series *tokens = population_series(run, METRIC_OUTPUT_TOKENS.key);
    const Series *times = population_series(run, METRIC_E2E.key);
    bool has_all_rows = run->row_count > 0 && !run->is_partial;
    Stated e2e = {.metric = &METRIC_E2E, .tolerance = REBUILT_TOLERANCE, .slack = CLOCK_SLACK_MS};
    Stated tpot = {.metric = &METRIC_TPOT, .tolerance = REBUILT_TOLERANCE};
    double mean_time = 0;
    double mean_share = 0;
    for (size_t row = 0; has_all_rows && row < run->row_count; row++) {
        double gaps = series_at(tokens, row) - 1;
        if (run->outcomes[row] == OUTCOME_EMPTY) {
            e2e.missing = LACK;
            tpot.missing = gaps > 0 ? LACK : tpot.missing;
        } else if (run->outcomes[row] == OUTCOME_OK && gaps > 0) {
            mean_time += series_at(times, row) / run->counts.ok;
            mean_share += 1 / gaps / run->counts.ok;
        }
    }
    bool may_wait = dialect.has_trailing_line && has_all_rows && !json_has(root, "latencies");
    e2e.slack = may_wait ? fmax(TRAILING_SLACK_MS, REBUILT_TOLERANCE * mean_time) : e2e.slack;
    tpot.slack = e2e.slack * mean_share;
    if (may_wait && !tpot.missing && !options_replay_1_0(reader->model->options)) {
        FigureList stated_times =
            e2e.missing ? (FigureList){0} : figures_of(reader, root, "", dialect.e2e_suffix);
        allow_for_wait(reader, run, stated_times, figures_of(reader, root, "", TPOT_SUFFIX), &e2e,
                       &tpot);
    }
    serving_state_latency(reader, run, root, dialect.e2e_suffix, e2e);
    serving_state_latency(reader, run, root, TPOT_SUFFIX, tpot);
}
