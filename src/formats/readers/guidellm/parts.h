/* What the parts of GuideLLM's reader share. */
#ifndef FORMATS_READERS_GUIDELLM_PARTS_H
#define FORMATS_READERS_GUIDELLM_PARTS_H

#include "formats/reader.h"

/* Times are in epoch seconds. Anything may be NAN. */
typedef struct GuideRequest {
    const Json *node;
    size_t position; /* in its list */
    Outcome outcome;
    double start;
    double first_token;
    double first_visible;
    double last_token;
    double end;
    double input_tokens;
    double output_tokens;
} GuideRequest;

/* A distribution's stated count, and the count of the listed requests that it should cover. */
typedef struct GuideTally {
    const Json *stated;
    double listed;
} GuideTally;

typedef struct GuideBenchmark {
    Reader *reader;
    Population *run;
    const Json *node;
    bool is_new;         /* the layout from version 0.4 on */
    bool has_two_clocks; /* reasoning came before the visible text */
    double window_start; /* of the measurement; infinite where all listed requests count */
    double window_end;
    LIST(GuideRequest) requests; /* those that count, successes first */
    LIST(GuideTally) tallies;
} GuideBenchmark;

/* Fills the requests, and the run's rows and series. */
void guidellm_read_requests(GuideBenchmark *benchmark);

/* These report and audit what the benchmark states, in this order. */
void guidellm_state_distributions(GuideBenchmark *benchmark);
void guidellm_state_counts(const GuideBenchmark *benchmark);
void guidellm_state_rates(const GuideBenchmark *benchmark);

#endif
