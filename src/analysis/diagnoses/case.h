/* A run as the detectors see it: the same questions, whether it has records or only a summary. */
#ifndef ANALYSIS_DIAGNOSES_CASE_H
#define ANALYSIS_DIAGNOSES_CASE_H

#include "analysis/diagnoses.h"
#include "base/compiler.h"

/* Times are in ms, and NAN where they are not recorded. */
typedef struct Request {
    size_t row;
    bool is_ok;
    double sent; /* since the first was sent */
    double ttft;
    double first_chunk; /* sooner than TTFT where reasoning is streamed first */
    double e2e;
    double input_tokens;
    double output_tokens;
} Request;

/* Numbers that are not recorded are NAN. */
typedef struct Case {
    Arena *scratch;
    const Analysis *analysis;
    const Population *run;
    Counts counts;
    double sent; /* requests, as far as they are counted */
    double duration;
    double cap;           /* the stated concurrency */
    double rate;          /* the stated requests/s; INFINITY when unlimited */
    double burstiness;    /* the shape of the gamma distribution of arrivals: 1 is Poisson */
    bool is_ramp;         /* the stated rate changes through the run */
    size_t request_count; /* 0 unless every request is listed */
    bool is_timed;        /* each of them has the time at which it was sent */
    bool has_all_ends;    /* and the time at which it ended */
    Sighting sightings[TRAP_COUNT]; /* of the detectors that have run */
    /* For case_request. */
    const size_t *order; /* NULL when the rows are in order */
    double origin;
    const Series *arrivals;
    const Series *lags;
    const Series *ttfts;
    const Series *first_outputs;
    const Series *e2es;
    const Series *inputs;
    const Series *outputs;
} Case;

Case case_open(Arena *scratch, const Analysis *analysis, const Population *population);

static inline double case_sent_at(const Case *run, size_t row) {
    double lag = series_at(run->lags, row);
    return series_at(run->arrivals, row) + (lag > 0 ? lag : 0);
}

/* In the order of sending where that is known, and otherwise as they are listed. It is inline so
 * that a detector pays only for the fields that it uses. */
static ALWAYS_INLINE Request case_request(const Case *run, size_t index) {
    size_t row = run->order ? run->order[index] : index;
    return (Request){.row = row,
                     .is_ok = run->run->outcomes[row] == OUTCOME_OK,
                     .sent = run->is_timed ? case_sent_at(run, row) - run->origin : NAN,
                     .ttft = series_at(run->ttfts, row),
                     .first_chunk =
                         series_at(run->first_outputs ? run->first_outputs : run->ttfts, row),
                     .e2e = series_at(run->e2es, row),
                     .input_tokens = series_at(run->inputs, row),
                     .output_tokens = series_at(run->outputs, row)};
}

/* A statistic of the samples, else as stated. */
double case_figure(const Case *run, const Metric *metric, const char *stat);

/* The median, else the mean. */
double case_typical(const Case *run, const Metric *metric);

/* The highest of p99, p95 and p90 that is known, else the maximum. */
double case_tail(const Case *run, const Metric *metric);

/* Of the successful requests. Without a stated E2E, it is put together from TTFT and TPOT. */
double case_mean_e2e(const Case *run);
double case_mean_output(const Case *run);

/* Output tokens a second. */
double case_throughput(const Case *run);

/* The requests that were sent by `time` and had not ended. */
size_t case_in_flight_at(const Case *run, double time);

/* Whether arrivals follow a schedule of a stated, steady rate. */
bool case_has_rate(const Case *run);

/* The standard deviation of the time that such a schedule takes, as a share of that time. */
double case_schedule_noise(const Case *run);

bool case_shows(const Case *run, Trap trap);

/* The gaps between one request's chunks, in their order. */
typedef struct Gaps {
    const double *items;
    size_t count;
} Gaps;

/* NULL unless the gaps are kept request by request. */
const Series *case_gaps(const Case *run);
Gaps gaps_of_row(const Series *gaps, size_t row);

/* Adds the number to a list in the scratch arena, unless it is not finite. */
void case_collect(const Case *run, NumberList *list, double number);

/* These give NAN for an empty list. */
double case_percentile(const Case *run, NumberList list, double percent);
double case_median(const Case *run, NumberList list);
double case_mean(const Case *run, NumberList list);

#endif
