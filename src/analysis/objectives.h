/* How each set-up fares against the --slo objectives. A calibration judges its own replays. */
#ifndef ANALYSIS_OBJECTIVES_H
#define ANALYSIS_OBJECTIVES_H

#include "analysis/objective.h"
#include "analysis/runs.h"

/* A successful request that broke an objective. */
typedef struct MissedRequest {
    const Population *run;
    size_t row;
    Judgement judgement;
} MissedRequest;

typedef struct Attainment {
    const Pool *pool;
    const char *obstacle; /* why it cannot be judged, as a clause; then all below is empty */
    Group *pooled;
    GroupList runs; /* one group a run. With a single run, it is `pooled` itself. */
    const Value *judged;
    const Value *passed;
    const Value *rate;
    const Value *margin;
    const Value *goodput;
    const Value *lost;     /* misses that failed, were cut off or came back empty */
    const Value *unjudged; /* misses that lack a field; NULL when there are none */
    const Value *exempt;   /* passes to which no objective applies; likewise */
    const Value *broke[MAX_OBJECTIVES];
    bool is_met;
    bool is_close;              /* the rate's interval holds the target */
    LIST(MissedRequest) misses; /* the first thousand */
} Attainment;

typedef LIST(const Attainment *) AttainmentList;

/* What a sweep says of the load that a system can take. */
typedef struct Capacity {
    const Sweep *sweep;
    AttainmentList levels;
    const Attainment *highest;    /* that meets the target; NULL when none does */
    const Attainment *next;       /* the judged level above that; NULL when there is none */
    const Attainment *lower_miss; /* a level below it that misses; NULL when there is none */
} Capacity;

typedef struct Objectives {
    Slo slo;
    AttainmentList attainments; /* in the order of the set-ups; empty when there are no runs */
    LIST(Capacity) capacities;
} Objectives;

void objectives_analyse(Analysis *analysis);

/* NULL without objectives. */
const Attainment *attainment_of(const Objectives *objectives, const Pool *pool);

/* Where its source holds it: "line 12", "/ttfts/3" or "request 4". */
const char *missed_request_place(Arena *arena, const MissedRequest *miss);

/* What the two sides of an objective come to for the request. */
typedef struct Sides {
    double left;
    double right;
} Sides;

Sides missed_request_sides(const MissedRequest *miss, const Slo *slo, size_t objective);

#endif
