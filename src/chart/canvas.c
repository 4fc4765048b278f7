/* Adding shapes and text to a drawing, and finding room for labels among them. */
#include "chart/canvas.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* In ems. */
static const double BASELINE_DROP = 0.35; /* from the middle of a line */
static const double HALF_TEXT_HEIGHT = 0.5;
static const double CELL_SIZE = 0.125;

Point box_centre(Box box) {
    return (Point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

void canvas_add(Canvas *canvas, Shape shape) {
    LIST_PUSH(canvas->arena, &canvas->drawing.shapes, shape);
}

void canvas_add_path(Canvas *canvas, Shape style, const Point *points, size_t count) {
    if (count < 2) {
        return;
    }
    style.kind = SHAPE_PATH;
    style.points = arena_copy(canvas->arena, points, count, sizeof *points);
    style.point_count = count;
    canvas_add(canvas, style);
}

void canvas_add_line(Canvas *canvas, Shape style, Point from, Point to) {
    canvas_add_path(canvas, style, (Point[]){from, to}, 2);
}

void canvas_add_box(Canvas *canvas, Shape style, Box box) {
    style.kind = SHAPE_RECTANGLE;
    style.at = (Point){box.left, box.top};
    style.width = box.right - box.left;
    style.height = box.bottom - box.top;
    canvas_add(canvas, style);
}

void canvas_add_label(Canvas *canvas, Label label) {
    if (text_is_blank(label.text)) {
        return;
    }
    canvas_add(canvas, (Shape){.kind = SHAPE_TEXT,
                               .fill = label.ink,
                               .at = {label.at.x, label.at.y + BASELINE_DROP * canvas->em},
                               .text = label.text,
                               .face = label.face,
                               .font_size = canvas->em,
                               .anchor = label.anchor});
}

void canvas_add_backed_label(Canvas *canvas, Label label) {
    canvas_add_box(canvas, (Shape){.fill = INK_PAPER}, canvas_label_box(canvas, label));
    canvas_add_label(canvas, label);
}

void canvas_add_lines(Canvas *canvas, Label first, const TextList *lines) {
    for (size_t i = 0; i < lines->count; i++) {
        Label label = first;
        label.text = lines->items[i];
        label.at.y += (double)i * CANVAS_LINE_HEIGHT * canvas->em;
        canvas_add_label(canvas, label);
    }
}

Shape canvas_hairline(const Canvas *canvas, Ink ink) {
    return (Shape){.stroke = ink, .stroke_width = CANVAS_HAIRLINE * canvas->em};
}

Lettering canvas_lettering(const Canvas *canvas, FontFace face) {
    return (Lettering){canvas->fonts->faces[face], canvas->em};
}

double canvas_text_width(const Canvas *canvas, const char *text) {
    return text ? wrap_width(canvas_lettering(canvas, FONT_REGULAR), text) : 0;
}

Box canvas_label_box(const Canvas *canvas, Label label) {
    static const double SHARE_BEFORE[] = {
        [ANCHOR_START] = 0, [ANCHOR_MIDDLE] = 0.5, [ANCHOR_END] = 1};
    double width = wrap_width(canvas_lettering(canvas, label.face), label.text);
    double left = label.at.x - width * SHARE_BEFORE[label.anchor];
    double half = HALF_TEXT_HEIGHT * canvas->em;
    return (Box){left, label.at.y - half, left + width, label.at.y + half};
}

TextList canvas_wrap(const Canvas *canvas, const char *text, double width, size_t most) {
    Lettering lettering = canvas_lettering(canvas, FONT_REGULAR);
    const char *rest = text ? text : "";
    TextList lines = wrap_lines(canvas->arena, lettering, rest, width);
    bool is_cut = lines.count > most;
    lines.count = is_cut ? most : lines.count;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (is_cut && i + 1 == most) {
            line = wrap_elided(canvas->arena, lettering, rest, width);
        }
        rest += strlen(lines.items[i]);
        lines.items[i] = text_trimmed(canvas->arena, line);
    }
    return lines;
}

typedef struct Cells {
    size_t left;
    size_t top;
    size_t right; /* inclusive */
    size_t bottom;
} Cells;

static size_t cell_of(const Canvas *canvas, double position, size_t count) {
    return (size_t)fmax(0, fmin(position / (CELL_SIZE * canvas->em), (double)(count - 1)));
}

static Cells cells_of(const Canvas *canvas, Box box) {
    return (Cells){
        cell_of(canvas, box.left, canvas->columns), cell_of(canvas, box.top, canvas->rows),
        cell_of(canvas, box.right, canvas->columns), cell_of(canvas, box.bottom, canvas->rows)};
}

static void take_box(Canvas *canvas, Box box) {
    Cells cells = cells_of(canvas, box);
    for (size_t row = cells.top; row <= cells.bottom; row++) {
        memset(&canvas->taken[row * canvas->columns + cells.left], true,
               cells.right - cells.left + 1);
    }
}

static void take_around(Canvas *canvas, Point at, double reach) {
    take_box(canvas, (Box){at.x - reach, at.y - reach, at.x + reach, at.y + reach});
}

static void take_path(Canvas *canvas, const Shape *path) {
    for (size_t i = 1; i < path->point_count; i++) {
        Point from = path->points[i - 1];
        Point to = path->points[i];
        double length = fmax(fabs(to.x - from.x), fabs(to.y - from.y));
        int steps = 1 + (int)(length / (CELL_SIZE * canvas->em));
        for (int step = 0; step <= steps; step++) {
            double share = (double)step / steps;
            Point at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
            take_around(canvas, at, path->stroke_width / 2);
        }
    }
}

static void take_polygon(Canvas *canvas, const Shape *polygon) {
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < polygon->point_count; i++) {
        Point at = polygon->points[i];
        box = (Box){fmin(box.left, at.x), fmin(box.top, at.y), fmax(box.right, at.x),
                    fmax(box.bottom, at.y)};
    }
    take_box(canvas, box);
}

