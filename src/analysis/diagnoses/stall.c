/* A silence in which no stream got anything, though several were in the middle of a reply. A
 * server also pauses its streams to read new prompts, so that time is allowed for. */
#include "analysis/diagnoses/symptom.h"
#include "base/sort.h"
#include "caveats/diagnoses.h"

#include <math.h>

enum {
    LEAST_STREAMS = 3,
    LEAST_REQUESTS = 10,
    MOST_SILENCES = 8, /* each costs a pass over the requests */
    SLOTS_FOR_EACH_REQUEST = 64
};

static const double LEAST_PAUSE = 1000; /* ms */
static const double LEAST_STEPS = 20;
static const double PREFILL_MARGIN = 2;
static const double QUICK_PREFILL = 10; /* the percentile of TTFT that holds no queueing */

typedef struct Silence {
    double from;
    double to;
} Silence;

typedef LIST(Silence) SilenceList;

/* The first and last event in each slot of time: enough to find every silence longer than one. */
typedef struct Slots {
    Silence *items;
    size_t count;
    double width;
} Slots;

static void note_event(Slots *slots, double time) {
    double place = time / slots->width;
    if (place >= 0 && place < (double)slots->count) {
        Silence *slot = &slots->items[(size_t)place];
        slot->from = slot->to == 0 || time < slot->from ? time : slot->from;
        slot->to = time > slot->to ? time : slot->to;
    }
}

static Slots slots_of_events(const Case *run, const Series *all, double least) {
    double span = 0;
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        double end = request.sent + request.e2e;
        span = isfinite(request.e2e) && end > span ? end : span;
    }
    double most = (double)run->request_count * (all ? SLOTS_FOR_EACH_REQUEST : 1);
    Slots slots = {.width = fmax(least, span / most)};
    slots.count = (size_t)fmin(span / slots.width, most) + 1;
    slots.items = ARENA_ARRAY(run->scratch, Silence, slots.count);
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        Gaps gaps = all ? gaps_of_row(all, request.row) : (Gaps){0};
        double time = request.is_ok ? request.sent + request.first_chunk : NAN;
        note_event(&slots, time);
        for (size_t k = 0; k < gaps.count; k++) {
            time += gaps.items[k];
            note_event(&slots, time);
        }
        note_event(&slots, request.is_ok ? request.sent + request.e2e : NAN);
    }
    return slots;
}

static int longest_first(const void *a, const void *b) {
    const Silence *one = a;
    const Silence *other = b;
    return compare_numbers(other->to - other->from, one->to - one->from);
}

static SilenceList find_silences(const Case *run, const Series *gaps, double least) {
    Slots slots = slots_of_events(run, gaps, least);
    SilenceList silences = {0};
    double last = NAN;
    for (size_t i = 0; i < slots.count; i++) {
        if (slots.items[i].to > 0) {
            if (slots.items[i].from - last >= least) {
                LIST_PUSH(run->scratch, &silences, (Silence){last, slots.items[i].from});
            }
            last = slots.items[i].to;
        }
    }
    sort_stable(run->scratch, silences.items, silences.count, sizeof(Silence), longest_first);
    return silences;
}

static double prompt_size(Request request) {
    return fmax(request.input_tokens, 1);
}

/* In ms for each token of prompt, or for each prompt where lengths are not recorded. */
static double prefill_cost(const Case *run) {
    NumberList costs = {0};
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        case_collect(run, &costs, request.is_ok ? request.first_chunk / prompt_size(request) : NAN);
    }
    return case_percentile(run, costs, QUICK_PREFILL);
}

static bool streams_through(Request request, Silence silence) {
    return request.is_ok && request.sent + request.first_chunk <= silence.from &&
           request.sent + request.e2e >= silence.to;
}

typedef struct Pause {
    Silence silence;
    double length;
    size_t streams;
    size_t waiting; /* for a first token, from its start to its end */
    double prompts; /* the size of those that may have been read in it */
} Pause;

