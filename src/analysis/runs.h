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
    const Run *run;    /* the first, with its factors */
    size_t index;      /* among all pools */
    Group *pooled;     /* over all its runs, with intervals when there are several */
    GroupList runs;    /* one group a run. With a single run, it is `pooled` itself. */
    double lost_share; /* of its requests: failed, cut off or empty; 0 when not recorded */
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

/* All the loads at which one set-up ran one workload. It may be a single one. */
typedef struct Ladder {
    const Setup *setup;
    const Workload *workload;
    const char *title; /* tells it from the other ladders; may be empty */
    const char *load;  /* the axis along which each level lies further; else NULL */
    PoolList levels;   /* by rising load */
} Ladder;

typedef LIST(const Ladder *) LadderList;

/* The ladders that may share a chart: those of one workload, and of one model unless models are
 * what is raced. */
typedef struct Facet {
    const char *title; /* tells it from the other facets; may be empty */
    LadderList ladders;
    PoolList pools;
} Facet;

/* Pools that are described together: one alone, the levels of a sweep, or those in no sweep. */
typedef struct Bundle {
    const char *title; /* tells it from the other bundles; may be empty */
    PoolList pools;
    const Sweep *sweep; /* NULL unless they are one */
} Bundle;

/* A figure at one level of a sweep. */
typedef struct Level {
    const Pool *pool;
    const Value *value;
} Level;

/* How a figure moves, over the levels that have it. */
typedef struct Trend {
    Level first;
    Level last;
    Level peak; /* only where it stands well above both ends, which alone would mislead */
} Trend;

typedef struct Runs {
    PoolList pools;
    LIST(Sweep *) sweeps;
    LIST(Contrast) contrasts;
    LadderList ladders;
    LIST(const Facet *) facets; /* the one with the most ladders first */
    LIST(const Bundle *) bundles;
    bool is_campaign; /* there are several ladders, and they are not the studies of an archive */
    Group *totals;    /* request counts over all set-ups */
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

/* NULL for a NULL stat, and when it has none. */
const Value *pool_value(const Pool *pool, const Metric *metric, const char *stat);

/* The statistic that stands for the middle, and the highest tail that is not weak (else the
 * lowest that is). Pools with nothing but a tail have it as their middle. NULL when there is none.
 */
const char *pools_middle_stat(const PoolList *pools, const Metric *metric);
const char *pools_tail_stat(const PoolList *pools, const Metric *metric);

/* The index, for latency_at, of the first latency from `first` on that the pools have. */
size_t pools_next_latency(const PoolList *pools, size_t first);

Trend levels_trend(const PoolList *levels, const Metric *metric, const char *stat);

/* The highest level, if its throughput has fallen well below the plateau's; else NULL. */
const Pool *sweep_collapse(const Sweep *sweep);

/* The metric that holds a latency's percentiles over all requests, the lost ones too. */
const char *at_least_key(Arena *arena, const Metric *latency);

/* Adds the findings on runs. Call it once the answers have theirs. */
void runs_find(Analysis *analysis);

/* Those that have the figure, the best first. */
PoolList pools_best_first(Arena *arena, const PoolList *pools, const Metric *metric,
                          const char *stat);

/* As pool_value, but where reasoning leaves no TPOT, the pace of decoding stands in for it. */
const Value *pool_figure(const Pool *pool, const Metric *metric, const char *stat);

#endif
