/* Several tokens to a chunk, as with speculative decoding: ITL is then no time per token. */
#include "analysis/diagnoses/symptom.h"
#include "base/number.h"
#include "caveats/diagnoses.h"

#include <math.h>

static const double LEAST_COUNTED = 1.1; /* tokens for each chunk */
static const double LEAST_IMPLIED = 1.25;
static const double SAME_TIME = 0.01;

static double count_tokens_per_chunk(const Case *run, const Series *gaps) {
    double later_tokens = 0;
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        later_tokens += request.is_ok ? fmax(request.output_tokens - 1, 0) : 0;
    }
    return later_tokens > 0 && gaps->count > 0 ? later_tokens / (double)gaps->count : NAN;
}

/* The mean gap divides the time of decoding among the chunks. */
double tokens_per_chunk(const Case *run) {
    const Series *gaps = case_gaps(run);
    if (gaps) {
        return count_tokens_per_chunk(run, gaps);
    }
    double first = fmin(case_figure(run, &METRIC_TTFT, "mean"),
                        case_figure(run, &METRIC_FIRST_OUTPUT, "mean"));
    double decoding = case_figure(run, &METRIC_E2E, "mean") - first;
    double ratio = (case_mean_output(run) - 1) * case_figure(run, &METRIC_ITL, "mean") / decoding;
    return ratio > 0 && isfinite(ratio) ? ratio : NAN;
}

/* Old clients counted TTFT among the gaps, which lifts their mean but not their median. */
static bool gaps_hold_ttft(const Case *run) {
    double total = case_figure(run, &METRIC_ITL, "mean") * case_mean_output(run);
    return fabs(total - case_mean_e2e(run)) < SAME_TIME * total;
}

static double implied_tokens_per_chunk(const Case *run) {
    double exact = tokens_per_chunk(run);
    double of_means =
        case_figure(run, &METRIC_ITL, "mean") / case_figure(run, &METRIC_TPOT, "mean");
    if (gaps_hold_ttft(run)) {
        return 1;
    }
    return isnan(exact) && !case_shows(run, TRAP_HIDDEN_REASONING) ? of_means : exact;
}

Sighting detect_chunks(const Case *run, Symptom *symptom) {
    bool is_counted = case_gaps(run) != NULL;
    double tokens = is_counted ? tokens_per_chunk(run) : implied_tokens_per_chunk(run);
    if (!(tokens > 0) || isinf(tokens) || case_shows(run, TRAP_NOT_STREAMED) ||
        case_shows(run, TRAP_TOKEN_COUNT_SUSPECT)) {
        return SIGHTING_CANNOT_TELL;
    }
    if (tokens <= (is_counted ? LEAST_COUNTED : LEAST_IMPLIED)) {
        return SIGHTING_CLEAR;
    }
    symptom->caveat.type = &CAVEAT_SEVERAL_TOKENS_A_CHUNK;
    symptom->caveat.arguments[0] = number_significant(symptom->arena, tokens, 2);
    symptom_cite(symptom, "tokens_per_chunk", "tokens for each chunk", "", tokens);
    symptom_draw(symptom, "chunk_gap", "mean ITL", "ms", case_figure(run, &METRIC_ITL, "mean"));
    symptom_draw(symptom, "token_time", "mean TPOT", "ms", case_figure(run, &METRIC_TPOT, "mean"));
    symptom->exhibit.caption = "The time for a chunk, and the time for a token.";
    symptom->gravity = tokens;
    symptom->spoiled = "itl";
    symptom->harm = HARM_VOID;
    symptom->marked = "tpot";
    return SIGHTING_FOUND;
}
