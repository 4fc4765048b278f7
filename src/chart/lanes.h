/* Where the points of a chart of rows go, before any lengths are known. */
#ifndef CHART_LANES_H
#define CHART_LANES_H

#include "chart/chart.h"

typedef struct RowMark {
    size_t series;
    const ChartPoint *point;
    size_t row;
    size_t lane;  /* from the top of its row */
    double base;  /* what its values are counted from: 0 except in a stack */
    Extent reach; /* of the mark with its whisker */
} RowMark;

typedef struct Lanes {
    LIST(RowMark) marks; /* back to front */
    size_t *counts;      /* of the lanes in each row */
    size_t most;         /* in any row; at least 1 */
    bool has_bars;
    bool has_stacks;
    bool has_labels;
    Extent extent;
    Extent data; /* the same without intervals */
} Lanes;

Lanes lanes_assign(const Chart *chart);

#endif
