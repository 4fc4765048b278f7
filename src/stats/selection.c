/* One pass counts the values by bucket. A second copies out the buckets that hold whole
 * percentiles, which are a small part of a large sample; the others are copied only if they are
 * asked for. Within a bucket, quickselect remembers its pivots. */
#include "stats/selection.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    LEAST_BUCKET_SIZE = 256, /* on average */
    MAX_BUCKETS = 2048,      /* more, and the places being written no longer fit in the cache */
    PROBES = 256,
    PERCENT_STEPS = 100
};

/* Equal slices of a range of keys. The first and the last take what lies outside. */
typedef struct Buckets {
    uint64_t low;
    uint64_t high;
    int shift;
} Buckets;

struct Selection {
    Arena *arena;
    const double *source;
    size_t count;
    Buckets buckets;
    size_t bucket_count;
    size_t *rank_ends; /* of each bucket: no value of one is above any of the next */
    size_t *ends;      /* of each bucket in `values`, if it is kept */
    bool *is_kept;
    double *values;         /* the kept buckets, each partly ordered */
    unsigned char *settled; /* 1 where a value stands in its sorted place */
    uint64_t random;        /* picks the pivots, so that no ordinary input is slow */
};

/* Integers in the order of the numbers, spaced about as their logarithms are. */
static uint64_t key_of(double value) {
    const uint64_t sign = (uint64_t)1 << 63;
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ (sign | -(bits >> 63));
}

/* A few values tell the range well enough. Zero is left out, for its key is far from all others. */
static Buckets plan_buckets(const double *values, size_t count, size_t bucket_count) {
    Buckets buckets = {.low = UINT64_MAX};
    for (size_t i = 0; i < count; i += count / PROBES + 1) {
        if (values[i] != 0) {
            uint64_t key = key_of(values[i]);
            buckets.low = key < buckets.low ? key : buckets.low;
            buckets.high = key > buckets.high ? key : buckets.high;
        }
    }
    buckets.low = buckets.low < buckets.high ? buckets.low : buckets.high;
    while ((buckets.high - buckets.low) >> buckets.shift >= bucket_count) {
        buckets.shift++;
    }
    return buckets;
}

static size_t bucket_of(Buckets buckets, double value) {
    uint64_t key = key_of(value);
    key = key < buckets.low ? buckets.low : key;
    key = key > buckets.high ? buckets.high : key;
    return (size_t)((key - buckets.low) >> buckets.shift);
}

static void count_by_bucket(Selection *selection) {
    const double *source = selection->source;
    const size_t count = selection->count;
    const Buckets buckets = selection->buckets;
    size_t *ends = selection->rank_ends;
    for (size_t i = 0; i < count; i++) {
        ends[bucket_of(buckets, source[i])]++;
    }
    for (size_t i = 1; i < selection->bucket_count; i++) {
        ends[i] += ends[i - 1];
    }
}

static size_t bucket_size(const Selection *selection, size_t bucket) {
    return selection->rank_ends[bucket] - (bucket > 0 ? selection->rank_ends[bucket - 1] : 0);
}

