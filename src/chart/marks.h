/* How a series looks: its markers, lines, whiskers and bars. */
#ifndef CHART_MARKS_H
#define CHART_MARKS_H

#include "chart/canvas.h"

typedef struct BarLook {
    size_t tone;
    bool is_pale;
    int hatch_slope; /* 1 or -1; 0 for a solid bar */
} BarLook;

bool mark_is_bar(ChartMark mark);
double mark_radius(const Canvas *canvas, ChartMark mark);

/* The datum may be NULL, as in a legend. */
void mark_add_dot(Canvas *canvas, const ChartSeries *series, const ChartPoint *datum, Point at,
                  double radius);
void mark_add_bar(Canvas *canvas, BarLook look, const ChartPoint *datum, Box box);

/* An end that the axis does not reach is an arrow. */
typedef struct WhiskerEnd {
    Point at;
    bool is_cut;
} WhiskerEnd;

/* The ends differ along one axis only. */
void mark_add_whisker(Canvas *canvas, Ink ink, WhiskerEnd from, WhiskerEnd to, double cap);

Ink mark_ink(size_t tone);
Shape mark_line_style(const Canvas *canvas, size_t tone);
Shape mark_rule_style(const Canvas *canvas, size_t index);

/* One for each series, the same whichever are hidden. */
const BarLook *mark_bar_looks(Arena *arena, const ChartSpec *spec);

/* Through the points, with round ends. */
void mark_add_band(Canvas *canvas, const Point *points, size_t count);

#endif
