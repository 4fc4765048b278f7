/* A drawing in the making, which knows where there is still room for a label. */
#ifndef CHART_CANVAS_H
#define CHART_CANVAS_H

#include "chart/drawing.h"
#include "chart/wrap.h"

/* In ems. */
#define CANVAS_LINE_HEIGHT 1.25
#define CANVAS_HAIRLINE 0.077

typedef struct Box {
    double left;
    double top;
    double right;
    double bottom;
} Box;

Point box_centre(Box box);

typedef struct Canvas {
    Arena *arena;
    const Fonts *fonts;
    double em;
    Drawing drawing;
    bool *taken; /* a coarse grid over the drawing */
    size_t columns;
    size_t rows;
    size_t surveyed; /* the shapes that the grid accounts for */
} Canvas;

typedef struct Label {
    const char *text;
    Point at; /* y is the middle of the line */
    Anchor anchor;
    Ink ink;
    FontFace face;
} Label;

void canvas_add(Canvas *canvas, Shape shape);

/* Copies the points. */
void canvas_add_path(Canvas *canvas, Shape style, const Point *points, size_t count);
void canvas_add_line(Canvas *canvas, Shape style, Point from, Point to);
void canvas_add_box(Canvas *canvas, Shape style, Box box);
void canvas_add_label(Canvas *canvas, Label label);

/* On a patch of paper, which keeps lines from running through it. */
void canvas_add_backed_label(Canvas *canvas, Label label);

/* One line under another, the first where the label says. */
void canvas_add_lines(Canvas *canvas, Label first, const TextList *lines);

Shape canvas_hairline(const Canvas *canvas, Ink ink);
Lettering canvas_lettering(const Canvas *canvas, FontFace face);
double canvas_text_width(const Canvas *canvas, const char *text);
Box canvas_label_box(const Canvas *canvas, Label label);

/* Trimmed lines. If there would be more than `most`, the last one is elided. NULL has none. */
TextList canvas_wrap(const Canvas *canvas, const char *text, double width, size_t most);

/* Adds the first candidate that lies within `bounds` and covers nothing but grid lines; false if
 * there is none. The drawing's height must be final. */
bool canvas_place_label(Canvas *canvas, const Label *candidates, size_t count, Box bounds);

#endif
