/* One request, or very few, that ran on long after the rest, and so set the duration. */
#include "analysis/diagnoses/symptom.h"
#include "base/text.h"
#include "caveats/diagnoses.h"

#include <math.h>

enum {
    LEAST_REQUESTS = 10,
    MOST_STRAGGLERS = 3,
    REQUESTS_FOR_EACH = 20 /* further straggler */
};

static const double LEAST_SHARE = 0.4; /* of the run */
static const double LEAST_LENGTH = 8;  /* times the median E2E */

typedef struct Ending {
    double time;
    size_t index;
} Ending;

/* Latest first. */
static void find_last_endings(const Case *run, Ending last[MOST_STRAGGLERS + 1]) {
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        Ending ending = {request.sent + request.e2e, i};
        for (size_t k = 0; k <= MOST_STRAGGLERS; k++) {
            if (ending.time > last[k].time) {
                Ending earlier = last[k];
                last[k] = ending;
                ending = earlier;
            }
        }
    }
}

/* Each reply's tokens are spread evenly from its first token to its end. */
static double throughput_until(const Case *run, double time) {
    double tokens = 0;
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        double wait = fmax(request.ttft, 0);
        double share = (time - request.sent - wait) / (request.e2e - wait);
        if (request.is_ok && share > 0) {
            tokens += (run->outputs ? fmax(request.output_tokens, 0) : 1) * fmin(share, 1);
        }
    }
    return MS_PER_SECOND * tokens / time;
}

static void describe(const Case *run, Symptom *symptom, const Ending last[], size_t count,
                     double alone_from) {
    const char **arguments = symptom->caveat.arguments;
    double last_sent = case_request(run, run->request_count - 1).sent;
    double until = last_sent > alone_from / 2 ? last_sent : alone_from;
    double share = (last[0].time - alone_from) / last[0].time;
    symptom->caveat.type = &CAVEAT_STRAGGLER;
    arguments[0] = count == 1 ? "One request" : text_format(symptom->arena, "%zu requests", count);
    arguments[1] = symptom_cite(symptom, "share_alone", "share of the run", "%", 100 * share);
    arguments[2] = symptom_name_request(symptom, run->run, case_request(run, last[0].index).row);
    arguments[3] = symptom_cite(symptom, "alone_from", "end of the others", "ms", alone_from);
    arguments[4] = symptom_cite(symptom, "alone_until", "its end", "ms", last[0].time);
    arguments[5] = symptom_words(symptom, "ms", until);
    arguments[6] =
        symptom_cite(symptom, "loaded_throughput", "throughput under load",
                     run->outputs ? "tokens/s" : "requests/s", throughput_until(run, until));
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        double end = request.sent + request.e2e;
        symptom_plot_request(symptom, run, i, end / MS_PER_SECOND, end > alone_from);
    }
    symptom->exhibit.y_title = "Ended (s)";
    symptom->exhibit.caption = "When each request was sent, and when it ended.";
    symptom->exhibit.names[0] = "The others";
    symptom->exhibit.names[1] = "Ran alone";
    symptom->gravity = share;
    symptom->spoiled = FIGURES_RATE;
    symptom->marked = "duration";
    symptom->harm = HARM_VOID;
}

Sighting detect_straggler(const Case *run, Symptom *symptom) {
    if (run->cap == 1) {
        return SIGHTING_NOT_APPLICABLE;
    }
    if (!run->is_timed || !run->e2es || run->request_count < LEAST_REQUESTS) {
        return SIGHTING_CANNOT_TELL;
    }
    Ending last[MOST_STRAGGLERS + 1] = {{0}};
    find_last_endings(run, last);
    double last_sent = case_request(run, run->request_count - 1).sent;
    double median = case_typical(run, &METRIC_E2E);
    for (size_t count = 1;
         count <= MOST_STRAGGLERS && (count - 1) * REQUESTS_FOR_EACH <= run->request_count;
         count++) {
        double alone_from = fmax(last[count].time, last_sent);
        double alone = last[count - 1].time - alone_from;
        if (alone_from > 0 && alone > LEAST_SHARE * last[0].time && alone > LEAST_LENGTH * median) {
            describe(run, symptom, last, count, alone_from);
            return SIGHTING_FOUND;
        }
    }
    return SIGHTING_CLEAR;
}
