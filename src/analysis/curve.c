/* Thinning samples for charts. */
#include "analysis/curve.h"

#include <math.h>
#include <stdint.h>

enum {
    CUMULATIVE_STEPS = 101, /* the whole percentiles: as fine as a chart's height can show */
    GRID_SIDE = 96
};

Curve curve_cumulative(Arena *arena, Sample *sample) {
    size_t count = sample_count(sample);
    size_t steps = count < CUMULATIVE_STEPS ? count : CUMULATIVE_STEPS;
    Curve curve = {.total = count};
    for (size_t step = 0; step < steps; step++) {
        double along = steps > 1 ? (double)step / (double)(steps - 1) : 0;
        size_t rank = (size_t)round(along * (double)(count - 1));
        CurvePoint point = {.x = sample_at_rank(sample, rank), .row = rank + 1};
        point.y = 100 * (double)point.row / (double)count;
        if (curve.points.count > 0 && curve.points.items[curve.points.count - 1].x == point.x) {
            curve.points.count--;
        }
        LIST_PUSH(arena, &curve.points, point);
    }
    return curve;
}

typedef struct Extent {
    const double *values;
    size_t least; /* the rows of the extremes */
    size_t greatest;
    double low;
    double scale; /* one over the range */
} Extent;

static void extend(Extent *extent, size_t row, bool is_first) {
    if (is_first || extent->values[row] < extent->values[extent->least]) {
        extent->least = row;
    }
    if (is_first || extent->values[row] > extent->values[extent->greatest]) {
        extent->greatest = row;
    }
}

static size_t cell_along(const Extent *extent, size_t row, size_t side) {
    double along = (extent->values[row] - extent->low) * extent->scale;
    return along > 0 ? (size_t)(int)((along < 1 ? along : 1) * (int)(side - 1)) : 0;
}

static void set_scale(Extent *extent) {
    extent->low = extent->values[extent->least];
    extent->scale = 1 / (extent->values[extent->greatest] - extent->low);
}

static bool is_extreme(const Extent *extent, size_t row) {
    return row == extent->least || row == extent->greatest;
}

typedef struct Grid {
    const Extent *axes;
    size_t side; /* 0 keeps every pair */
    uint32_t best_lot[GRID_SIDE][GRID_SIDE];
} Grid;

/* Requests come in the order of time, so each cell's first would line its edge, like a burst. */
static uint32_t lot_of(size_t row) {
    const uint32_t golden_ratio = 2654435761U; /* as a fraction of 2^32 */
    return (uint32_t)row * golden_ratio;
}

/* The pair with its cell's best lot so far, and the extremes, so that outliers are never lost. */
static inline bool keeps(Grid *grid, size_t row) {
    const Extent *axes = grid->axes;
    if (grid->side == 0) {
        return true;
    }
    uint32_t *best = &grid->best_lot[cell_along(&axes[0], row, grid->side)]
                                    [cell_along(&axes[1], row, grid->side)];
    if (lot_of(row) >= *best) {
        *best = lot_of(row);
        return true;
    }
    return is_extreme(&axes[0], row) || is_extreme(&axes[1], row);
}

/* A grid that has seen every pair before leaves one in each cell. */
static void thin(Curve *curve, Grid *grid) {
    size_t kept = 0;
    for (size_t i = 0; i < curve->points.count; i++) {
        if (keeps(grid, curve->points.items[i].row)) {
            curve->points.items[kept++] = curve->points.items[i];
        }
    }
    curve->points.count = kept;
}

Curve curve_scatter(Arena *arena, const double *x, const double *y, size_t count, size_t limit) {
    enum {
        LEAST_LIMIT = 16
    };
    Curve curve = {0};
    Extent axes[2] = {{.values = x}, {.values = y}};
    for (size_t row = 0; row < count; row++) {
        if (isfinite(x[row]) && isfinite(y[row])) {
            extend(&axes[0], row, curve.total == 0);
            extend(&axes[1], row, curve.total == 0);
            curve.total++;
        }
    }
    for (size_t i = 0; curve.total > 0 && i < COUNT_OF(axes); i++) {
        set_scale(&axes[i]);
    }
    limit = limit < LEAST_LIMIT ? LEAST_LIMIT : limit;
    Grid grid = {.axes = axes, .side = curve.total <= limit ? 0 : GRID_SIDE};
    for (size_t row = 0; row < count; row++) {
        if (isfinite(x[row]) && isfinite(y[row]) && keeps(&grid, row)) {
            LIST_PUSH(arena, &curve.points, (CurvePoint){x[row], y[row], row});
        }
    }
    thin(&curve, &grid);
    while (curve.points.count > limit) {
        grid = (Grid){.axes = axes, .side = grid.side * 3 / 4};
        thin(&curve, &grid); /* finds the best lots */
        thin(&curve, &grid);
    }
    return curve;
}
