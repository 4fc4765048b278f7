/* Replies that came whole, or in one burst at their end. */
#include "analysis/diagnoses/symptom.h"
#include "base/text.h"
#include "caveats/diagnoses.h"

#include <math.h>

enum {
    LEAST_TOKENS = 4
};

static const double FASTEST_PACE = 0.25; /* ms a token: no model streams to one user so fast */
static const double MOST_DECODING = 0.1; /* of E2E */
static const double UNCOUNTED_DECODING = 0.002; /* the same, where tokens are not counted */
static const double LEAST_SHARE = 0.25;         /* of the replies */

static bool came_at_once(double ttft, double e2e, double tokens) {
    double decoding = e2e - ttft;
    if (isnan(tokens)) {
        return decoding < UNCOUNTED_DECODING * e2e;
    }
    return decoding < MOST_DECODING * e2e && decoding < FASTEST_PACE * (tokens - 1);
}

static bool can_be_judged(double ttft, double e2e, double tokens) {
    return ttft > 0 && ttft <= e2e * (1 + UNCOUNTED_DECODING) && !(tokens < LEAST_TOKENS);
}

static Sighting describe(const Case *run, Symptom *symptom, const char *which, double e2e) {
    const char **arguments = symptom->caveat.arguments;
    bool is_whole = !(fabs(case_figure(run, &METRIC_TPOT, "mean")) > 0);
    symptom->caveat.type = is_whole ? &CAVEAT_NOT_STREAMED : &CAVEAT_ONE_BURST;
    arguments[0] = which;
    arguments[1] =
        symptom_draw(symptom, "burst_ttft", "typical TTFT", "ms", case_typical(run, &METRIC_TTFT));
    arguments[2] = symptom_draw(symptom, "burst_e2e", "typical E2E", "ms", e2e);
    symptom->exhibit.caption = "The first token came at the end of the reply.";
    symptom->unmeasured = is_whole ? "tpot" : NULL;
    symptom->spoiled = "tpot itl decode_per_token decode_rate";
    symptom->harm = HARM_VOID;
    symptom->marked = "ttft first_output";
    return SIGHTING_FOUND;
}

static Sighting detect_from_totals(const Case *run, Symptom *symptom) {
    double ttft = case_figure(run, &METRIC_TTFT, "mean");
    double e2e = case_mean_e2e(run);
    if (!can_be_judged(ttft, e2e, case_mean_output(run))) {
        return SIGHTING_CANNOT_TELL;
    }
    if (!came_at_once(ttft, e2e, case_mean_output(run))) {
        return SIGHTING_CLEAR;
    }
    double typical = case_typical(run, &METRIC_E2E);
    return describe(run, symptom, "Replies", isnan(typical) ? e2e : typical);
}

static bool is_burst(Request request) {
    return request.is_ok && can_be_judged(request.ttft, request.e2e, request.output_tokens) &&
           came_at_once(request.ttft, request.e2e, request.output_tokens);
}

Sighting detect_not_streamed(const Case *run, Symptom *symptom) {
    if (case_shows(run, TRAP_HIDDEN_REASONING)) {
        return SIGHTING_CANNOT_TELL;
    }
    size_t judged = 0;
    size_t bursts = 0;
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        judged += request.is_ok && can_be_judged(request.ttft, request.e2e, request.output_tokens);
        bursts += is_burst(request);
    }
    if (judged == 0) {
        return detect_from_totals(run, symptom);
    }
    symptom->gravity = (double)bursts / (double)judged;
    if (symptom->gravity < LEAST_SHARE || (bursts == 1 && judged > 1)) {
        return SIGHTING_CLEAR;
    }
    const char *count = symptom_cite(symptom, "burst_replies", "such replies", "", (double)bursts);
    describe(run, symptom,
             bursts == judged ? "Replies"
                              : text_format(symptom->arena, "%s of %s replies", count,
                                            symptom_words(symptom, "", (double)judged)),
             case_typical(run, &METRIC_E2E));
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        symptom_plot_request(symptom, run, i,
                             request.is_ok ? 100 * request.ttft / request.e2e : NAN,
                             is_burst(request));
    }
    symptom->exhibit.y_title = "TTFT (% of E2E)";
    return SIGHTING_FOUND;
}
