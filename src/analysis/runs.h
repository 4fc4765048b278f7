/* Benchmark runs: repeats are pooled, and the loads of one set-up and workload form a sweep. */
#ifndef ANALYSIS_RUNS_H
#define ANALYSIS_RUNS_H

#include "analysis/analysis.h"
#include "analysis/curve.h"

/* One metric of a set-up, where there are samples. */
typedef struct Distribution {
    const Metric *metric;
    Curve cumulative;
} Distribution;

typedef struct FailureReason {
    const char *text;
    const Value *count;
} FailureReason;

/* The repeats of one set-up in one cell. */
typedef struct Pool {
    const char *title; /* tells it from the other set-ups; empty when it is alone */
    inquest_role role; /* of its sources: the two sides of a comparison never share a set-up */
    Population *first;
    PopulationList populations;
    Labels labels;
    const Setup *setup;
    const Cell *cell;
    const Run *run;               /* the first, with its factors */
    Group *pooled;                /* over all its runs, with intervals when there are several */
    GroupList runs;               /* one group a run. With a single run, it is `pooled` itself. */
    LIST(const Metric *) metrics; /* those with statistics, latencies first */
    LIST(Distribution) distributions;
    LIST(FailureReason) failures; /* commonest first */
    size_t unlisted_reasons;
    Curve ttft_by_input; /* input tokens and TTFT, where both vary */
    Curve ttft_by_time;  /* of its first run: seconds since the first arrival, and TTFT */
    Curve e2e_by_time;
    const Value *ttft_by_input_half[2]; /* the median below and above the middle; or NULLs */
    const Value *ttft_by_time_half[2];
} Pool;

typedef LIST(Pool *) PoolList;

typedef struct Sweep {
    const char *title;   /* tells it from other sweeps; may be empty */
    const char *load;    /* the label that varies: "concurrency", "request_rate" or "depth" */
    PoolList levels;     /* two or more, by rising load */
    const Metric *rate;  /* the throughput that its levels have; NULL when none */
    const Pool *plateau; /* the level past which throughput stops growing; NULL if it never does */
    const Value *gain;   /* in throughput, in %, from the plateau or else the last level but one */
    const Pool
        *overload; /* the first saturated level, or NULL. Without a plateau, `gain` is then NULL */
} Sweep;

/* Two set-ups of one source that differ in one setting of the workload. */
typedef struct Contrast {
    Pool *base;
    Pool *other;
    const char *field;
    const Caveat *confound; /* that their lengths differ too; else NULL */
    Group *ratios;          /* other / base: metric "ttft_ratio", stats "p50" and "p95" */
} Contrast;

typedef struct Runs {
    PoolList pools; /* one for each of the campaign's repeats, in their order */
    LIST(Sweep *) sweeps;
    LIST(Contrast) contrasts;
    Group *totals; /* request counts over all set-ups */
} Runs;

void runs_analyse(Analysis *analysis);

/* NULL when the set-up has no samples of the metric. */
const Curve *pool_distribution(const Pool *pool, const char *metric_key);

/* The latencies that formats share, in the order that reports take them. NULL past the last. */
const Metric *latency_at(size_t index);

/* The throughput that all of the set-ups have: of tokens, else of requests, else a rate of their
 * own. NULL when there is none. */
const Metric *pools_rate_metric(const PoolList *pools);

/* The set-up's figure for such a rate. May be NULL. */
const Value *pool_rate(const Pool *pool, const Metric *metric);

/* The id of its study, else its title. */
const char *pool_study(const Pool *pool);

/* A level's load; INFINITY for an unlimited rate. */
double sweep_load(const Sweep *sweep, const Pool *level);

#endif
