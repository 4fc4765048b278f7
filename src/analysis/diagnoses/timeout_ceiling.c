/* Requests that pile up at one round duration, because something gave up on them there. */
#include "analysis/diagnoses/symptom.h"
#include "base/text.h"
#include "caveats/diagnoses.h"

#include <math.h>

enum {
    LEAST_FAILED = 3,
    LEAST_CUT = 5
};

static const double LATE = 0.01;  /* a timer fires this share late at most, */
static const double LATE_MS = 30; /* and this much more */
static const double EARLY = 0.001;
static const double APPROACH = 0.1; /* the stretch below the limit that a pile is held against */
static const double PILE_DENSITY = 8;
static const double STATED_REACH = 0.015; /* how close below the limit a stated tail lies */
static const double STATED_FAILURES = 0.05;

/* In ms: whole seconds up to 10, and then multiples of 5 and of 30. */
static double round_limit(double time) {
    double step = time < 10500 ? 1000 : time < 122500 ? 5000 : 30000;
    return fmax(round(time / step), 1) * step;
}

static bool is_at(double time, double limit) {
    return time >= limit * (1 - EARLY) && time <= limit * (1 + LATE) + LATE_MS;
}

typedef struct Pile {
    double limit;
    size_t failed;      /* at the limit */
    size_t cut;         /* successes at the limit */
    size_t approaching; /* successes just below it */
    size_t beyond;
    size_t short_cut; /* those cut that are not the longest replies, which may end together */
} Pile;

static Pile pile_at(const Case *run, double limit) {
    Pile pile = {.limit = limit};
    double longest = case_figure(run, &METRIC_OUTPUT_TOKENS, "max");
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        if (is_at(request.e2e, limit)) {
            pile.failed += run->run->outcomes[request.row] == OUTCOME_FAILED;
            pile.cut += request.is_ok;
            pile.short_cut += request.is_ok && !(request.output_tokens >= longest);
        } else if (request.is_ok) {
            pile.beyond += request.e2e > limit;
            pile.approaching += request.e2e < limit && request.e2e > limit * (1 - APPROACH);
        }
    }
    return pile;
}

static bool successes_pile_up(const Case *run, const Pile *pile) {
    double width = LATE + LATE_MS / pile->limit;
    double expected = (double)(pile->approaching + 1) * width / APPROACH;
    return pile->beyond == 0 && pile->cut >= LEAST_CUT && 2 * pile->short_cut > pile->cut &&
           (double)pile->cut > PILE_DENSITY * expected &&
           case_figure(run, &METRIC_E2E, "min") < pile->limit * (1 - APPROACH);
}

static Sighting capped(const Case *run, Symptom *symptom, double limit, double count) {
    const char **arguments = symptom->caveat.arguments;
    arguments[0] = symptom_cite(symptom, "timed_out", "requests cut off", "", count);
    arguments[1] = symptom_words(symptom, "", run->sent);
    arguments[2] = symptom_words(symptom, "s", limit / MS_PER_SECOND);
    symptom_draw(symptom, "time_limit", "limit", "ms", limit);
    symptom->gravity = count / run->sent;
    symptom->spoiled = "ttft first_output tpot e2e";
    symptom->harm = HARM_NO_WIN;
    return SIGHTING_FOUND;
}

static Sighting describe_pile(const Case *run, Symptom *symptom, const Pile *pile) {
    const char **arguments = symptom->caveat.arguments;
    NumberList all = {0};
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        bool is_cut = is_at(request.e2e, pile->limit);
        case_collect(run, &all, request.is_ok || is_cut ? request.e2e : NAN);
        symptom_plot_request(symptom, run, i, request.e2e / MS_PER_SECOND,
                             is_cut && (!request.is_ok || pile->failed == 0));
    }
    double count = (double)(pile->failed > 0 ? pile->failed : pile->cut);
    capped(run, symptom, pile->limit, count);
    symptom->caveat.type = pile->failed > 0 ? &CAVEAT_TIMEOUT_CEILING : &CAVEAT_REPLIES_CUT_OFF;
    arguments[3] = symptom_words(symptom, "", floor(100 * (1 - count / (double)all.count)) + 1);
    if (pile->failed > 0) {
        arguments[4] = symptom_words(symptom, "ms", case_typical(run, &METRIC_E2E));
        arguments[5] = symptom_cite(symptom, "e2e_over_all", "median E2E over all requests", "ms",
                                    case_median(run, all));
    }
    symptom->exhibit = (Exhibit){.caption = "Each request’s time until it ended or failed.",
                                 .x_title = symptom->exhibit.x_title,
                                 .y_title = "E2E (s)",
                                 .names = {"Ended", "Cut off"},
                                 .rule = pile->limit / MS_PER_SECOND,
                                 .rule_label = "Limit"};
    return SIGHTING_FOUND;
}

