/* An open loop whose queue grows. A sound queue wanders by about the square root of the requests
 * that pass through it, so growth counts only beyond that. */
#include "analysis/diagnoses/symptom.h"
#include "base/text.h"
#include "caveats/diagnoses.h"

#include <math.h>

enum {
    LEAST_REQUESTS = 20,
    LEAST_FOR_PILE_UP = 100,
    QUARTERS = 4
};

static const double LEAST_CLIMB = 2;    /* the last quarter's wait over the first's */
static const double LEAST_SLOPE = 0.05; /* wait gained, for each unit of time */
static const double BURST_SLOPE = 20;   /* beyond this, all was sent at once */
static const double LEAST_CROWDING = 1.5;
static const double STILL_CROWDING = 1.05;
static const double QUEUE_WALK = 1.2; /* times the root of the requests */
static const double STATED_QUEUE_WALK = 1.6;
static const double PILE_UP_SHARE = 0.6; /* of the offered rate */
static const double UNPROVEN_SHARE = 0.8;

/* Medians over a stretch of the successful requests. */
typedef struct Stretch {
    double wait;
    double length; /* the tokens that the wait grows with by itself */
    double sent;
} Stretch;

static double wait_of(Request request, const Metric *metric) {
    return metric == &METRIC_TTFT ? request.ttft : request.e2e;
}

static Stretch stretch_of(const Case *run, const Metric *metric, size_t part, size_t parts) {
    size_t from = run->request_count * part / parts;
    size_t to = run->request_count * (part + 1) / parts;
    Case work = *run;
    work.scratch = arena_child(run->scratch);
    NumberList waits = {0};
    double tokens = 0;
    for (size_t i = from; i < to; i++) {
        Request request = case_request(run, i);
        bool is_censored = !request.is_ok && metric == &METRIC_TTFT;
        case_collect(&work, &waits, is_censored ? NAN : wait_of(request, metric));
        tokens += fmax(metric == &METRIC_TTFT ? request.input_tokens : request.output_tokens, 1);
    }
    Stretch stretch = {case_median(&work, waits), tokens / (double)(to - from),
                       case_request(run, (from + to) / 2).sent};
    arena_release(work.scratch);
    return stretch;
}

static double served_rate(const Case *run) {
    double rate = MS_PER_SECOND * run->counts.ok / run->duration;
    return isfinite(rate) ? rate : case_figure(run, &METRIC_REQUEST_THROUGHPUT, "value");
}

static double offered_rate(const Case *run) {
    return case_has_rate(run) ? run->rate : population_arrival_rate(run->run);
}

static double crowding_between(const Case *run, Stretch earlier, Stretch later) {
    return (double)case_in_flight_at(run, later.sent) /
           (double)case_in_flight_at(run, earlier.sent);
}

static bool climbs(const Case *run, const Metric *metric) {
    Stretch first = stretch_of(run, metric, 0, QUARTERS);
    Stretch last = stretch_of(run, metric, QUARTERS - 1, QUARTERS);
    double growth = last.wait - first.wait;
    double slope = growth / (last.sent - first.sent);
    double pace = (double)run->request_count * 3 / QUARTERS / (last.sent - first.sent + growth);
    if (!(last.wait > LEAST_CLIMB * first.wait * fmax(last.length / first.length, 1)) ||
        slope < LEAST_SLOPE || (slope > BURST_SLOPE && !case_has_rate(run)) ||
        growth * pace < QUEUE_WALK * sqrt((double)run->request_count)) {
        return false;
    }
    double second = stretch_of(run, metric, 1, QUARTERS).wait;
    Stretch third = stretch_of(run, metric, 2, QUARTERS);
    /* A closed loop that does not state its concurrency comes to keep the same number in flight. */
    bool is_open = case_has_rate(run) || (crowding_between(run, first, last) > LEAST_CROWDING &&
                                          crowding_between(run, third, last) > STILL_CROWDING);
    return is_open && third.wait > fmax(first.wait, second) && last.wait > third.wait;
}

static void describe_rates(const Case *run, Symptom *symptom, const CaveatType *type) {
    double offered = offered_rate(run);
    symptom->caveat.type = type;
    symptom->caveat.arguments[0] = symptom_words(symptom, "", served_rate(run));
    symptom->caveat.arguments[1] =
        symptom_draw(symptom, "offered_rate", "offered", "requests/s", offered);
    symptom_draw(symptom, "completed_rate", "completed", "requests/s", served_rate(run));
    symptom->exhibit.caption = "The rate that was offered, and the rate that was completed.";
    symptom->gravity = offered / served_rate(run);
}

static Sighting overloaded(const Case *run, Symptom *symptom, const CaveatType *type) {
    describe_rates(run, symptom, type);
    symptom->spoiled = FIGURES_LATENCY;
    symptom->harm = HARM_NO_WIN;
    symptom->marked = FIGURES_RATE;
    return SIGHTING_FOUND;
}

