/* A stated concurrency that was never in flight. For a stated rate, see rate_not_reached.c. */
#include "analysis/diagnoses/symptom.h"
#include "base/sort.h"
#include "caveats/diagnoses.h"

#include <math.h>

static const double LEAST_REQUESTS = 20; /* fewer are a smoke test, over before the load builds */
static const double PEAK_SHARE = 0.9;    /* of the stated concurrency */
static const double MEAN_SHARE = 0.7;
static const double TURNAROUND = 4;      /* requests that a client which sends in waves may lack */
static const double MOST_UNTIMED = 0.02; /* failures, whose time in flight is not stated */
static const double UNSTATED_TAIL = 8;   /* times the mean E2E */

static size_t peak_in_flight(const Case *run) {
    NumberList ends = {0};
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        case_collect(run, &ends, request.sent + request.e2e);
    }
    sort_numbers(run->scratch, ends.items, ends.count);
    size_t ended = 0;
    size_t peak = 0;
    for (size_t i = 0; i < run->request_count; i++) {
        double sent = case_request(run, i).sent;
        while (ended < i && ends.items[ended] <= sent) {
            ended++;
        }
        peak = i + 1 - ended > peak ? i + 1 - ended : peak;
    }
    return peak;
}

/* Most runs fill up at once, which saves sorting their ends. */
static bool opens_full(const Case *run) {
    size_t last = (size_t)fmin(run->cap, (double)run->request_count) - 1;
    return (double)case_in_flight_at(run, case_request(run, last).sent) >= PEAK_SHARE * run->cap;
}

static Sighting fell_short(const Case *run, Symptom *symptom, const CaveatType *type,
                           double reached) {
    bool is_mean = type == &CAVEAT_FEW_IN_FLIGHT_ON_AVERAGE;
    symptom->caveat.type = type;
    symptom->caveat.arguments[0] =
        symptom_draw(symptom, "stated_concurrency", "stated concurrency", "", run->cap);
    symptom->caveat.arguments[1] =
        symptom_draw(symptom, is_mean ? "mean_reached" : "most_in_flight",
                     is_mean ? "in flight on average" : "in flight at most", "", reached);
    symptom->exhibit.caption = "The stated concurrency, and the requests that were in flight.";
    symptom->gravity = run->cap / reached;
    symptom->spoiled = FIGURES_LATENCY " " FIGURES_RATE;
    symptom->harm = HARM_OTHER_LOAD;
    return SIGHTING_FOUND;
}

/* By Little's law. The run is given the time of its longest reply to drain in. */
static Sighting detect_from_totals(const Case *run, Symptom *symptom) {
    double mean = case_mean_e2e(run);
    double longest = fmax(case_figure(run, &METRIC_E2E, "max"), case_tail(run, &METRIC_E2E));
    double steady = run->duration - (isnan(longest) ? UNSTATED_TAIL * mean : longest);
    double busy = mean * run->counts.ok;
    if (isnan(busy + steady) || run->sent - run->counts.ok > MOST_UNTIMED * run->sent ||
        case_shows(run, TRAP_IDLE_TIME)) {
        return SIGHTING_CANNOT_TELL;
    }
    if (busy >= MEAN_SHARE * run->cap * steady) {
        return SIGHTING_CLEAR;
    }
    double in_flight = busy / run->duration;
    return run->cap - in_flight < TURNAROUND
               ? SIGHTING_CANNOT_TELL
               : fell_short(run, symptom, &CAVEAT_FEW_IN_FLIGHT_ON_AVERAGE, in_flight);
}

Sighting detect_load_not_reached(const Case *run, Symptom *symptom) {
    if (run->is_ramp) {
        return SIGHTING_NOT_APPLICABLE;
    }
    if (case_has_rate(run) || (run->lags && isnan(run->cap))) {
        return detect_rate_not_reached(run, symptom);
    }
    if (!(run->cap >= 1) || isinf(run->cap)) {
        return isinf(run->rate) ? SIGHTING_NOT_APPLICABLE : SIGHTING_CANNOT_TELL;
    }
    /* Rows with no time base may be a mere sample of their run. */
    bool is_whole = run->duration > 0 || case_throughput(run) > 0;
    if (is_whole && run->counts.ok > 0 && run->sent < PEAK_SHARE * run->cap) {
        return fell_short(run, symptom, &CAVEAT_TOO_FEW_PROMPTS, run->sent);
    }
    if (run->has_all_ends && opens_full(run)) {
        return SIGHTING_CLEAR;
    }
    if (!(run->sent >= LEAST_REQUESTS)) {
        return SIGHTING_CANNOT_TELL;
    }
    if (!run->has_all_ends) {
        return detect_from_totals(run, symptom);
    }
    double peak = (double)peak_in_flight(run);
    return peak < PEAK_SHARE * run->cap ? fell_short(run, symptom, &CAVEAT_FEW_IN_FLIGHT, peak)
                                        : SIGHTING_CLEAR;
}
