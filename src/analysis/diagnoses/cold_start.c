/* First requests that are far slower than the rest. Requests that start together queue for their
 * prompts to be read. That opening burst is usual, and gets a mere remark, unless it is a sliver
 * of the run and still makes up the whole tail. */
#include "analysis/diagnoses/symptom.h"
#include "base/text.h"
#include "caveats/diagnoses.h"

#include <math.h>

enum {
    LEAST_LATER = 6,
    LEAST_REPETITIONS = 3
};

static const double SLOW = 3;           /* times the median, and times the later p95 */
static const double LEAST_DELAY = 100;  /* ms */
static const double BURST_MARGIN = 1.5; /* times the reading of all its prompts in turn */
static const double REMARKED_LIFT = 2;  /* of p99 */
static const double GRAVE_LIFT = 5;
static const double SLIVER = 0.05;
static const double SLOW_REPETITION = 0.8; /* of the slowest other */

typedef struct Opening {
    const Metric *metric;
    size_t together; /* the requests that started at once */
    size_t count;    /* those, and the slow ones that follow */
    NumberList later;
    NumberList later_e2es;
} Opening;

static double wait_at(const Case *run, const Metric *metric, size_t index) {
    Request request = case_request(run, index);
    double wait = metric == &METRIC_TTFT ? request.ttft : request.e2e;
    return request.is_ok ? wait : NAN;
}

static size_t count_together(const Case *run, double typical) {
    size_t count = 0;
    while (count < run->request_count && case_request(run, count).sent < typical) {
        count++;
    }
    if (run->is_timed || case_has_rate(run)) {
        return count > 0 ? count : 1;
    }
    return isnan(run->cap) && !isinf(run->rate)
               ? 0
               : (size_t)fmin(run->cap, (double)run->request_count);
}

static Opening opening_of(const Case *run, const Metric *metric) {
    double typical = case_typical(run, metric);
    Opening opening = {.metric = metric, .together = count_together(run, typical)};
    opening.count = opening.together;
    while (opening.count < run->request_count &&
           wait_at(run, metric, opening.count) > SLOW * typical) {
        opening.count++;
    }
    opening.together = opening.together > 0 ? opening.together : opening.count;
    return opening;
}

/* Whether nothing stands out so far, which saves a copy of every later request. */
static bool is_unremarkable(const Case *run, const Opening *opening) {
    double slowest = 0;
    for (size_t i = 0; i < opening->count; i++) {
        slowest = fmax(slowest, wait_at(run, opening->metric, i));
    }
    return !(slowest > REMARKED_LIFT * case_typical(run, opening->metric));
}

static void gather_later(const Case *run, Opening *opening) {
    for (size_t i = opening->count; i < run->request_count; i++) {
        case_collect(run, &opening->later, wait_at(run, opening->metric, i));
        case_collect(run, &opening->later_e2es, wait_at(run, &METRIC_E2E, i));
    }
}

/* Even the quickest of the first requests waited longer than their lengths and number explain. */
static bool starts_cold(const Case *run, const Opening *opening) {
    const Metric *length =
        opening->metric == &METRIC_TTFT ? &METRIC_INPUT_TOKENS : &METRIC_OUTPUT_TOKENS;
    double usual_length = case_typical(run, length);
    double quickest = NAN;
    double work = 0;
    for (size_t i = 0; i < opening->together; i++) {
        Request request = case_request(run, i);
        double tokens =
            length == &METRIC_INPUT_TOKENS ? request.input_tokens : request.output_tokens;
        quickest = fmin(quickest, wait_at(run, opening->metric, i));
        work += fmax(tokens / usual_length, 1);
    }
    double median = case_median(run, opening->later);
    /* Behind a standing queue, a prompt takes far less than TTFT: at most its share of the run. */
    double turn = fmin(median, run->duration > 0 ? run->duration / run->counts.ok : NAN);
    return quickest > SLOW * case_percentile(run, opening->later, 95) &&
           quickest > BURST_MARGIN * work * turn && quickest > median + LEAST_DELAY;
}

static void describe(const Case *run, Symptom *symptom, const Opening *opening,
                     const CaveatType *type) {
    Arena *arena = symptom->arena;
    const Metric *metric = opening->metric;
    const char **arguments = symptom->caveat.arguments;
    const char *count =
        symptom_cite(symptom, "opening_requests", "first requests", "", (double)opening->count);
    symptom->caveat.type = type;
    arguments[0] = opening->count == 1 ? "request" : text_format(arena, "%s requests", count);
    arguments[1] = metric->title;
    arguments[2] = symptom_words(symptom, "ms", case_figure(run, metric, "p99"));
    arguments[3] = symptom_cite(symptom, "later_p99", "p99 without them", "ms",
                                case_percentile(run, opening->later, 99));
    arguments[4] = symptom_cite(symptom, "later_max", "the highest without them", "ms",
                                case_percentile(run, opening->later, 100));
    arguments[5] = symptom_cite(symptom, "later_mean", "the mean without them", "ms",
                                case_mean(run, opening->later));
    const char *moved = symptom_moved_figures(symptom, run, metric, opening->later);
    const char *ends = symptom_moved_figures(symptom, run, &METRIC_E2E, opening->later_e2es);
    symptom->spoiled = text_format(arena, "%s%s", moved, ends);
    for (size_t i = 0; i < run->request_count; i++) {
        symptom_plot_request(symptom, run, i, wait_at(run, metric, i), i < opening->count);
    }
    symptom->exhibit.y_title = text_format(arena, "%s (ms)", metric->title);
    symptom->exhibit.caption = "The first requests, and the later ones.";
    symptom->exhibit.names[0] = "Later";
    symptom->exhibit.names[1] = "First";
}

