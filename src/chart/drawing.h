/* A chart, laid out: a flat list of shapes and text that SVG and PDF both draw as it stands.
 * Units are CSS pixels or points, as the caller likes; y grows downwards. */
#ifndef CHART_DRAWING_H
#define CHART_DRAWING_H

#include "chart/spec.h"
#include "font/font.h"

/* A role, not a colour, so that a style sheet can give it a dark one. */
typedef enum Ink {
    INK_NONE,
    INK_PAPER,
    INK_TEXT,
    INK_MUTED,
    INK_GRID,
    INK_TONE, /* the first of INK_TONE_COUNT series colours, dark and light in turn */
    INK_TONE_COUNT = 6,
    INK_TINT = INK_TONE + INK_TONE_COUNT, /* the first of as many pale forms of them */
    INK_COUNT = INK_TINT + INK_TONE_COUNT
} Ink;

/* On white, as 0xRRGGBB. */
uint32_t ink_rgb(Ink ink);

typedef struct Point {
    double x;
    double y;
} Point;

typedef enum ShapeKind {
    SHAPE_RECTANGLE,
    SHAPE_CIRCLE,
    SHAPE_PATH,
    SHAPE_TEXT
} ShapeKind;
typedef enum Anchor {
    ANCHOR_START,
    ANCHOR_MIDDLE,
    ANCHOR_END
} Anchor;

/* One with neither fill nor stroke is not painted: it gives a pointer somewhere to hover. */
typedef struct Shape {
    ShapeKind kind;
    Ink fill; /* text uses this */
    Ink stroke;
    double stroke_width;
    double dash[2]; /* on and off; zeros for a solid line */
    Point at;       /* a rectangle's top left, a circle's centre, a point on the text's baseline */
    double width;   /* of a rectangle */
    double height;
    double radius;
    const Point *points; /* a path of straight lines */
    size_t point_count;
    bool is_closed;
    const char *text; /* always horizontal */
    FontFace face;
    double font_size;
    Anchor anchor;
    const ChartPoint *datum; /* the point that this shape is the mark of; else NULL */
} Shape;

typedef struct Drawing {
    double width;
    double height;
    LIST(Shape) shapes; /* back to front */
} Drawing;

typedef struct ChartView {
    double width;
    double font_size; /* everything else scales with it */
    unsigned hidden;  /* bit i hides series i */
    bool flip_scale;  /* the value axis is log where the spec says linear, or the reverse */
} ChartView;

Drawing chart_layout(Arena *arena, const Fonts *fonts, const ChartSpec *spec, ChartView view);

/* Whether flip_scale would change the chart. */
bool chart_can_flip_scale(const ChartSpec *spec);

/* Whether the value axis is drawn as a log axis. */
bool chart_is_log(const ChartSpec *spec, bool flip_scale);

#endif
