/* Tokens that were made before the first visible one, and that TPOT still divides by. */
#include "analysis/diagnoses/symptom.h"
#include "caveats/diagnoses.h"

#include <math.h>

static const double LEAST_DISTORTION = 1.1; /* the true pace over TPOT */
static const double WAIT_SHARE = 0.5;       /* of the reasoning's time, which TTFT must hold */

static const Metric PACE_FROM_FIRST_OUTPUT = {.key = "decode_per_token"};

/* The pace of the visible tokens. NAN if TTFT is too short to have waited for the reasoning. */
static double pace_from_counts(const Case *run, const Series *reasoning) {
    NumberList paces = {0};
    size_t reasoned = 0;
    size_t waited = 0;
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        double hidden = series_at(reasoning, request.row);
        double visible = request.output_tokens - hidden;
        if (request.is_ok && visible > 1) {
            double pace = (request.e2e - request.ttft) / (visible - 1);
            case_collect(run, &paces, pace);
            reasoned += hidden > 0;
            waited += hidden > 0 && request.ttft > WAIT_SHARE * hidden * pace;
        }
    }
    return 2 * waited > reasoned ? case_median(run, paces) : NAN;
}

static double pace_from_clocks(const Case *run) {
    NumberList paces = {0};
    for (size_t i = 0; run->first_outputs && i < run->request_count; i++) {
        Request request = case_request(run, i);
        if (request.is_ok && request.output_tokens > 1 && isfinite(request.ttft)) {
            double decoding = request.e2e - request.first_chunk;
            case_collect(run, &paces, decoding / (request.output_tokens - 1));
        }
    }
    return paces.count > 0 ? case_median(run, paces) : case_typical(run, &PACE_FROM_FIRST_OUTPUT);
}

Sighting detect_hidden_reasoning(const Case *run, Symptom *symptom) {
    const Series *reasoning = population_series(run->run, METRIC_REASONING_TOKENS.key);
    bool has_two_clocks = !isnan(case_typical(run, &METRIC_FIRST_OUTPUT));
    double tpot = case_typical(run, &METRIC_TPOT);
    if ((!reasoning && !has_two_clocks) || isnan(tpot)) {
        return SIGHTING_CANNOT_TELL;
    }
    double pace = has_two_clocks ? pace_from_clocks(run) : pace_from_counts(run, reasoning);
    if (!(pace > LEAST_DISTORTION * tpot)) {
        return SIGHTING_CLEAR;
    }
    const char **arguments = symptom->caveat.arguments;
    symptom->caveat.type = &CAVEAT_REASONING_IN_TPOT;
    arguments[0] = symptom_draw(symptom, "diluted_tpot", "median TPOT", "ms", tpot);
    arguments[1] = has_two_clocks ? "From the first output of any kind" : "Over the visible tokens";
    arguments[2] = symptom_draw(symptom, "true_pace", "pace of generation", "ms", pace);
    symptom->exhibit.caption = "TPOT, and the time that a token took.";
    symptom->gravity = pace / tpot;
    symptom->spoiled = "tpot";
    symptom->harm = HARM_VOID;
    symptom->marked = "ttft";
    return SIGHTING_FOUND;
}
