/* Times that look a thousand times off: from each other, or from what any server does. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/sanity.h"
#include "formats/sanity/sanity.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Values of one metric with this many empty powers of two between them are not on one scale. */
#define SCALE_GAP 8
#define POWERS 128

/* Medians, in ms, that no served model has. */
#define LEAST_TTFT 0.5
#define MOST_TTFT 3.6e6
#define LEAST_TPOT 0.1
#define MOST_TPOT 5e3

/* How far a summary's E2E may lie from its TTFT plus the time that its TPOT implies. */
#define PARTS_FACTOR 100

/* Of E2E: a TTFT above this is that of a reply that came in one burst. */
#define BURST_SHARE 0.9

/* The exponent's bits, since frexp is a call, and this runs for every request. */
static int power_of(double value) {
    enum {
        MANTISSA_BITS = 52,
        EXPONENT_OF_HALF = 1022
    };
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    int power = (int)(bits >> MANTISSA_BITS) - EXPONENT_OF_HALF + POWERS / 2;
    if (power < 0) {
        return 0;
    }
    return power < POWERS ? power : POWERS - 1;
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

static inline bool is_measured(const Sanity *sanity, const Series *series, size_t row) {
    double value = series_at(series, row);
    return sanity->run->outcomes[row] == OUTCOME_OK && value > 0 && isfinite(value);
}

static void check_scale(const Sanity *sanity, const Series *series, const char *time) {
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
    size_t off_scale = total;
    for (int power = lowest; power <= highest; power++) {
        off_scale -= counts[power];
    }
    Tally tally = {0};
    for (size_t row = 0; tally.count < off_scale; row++) {
        if (is_measured(sanity, series, row)) {
            int power = power_of(series->values[row]);
            tally_add(&tally, row, power < lowest || power > highest);
        }
    }
    sanity_warn_of_rows(
        sanity, tally,
        (Caveat){.type = &CAVEAT_OFF_SCALE, .arguments = {NULL, time}, .metrics = TIMES});
}

static Reading typical(const Sanity *sanity, const Metric *metric) {
    Series *series = population_series(sanity->run, metric->key);
    if (series) {
        Sample *sample = series_sample(sanity->reader->arena, sanity->run, series);
        double median = sample_percentile(sample, 50, PERCENTILE_LINEAR);
        return (Reading){metric, "p50", median, sanity_row_pointer(sanity, 0)};
    }
    const Reading *median = population_reading(sanity->run, metric->key, "p50");
    const Reading *stated = median ? median : population_reading(sanity->run, metric->key, "mean");
    return stated ? *stated : (Reading){.metric = metric, .value = NAN};
}

static bool check_unit(const Sanity *sanity, const Metric *metric, double least, double most) {
    Reading reading = typical(sanity, metric);
    if (!(reading.value > 0) || (reading.value >= least && reading.value <= most)) {
        return true;
    }
    Arena *arena = sanity->reader->scratch;
    sanity_warn_at(
        sanity, reading.pointer,
        (Caveat){.type = &CAVEAT_UNIT_SUSPECT,
                 .arguments = {metric->title, number_significant(arena, reading.value, 3),
                               reading.value < least ? "short" : "long"},
                 .metrics = TIMES " itl"});
    return false;
}

static double mean_output(const Population *run) {
    const Reading *mean = population_reading(run, METRIC_OUTPUT_TOKENS.key, "mean");
    const Reading *sum = population_reading(run, METRIC_OUTPUT_TOKENS.key, "sum");
    if (mean) {
        return mean->value;
    }
    return sum ? sum->value / run->counts.ok : NAN;
}

/* A summary has no rows to hold a figure against, but its latencies must roughly add up. */
static void check_parts(const Sanity *sanity) {
    Reading e2e = typical(sanity, &METRIC_E2E);
    double decoding = typical(sanity, &METRIC_TPOT).value * (mean_output(sanity->run) - 1);
    double parts = typical(sanity, &METRIC_TTFT).value + decoding;
    if (e2e.value > 0 && parts > 0 && fmax(e2e.value / parts, parts / e2e.value) > PARTS_FACTOR) {
        sanity_warn_at(sanity, e2e.pointer,
                       (Caveat){.type = &CAVEAT_PARTS_DO_NOT_ADD_UP, .metrics = TIMES});
    }
}

/* A TPOT near zero is then no matter of units: the diagnoses say what it is. */
static bool ends_at_first_token(const Sanity *sanity) {
    double share = typical(sanity, &METRIC_TTFT).value / typical(sanity, &METRIC_E2E).value;
    return share > BURST_SHARE && share < ORDER_MARGIN;
}

/* Then so is the median, and no copy of the rows is made for it while their file is still held. */
static bool is_mostly_within(const Sanity *sanity, const Metric *metric, double least,
                             double most) {
    const Series *series = population_series(sanity->run, metric->key);
    size_t within = 0;
    for (size_t row = 0; row < sanity->run->row_count; row++) {
        double value = series_at(series, row);
        within += sanity->run->outcomes[row] == OUTCOME_OK && value >= least && value <= most;
    }
    return 2 * within > sanity->run->row_count;
}

void sanity_check_scale(const Sanity *sanity) {
    check_scale(sanity, sanity->ttft, "a TTFT");
    check_scale(sanity, sanity->e2e, "an E2E");
    if (is_mostly_within(sanity, &METRIC_TTFT, LEAST_TTFT, MOST_TTFT) &&
        is_mostly_within(sanity, &METRIC_TPOT, LEAST_TPOT, MOST_TPOT)) {
        return;
    }
    if (check_unit(sanity, &METRIC_TTFT, LEAST_TTFT, MOST_TTFT) && !ends_at_first_token(sanity) &&
        check_unit(sanity, &METRIC_TPOT, LEAST_TPOT, MOST_TPOT) && sanity->run->row_count == 0) {
        check_parts(sanity);
    }
}
