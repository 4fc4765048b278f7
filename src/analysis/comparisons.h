/* A candidate against a base: set-ups are paired level by level, and each figure of a pair gets a
 * change, an interval and a verdict. */
#ifndef ANALYSIS_COMPARISONS_H
#define ANALYSIS_COMPARISONS_H

#include "analysis/runs.h"

typedef enum Ruling {
    RULING_BETTER,
    RULING_WORSE,
    RULING_UNCLEAR,
    RULING_INCOMPARABLE,
    RULING_MIXED, /* of a headline only: better in some figures and worse in others */
    RULING_COUNT
} Ruling;

/* As in the JSON output: "better". */
const char *ruling_name(Ruling ruling);

typedef enum Bearing {
    BEARING_UNDER_TEST, /* of the system: what the comparison is about */
    BEARING_ON_ALL,     /* of the workload or the load: no figure can be compared */
    BEARING_ON_METRIC,  /* of a definition: that metric cannot be compared */
    BEARING_UNKNOWN     /* one side does not record it */
} Bearing;

/* Something in which the sides' identities differ. */
typedef struct Difference {
    const char *name; /* as in the middle of a sentence: "engine version" */
    const char *base; /* NULL: not recorded */
    const char *candidate;
    Bearing bearing;
} Difference;

/* A side's requests that failed, were cut off or came back empty. NAN when not recorded. */
typedef struct Losses {
    double lost;
    double sent;
} Losses;

typedef struct Pair Pair;

/* One figure of a pair. */
typedef struct Comparison {
    const Pair *pair;
    const Metric *metric;
    const char *stat;
    const Value *base; /* either may be NULL or missing */
    const Value *candidate;
    Value *change;      /* in percent, with every caveat of the comparison; may be missing */
    Value *difference;  /* of a share, in percentage points; else NULL */
    Ruling ruling;      /* by its own 95 % interval */
    const char *reason; /* a clause: why no test decides it; NULL where one does */
    double p_value;     /* NAN without a test */
    double adjusted_p_value;
    double kindest_shift; /* the change, or difference, from the base's worst run to the candidate's
                             best */
    double drift;         /* between runs, as a share; NAN when unknown */
    bool stands;          /* better or worse, even allowing for the number of tests */
    const struct Comparison *as_measured; /* before a diagnosis withdrew its ruling; else NULL */
} Comparison;

typedef LIST(Comparison *) ComparisonList;

struct Pair {
    Pool *base; /* one of the two is NULL for a level that the other side lacks */
    Pool *candidate;
    const char *title; /* tells it from the other pairs; empty when it is alone */
    Group *group;
    const char *obstacle; /* a clause: why none of its figures can be compared; else NULL */
    Losses base_losses;
    Losses candidate_losses;
    const Pool *shedder; /* the side that clearly lost more of its requests; else NULL */
    ComparisonList comparisons;
};

typedef LIST(Pair *) PairList;

/* From the mildest to the gravest. The last two always fail. */
typedef enum GateResult {
    GATE_PASSED,
    GATE_WITHIN_NOISE, /* inconclusive: past the threshold, but the interval holds zero */
    GATE_UNCHECKABLE,
    GATE_EXCEEDED
} GateResult;

typedef struct Gate {
    const char *text; /* as typed */
    const char *metric_key;
    const char *stat;
    double threshold; /* in percent, or in percentage points for a share */
    GateResult result;
    const Comparison *decider; /* of all levels, the one that fares worst */
    bool fails;
    const Value *runs_needed; /* a side, to settle an inconclusive one; else NULL */
} Gate;

/* Each fails with INQUEST_ERROR_USAGE, pointing into the gate's text. */
Gate gate_parse(Arena *arena, const char *text);
_Noreturn void gate_refuse(Arena *arena, const Gate *gate, const char *problem);

/* As in the JSON output: "passed". */
const char *gate_result_name(GateResult result);

typedef struct Comparisons {
    PairList pairs;
    ComparisonList all;
    LIST(Difference) differences;
    TextList unrecorded; /* the names of identity fields that neither side records */
    LIST(Gate) gates;
    Ruling headline;
    size_t tests;
    size_t counts[RULING_COUNT];
    size_t standing[RULING_COUNT];
    const Comparison *lead; /* the figure that best stands for the rest */
    const Comparison *gain; /* the largest that stand; either may be NULL */
    const Comparison *loss;
    const Comparison *drifting; /* the figure whose drift is quoted */
    const Value *drift;         /* NULL when unknown or where something stands */
    const Value *runs_needed;   /* at that drift, for a change of SMALL_CHANGE_PERCENT */
    Caveat one_run_a_side;      /* worded once, since its figures take long to find */
} Comparisons;

enum {
    SMALL_CHANGE_PERCENT = 5
};

void comparisons_analyse(Analysis *analysis);

/* NULL when the pair has no such figure. */
const Comparison *pair_find(const Pair *pair, const char *metric_key, const char *stat);

/* The difference of a share, and the change of anything else. */
const Value *comparison_shift(const Comparison *comparison);

#endif
