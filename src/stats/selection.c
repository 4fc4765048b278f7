/* One pass puts the values into buckets; within one, quickselect remembers its pivots. */
#include "stats/selection.h"

#include <math.h>
#include <string.h>

enum {
    LEAST_BUCKET_SIZE = 256, /* on average */
    MAX_BUCKETS = 2048,      /* more, and the places being written no longer fit in the cache */
    PROBES = 256
};

/* Equal slices of a range of keys. The first and the last take what lies outside. */
typedef struct Buckets {
    uint64_t low;
    uint64_t high;
    int shift;
} Buckets;

/* Integers in the order of the numbers, spaced about as their logarithms are. */
static uint64_t key_of(double value) {
    const uint64_t sign = (uint64_t)1 << 63;
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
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

/* A counting sort by bucket, which does the work of many rounds of partitioning. */
static void distribute(Selection *selection, const double *values) {
    size_t count = selection->count;
    size_t *places = selection->bucket_ends;
    Buckets buckets = plan_buckets(values, count, selection->bucket_count);
    for (size_t i = 0; i < count; i++) {
        places[bucket_of(buckets, values[i])]++;
    }
    size_t start = 0;
    for (size_t i = 0; i < selection->bucket_count; i++) {
        size_t size = places[i];
        places[i] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++) {
        selection->values[places[bucket_of(buckets, values[i])]++] = values[i];
    }
}

Selection selection_new(Arena *arena, const double *values, size_t count) {
    size_t bucket_count = count / LEAST_BUCKET_SIZE + 2;
    Selection selection = {.count = count, .random = 1};
    selection.bucket_count = bucket_count < MAX_BUCKETS ? bucket_count : MAX_BUCKETS;
    selection.bucket_ends = ARENA_ARRAY(arena, size_t, selection.bucket_count);
    selection.values = arena_alloc_raw(arena, count, sizeof *values);
    selection.settled = arena_alloc(arena, count, 1);
    distribute(&selection, values);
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

static size_t bucket_at(const Selection *selection, size_t rank) {
    size_t bucket = 0;
    while (selection->bucket_ends[bucket] <= rank) {
        bucket++;
    }
    return bucket;
}

double selection_at(Selection *selection, size_t rank) {
    const unsigned char *settled = selection->settled;
    if (settled[rank]) {
        return selection->values[rank];
    }
    size_t bucket = bucket_at(selection, rank);
    size_t bucket_start = bucket > 0 ? selection->bucket_ends[bucket - 1] : 0;
    size_t bucket_end = selection->bucket_ends[bucket];
    const unsigned char *next = memchr(settled + rank, 1, bucket_end - rank);
    size_t end = next ? (size_t)(next - settled) : bucket_end;
    size_t start = rank;
    while (start > bucket_start && !settled[start - 1]) {
        start--;
    }
    while (!settled[rank]) {
        double pivot = choose_pivot(selection, start, end);
        size_t first = partition(selection->values, start, end, pivot);
        size_t after = settle_pivot(selection, first, end, pivot, first == start);
        if (rank < first) {
            end = first;
        } else {
            start = after;
        }
    }
    return selection->values[rank];
}
