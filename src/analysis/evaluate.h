/* Evaluating a term in interval arithmetic, so that the rounding of each stated operand carries
 * through to the result. */
#ifndef ANALYSIS_EVALUATE_H
#define ANALYSIS_EVALUATE_H

#include "model/claim.h"

typedef struct Estimate {
    double value; /* NAN for a mere range */
    double low;   /* the truth lies between these */
    double high;
    const char *missing; /* what it would take; then the numbers mean nothing */
    bool from_samples;
    bool is_range; /* only bounds are known */
    bool is_weighted;
    bool has_open_rule; /* it used a percentile whose rule the source does not state */
} Estimate;

/* Other ways to read a term's statistics, which the audit tries when the source's own fails. */
typedef enum Variant {
    VARIANT_OWN,
    VARIANT_RANK_BELOW, /* summed weights can fall either side of an exact boundary */
    VARIANT_RANK_ABOVE,
    VARIANT_LINEAR,
    VARIANT_NEAREST_RANK,
    VARIANT_OTHER_DEVIATION
} Variant;

Estimate term_evaluate(Arena *arena, const Term *term, Variant variant);

#endif
