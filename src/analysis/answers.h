/* What the runs were made to find out: which set-up wins, how much it carries, what it costs. */
#ifndef ANALYSIS_ANSWERS_H
#define ANALYSIS_ANSWERS_H

#include "analysis/objectives.h"

extern const Metric METRIC_GPUS;
extern const Metric METRIC_PER_GPU;
extern const Metric METRIC_USER_RATE;
extern const Metric METRIC_COST;

/* A set-up's figure in one ranking. */
typedef struct Entrant {
    const Pool *pool;
    const Value *value;
    const Value *behind; /* the factor by which the first is better; may be NULL */
    const char *bar;     /* why it may not win, as a clause; else NULL */
} Entrant;

typedef enum Decision {
    DECISION_NO_REPEATS,
    DECISION_WITHIN_NOISE,
    DECISION_BACKED
} Decision;

/* The set-ups of one facet and cell, by one figure. */
typedef struct Ranking {
    const Facet *facet;
    const Cell *cell;
    Labels labels;
    const Metric *metric;
    const char *stat;
    LIST(Entrant) entrants; /* two or more, best first; those that may not win come last */
    Decision decision;
    bool has_winner; /* the first may win, and has beaten one that may too */
    bool is_close;   /* but by little, and not by repeats */
} Ranking;

typedef LIST(const Ranking *) RankingList;

/* How one figure's rankings add up over all cells. Set-ups count by their system's name. */
typedef struct Standings {
    const Ranking *example; /* the cell that is quoted: its first is the winner */
    size_t cells;           /* that have a winner */
    size_t entered;         /* by that winner */
    size_t won;             /* by it, clearly */
    size_t close;           /* all those in which the lead is close */
    const Ranking *flip;    /* where another beats it by most; else NULL */
    const Ranking *tie;     /* the example's throughput, if that is close; else NULL */
} Standings;

/* A set-up that is slower than one with fewer of the same GPUs. */
typedef struct Upset {
    const Ranking *ranking;
    const Entrant *fewer;
    const Entrant *more;
} Upset;

/* The most that a ladder carries: within the objectives, if there are any. */
typedef struct Capacity {
    const Ladder *ladder;
    const Facet *facet;
    const Pool *level;      /* NULL when no level qualifies */
    const Pool *beyond;     /* the next level, which does not; NULL if the limit was not reached */
    const char *limited_by; /* there: an objective as typed, or a diagnosis's code; else NULL */
    const Value *rate;      /* each of these may be NULL */
    const Value *gpus;
    const Value *price;
    const Value *cost;
    bool is_level_with_next; /* it carries most of its facet, but only just */
} Capacity;

typedef LIST(Capacity *) CapacityList;

/* A figure that each pool may have. */
typedef struct Axis {
    const Metric *metric;
    const char *stat;
} Axis;

typedef struct Answers {
    const Metric *rate; /* the throughput that the pools have; may be NULL */
    RankingList rankings;
    const Standings *lead;   /* NULL when no cell has a winner */
    CapacityList capacities; /* by facet, and the greatest first */
    Axis axes[2];            /* of the frontier chart: x and y. No metrics when there is none */
    bool *is_on_frontier;    /* by pool: no other of its facet is as good on both axes */
} Answers;

void answers_analyse(Analysis *analysis);

#endif
