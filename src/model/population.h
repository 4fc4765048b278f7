/* A population is a labelled set of requests, with what was measured and stated of them. */
#ifndef MODEL_POPULATION_H
#define MODEL_POPULATION_H

#include "model/caveat.h"
#include "model/fact.h"
#include "model/labels.h"
#include "model/metric.h"
#include "stats/sample.h"

#include <math.h>

/* The shape of the data, which picks the analysis. It never names a format. */
typedef enum PopulationKind {
    POPULATION_RUN,        /* one benchmark run: repeats are pooled, load levels form sweeps */
    POPULATION_TRACE,      /* requests whose time is split into phases */
    POPULATION_TRIAL,      /* one side of a calibration, real or simulated */
    POPULATION_PROBE,      /* a few serial requests, each in a named cohort */
    POPULATION_OBSERVATION /* readings and series that stand alone, never pooled or compared */
} PopulationKind;

typedef enum Outcome {
    OUTCOME_OK,
    OUTCOME_EMPTY, /* counted as a success, but nothing came back: kept out of the latencies */
    OUTCOME_FAILED,
    OUTCOME_INCOMPLETE /* cut off when the run ended */
} Outcome;

/* One metric over a population, in the metric's unit. */
typedef struct Series {
    const Metric *metric;
    double *values;
    size_t count;
    bool is_aligned; /* values[i] is row i's, or NAN; otherwise unordered, finite, successes only */
    bool is_audit_only;       /* the harness's own version of a metric: audited, never reported */
    const double *weights;    /* an unordered series that the harness weights; else NULL */
    const size_t *row_starts; /* an unordered series kept in the rows' order: where each row's
                                 values start, and then their count. Else NULL */
    double rounding;          /* half a unit of the last digit, if the values were saved rounded */
    const char *gap;          /* why statistics cannot be rebuilt from it; else NULL */
    const char *pointer;      /* where its values are, if narrower than the population's; or NULL */
    Sample *sample;           /* made on first use: see series_sample */
} Series;

/* A figure that the source states, converted to the metric's unit. */
typedef struct Reading {
    const Metric *metric;
    const char *stat; /* "mean", "p99", "std", "sum", "value" */
    double value;
    const char *pointer;
} Reading;

/* NAN: not recorded. Empty replies count in `ok` as well as in `empty`. */
typedef struct Counts {
    double ok;
    double failed;
    double incomplete;
    double empty;
} Counts;

typedef struct Population Population;

struct Population {
    size_t index; /* in the model */
    PopulationKind kind;
    Source *source;
    const char *pointer;
    const char *title; /* of an observation or a probe: "KV cache capacity" */
    Labels labels;
    Method method; /* the source's own */
    Counts counts;
    double duration;            /* ms: the time base of the throughputs. NAN when not recorded. */
    const char *why_untimed;    /* why its times give no duration, though it has some; else NULL */
    double asked_output_tokens; /* the mean length of reply asked for; 0 or NAN when unknown */
    size_t row_count;
    Outcome *outcomes;    /* one a row */
    const char **remarks; /* one a row, or NULL: why it failed; in a probe, its cohort */
    bool is_partial;      /* the rows are only some of the requests: readings win over them */
    bool is_overview;     /* covers all stages of a run, which files beside it may give singly */
    bool is_half;         /* a summary or its records, which the harness saves in two files */
    const char
        *row_place; /* with a row's number after it, its place: "/ttfts/", "line "; or NULL */
    const size_t *row_numbers; /* those numbers; NULL when they count from 0 */
    LIST(Series *) series;
    LIST(Reading) readings;
    FactList facts;     /* those that differ within the source */
    CaveatList caveats; /* those that hold for this population alone */
    /* A summary whose records are in another file, and the reverse. The pair is one run: the
     * summary's claims are checked on the records' series, and the records are reported. */
    Population *records;
    const Population *summary;
};

typedef LIST(Population *) PopulationList;

/* Gives the population `count` rows, all OUTCOME_OK. */
void population_add_rows(Arena *arena, Population *population, size_t count);

/* Sets a row's outcome. The reason is copied and may be NULL. */
void population_set_outcome(Arena *arena, Population *population, size_t row, Outcome outcome,
                            const char *reason);

/* Counts the rows by outcome. */
Counts population_count_rows(const Population *population);

/* An aligned series, all NAN, for the caller to fill. */
Series *population_add_series(Arena *arena, Population *population, const Metric *metric);

/* An aligned series of `values`, which has one for each row and lives in `arena`. */
Series *population_adopt_series(Arena *arena, Population *population, const Metric *metric,
                                double *values);

/* An unordered series of `count` values, for the caller to fill. It may lower `count` after. */
Series *population_add_unordered(Arena *arena, Population *population, const Metric *metric,
                                 size_t count);

/* Adds TPOT from TTFT, E2E and output tokens, if the population has those and lacks it. */
void population_derive_tpot(Arena *arena, Population *population);

/* Strings are copied. A value that is not finite adds nothing. */
void population_add_reading(Arena *arena, Population *population, Reading reading);

/* These give NULL when there is none. */
Series *population_series(const Population *population, const char *metric_key);
const Reading *population_reading(const Population *population, const char *metric_key,
                                  const char *stat);

/* A row's value of an aligned series; NAN when the series is NULL or unordered. */
static inline double series_at(const Series *series, size_t row) {
    return series && series->is_aligned ? series->values[row] : NAN;
}

/* "/ttfts/7" or "line 9"; NULL if its rows have no place in the source. */
const char *population_row_place(Arena *arena, const Population *population, size_t row);

/* Requests per second, between the first arrival and the last. NAN without arrival times. */
double population_arrival_rate(const Population *population);

/* The finite values of the rows that are OUTCOME_OK. Call it only once the series is filled.
 * The series keeps the sample, so the arena must last as long as the model. */
Sample *series_sample(Arena *arena, const Population *population, Series *series);

#endif
