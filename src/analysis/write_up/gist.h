/* What some words say about a number: its metric, its statistic and its run. A file's keys and a
 * write-up's sentences are read alike, so that they can be held against each other. */
#ifndef ANALYSIS_WRITE_UP_GIST_H
#define ANALYSIS_WRITE_UP_GIST_H

#include "base/list.h"

enum {
    TOPIC_TTFT = 1 << 0,
    TOPIC_TPOT = 1 << 1,
    TOPIC_ITL = 1 << 2,
    TOPIC_E2E = 1 << 3,
    TOPIC_LATENCY = 1 << 4,
    TOPIC_THROUGHPUT = 1 << 5,
    TOPIC_OUTPUT = 1 << 6,
    TOPIC_DECODE = 1 << 7,
    TOPIC_INPUT = 1 << 8,
    TOPIC_TOTAL = 1 << 9,
    TOPIC_LENGTH = 1 << 10,
    TOPIC_REQUESTS = 1 << 11,
    TOPIC_SUCCEEDED = 1 << 12,
    TOPIC_FAILED = 1 << 13,
    TOPIC_DURATION = 1 << 14,
    TOPIC_CONCURRENCY = 1 << 15,
    TOPIC_RATE = 1 << 16,
    TOPIC_PER_USER = 1 << 17,
    TOPIC_PER_GPU = 1 << 18,
    TOPICS_OF_LATENCY = TOPIC_TTFT | TOPIC_TPOT | TOPIC_ITL | TOPIC_E2E,
    TOPICS_OF_SIDE = TOPIC_OUTPUT | TOPIC_DECODE | TOPIC_INPUT | TOPIC_TOTAL,
    TOPICS_OF_METRIC = TOPICS_OF_LATENCY | TOPIC_LATENCY | TOPIC_THROUGHPUT | TOPIC_DECODE
};

typedef struct Gist {
    unsigned topics;
    TextList stats; /* as statistic_from_name has them */
    TextList words; /* in lower case: those that are no topic, statistic or mere filler */
    TextList loads; /* "concurrency=16", "rate=0.3" */
    bool is_aside;  /* it compares, bounds or supposes, so its numbers need be no measurement */
    bool is_bound;  /* it bounds: "under", "target", "<" */
} Gist;

/* Reads `size` bytes of a text that ends in a NUL, there or later. */
Gist gist_of(Arena *arena, const char *text, size_t size);
Gist gist_of_name(Arena *arena, const char *name);

/* Adds the second to the first. */
void gist_join(Arena *arena, Gist *gist, const Gist *other);

/* Adds the load that a number is, if `header` calls it a concurrency or a request rate. */
void gist_add_load(Arena *arena, Gist *gist, const Gist *header, double number);

/* Whether two loads set the same thing, to the same value or not. */
bool load_is_like(const char *load, const char *other);

#endif
