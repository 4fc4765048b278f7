/* A duration that holds time in which no request was in flight. An open loop idles between
 * arrivals, so only a pause that its arrivals do not explain counts. */
#include "analysis/diagnoses/symptom.h"
#include "base/text.h"
#include "caveats/diagnoses.h"
#include "stats/portable_math.h"

#include <math.h>

enum {
    LEAST_REQUESTS = 4,
    LEAST_FOR_INNER_PAUSE = 20
};

static const double LEAST_SHARE = 0.2; /* of the duration */
static const double LEAST_IDLE = 500;  /* ms */
static const double RARITY = 9;        /* a pause so long comes once in e^9 Poisson runs */
static const double STATED_SHARE = 0.5;
static const double SCHEDULES = 10; /* a duration of so many is no mere lateness */

typedef struct Timeline {
    double span;  /* from the first start to the last end */
    double pause; /* the longest within that */
    double last_sent;
} Timeline;

static Timeline timeline_of(const Case *run) {
    Timeline line = {0};
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        line.pause = fmax(line.pause, request.sent - line.span);
        line.span = fmax(line.span, request.sent + request.e2e);
        line.last_sent = request.sent;
    }
    return line;
}

static const char *rate_over(const Case *run, Symptom *symptom, double time) {
    double throughput = case_throughput(run);
    bool has_tokens = throughput > 0;
    double rate = has_tokens ? throughput : MS_PER_SECOND * run->counts.ok / run->duration;
    return symptom_cite(symptom, "active_throughput", "throughput without the idle time",
                        has_tokens ? "tokens/s" : "requests/s", rate * run->duration / time);
}

static Sighting idled(const Case *run, Symptom *symptom, const CaveatType *type, double active) {
    symptom->caveat.type = type;
    symptom->caveat.arguments[1] =
        symptom_draw(symptom, "whole_duration", "duration", "ms", run->duration);
    symptom->caveat.arguments[0] =
        symptom_draw(symptom, "idle_time", "nothing in flight", "ms", run->duration - active);
    symptom->exhibit.caption = "The duration, and the part of it with no request in flight.";
    symptom->gravity = run->duration / active;
    symptom->spoiled = FIGURES_RATE " mean_in_flight";
    symptom->marked = "duration";
    symptom->harm = HARM_VOID;
    return SIGHTING_FOUND;
}

static Sighting detect_from_times(const Case *run, Symptom *symptom) {
    Timeline line = timeline_of(run);
    double count = (double)run->request_count;
    double spacing = (line.last_sent - line.pause) / (count - 1) / fmin(run->burstiness, 1);
    bool is_closed = !case_has_rate(run) && !run->is_ramp && !isnan(run->cap);
    double chance_edge = is_closed ? 0 : RARITY * spacing;
    double chance_pause = chance_edge + (is_closed ? 0 : portable_log(count) * spacing);
    bool has_pause = line.pause > chance_pause && !run->is_ramp &&
                     (is_closed || run->request_count >= LEAST_FOR_INNER_PAUSE);
    double active = line.span - (has_pause ? line.pause : 0);
    double idle = run->duration - active;
    if (!(active > 0) || idle < fmax(LEAST_SHARE * run->duration, fmax(LEAST_IDLE, chance_edge))) {
        return SIGHTING_CLEAR;
    }
    idled(run, symptom, &CAVEAT_IDLE_TIME, active);
    symptom->caveat.arguments[2] = rate_over(run, symptom, active);
    return SIGHTING_FOUND;
}

/* Even one after another, the requests would not fill the duration. */
static Sighting detect_from_totals(const Case *run, Symptom *symptom) {
    double busy = case_mean_e2e(run) * run->counts.ok;
    double schedule = case_has_rate(run) ? MS_PER_SECOND * run->sent / run->rate : 0;
    bool states_load = !run->is_ramp && !(isnan(run->cap) && isnan(run->rate));
    if (isnan(busy) || !states_load || run->sent > run->counts.ok) {
        return SIGHTING_CANNOT_TELL;
    }
    if (busy > STATED_SHARE * run->duration || SCHEDULES * schedule > run->duration ||
        run->duration - busy < LEAST_IDLE) {
        return SIGHTING_CANNOT_TELL;
    }
    idled(run, symptom, &CAVEAT_STATED_IDLE_TIME, busy + schedule);
    double expected = fmax(schedule, busy / fmin(run->cap, run->sent));
    symptom->caveat.arguments[2] = rate_over(run, symptom, expected);
    return SIGHTING_FOUND;
}

Sighting detect_idle_time(const Case *run, Symptom *symptom) {
    if (!(run->duration > 0) || !(run->counts.ok >= LEAST_REQUESTS)) {
        return SIGHTING_CANNOT_TELL;
    }
    return run->has_all_ends ? detect_from_times(run, symptom) : detect_from_totals(run, symptom);
}
