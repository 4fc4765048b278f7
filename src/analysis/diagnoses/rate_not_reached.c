/* A stated rate at which requests were not sent. */
#include "analysis/diagnoses/symptom.h"
#include "analysis/objective.h"
#include "base/text.h"
#include "caveats/diagnoses.h"

#include <math.h>

enum {
    LEAST_REQUESTS = 10
};

static const double LEAST_STRETCH = 1.15; /* of the time of sending */
static const double DEVIATIONS = 3.5;
static const double CAP_SHARE = 0.75;  /* the cap binds when this share of it is in flight */
static const double UNSTATED_TAIL = 8; /* times the mean E2E */

/* The stretch that chance does not give a schedule: Wilson and Hilferty's gamma quantile. */
static double least_stretch(const Case *run) {
    double noise = case_schedule_noise(run);
    double root = 1 - noise * noise / 9 + DEVIATIONS * noise / 3;
    return fmax(root * root * root, LEAST_STRETCH);
}

static double lateness_of(const Case *run, size_t index, double rate) {
    return case_request(run, index).sent - MS_PER_SECOND * (double)index / rate;
}

static bool is_capped(const Case *run) {
    return case_mean_e2e(run) * run->sent / run->duration >= CAP_SHARE * run->cap;
}

static const Series *delayed(const Case *run, const Series *times, double rate) {
    if (!times || !times->is_aligned) {
        return times;
    }
    Series *copy = arena_copy(run->scratch, times, 1, sizeof *times);
    copy->values = arena_copy(run->scratch, times->values, times->count, sizeof(double));
    for (size_t i = 0; i < run->request_count; i++) {
        copy->values[case_request(run, i).row] += fmax(lateness_of(run, i, rate), 0);
    }
    return copy;
}

/* What the objectives come to if each request's clock starts when it was due. */
static const char *judge_from_schedule(const Case *run, Symptom *symptom, double rate) {
    Slo slo = slo_parse(run->scratch, run->analysis->options);
    if (slo.objectives.count == 0 || slo_lacking_metric(&slo, run->run)) {
        return "";
    }
    Judge judge = judge_new(&slo, run->run);
    Tally as_sent = {0};
    Tally as_due = {0};
    judge_tally(&judge, &as_sent);
    judge.series[REQUEST_TTFT] = delayed(run, judge.series[REQUEST_TTFT], rate);
    judge.series[REQUEST_E2E] = delayed(run, judge.series[REQUEST_E2E], rate);
    judge_tally(&judge, &as_due);
    const char *passed = symptom_cite(symptom, "passed_from_schedule", "passes from the schedule",
                                      "", (double)as_due.passed);
    return text_format(symptom->arena,
                       " Counted from there, %s of %zu requests meet the objectives, not %zu.",
                       passed, as_due.total, as_sent.passed);
}

static Sighting fell_behind(const Case *run, Symptom *symptom, double stated, double reached) {
    const char **arguments = symptom->caveat.arguments;
    arguments[0] = symptom_draw(symptom, "offered_rate", "asked for", "requests/s", stated);
    arguments[1] = symptom_draw(symptom, "sent_rate", "reached", "requests/s", reached);
    arguments[2] = is_capped(run)
                       ? text_format(symptom->arena, "The cap of %s in flight held the client back",
                                     symptom_words(symptom, "", run->cap))
                       : "The client fell behind";
    symptom->exhibit.caption = "The rate that was asked for, and the rate that was reached.";
    symptom->gravity = stated / reached;
    symptom->spoiled = FIGURES_LATENCY " " FIGURES_RATE;
    symptom->harm = HARM_OTHER_LOAD;
    return SIGHTING_FOUND;
}

static Sighting detect_from_times(const Case *run, Symptom *symptom) {
    size_t last = run->request_count - 1;
    double stated = case_has_rate(run) ? run->rate : population_arrival_rate(run->run);
    double reached = MS_PER_SECOND * (double)last / case_request(run, last).sent;
    if (!(stated / reached > (case_has_rate(run) ? least_stretch(run) : LEAST_STRETCH))) {
        return SIGHTING_CLEAR;
    }
    NumberList waits = {0};
    for (size_t i = 0; i <= last; i++) {
        Request request = case_request(run, i);
        double late = fmax(lateness_of(run, i, stated), 0);
        double own = isnan(request.ttft) ? request.e2e : request.ttft;
        case_collect(run, &waits, request.is_ok ? own + late : NAN);
        symptom_plot_request(symptom, run, i, late, true);
    }
    const char **arguments = symptom->caveat.arguments;
    symptom->caveat.type = &CAVEAT_SENT_LATE;
    fell_behind(run, symptom, stated, reached);
    arguments[3] = symptom_cite(symptom, "last_lateness", "lateness of the last request", "ms",
                                lateness_of(run, last, stated));
    arguments[4] = run->ttfts ? METRIC_TTFT.title : METRIC_E2E.title;
    arguments[5] = symptom_cite(symptom, "wait_from_schedule", "median wait from the schedule",
                                "ms", case_median(run, waits));
    arguments[6] = judge_from_schedule(run, symptom, stated);
    symptom->exhibit.y_title = "Behind the schedule (ms)";
    symptom->exhibit.caption = "How late each request was sent, against an even schedule.";
    return SIGHTING_FOUND;
}

/* Sending cannot have ended earlier than the longest reply before the end of the run. */
static Sighting detect_from_totals(const Case *run, Symptom *symptom) {
    double tail = 2 * case_tail(run, &METRIC_E2E);
    double longest = fmax(tail, case_figure(run, &METRIC_E2E, "max"));
    longest = isnan(longest) ? UNSTATED_TAIL * case_mean_e2e(run) : longest;
    double schedule = MS_PER_SECOND * run->sent / run->rate;
    bool needs_more_than_cap = run->rate * case_mean_e2e(run) / MS_PER_SECOND > run->cap;
    if (is_capped(run) && needs_more_than_cap && run->sent > 2 * run->cap) {
        longest = case_mean_e2e(run);
    } else if (run->sent > run->counts.ok || case_shows(run, TRAP_IDLE_TIME)) {
        return SIGHTING_CANNOT_TELL;
    }
    double stretch = (run->duration - longest) / schedule;
    if (!(stretch > least_stretch(run))) {
        return isnan(stretch) ? SIGHTING_CANNOT_TELL : SIGHTING_CLEAR;
    }
    symptom->caveat.type = &CAVEAT_STATED_RATE_NOT_REACHED;
    return fell_behind(run, symptom, run->rate, MS_PER_SECOND * run->sent / run->duration);
}

Sighting detect_rate_not_reached(const Case *run, Symptom *symptom) {
    if (!(run->sent >= LEAST_REQUESTS)) {
        return SIGHTING_CANNOT_TELL;
    }
    if (run->is_timed && (double)run->request_count >= run->sent) {
        return detect_from_times(run, symptom);
    }
    return case_has_rate(run) ? detect_from_totals(run, symptom) : SIGHTING_CANNOT_TELL;
}
