/* The peaks that vLLM and SGLang state, which count chunks and requests by whole seconds. */
#include "formats/harness/serving.h"

#include <math.h>
#include <stdint.h>

#define MAX_SECONDS 1e6

/* A request may end this long after its last chunk, and so reach into one more second. */
#define MAX_TRAILING_SECONDS 2e-3

typedef struct Seconds {
    double origin;
    int count;
    int64_t *chunks;
    int64_t *openings; /* the change in the number of requests that touch each second */
    int64_t *late_openings;
} Seconds;

/* The index past the last second takes what falls outside. */
static int second_of(const Seconds *seconds, double time) {
    double offset = time - seconds->origin;
    return offset >= 0 && offset < seconds->count ? (int)offset : seconds->count;
}

/* Returns the time of the last. `unit` is how many of the gaps' units make a second. */
static PER_PART double count_chunks(const Seconds *seconds, double time, JsonNumbers gaps,
                                    double unit) {
    const Seconds own = *seconds;
    own.chunks[second_of(&own, time)]++;
    for (size_t i = 0; i < gaps.count; i++) {
        time += gaps.items[i] / unit;
        own.chunks[second_of(&own, time)]++;
    }
    return time;
}

/* The list's numbers may have been taken for the pool, which then saves parsing them again. */
static double count_row(Seconds *seconds, double first, const Series *pool, const Json *lists,
                        size_t row) {
    const Json *list = json_at(lists, row);
    if (pool && pool->row_starts[row + 1] - pool->row_starts[row] == json_count(list)) {
        JsonNumbers gaps = {pool->values + pool->row_starts[row], json_count(list)};
        return count_chunks(seconds, first, gaps, MS_PER_SECOND);
    }
    return count_chunks(seconds, first, json_numbers(list), 1);
}

static void count_request(Seconds *seconds, double start, double end) {
    seconds->openings[second_of(seconds, start)]++;
    seconds->openings[second_of(seconds, end) + 1]--;
    seconds->late_openings[second_of(seconds, start)]++;
    seconds->late_openings[second_of(seconds, end + MAX_TRAILING_SECONDS) + 1]--;
}

static double peak(const int64_t *counts, int size, bool is_cumulative) {
    int64_t level = 0;
    int64_t highest = 0;
    for (int i = 0; i < size; i++) {
        level = is_cumulative ? level + counts[i] : counts[i];
        highest = level > highest ? level : highest;
    }
    return (double)highest;
}

/* Its count is 0 when the arrays cannot give the peaks. */
static Seconds count_seconds(Reader *reader, const Population *run, const Json *root) {
    JsonNumbers starts = json_numbers(json_get(root, "start_times"));
    JsonNumbers ttfts = json_numbers(json_get(root, "ttfts"));
    const Series *e2e = population_series(run, METRIC_E2E.key);
    const Json *lists = json_get(root, "itls");
    Seconds seconds = {.origin = INFINITY};
    if (starts.count == 0 || json_count(lists) == 0 || run->is_partial || run->counts.empty > 0) {
        return seconds;
    }
    double end = -INFINITY;
    for (size_t row = 0; row < run->row_count; row++) {
        if (run->outcomes[row] == OUTCOME_OK) {
            seconds.origin = fmin(seconds.origin, starts.items[row]);
            end = fmax(end, starts.items[row] + series_at(e2e, row) / MS_PER_SECOND);
        }
    }
    if (!(end >= seconds.origin && end - seconds.origin < MAX_SECONDS)) {
        return seconds;
    }
    seconds.count = (int)(end - seconds.origin) + 2;
    seconds.chunks = ARENA_ARRAY(reader->scratch, int64_t, seconds.count + 2);
    seconds.openings = ARENA_ARRAY(reader->scratch, int64_t, seconds.count + 2);
    seconds.late_openings = ARENA_ARRAY(reader->scratch, int64_t, seconds.count + 2);
    const Series *pool = population_series(run, METRIC_ITL_WITH_TTFT.key);
    pool = pool ? pool : population_series(run, METRIC_ITL.key);
    for (size_t row = 0; row < run->row_count; row++) {
        if (run->outcomes[row] == OUTCOME_OK) {
            double first = starts.items[row] + ttfts.items[row];
            count_request(&seconds, starts.items[row],
                          count_row(&seconds, first, pool, lists, row));
        }
    }
    return seconds;
}

/* Clients that save `latencies` count the requests in flight exactly, which can only be fewer. */
static const Term *requests_term(Arena *arena, const Seconds *seconds, bool is_exact) {
    double least = peak(seconds->openings, seconds->count, true);
    double most = peak(seconds->late_openings, seconds->count, true);
    if (least == most && !is_exact) {
        return term_from_samples(arena, least);
    }
    return term_of(arena, TERM_BETWEEN, term_exact(arena, is_exact ? 1 : least),
                   term_from_samples(arena, most));
}

void serving_claim_peaks(Reader *reader, const Population *run, const Json *root) {
    const Json *chunks = json_get(root, "max_output_tokens_per_s");
    const Json *requests = json_get(root, "max_concurrent_requests");
    if (!chunks && !requests) {
        return;
    }
    Seconds seconds = count_seconds(reader, run, root);
    const Term *most_chunks = term_missing(reader->arena, "the start and end of every request");
    const Term *most_requests = most_chunks;
    if (seconds.count > 0) {
        most_chunks = term_from_samples(reader->arena, peak(seconds.chunks, seconds.count, false));
        most_requests = requests_term(reader->arena, &seconds, json_has(root, "latencies"));
    }
    reader_claim_count(reader, chunks, most_chunks, "the most chunks in one whole second");
    reader_claim_count(reader, requests, most_requests,
                       "the most requests that touch one whole second");
}
