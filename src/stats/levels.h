/* The levels of a series in time. They minimise the absolute error plus a penalty for each step,
 * which is PELT's objective (Killick, Fearnhead and Eckley 2012). The recursion runs over levels,
 * as in Fearnhead and Rigaill (2019), so that a flat series takes linear time too. */
#ifndef STATS_LEVELS_H
#define STATS_LEVELS_H

#include "base/list.h"
#include "stats/interval.h"

enum {
    LEVEL_LEAST_POINTS = 3, /* fewer are outliers, however far off */
    LEVELS_LEAST_POINTS = 2 * LEVEL_LEAST_POINTS
};

/* Steps below this share are not reported, unless the caller asks for them. */
#define LEVELS_LEAST_STEP 0.02

typedef struct Stretch {
    size_t first; /* the first and last points that are no spikes */
    size_t last;
    size_t count; /* of those that are none */
    double centre;
    bool is_gradual; /* a slope fits it and the stretch before as well as a step does */
} Stretch;

typedef struct LevelFit {
    LIST(Stretch) stretches;
    double noise;      /* the deviation of one point */
    double dependence; /* by how much that of neighbours multiplies the variance of a level */
    size_t count;
    size_t series_count;
} LevelFit;

/* The points are finite, at least one, and on a scale where 0.01 is a hundredth: logarithms, or
 * shares. `series_count` is the number of series that are searched together. */
LevelFit levels_fit(Arena *arena, const double *points, size_t count, size_t series_count,
                    double least_step);

/* Positive figures as such points. Zero, as when nothing was served, becomes a very low point. */
double *levels_logarithms(Arena *arena, const double *figures, size_t count);

/* The distance from its level past which any point is an outlier, and the newest is suspect. */
double levels_outlier_distance(const LevelFit *fit);
double levels_newest_distance(const LevelFit *fit);

/* Of the step into a stretch. It takes the step's place as known. */
Interval levels_step_interval(const LevelFit *fit, size_t stretch);

#endif
