/* A stream that opens with a chunk of no text, sent before the prompt was read. */
#include "analysis/diagnoses/symptom.h"
#include "caveats/diagnoses.h"

#include <math.h>

enum {
    LEAST_REQUESTS = 3,
    LEAST_GAPS = 3
};

static const double LEAST_SHARE = 0.75;    /* of the replies */
static const double LONG_GAP = 2;          /* times TTFT, and times the later gaps */
static const double STEP_SHARE = 0.25;     /* a real first token takes at least one step */
static const double FASTEST_PREFILL = 100; /* tokens a ms */

typedef struct Openings {
    size_t suspect;
    NumberList to_second; /* from sending to the second chunk */
    NumberList later_paces;
} Openings;

/* A slow first gap alone may be a hand-over from a prefill server. */
static PER_PART void add_opening(const Case *run, Openings *openings, Request request, Gaps gaps) {
    double later = 0;
    for (size_t k = 1; k < gaps.count; k++) {
        later += gaps.items[k];
    }
    double step = later / (double)(gaps.count - 1);
    bool has_spare_chunk = (double)gaps.count >= request.output_tokens;
    bool is_too_soon = request.first_chunk < step && gaps.items[0] > LONG_GAP * step;
    openings->suspect +=
        gaps.items[0] > LONG_GAP * request.first_chunk && (has_spare_chunk || is_too_soon);
    case_collect(run, &openings->to_second, request.first_chunk + gaps.items[0]);
    case_collect(run, &openings->later_paces,
                 request.output_tokens > 1 ? later / (request.output_tokens - 1) : step);
}

static Sighting describe(const Case *run, Symptom *symptom, const CaveatType *type) {
    symptom->caveat.type = type;
    symptom->caveat.arguments[0] = symptom_draw(symptom, "first_chunk", "to the first chunk", "ms",
                                                case_typical(run, &METRIC_TTFT));
    symptom->spoiled = "ttft tpot itl.mean itl.std itl.p99 itl.max";
    symptom->harm = HARM_VOID;
    return SIGHTING_FOUND;
}

static Sighting detect_from_gaps(const Case *run, Symptom *symptom, const Series *all) {
    Openings openings = {0};
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        Gaps gaps = gaps_of_row(all, request.row);
        if (request.is_ok && request.first_chunk > 0 && gaps.count >= LEAST_GAPS) {
            add_opening(run, &openings, request, gaps);
        }
    }
    if (openings.to_second.count < LEAST_REQUESTS) {
        return SIGHTING_CANNOT_TELL;
    }
    if ((double)openings.suspect < LEAST_SHARE * (double)openings.to_second.count) {
        return SIGHTING_CLEAR;
    }
    describe(run, symptom, &CAVEAT_EMPTY_FIRST_CHUNK);
    double to_second = case_median(run, openings.to_second);
    symptom->caveat.arguments[1] =
        symptom_draw(symptom, "second_chunk", "to the second chunk", "ms", to_second);
    symptom->caveat.arguments[2] = symptom_cite(symptom, "later_tpot", "median TPOT after it", "ms",
                                                case_median(run, openings.later_paces));
    symptom->exhibit.caption = "The median time from sending a request.";
    symptom->gravity = to_second / case_typical(run, &METRIC_TTFT);
    return SIGHTING_FOUND;
}

static Sighting detect_from_totals(const Case *run, Symptom *symptom) {
    double ttft = case_typical(run, &METRIC_TTFT);
    double step = fmin(case_figure(run, &METRIC_ITL, "p50"), case_typical(run, &METRIC_TPOT));
    double prompt = case_typical(run, &METRIC_INPUT_TOKENS);
    prompt =
        isnan(prompt) ? case_figure(run, &METRIC_INPUT_TOKENS, "sum") / run->counts.ok : prompt;
    if (!(ttft > 0) || isnan(step + prompt)) {
        return SIGHTING_CANNOT_TELL;
    }
    if (ttft > STEP_SHARE * step || prompt < FASTEST_PREFILL * ttft) {
        return ttft > step ? SIGHTING_CLEAR : SIGHTING_CANNOT_TELL;
    }
    describe(run, symptom, &CAVEAT_STATED_EMPTY_FIRST_CHUNK);
    symptom->caveat.arguments[1] =
        symptom_cite(symptom, "prompt_length", "typical prompt", "tokens", round(prompt));
    symptom->caveat.arguments[2] =
        symptom_draw(symptom, "later_step", "to each later token", "ms", step);
    symptom->exhibit.caption = "The first chunk came sooner than any token could.";
    symptom->gravity = step / ttft;
    return SIGHTING_FOUND;
}

Sighting detect_empty_first_chunk(const Case *run, Symptom *symptom) {
    const Series *gaps = case_gaps(run);
    return gaps ? detect_from_gaps(run, symptom, gaps) : detect_from_totals(run, symptom);
}
