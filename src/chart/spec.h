/* What a chart shows. It says nothing of where things go. All zero is a sound default. */
#ifndef CHART_SPEC_H
#define CHART_SPEC_H

#include "base/list.h"

typedef enum ChartKind {
    CHART_PLOT, /* x and y are both numbers */
    CHART_ROWS  /* x is a number and y an index into `rows`, drawn from the top */
} ChartKind;

typedef enum ChartMark {
    MARK_DOTS,  /* in rows: side by side within the row, when several series share it */
    MARK_LINE,  /* plots: dots joined in order */
    MARK_STEPS, /* plots: a cumulative distribution, without dots */
    MARK_CLOUD, /* small faint dots: single runs, or a scatter of requests */
    MARK_BAND,  /* plots: a broad pale line behind all else, to single some points out */
    MARK_BAR,   /* rows: from zero, side by side within the row */
    MARK_STACK, /* rows: end to end with the row's other stacked series */
    MARK_TRACE  /* plots: a line without dots */
} ChartMark;

typedef struct ChartPoint {
    double x; /* a point with a coordinate that is not finite is left out */
    double y;
    bool has_interval; /* a whisker from low to high: along y in a plot, along x in rows */
    double low;
    double high;
    bool is_weak;         /* drawn hollow */
    const char *label;    /* printed beside the mark if it fits; may be NULL */
    const char *tip;      /* its exact value and count, shown on hover; may be NULL */
    const char *value_id; /* may be NULL */
} ChartPoint;

typedef struct ChartSeries {
    const char *name; /* NULL keeps it out of the legend; it hides with its named tone-mate */
    ChartMark mark;
    size_t tone;          /* picks colour, marker shape and dash together */
    bool is_hatched;      /* bars: time or amount that was not measured directly */
    bool is_named_beside; /* plots: its name also stands beside one of its points, if it fits */
    LIST(ChartPoint) points;
} ChartSeries;

typedef struct ChartAxis {
    const char *title; /* with the unit: "TTFT (ms)" */
    bool is_log;       /* ignored when a value is not positive, and under bars */
    bool from_zero;
    bool is_whole;        /* ticks at whole numbers only */
    bool ticks_at_data;   /* ticks at the points' own values, as for load levels */
    bool is_date;         /* values are days since 1970 */
    bool clips_intervals; /* a whisker that would flatten the data ends in an arrow */
} ChartAxis;

/* A reference line across the chart. */
typedef struct ChartRule {
    bool is_horizontal;
    double at;
    const char *label; /* may be NULL */
} ChartRule;

typedef struct ChartSpec {
    ChartKind kind;
    ChartAxis x;
    ChartAxis y;
    TextList rows;
    LIST(ChartSeries *) series;
    LIST(ChartRule) rules;
    bool has_diagonal; /* plots: both axes share a range, with the line y = x */
    bool is_crowded;   /* plots: many labelled curves, which need more height */
    /* Small multiples. The chart then has no marks of its own: its series are its legend's. */
    LIST(struct ChartSpec *) panels;
    bool shares_x; /* every panel spans the same range */
    bool shares_y;
    const char *title; /* a panel's; may be NULL */
} ChartSpec;

/* The name is borrowed. */
ChartSeries *chart_add_series(Arena *arena, ChartSpec *spec, const char *name, ChartMark mark,
                              size_t tone);

/* A panel of the same kind, to be filled like any chart. An axis to which it gives no title is the
 * whole's, whose title stands once. */
ChartSpec *chart_add_panel(Arena *arena, ChartSpec *whole, const char *title);

/* Once the panels are filled: gives the whole's legend one entry for each name in them. */
void chart_gather_legend(Arena *arena, ChartSpec *whole);

/* The charts that hold marks: its panels, or else itself. NULL past the last. */
const ChartSpec *chart_part_at(const ChartSpec *spec, size_t index);

#endif
