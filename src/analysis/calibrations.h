/* A simulator set against real trials of the same requests, from stated summaries or from the
 * requests themselves. A value that the inputs do not give is NULL. */
#ifndef ANALYSIS_CALIBRATIONS_H
#define ANALYSIS_CALIBRATIONS_H

#include "analysis/analysis.h"
#include "analysis/curve.h"
#include "analysis/objective.h"
#include "metrics/replay.h"

typedef enum BiasStat {
    BIAS_MEAN,
    BIAS_P50,
    BIAS_P90,
    BIAS_P95,
    BIAS_P99,
    BIAS_STAT_COUNT
} BiasStat;

const char *bias_stat_name(BiasStat stat);

typedef struct Miss {
    double index;
    Judgement judgement;
} Miss;

typedef struct SloResult {
    const Value *target;
    const Value *judged;
    const Value *passed;
    const Value *rate;
    const Value *needed;
    const Value *margin; /* passed - needed: the SLO is met unless it is negative */
    /* From requests only. */
    const Value *goodput;
    const Value *broke[MAX_OBJECTIVES];
    LIST(Miss) misses; /* the first few */
} SloResult;

/* The end of a replay. Its driver is the request that finished last. */
typedef struct Drain {
    const Value *last_arrival;
    const Value *last_completion;
    const Value *tail;
    const Value *index;
    const Value *arrival;
    const Value *lead; /* from the driver's arrival to the last one */
    const Value *lag;
    const Value *waiting;
    const Value *e2e;
    const Value *input_tokens;
    const Value *output_tokens;
    const Value *writing; /* what the driver's reply takes at the replay's median TPOT */
    bool is_open;         /* some request has no recorded end */
    bool is_one_reply;    /* the driver's reply accounts for most of the tail */
} Drain;

typedef struct CacheUse {
    const Value *hit_tokens;
    const Value *query_tokens;
    const Value *hit_blocks;
    const Value *query_blocks;
    const Value *block_size;
    const Value *requests_hit;
    const Value *ratio;
} CacheUse;

typedef struct BatchBin {
    double size;
    double steps;
    const Value *share;
} BatchBin;

typedef struct Batches {
    LIST(BatchBin) bins; /* by rising size */
    const Value *steps;
    const Value *largest;
    const Value *shared;  /* the share of steps that served several requests */
    const Value *crowded; /* and more than four */
    const Value *mixed;
} Batches;

/* A real trial, or the simulator's run. */
typedef struct Replay {
    const char *title; /* "Real trial 2", "Simulator" */
    Population *population;
    Population *steps; /* for its decode batches: the same one, or a log of its steps */
    Group *group;
    const Value *requests;
    const Value *unsuccessful; /* from requests only; missing where failures are not recorded */
    SloResult slo;
    Drain drain;
    CacheUse cache;
    Batches batches;
} Replay;

/* One latency on both sides, over all requests or over those with long enough replies. */
typedef struct Bias {
    Latency latency;
    double min_output_tokens; /* NAN for all requests */
    Group **replays;          /* their statistics, one group a replay; NULL where it has none */
    Group *pooled;
    const Value *requests;
    const Value *real[BIAS_STAT_COUNT]; /* the mean of the trials' statistics */
    const Value *sim[BIAS_STAT_COUNT];
    const Value *bias[BIAS_STAT_COUNT];
    const Value *spread[BIAS_STAT_COUNT]; /* between the trials */
} Bias;

/* One latency of one request. */
typedef struct RequestError {
    const Value *real;
    const Value *sim;
    const Value *relative;
    const Value *part;    /* of the bias of the mean; deciders only */
    const Value *without; /* that bias without this request; deciders only */
} RequestError;

typedef struct PairedRequest {
    double index;
    RequestError errors[LATENCY_COUNT];
} PairedRequest;

typedef struct PairedErrors {
    Curve scatter;          /* real and simulated */
    const Value *mean_bias; /* over the pairs alone */
    const Value *typical;
    const Value *large;
    const Value *typical_spread;
    LIST(const PairedRequest *) deciders; /* of the mean's bias, weightiest first */
    /* The indexes of the requests that each percentile is read from. */
    NumberList real_ranks[BIAS_STAT_COUNT];
    NumberList sim_ranks[BIAS_STAT_COUNT];
} PairedErrors;

enum {
    MAX_MISMATCHES_KEPT = 50
};

typedef struct Mismatch {
    double index;
    const char *text;
} Mismatch;

typedef struct Pairing {
    const Value *paired;
    const Value *unpaired;
    const Value *unequal;      /* pairs whose token counts differ */
    LIST(Mismatch) mismatches; /* at most MAX_MISMATCHES_KEPT requests of each kind */
    TextList warnings;
    PairedErrors errors[LATENCY_COUNT];
    LIST(const PairedRequest *) listed; /* all of a few; of many, those with the largest errors */
} Pairing;

typedef struct Calibration {
    LIST(Replay) replays; /* the real trials, then the simulator */
    size_t trial_count;
    Group *both; /* of all the replays */
    Bias latencies[LATENCY_COUNT];
    LIST(Bias) lengths; /* TPOT, by rising least output length */
    const char *objectives;
    size_t trials_judged;
    size_t trials_meeting;
    const Value *flips; /* trials whose verdict is not the simulator's */
    const Value *real_hit_ratio;
    /* From requests only. */
    Slo slo;
    Pairing *pairing;
} Calibration;

typedef struct Calibrations {
    LIST(Calibration *) list;
} Calibrations;

void calibrations_analyse(Analysis *analysis);

Replay *calibration_sim(const Calibration *calibration);

/* Whether any of its statistics is known, on either side. */
bool bias_is_recorded(const Bias *bias);

#endif
