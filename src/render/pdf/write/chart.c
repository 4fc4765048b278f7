/* Draws a chart's shapes. Their y grows downwards, so it is negated. */
#include "render/pdf/write/pen.h"

#include "base/number.h"

/* The handle of a Bézier curve that follows a quarter circle, as a share of the radius. */
static const double KAPPA = 0.5523;

enum {
    SCALE_DECIMALS = 5
};

static void trace_circle(Pen *pen, double x, double y, double radius) {
    double handle = KAPPA * radius;
    PEN_WRITE(pen, "m", x + radius, y);
    PEN_WRITE(pen, "c", x + radius, y + handle, x + handle, y + radius, x, y + radius);
    PEN_WRITE(pen, "c", x - handle, y + radius, x - radius, y + handle, x - radius, y);
    PEN_WRITE(pen, "c", x - radius, y - handle, x - handle, y - radius, x, y - radius);
    PEN_WRITE(pen, "c h", x + handle, y - radius, x + radius, y - handle, x + radius, y);
}

static void trace(Pen *pen, const Shape *shape) {
    if (shape->kind == SHAPE_RECTANGLE) {
        PEN_WRITE(pen, "re", shape->at.x, -shape->at.y, shape->width, -shape->height);
    } else if (shape->kind == SHAPE_CIRCLE) {
        trace_circle(pen, shape->at.x, -shape->at.y, shape->radius);
    } else {
        for (size_t i = 0; i < shape->point_count; i++) {
            PEN_WRITE(pen, i == 0 ? "m" : "l", shape->points[i].x, -shape->points[i].y);
        }
        buffer_add_text(&pen->out, shape->is_closed ? "h\n" : "");
    }
}

static void set_stroke(Pen *pen, const Shape *shape) {
    pen_set_stroke(pen, ink_rgb(shape->stroke));
    PEN_WRITE(pen, "w [", shape->stroke_width);
    pen_write(pen, shape->dash, shape->dash[0] > 0 ? COUNT_OF(shape->dash) : 0, "] 0 d");
}

static void draw_shape(Pen *pen, const Shape *shape) {
    bool is_filled = shape->fill != INK_NONE;
    bool is_stroked = shape->stroke != INK_NONE;
    if ((!is_filled && !is_stroked) || (shape->kind == SHAPE_PATH && shape->point_count == 0)) {
        return;
    }
    if (is_filled) {
        pen_set_fill(pen, ink_rgb(shape->fill));
    }
    if (is_stroked) {
        set_stroke(pen, shape);
    }
    trace(pen, shape);
    const char *with_stroke = is_filled ? "B\n" : "S\n";
    buffer_add_text(&pen->out, is_stroked ? with_stroke : "f\n");
}

static void draw_label(Pen *pen, const Shape *shape, Line label) {
    static const double SHARE_BEFORE[] = {
        [ANCHOR_START] = 0, [ANCHOR_MIDDLE] = 0.5, [ANCHOR_END] = 1};
    Point start = {shape->at.x - SHARE_BEFORE[shape->anchor] * label.width, -shape->at.y};
    pen_show(pen, label.glyphs, label.count, start);
}

void pen_draw_chart(Pen *pen, const Chart *chart, Point corner, double scale) {
    buffer_add_text(&pen->out, "q 1 j\n");
    number_write_short(&pen->out, scale, SCALE_DECIMALS);
    buffer_add_text(&pen->out, " 0 0 ");
    number_write_short(&pen->out, scale, SCALE_DECIMALS);
    buffer_add_char(&pen->out, ' ');
    PEN_WRITE(pen, "cm", corner.x, corner.y);
    for (size_t i = 0; i < chart->drawing.shapes.count; i++) {
        const Shape *shape = &chart->drawing.shapes.items[i];
        if (shape->kind == SHAPE_TEXT) {
            draw_label(pen, shape, chart->labels[i]);
        } else {
            draw_shape(pen, shape);
        }
    }
    buffer_add_text(&pen->out, "Q\n");
    pen_forget(pen);
}
