/* Token counts that the chunks behind them belie. A chunk may hold several tokens, and a few hold
 * none, but a reply has no more chunks of text than tokens. */
#include "analysis/diagnoses/symptom.h"
#include "base/text.h"
#include "caveats/diagnoses.h"

#include <math.h>

static const double SPARE_CHUNKS = 4;  /* for the role, the finish reason and the usage */
static const double MOST_CHUNKS = 1.5; /* for each token */
static const double MOST_TOKENS = 3;   /* for each chunk, where other replies have one */
static const double ONE_EACH = 1.1;
static const double INSTANT = 0.05; /* of the mean gap */
static const double MOVED_TOTAL = 0.02;

static double chunks_of(const Series *gaps, Request request) {
    return (double)gaps_of_row(gaps, request.row).count + 1;
}

static bool is_suspect(Request request, double chunks, bool has_one_each) {
    return chunks > MOST_CHUNKS * request.output_tokens + SPARE_CHUNKS ||
           (has_one_each && request.output_tokens > MOST_TOKENS * (chunks + SPARE_CHUNKS));
}

typedef struct Survey {
    size_t judged;
    size_t suspects;
    Request worst;
    double worst_ratio;
    double miscounted; /* tokens */
    bool has_one_each;
} Survey;

static Survey survey_of(const Case *run, const Series *gaps) {
    Survey survey = {0};
    size_t one_each = 0;
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        bool is_judged = request.is_ok && request.output_tokens >= 0;
        survey.judged += is_judged;
        one_each += is_judged && request.output_tokens <= ONE_EACH * chunks_of(gaps, request);
    }
    survey.has_one_each = 2 * one_each > survey.judged;
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        double chunks = chunks_of(gaps, request);
        if (request.is_ok && is_suspect(request, chunks, survey.has_one_each)) {
            double tokens = fmax(request.output_tokens, 1);
            double ratio = fmax(chunks / tokens, tokens / chunks);
            survey.suspects++;
            survey.miscounted += fabs(chunks - request.output_tokens);
            survey.worst = ratio > survey.worst_ratio ? request : survey.worst;
            survey.worst_ratio = fmax(ratio, survey.worst_ratio);
        }
    }
    return survey;
}

/* Plots every request, and gives the TPOT of those that are not suspect. */
static NumberList plot_and_sift(const Case *run, Symptom *symptom, const Series *gaps,
                                const Survey *survey) {
    NumberList sound = {0};
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        double chunks = chunks_of(gaps, request);
        bool is_at_fault = is_suspect(request, chunks, survey->has_one_each);
        if (request.is_ok) {
            symptom_plot_request(symptom, run, i, request.output_tokens / chunks, is_at_fault);
        }
        if (request.is_ok && !is_at_fault && request.output_tokens > 1) {
            case_collect(run, &sound, (request.e2e - request.ttft) / (request.output_tokens - 1));
        }
    }
    symptom->exhibit.y_title = "Tokens for each chunk";
    symptom->exhibit.caption = "Each reply’s count of tokens over its chunks.";
    symptom->exhibit.names[0] = "Agree";
    symptom->exhibit.names[1] = "Disagree";
    return sound;
}

static void describe(const Case *run, Symptom *symptom, const Series *gaps, const Survey *survey) {
    Arena *arena = symptom->arena;
    const char **arguments = symptom->caveat.arguments;
    NumberList sound = plot_and_sift(run, symptom, gaps, survey);
    bool has_others = sound.count > 0;
    symptom->caveat.type = &CAVEAT_TOKEN_COUNT_SUSPECT;
    arguments[0] =
        symptom_cite(symptom, "suspect_replies", "such replies", "", (double)survey->suspects);
    arguments[1] = symptom_words(symptom, "", (double)survey->judged);
    arguments[2] = symptom_name_request(symptom, run->run, survey->worst.row);
    arguments[3] =
        symptom_cite(symptom, "counted_tokens", "its count", "tokens", survey->worst.output_tokens);
    arguments[4] =
        symptom_cite(symptom, "counted_chunks", "its chunks", "", chunks_of(gaps, survey->worst));
    arguments[5] = symptom_words(symptom, "ms", case_figure(run, &METRIC_TPOT, "mean"));
    arguments[6] = has_others ? "over the other replies" : "for each chunk";
    arguments[7] =
        symptom_cite(symptom, "sound_tpot", "mean TPOT without the fault", "ms",
                     has_others ? case_mean(run, sound) : case_figure(run, &METRIC_ITL, "mean"));
    double share = survey->miscounted / case_figure(run, &METRIC_OUTPUT_TOKENS, "sum");
    const char *paces =
        has_others ? symptom_moved_figures(symptom, run, &METRIC_TPOT, sound) : "tpot ";
    symptom->gravity = share;
    symptom->spoiled =
        text_format(arena, "%s%s", paces, share > MOVED_TOTAL ? FIGURES_TOKEN_RATE : "");
    symptom->marked = "tpot output_tokens " FIGURES_TOKEN_RATE;
    symptom->harm = HARM_VOID;
}

static Sighting describe_total(Symptom *symptom, const CaveatType *type, double counted,
                               const char *witness, double witnessed) {
    symptom->caveat.type = type;
    symptom->caveat.arguments[0] =
        symptom_draw(symptom, "counted_tokens", "tokens counted", "", counted);
    symptom->caveat.arguments[1] =
        symptom_draw(symptom, "witnessed_tokens", witness, "", round(witnessed));
    symptom->exhibit.caption = "The output of the run, counted in two ways.";
    symptom->gravity = fabs(witnessed - counted) / counted;
    symptom->spoiled = "tpot " FIGURES_TOKEN_RATE;
    symptom->marked = "output_tokens";
    symptom->harm = HARM_VOID;
    return SIGHTING_FOUND;
}

/* Some clients time every line of the stream, the blank ones too. Those come with the one before.
 */
static bool has_blank_chunks(const Case *run) {
    double lower = fmin(case_figure(run, &METRIC_ITL, "p25"), case_figure(run, &METRIC_ITL, "p50"));
    return lower < INSTANT * case_figure(run, &METRIC_ITL, "mean");
}

Sighting detect_token_count(const Case *run, Symptom *symptom) {
    const Series *gaps = case_gaps(run);
    if (case_shows(run, TRAP_NOT_STREAMED)) {
        return SIGHTING_CANNOT_TELL;
    }
    if (gaps && run->outputs) {
        Survey survey = survey_of(run, gaps);
        if (2 * survey.suspects > survey.judged && has_blank_chunks(run)) {
            return SIGHTING_CANNOT_TELL;
        }
        if (survey.suspects > 0 && !case_shows(run, TRAP_HIDDEN_REASONING)) {
            describe(run, symptom, gaps, &survey);
            return SIGHTING_FOUND;
        }
        return survey.judged > 0 ? SIGHTING_CLEAR : SIGHTING_CANNOT_TELL;
    }
    double tokens = case_mean_output(run);
    double chunks = has_blank_chunks(run) ? NAN : (tokens - 1) / tokens_per_chunk(run) + 1;
    if (chunks > MOST_CHUNKS * tokens + SPARE_CHUNKS && isfinite(chunks * run->counts.ok)) {
        return describe_total(symptom, &CAVEAT_STATED_TOKEN_COUNT_SUSPECT, tokens * run->counts.ok,
                              "chunks", chunks * run->counts.ok);
    }
    return isnan(chunks) ? SIGHTING_CANNOT_TELL : SIGHTING_CLEAR;
}
