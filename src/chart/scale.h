/* Axes: their range, their ticks, and where a value falls. */
#ifndef CHART_SCALE_H
#define CHART_SCALE_H

#include "chart/spec.h"
#include "chart/wrap.h"

/* What an axis must cover. All zero is empty. */
typedef struct Extent {
    bool has_values;
    double low;
    double high;
} Extent;

/* Ignores a value that is not finite. */
void extent_add(Extent *extent, double value);

void extent_join(Extent *extent, Extent other);

/* The data with their intervals, as far as the axis makes room for those. */
Extent extent_with_intervals(const ChartAxis *axis, Extent data, Extent intervals);

typedef struct Tick {
    double value;
    const char *label;
} Tick;

typedef struct Scale {
    bool is_log;
    double low; /* the range; on a log axis, its logarithms */
    double high;
    double start; /* where low and high are drawn; the caller sets them */
    double end;
    LIST(Tick) ticks; /* ascending */
} Scale;

typedef struct ScaleRequest {
    ChartAxis axis; /* is_log only if the extent is positive */
    Extent extent;
    NumberList levels; /* for ticks_at_data, in any order */
    bool is_vertical;
    double length;
    Lettering lettering;
} ScaleRequest;

/* Runs from 0 to the request's length. */
Scale scale_fit(Arena *arena, const ScaleRequest *request);

/* 0 at the low end and 1 at the high end; never beyond. */
double scale_fraction(const Scale *scale, double value);
double scale_position(const Scale *scale, double value);
bool scale_covers(const Scale *scale, double value);

#endif