static size_t count_named_timeouts(const Case *run) {
    size_t count = 0;
    for (size_t row = 0; run->run->remarks && row < run->request_count; row++) {
        const char *reason = run->run->remarks[row];
        count += reason && (text_contains_any_case(reason, "timeout") ||
                            text_contains_any_case(reason, "timed out"));
    }
    return count;
}

/* Failures without times: the successes then run up to a usual limit, and stop. */
static Sighting detect_from_totals(const Case *run, Symptom *symptom) {
    static const double USUAL_SECONDS[] = {5, 10, 15, 20, 30, 60, 90, 120, 180, 300, 600};
    double slowest =
        fmax(case_figure(run, &METRIC_E2E, "max"), case_figure(run, &METRIC_E2E, "p99"));
    double named = (double)count_named_timeouts(run);
    double reach = named >= LEAST_FAILED ? APPROACH : STATED_REACH;
    bool has_enough = named >= LEAST_FAILED ||
                      run->counts.failed >= fmax(LEAST_FAILED, STATED_FAILURES * run->sent);
    for (size_t i = 0; has_enough && i < COUNT_OF(USUAL_SECONDS); i++) {
        double limit = USUAL_SECONDS[i] * MS_PER_SECOND;
        if (slowest > limit * (1 - reach) && slowest <= limit * (1 + EARLY)) {
            symptom->caveat.type = &CAVEAT_STATED_TIMEOUT_CEILING;
            symptom->caveat.arguments[3] =
                symptom_draw(symptom, "slowest_success", "slowest successes", "ms", slowest);
            symptom->exhibit.caption = "The slowest successes stop just short of a round limit.";
            return capped(run, symptom, limit, named >= LEAST_FAILED ? named : run->counts.failed);
        }
    }
    return run->counts.failed == 0 ? SIGHTING_CLEAR : SIGHTING_CANNOT_TELL;
}

/* The failures that came late enough to be timeouts. */
static NumberList late_failures(const Case *run, size_t *timed) {
    NumberList times = {0};
    double typical = case_typical(run, &METRIC_E2E);
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        if (run->run->outcomes[request.row] == OUTCOME_FAILED && request.e2e > 0) {
            ++*timed;
            case_collect(run, &times, request.e2e < typical ? NAN : request.e2e);
        }
    }
    return times;
}

Sighting detect_timeout_ceiling(const Case *run, Symptom *symptom) {
    if (run->request_count == 0 || !run->e2es) {
        return detect_from_totals(run, symptom);
    }
    size_t timed = 0;
    NumberList failures = late_failures(run, &timed);
    if (failures.count >= LEAST_FAILED) {
        double middle = case_median(run, failures);
        bool is_round = is_at(middle, round_limit(middle));
        double seconds = fmax(floor(middle * (1 + EARLY) / MS_PER_SECOND), 1);
        Pile pile = pile_at(run, is_round ? round_limit(middle) : MS_PER_SECOND * seconds);
        if (pile.failed >= LEAST_FAILED && 2 * pile.failed >= failures.count) {
            return describe_pile(run, symptom, &pile);
        }
    }
    double slowest = case_figure(run, &METRIC_E2E, "max");
    if (is_at(slowest, round_limit(slowest))) {
        Pile pile = pile_at(run, round_limit(slowest));
        pile.failed = 0;
        if (successes_pile_up(run, &pile)) {
            return describe_pile(run, symptom, &pile);
        }
    }
    return timed == 0 && run->counts.failed > 0 ? detect_from_totals(run, symptom) : SIGHTING_CLEAR;
}