static size_t bucket_at(const Selection *selection, size_t rank) {
    size_t low = 0;
    size_t high = selection->bucket_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (selection->rank_ends[middle] <= rank) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* A percentile may lie between two ranks, and the rules differ by one. */
static void keep_whole_percentiles(Selection *selection) {
    size_t last = selection->count - 1;
    for (uint64_t percent = 0; percent <= PERCENT_STEPS; percent++) {
        size_t rank = (size_t)(last * percent / PERCENT_STEPS);
        selection->is_kept[bucket_at(selection, rank - (rank > 0))] = true;
        selection->is_kept[bucket_at(selection, rank)] = true;
        selection->is_kept[bucket_at(selection, rank + 1)] = true;
    }
}

static void keep_all(Selection *selection) {
    memset(selection->is_kept, true, selection->bucket_count);
}

/* Points each kept bucket at its start, and the others at one spare place after all of those.
 * Returns that place. */
static size_t lay_out(Selection *selection) {
    size_t size = 0;
    for (size_t i = 0; i < selection->bucket_count; i++) {
        selection->ends[i] = size;
        size += selection->is_kept[i] ? bucket_size(selection, i) : 0;
    }
    for (size_t i = 0; i < selection->bucket_count; i++) {
        selection->ends[i] = selection->is_kept[i] ? selection->ends[i] : size;
    }
    return size;
}

/* A counting sort by bucket, which does the work of many rounds of partitioning. */
static void copy_kept(Selection *selection) {
    size_t size = lay_out(selection);
    double *values = arena_alloc_raw(selection->arena, size + 1, sizeof *values);
    const Selection from = *selection;
    for (size_t i = 0; i < from.count; i++) {
        size_t bucket = bucket_of(from.buckets, from.source[i]);
        values[from.ends[bucket]] = from.source[i];
        from.ends[bucket] += from.is_kept[bucket];
    }
    selection->values = values;
    selection->settled = arena_alloc(selection->arena, size, 1);
}

Selection *selection_new(Arena *arena, const double *values, size_t count) {
    size_t bucket_count = count / LEAST_BUCKET_SIZE + 2;
    bucket_count = bucket_count < MAX_BUCKETS ? bucket_count : MAX_BUCKETS;
    Selection *selection = ARENA_NEW(arena, Selection);
    *selection = (Selection){.arena = arena,
                             .source = values,
                             .count = count,
                             .buckets = plan_buckets(values, count, bucket_count),
                             .bucket_count = bucket_count,
                             .random = 1};
    selection->rank_ends = ARENA_ARRAY(arena, size_t, bucket_count);
    selection->ends = ARENA_ARRAY(arena, size_t, bucket_count);
    selection->is_kept = ARENA_ARRAY(arena, bool, bucket_count);
    count_by_bucket(selection);
    if (bucket_count > PERCENT_STEPS) {
        keep_whole_percentiles(selection);
    } else {
        keep_all(selection);
    }
    copy_kept(selection);
    return selection;
}

static double random_value(Selection *selection, size_t start, size_t end) {
    selection->random = selection->random * 6364136223846793005U + 1442695040888963407U;
    return selection->values[start + (size_t)(selection->random >> 33) % (end - start)];
}

static double choose_pivot(Selection *selection, size_t start, size_t end) {
    double a = random_value(selection, start, end);
    double b = random_value(selection, start, end);
    double c = random_value(selection, start, end);
    return fmax(fmin(a, b), fmin(fmax(a, b), c));
}

/* Moves the values below `bound` to the front and returns where the others start. It swaps always,
 * because a branch on the data would be mispredicted half of the time. */
static size_t partition(double *values, size_t start, size_t end, double bound) {
    size_t boundary = start;
    for (size_t i = start; i < end; i++) {
        double value = values[i];
        values[i] = values[boundary];
        values[boundary] = value;
        boundary += value < bound;
    }
    return boundary;
}

/* Settles the first value not below the pivot. When nothing was below it, the pivot is the least
 * value, and all its equals are settled at once: ties then cost no more than distinct values. */
static size_t settle_pivot(Selection *selection, size_t first, size_t end, double pivot,
                           bool is_least) {
    double *values = selection->values;
    size_t after = first + 1;
    if (is_least) {
        after = partition(values, first, end, nextafter(pivot, INFINITY));
    } else {
        size_t at = first;
        while (values[at] != pivot) {
            at++;
        }
        values[at] = values[first];
        values[first] = pivot;
    }
    memset(selection->settled + first, 1, after - first);
    return after;
}

/* The value that belongs at `place`, in the bucket from `start` to `end`. */
static double settle(Selection *selection, size_t place, size_t start, size_t end) {
    const unsigned char *settled = selection->settled;
    const unsigned char *next = memchr(settled + place, 1, end - place);
    end = next ? (size_t)(next - settled) : end;
    size_t from = place;
    while (from > start && !settled[from - 1]) {
        from--;
    }
    while (!settled[place] && end - from > 1) {
        double pivot = choose_pivot(selection, from, end);
        size_t first = partition(selection->values, from, end, pivot);
        size_t after = settle_pivot(selection, first, end, pivot, first == from);
        if (place < first) {
            end = first;
        } else {
            from = after;
        }
    }
    return selection->values[place];
}

double selection_at(Selection *selection, size_t rank) {
    size_t bucket = bucket_at(selection, rank);
    if (!selection->is_kept[bucket]) {
        keep_all(selection);
        copy_kept(selection);
    }
    size_t end = selection->ends[bucket];
    size_t place = end - (selection->rank_ends[bucket] - rank);
    if (selection->settled[place]) {
        return selection->values[place];
    }
    return settle(selection, place, end - bucket_size(selection, bucket), end);
}
