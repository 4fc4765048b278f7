/* The decode-batch blocks: a histogram of steps by batch size, and what is stated of it. */
#include "formats/readers/canary/canary.h"

#include "base/sort.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define SHARE_PREFIX "share_gt_"

typedef struct Bin {
    double size;
    double steps;
    double steps_from_here; /* in this bin and all larger ones */
} Bin;

typedef LIST(Bin) Histogram;

static int by_size(const void *a, const void *b) {
    return compare_numbers(((const Bin *)a)->size, ((const Bin *)b)->size);
}

/* The bins that hold a step, by rising size. */
static Histogram read_histogram(Arena *arena, const Json *node) {
    Histogram bins = {0};
    for (size_t i = 0; i < json_count(node); i++) {
        double size = canary_whole(json_key(json_peek_at(node, i)));
        double steps = isnan(size) ? NAN : json_whole(json_at(node, i));
        if (steps > 0) {
            LIST_PUSH(arena, &bins, (Bin){.size = size, .steps = steps});
        }
    }
    sort_stable(arena, bins.items, bins.count, sizeof *bins.items, by_size);
    double sum = 0;
    for (size_t i = bins.count; i-- > 0;) {
        sum += bins.items[i].steps;
        bins.items[i].steps_from_here = sum;
    }
    return bins;
}

static double steps_above(const Histogram *bins, double size) {
    size_t low = 0;
    size_t high = bins->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (bins->items[middle].size > size) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low < bins->count ? bins->items[low].steps_from_here : 0;
}

static void add_series(Arena *arena, Population *population, const Histogram *bins) {
    Series *series = population_add_unordered(arena, population, &METRIC_DECODE_BATCH, bins->count);
    double *weights = ARENA_ARRAY(arena, double, bins->count);
    for (size_t i = 0; i < bins->count; i++) {
        series->values[i] = bins->items[i].size;
        weights[i] = bins->items[i].steps;
    }
    series->weights = weights;
}

static const Term *from_histogram(Arena *arena, const Histogram *bins, double number) {
    return bins->count > 0 ? term_exact(arena, number)
                           : term_missing(arena, "a histogram that holds a step");
}

static void claim_shares(Reader *reader, const Json *replay, const Histogram *bins) {
    for (size_t i = 0; i < json_count(replay); i++) {
        const char *key = json_key(json_peek_at(replay, i));
        double size =
            text_starts_with(key, SHARE_PREFIX) ? canary_whole(key + strlen(SHARE_PREFIX)) : NAN;
        if (!isnan(size)) {
            double share = steps_above(bins, size) / steps_above(bins, -1);
            reader_claim(reader, json_get(replay, key), from_histogram(reader->arena, bins, share),
                         text_format(reader->arena, "share above %s", key + strlen(SHARE_PREFIX)));
        }
    }
}

static void read_replay(Canary *canary, const Json *replay, Labels labels, const char *total_key) {
    Reader *reader = canary->reader;
    Arena *arena = reader->arena;
    Population *population = canary_population(canary, labels);
    Histogram bins = read_histogram(reader->scratch, canary_object(replay, "histogram"));
    double largest = NAN;
    if (bins.count > 0) {
        add_series(arena, population, &bins);
        largest = bins.items[bins.count - 1].size;
    }
    reader_add_reading(reader, population, &METRIC_MIXED_STEPS, "value",
                       json_get(replay, "mixed_steps_excluded"), 1);
    reader_claim_count(reader, json_get(replay, total_key),
                       from_histogram(arena, &bins, steps_above(&bins, -1)), "histogram total");
    reader_claim_count(reader, json_get(replay, "max"), from_histogram(arena, &bins, largest),
                       "largest histogram key");
    claim_shares(reader, replay, &bins);
}

void canary_read_batches(Canary *canary) {
    const Json *trials = canary_trials(canary->root, "real_decode_batch_per_trial");
    for (size_t i = 0; i < json_count(trials); i++) {
        read_replay(canary, json_at(trials, i), canary_trial(canary, (Labels){0}, i), "steps");
    }
    const Json *sim = canary_object(canary->root, "sim_decode_batch");
    if (sim) {
        read_replay(canary, sim, canary_sim(canary, (Labels){0}), "stages");
    }
}
