/* Replies far shorter than was asked for, or empty. */
#include "analysis/diagnoses/symptom.h"
#include "caveats/diagnoses.h"

#include <math.h>

static const double MOST_SHARE = 0.6; /* of the length asked for */
static const double EMPTY_SHARE = 0.1;
static const double LEAST_EMPTY = 2;
static const double DEVIATIONS = 3; /* of the mean, where lengths are drawn at random */

static double asked_length(const Population *run) {
    double asked = run->asked_output_tokens;
    asked = !(asked > 0) && run->summary ? run->summary->asked_output_tokens : asked;
    return asked > 0 ? asked : NAN;
}

static Sighting describe(Symptom *symptom, const CaveatType *type, double share) {
    symptom->caveat.type = type;
    symptom->gravity = 1 - share;
    symptom->spoiled = "e2e request_throughput total_throughput input_throughput stated_goodput "
                       "output_throughput";
    symptom->harm = HARM_NO_WIN;
    symptom->marked = "output_tokens ttft tpot";
    return SIGHTING_FOUND;
}

static Sighting describe_empty(const Case *run, Symptom *symptom, double empty) {
    symptom->caveat.arguments[1] =
        symptom_draw(symptom, "counted_successes", "counted as successes", "", run->counts.ok);
    symptom->caveat.arguments[0] = symptom_draw(symptom, "empty_replies", "empty", "", empty);
    symptom->exhibit.caption = "The replies that were counted as successes, and the empty ones.";
    return describe(symptom, &CAVEAT_MANY_EMPTY_REPLIES, 1 - empty / run->counts.ok);
}

Sighting detect_short_outputs(const Case *run, Symptom *symptom) {
    double empty = run->counts.empty;
    if (empty >= LEAST_EMPTY && empty >= EMPTY_SHARE * run->counts.ok) {
        return describe_empty(run, symptom, empty);
    }
    double asked = asked_length(run->run);
    double mean = case_mean_output(run);
    double deviation = case_figure(run, &METRIC_OUTPUT_TOKENS, "std");
    deviation = isnan(deviation) ? asked / 2 : deviation;
    if (isnan(asked + mean)) {
        return SIGHTING_CANNOT_TELL;
    }
    if (mean > MOST_SHARE * asked || mean + DEVIATIONS * deviation / sqrt(run->counts.ok) > asked) {
        return SIGHTING_CLEAR;
    }
    const char **arguments = symptom->caveat.arguments;
    arguments[2] = symptom_draw(symptom, "asked_length", "asked for", "tokens", asked);
    arguments[0] = symptom_draw(symptom, "reply_length", "mean reply", "tokens", mean);
    arguments[1] = symptom_cite(symptom, "length_share", "its share", "%", 100 * mean / asked);
    symptom->exhibit.caption = "The output length that was asked for, and the length that came.";
    return describe(symptom, &CAVEAT_SHORT_OUTPUTS, mean / asked);
}