static void take_shape(Canvas *canvas, const Shape *shape) {
    Point at = shape->at;
    if (shape->kind == SHAPE_TEXT) {
        at.y -= BASELINE_DROP * canvas->em;
        Label label = {shape->text, at, shape->anchor, shape->fill, shape->face};
        take_box(canvas, canvas_label_box(canvas, label));
    } else if (shape->kind == SHAPE_RECTANGLE) {
        take_box(canvas, (Box){at.x, at.y, at.x + shape->width, at.y + shape->height});
    } else if (shape->kind == SHAPE_CIRCLE) {
        take_around(canvas, at, shape->radius);
    } else if (shape->is_closed) {
        take_polygon(canvas, shape);
    } else {
        take_path(canvas, shape);
    }
}

/* Brings the grid up to date. A chart without labels to place never pays for one. */
static void survey(Canvas *canvas) {
    if (!canvas->taken) {
        canvas->columns = 1 + (size_t)(canvas->drawing.width / (CELL_SIZE * canvas->em));
        canvas->rows = 1 + (size_t)(canvas->drawing.height / (CELL_SIZE * canvas->em));
        canvas->taken = ARENA_ARRAY(canvas->arena, bool, canvas->columns * canvas->rows);
    }
    for (; canvas->surveyed < canvas->drawing.shapes.count; canvas->surveyed++) {
        const Shape *shape = &canvas->drawing.shapes.items[canvas->surveyed];
        if (shape->fill != INK_NONE || (shape->stroke != INK_NONE && shape->stroke != INK_GRID)) {
            take_shape(canvas, shape);
        }
    }
}

static bool is_free(const Canvas *canvas, Box box) {
    Cells cells = cells_of(canvas, box);
    for (size_t row = cells.top; row <= cells.bottom; row++) {
        const bool *first = &canvas->taken[row * canvas->columns + cells.left];
        if (memchr(first, true, cells.right - cells.left + 1)) {
            return false;
        }
    }
    return true;
}

bool canvas_place_label(Canvas *canvas, const Label *candidates, size_t count, Box bounds) {
    survey(canvas);
    for (size_t i = 0; i < count; i++) {
        Box box = canvas_label_box(canvas, candidates[i]);
        bool is_within = box.left >= bounds.left && box.right <= bounds.right &&
                         box.top >= bounds.top && box.bottom <= bounds.bottom;
        if (is_within && is_free(canvas, box)) {
            canvas_add_backed_label(canvas, candidates[i]);
            return true;
        }
    }
    return false;
}
