/* Samples thinned to what a chart can show, with their extremes kept. */
#ifndef ANALYSIS_CURVE_H
#define ANALYSIS_CURVE_H

#include "base/list.h"
#include "stats/sample.h"

typedef struct CurvePoint {
    double x;
    double y;
    size_t row; /* of a scatter: the pair's index. Of a distribution: the samples up to x. */
} CurvePoint;

typedef struct Curve {
    LIST(CurvePoint) points;
    size_t total; /* the samples that the points stand for */
} Curve;

/* The cumulative distribution: x is a sample, and y the percentage of samples up to it. */
Curve curve_cumulative(Arena *arena, Sample *sample);

/* The pairs in which both are finite, in their order: at most about `limit` of them. */
Curve curve_scatter(Arena *arena, const double *x, const double *y, size_t count, size_t limit);

#endif