/* Without chunks, a pause is only as long as the time that every stream lost. */
static Pause pause_in(const Case *run, Silence silence, double pace) {
    Pause pause = {silence, silence.to - silence.from, 0, 0, 0};
    double slack = pause.length / LEAST_STEPS;
    double unfinished = 0; /* the longest prompt that may have been read in part */
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        double first = request.sent + request.first_chunk;
        if (streams_through(request, silence)) {
            double lost = request.e2e - request.first_chunk - pace * (request.output_tokens - 1);
            pause.length = fmin(pause.length, lost);
            pause.streams++;
        } else if (request.sent < silence.from + slack && !(first <= silence.from) &&
                   !(request.sent + request.e2e < silence.from)) {
            pause.waiting += request.is_ok;
            bool is_read = first < silence.to + slack;
            pause.prompts += is_read ? prompt_size(request) : 0;
            unfinished = is_read ? unfinished : fmax(unfinished, prompt_size(request));
        }
    }
    pause.prompts += unfinished;
    return pause;
}

static void describe(const Case *run, Symptom *symptom, Pause longest, size_t count, double total) {
    const char **arguments = symptom->caveat.arguments;
    double throughput = case_throughput(run) * run->duration / (run->duration - total);
    symptom->caveat.type = &CAVEAT_STALL;
    arguments[0] = symptom_cite(symptom, "paused_streams", "streams", "",
                                (double)(longest.streams + longest.waiting));
    arguments[1] = symptom_cite(symptom, "pause_length", "longest pause", "ms", longest.length);
    arguments[2] = symptom_cite(symptom, "pause_start", "its start", "ms", longest.silence.from);
    arguments[3] = count > 1 ? "the longest such pauses" : "the pause";
    arguments[4] = symptom_cite(symptom, "unpaused_throughput", "throughput without the pauses",
                                "tokens/s", throughput);
    for (size_t i = 0; i < run->request_count; i++) {
        Request request = case_request(run, i);
        bool is_caught =
            request.sent < longest.silence.to && request.sent + request.e2e >= longest.silence.to;
        symptom_plot_request(symptom, run, i, request.is_ok ? request.e2e : NAN, is_caught);
    }
    symptom->exhibit.y_title = "E2E (ms)";
    symptom->exhibit.caption = "The requests that were in flight during the pause, and the others.";
    symptom->exhibit.names[0] = "The others";
    symptom->exhibit.names[1] = "In the pause";
    symptom->gravity = total / run->duration;
    symptom->spoiled = "itl.max itl.std tpot.max tpot.p99 tpot.std e2e.max e2e.p99 e2e.std "
                       "ttft.max ttft.p99 ttft.std";
    symptom->harm = HARM_NO_WIN;
    symptom->marked = "tpot.mean tpot.p90 tpot.p95 e2e.mean e2e.p90 e2e.p95 ttft.mean ttft.p90 "
                      "ttft.p95 itl.mean " FIGURES_RATE;
}

Sighting detect_stall(const Case *run, Symptom *symptom) {
    const Series *gaps = case_gaps(run);
    double step = case_figure(run, gaps ? &METRIC_ITL : &METRIC_TPOT, "p50");
    if (run->cap < LEAST_STREAMS) {
        return SIGHTING_NOT_APPLICABLE;
    }
    if (!run->is_timed || run->request_count < LEAST_REQUESTS || !(step > 0) || !run->outputs ||
        case_shows(run, TRAP_NOT_STREAMED) || case_shows(run, TRAP_EMPTY_FIRST_CHUNK)) {
        return SIGHTING_CANNOT_TELL;
    }
    double least = fmax(LEAST_PAUSE, LEAST_STEPS * step);
    if (!gaps) {
        least = fmax(least, step * case_typical(run, &METRIC_OUTPUT_TOKENS) / 2);
    } else if (case_figure(run, &METRIC_ITL, "max") < least) {
        return SIGHTING_CLEAR;
    }
    SilenceList silences = find_silences(run, gaps, least);
    double cost = silences.count > 0 ? prefill_cost(run) : NAN;
    Pause longest = {0};
    size_t count = 0;
    double total = 0;
    for (size_t i = 0; i < silences.count && i < MOST_SILENCES; i++) {
        Pause pause = pause_in(run, silences.items[i], gaps ? NAN : step);
        if (pause.streams > 0 && pause.streams + pause.waiting >= LEAST_STREAMS &&
            pause.length >= least && pause.length > PREFILL_MARGIN * cost * pause.prompts) {
            longest = pause.length > longest.length ? pause : longest;
            total += pause.length;
            count++;
        }
    }
    if (count > 0) {
        describe(run, symptom, longest, count, total);
    }
    return count > 0 ? SIGHTING_FOUND : SIGHTING_CLEAR;
}