static Sighting detect_in_requests(const Case *run, Symptom *symptom, const Metric *metric) {
    Opening opening = opening_of(run, metric);
    if (run->request_count < opening.count + LEAST_LATER ||
        2 * opening.count > run->request_count) {
        return SIGHTING_CANNOT_TELL;
    }
    if (is_unremarkable(run, &opening)) {
        return SIGHTING_CLEAR;
    }
    gather_later(run, &opening);
    if (opening.later.count < LEAST_LATER) {
        return SIGHTING_CANNOT_TELL;
    }
    double lift = case_figure(run, metric, "p99") / case_percentile(run, opening.later, 99);
    symptom->gravity = lift;
    if (starts_cold(run, &opening)) {
        describe(run, symptom, &opening, &CAVEAT_COLD_START);
        symptom->harm = HARM_VOID;
        return SIGHTING_FOUND;
    }
    if (opening.together < 2 || !(lift > REMARKED_LIFT)) {
        return SIGHTING_CLEAR;
    }
    bool is_grave =
        lift > GRAVE_LIFT && (double)opening.count < SLIVER * (double)run->request_count;
    describe(run, symptom, &opening, is_grave ? &CAVEAT_TAIL_IS_BURST : &CAVEAT_OPENING_BURST);
    symptom->harm = is_grave ? HARM_OTHER_LOAD : HARM_NONE;
    return is_grave ? SIGHTING_FOUND : SIGHTING_CLEAR;
}

/* Rows that have a rate and no latency are repetitions of one test. */
static const Series *rate_of_repetitions(const Case *run) {
    for (size_t i = 0; i < run->run->series.count; i++) {
        const Series *series = run->run->series.items[i];
        if (series->is_aligned && !series->is_audit_only &&
            series->metric->better == BETTER_HIGHER) {
            return series;
        }
    }
    return NULL;
}

static Sighting detect_in_repetitions(const Case *run, Symptom *symptom, const Series *rates) {
    const Metric *metric = rates->metric;
    NumberList later = {0};
    for (size_t row = 1; row < run->request_count; row++) {
        case_collect(run, &later, rates->values[row]);
    }
    double first = rates->values[0];
    double slowest = case_percentile(run, later, 0);
    double range = case_percentile(run, later, 100) - slowest;
    if (!(first < SLOW_REPETITION * slowest && slowest - first > SLOW * range)) {
        return SIGHTING_CLEAR;
    }
    const char **arguments = symptom->caveat.arguments;
    symptom->caveat.type = &CAVEAT_COLD_REPETITION;
    symptom_name_request(symptom, run->run, 0);
    arguments[0] = symptom_cite(symptom, "first_rate", "first repetition", metric->unit, first);
    arguments[1] = symptom_words(symptom, "", (double)later.count);
    arguments[2] = symptom_cite(symptom, "later_mean", "the mean without it", metric->unit,
                                case_mean(run, later));
    arguments[3] = symptom_words(symptom, metric->unit, case_figure(run, metric, "mean"));
    arguments[4] = symptom_words(symptom, metric->unit, case_figure(run, metric, "p50"));
    for (size_t row = 0; row < run->request_count; row++) {
        symptom_plot(symptom, (double)row + 1, rates->values[row], row == 0);
    }
    symptom->exhibit.x_title = "Repetition";
    symptom->exhibit.y_title = text_format(symptom->arena, "Rate (%s)", metric->unit);
    symptom->exhibit.caption = "The rate of each repetition.";
    symptom->gravity = slowest / first;
    symptom->spoiled =
        text_format(symptom->arena, "%s.mean %s.std %s.min", metric->key, metric->key, metric->key);
    symptom->harm = HARM_VOID;
    return SIGHTING_FOUND;
}

Sighting detect_cold_start(const Case *run, Symptom *symptom) {
    if (run->request_count < LEAST_REPETITIONS) {
        return SIGHTING_CANNOT_TELL;
    }
    if (!isnan(case_figure(run, &METRIC_TTFT, "p50")) && run->ttfts) {
        return detect_in_requests(run, symptom, &METRIC_TTFT);
    }
    if (run->e2es && !isnan(case_figure(run, &METRIC_E2E, "p50"))) {
        return detect_in_requests(run, symptom, &METRIC_E2E);
    }
    const Series *rates = rate_of_repetitions(run);
    return rates ? detect_in_repetitions(run, symptom, rates) : SIGHTING_CANNOT_TELL;
}
