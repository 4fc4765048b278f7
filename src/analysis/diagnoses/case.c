/* Opening a run for the detectors. */
#include "analysis/diagnoses/case.h"

#include "analysis/runs/steps.h"
#include "base/sort.h"
#include "base/text.h"
#include "input/decimal.h"
#include "metrics/replay.h"

#include <math.h>
#include <string.h>

static const double SAME_SPAN = 1.001;

static double load_of(const Population *run, const char *name) {
    const Label *label = labels_find(run->labels, name);
    if (label && text_equal(label->text, "inf")) {
        return INFINITY;
    }
    return label && label->number > 0 ? label->number : NAN;
}

static double burstiness_of(const Population *run) {
    const Fact *fact = population_fact(run, "burstiness");
    Decimal shape;
    bool is_number = fact && decimal_scan(fact->value, fact->value + strlen(fact->value), &shape);
    return is_number && shape.value > 0 ? shape.value : 1;
}

static void read_load(Case *run) {
    const Label *rate = labels_find(run->run->labels, "request_rate");
    run->cap = load_of(run->run, "concurrency");
    run->rate = load_of(run->run, "request_rate");
    run->burstiness = burstiness_of(run->run);
    run->is_ramp = (rate && isnan(rate->number) && !isinf(run->rate)) ||
                   population_fact(run->run, "ramp_up_strategy");
}

static void read_totals(Case *run) {
    const Population *own = run->run;
    const Population *summary = own->summary;
    bool is_counted_there = summary && (own->is_partial || isnan(own->counts.ok));
    bool is_timed_there = summary && (own->is_partial || isnan(own->duration));
    run->counts = is_counted_there ? summary->counts : own->counts;
    run->duration = is_timed_there ? summary->duration : own->duration;
    run->sent = run->counts.ok + fmax(run->counts.failed, 0) + fmax(run->counts.incomplete, 0);
}

/* Some sources time the planned arrival, and others the sending. The lag is still to be added
 * only if the requests then fit in the duration. */
static bool lag_follows_arrival(const Case *run) {
    double first = NAN;
    double last = NAN;
    for (size_t row = 0; row < run->request_count; row++) {
        first = fmin(first, series_at(run->arrivals, row));
        last = fmax(last, case_sent_at(run, row) + series_at(run->e2es, row));
    }
    return last - first <= run->duration * SAME_SPAN;
}

typedef struct Sending {
    double time;
    size_t row;
} Sending;

static int compare_sendings(const void *a, const void *b) {
    return compare_numbers(((const Sending *)a)->time, ((const Sending *)b)->time);
}

static const size_t *order_of_sending(const Case *run) {
    size_t *order = arena_alloc_raw(run->scratch, run->request_count, sizeof *order);
    Arena *work = arena_child(run->scratch);
    Sending *sendings = arena_alloc_raw(work, run->request_count, sizeof *sendings);
    for (size_t row = 0; row < run->request_count; row++) {
        sendings[row] = (Sending){case_sent_at(run, row), row};
    }
    sort_stable(work, sendings, run->request_count, sizeof *sendings, compare_sendings);
    for (size_t i = 0; i < run->request_count; i++) {
        order[i] = sendings[i].row;
    }
    arena_release(work);
    return order;
}

static void read_times(Case *run) {
    bool is_in_order = true;
    run->lags = run->lags && lag_follows_arrival(run) ? run->lags : NULL;
    run->is_timed = run->request_count > 0;
    run->has_all_ends = true;
    run->origin = INFINITY;
    for (size_t row = 0; row < run->request_count; row++) {
        double sent = case_sent_at(run, row);
        run->is_timed = run->is_timed && isfinite(sent);
        run->has_all_ends = run->has_all_ends && isfinite(series_at(run->e2es, row));
        is_in_order = is_in_order && (row == 0 || sent >= case_sent_at(run, row - 1));
        run->origin = sent < run->origin ? sent : run->origin;
    }
    run->has_all_ends =
        run->has_all_ends && run->is_timed && !(run->sent > (double)run->request_count);
    run->order = run->is_timed && !is_in_order ? order_of_sending(run) : NULL;
}

Case case_open(Arena *scratch, const Analysis *analysis, const Population *population) {
    Case run = {.scratch = scratch, .analysis = analysis, .run = population};
    read_load(&run);
    read_totals(&run);
    run.request_count = population->is_partial ? 0 : population->row_count;
    run.arrivals = population_series(population, METRIC_ARRIVAL.key);
    run.lags = population_series(population, METRIC_ADMISSION_LAG.key);
    run.ttfts = run_series(population, METRIC_TTFT.key);
    run.first_outputs = run_series(population, METRIC_FIRST_OUTPUT.key);
    run.e2es = run_series(population, METRIC_E2E.key);
    run.inputs = run_series(population, METRIC_INPUT_TOKENS.key);
    run.outputs = run_series(population, METRIC_OUTPUT_TOKENS.key);
    read_times(&run);
    return run;
}

size_t case_in_flight_at(const Case *run, double time) {
    size_t count = 0;
    for (size_t row = 0; row < run->request_count; row++) {
        double sent = case_sent_at(run, row) - run->origin;
        count += sent <= time && sent + series_at(run->e2es, row) > time;
    }
    return count;
}

bool case_has_rate(const Case *run) {
    return isfinite(run->rate) && !run->is_ramp;
}

double case_schedule_noise(const Case *run) {
    return 1 / sqrt(run->sent * fmin(run->burstiness, 1));
}

bool case_shows(const Case *run, Trap trap) {
    return run->sightings[trap] == SIGHTING_FOUND;
}

const Series *case_gaps(const Case *run) {
    const Series *gaps = population_series(run->run, METRIC_ITL.key);
    return gaps && gaps->row_starts && run->request_count > 0 ? gaps : NULL;
}

Gaps gaps_of_row(const Series *gaps, size_t row) {
    size_t start = gaps->row_starts[row];
    return (Gaps){gaps->values + start, gaps->row_starts[row + 1] - start};
}
