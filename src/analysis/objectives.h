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

/* How a pool fares against one objective on a statistic. */
typedef struct BoundResult {
    const Bound *bound;
    const Value *value;   /* may be NULL */
    const char *obstacle; /* why it cannot be judged, as a clause; else NULL */
    bool is_met;
    bool is_lost; /* missed because too many requests were lost, whatever the others took */
} BoundResult;

/* From `pooled` to `misses`, all is empty unless each request could be judged. */
typedef struct Attainment {
    const Pool *pool;
    const char *obstacle; /* why it cannot be judged, as a clause; else NULL */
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
    bool is_close;              /* the rate's interval holds the target */
    LIST(MissedRequest) misses; /* the first thousand */
    /* What a summary's percentiles prove of the pass rate: that it is at least this, if that meets
     * the target, or else at most this. NULL when they prove neither. */
    const Value *proven_rate;
    LIST(BoundResult) bounds;
    bool meets_target;  /* of the objectives on each request */
    bool is_met;        /* that, and every bound */
    const char *missed; /* the objective, as typed, that it misses most plainly; else NULL */
} Attainment;

typedef LIST(const Attainment *) AttainmentList;

typedef struct Objectives {
    Slo slo;
    AttainmentList attainments; /* in the order of the set-ups; empty when there are no runs */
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