static Sighting describe_climb(const Case *run, Symptom *symptom, const Metric *metric) {
    const char **arguments = symptom->caveat.arguments;
    arguments[2] = metric->title;
    arguments[3] = symptom_cite(symptom, "first_half_wait", "median wait in the first half", "ms",
                                stretch_of(run, metric, 0, 2).wait);
    arguments[4] = symptom_cite(symptom, "second_half_wait", "median wait in the second half", "ms",
                                stretch_of(run, metric, 1, 2).wait);
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        symptom_plot_request(symptom, run, i, request.is_ok ? wait_of(request, metric) : NAN, true);
    }
    overloaded(run, symptom, &CAVEAT_QUEUE_GROWS);
    symptom->exhibit.y_title = text_format(symptom->arena, "%s (ms)", metric->title);
    symptom->exhibit.caption = "The later a request was sent, the longer it waited.";
    return SIGHTING_FOUND;
}

/* In ms: the time that the stated rate takes to send the requests. */
static double schedule_of(const Case *run) {
    return MS_PER_SECOND * run->sent / run->rate;
}

static double longest_wait(const Case *run) {
    double tail = case_tail(run, &METRIC_TTFT);
    return isnan(tail) ? 2 * case_typical(run, &METRIC_TTFT) : tail;
}

/* A growing queue spreads TTFT evenly up to its tail, and the run overruns by about that tail. */
static bool states_a_queue(const Case *run) {
    double schedule = schedule_of(run);
    double tail = longest_wait(run);
    double mean = case_figure(run, &METRIC_TTFT, "mean");
    mean = isnan(mean) ? case_typical(run, &METRIC_TTFT) : mean;
    double overrun = run->duration - schedule - (case_mean_e2e(run) - mean);
    bool is_even = mean > tail / 5 && mean < tail * 3 / 4;
    return is_even && tail > LEAST_SLOPE * schedule &&
           tail * run->sent / run->duration > STATED_QUEUE_WALK * sqrt(run->sent) &&
           overrun > fmax(tail / 2, schedule * case_schedule_noise(run));
}

static bool completes_under(const Case *run, double share) {
    double schedule = schedule_of(run);
    return run->duration > schedule / share &&
           run->duration > schedule * (1 + 3 * case_schedule_noise(run));
}

/* A server that admits everything has no queue: its streams hold each other up instead. */
static double crowding_of(const Case *run) {
    double pace = case_figure(run, &METRIC_TPOT, "mean");
    if (isnan(pace)) {
        pace = (case_mean_e2e(run) - case_typical(run, &METRIC_TTFT)) / (case_mean_output(run) - 1);
    }
    return pace / case_figure(run, &METRIC_ITL, "p50");
}

static Sighting detect_from_totals(const Case *run, Symptom *symptom) {
    const char **arguments = symptom->caveat.arguments;
    bool has_enough = run->sent >= LEAST_REQUESTS;
    if (!run->is_timed && has_enough && states_a_queue(run)) {
        arguments[2] =
            symptom_cite(symptom, "longest_wait", "the longest wait", "ms", longest_wait(run));
        return overloaded(run, symptom, &CAVEAT_STATED_QUEUE);
    }
    if (!completes_under(run, UNPROVEN_SHARE)) {
        return has_enough && run->duration > 0 ? SIGHTING_CLEAR : SIGHTING_CANNOT_TELL;
    }
    if (isnan(case_mean_e2e(run)) || case_shows(run, TRAP_IDLE_TIME) ||
        case_shows(run, TRAP_STRAGGLER)) {
        return SIGHTING_CANNOT_TELL;
    }
    arguments[2] = symptom_cite(symptom, "mean_reply_time", "mean E2E", "ms", case_mean_e2e(run));
    arguments[3] = symptom_cite(symptom, "sending_time", "time of sending", "ms", schedule_of(run));
    if (run->sent >= LEAST_FOR_PILE_UP && completes_under(run, PILE_UP_SHARE) &&
        crowding_of(run) > LEAST_CROWDING && case_mean_e2e(run) > schedule_of(run) / 2) {
        return overloaded(run, symptom, &CAVEAT_PILE_UP);
    }
    describe_rates(run, symptom, &CAVEAT_RATE_NOT_COMPLETED);
    symptom->marked = FIGURES_RATE " ttft e2e";
    return SIGHTING_CANNOT_TELL;
}

Sighting detect_saturated(const Case *run, Symptom *symptom) {
    bool is_closed = !case_has_rate(run) && (!isnan(run->cap) || !isnan(run->rate));
    if (is_closed || run->is_ramp) {
        return SIGHTING_NOT_APPLICABLE;
    }
    bool has_timeline = run->is_timed && run->request_count >= LEAST_REQUESTS;
    if (has_timeline && climbs(run, &METRIC_TTFT)) {
        return describe_climb(run, symptom, &METRIC_TTFT);
    }
    if (has_timeline && climbs(run, &METRIC_E2E)) {
        return describe_climb(run, symptom, &METRIC_E2E);
    }
    if (case_has_rate(run) && !case_shows(run, TRAP_LOAD_NOT_REACHED)) {
        return detect_from_totals(run, symptom);
    }
    return has_timeline ? SIGHTING_CLEAR : SIGHTING_CANNOT_TELL;
}
