/* How a series looks. A tone picks shape and dash as well as colour, so none depends on colour. */
#include "chart/marks.h"

#include <math.h>

/* In ems. */
static const double DOT_RADIUS = 0.29;
static const double CLOUD_RADIUS = 0.17;
static const double LINE_WIDTH = 0.13;
static const double OUTLINE_WIDTH = 0.1;
static const double HATCH_PITCH = 0.45;
static const double THINNEST_HATCHED = 0.4;

enum {
    MOST_CORNERS = 8
};

/* Corners for a radius of 1, sized to look as heavy as the circle, which has none. */
typedef struct Outline {
    size_t count;
    Point corners[MOST_CORNERS];
} Outline;

static const Outline OUTLINES[INK_TONE_COUNT] = {
    {0},
    {4, {{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}}},
    {3, {{0, -1.25}, {1.2, 0.85}, {-1.2, 0.85}}},
    {4, {{0, -1.25}, {1.25, 0}, {0, 1.25}, {-1.25, 0}}},
    {3, {{0, 1.25}, {1.2, -0.85}, {-1.2, -0.85}}},
    {8,
     {{0, -0.5},
      {1.1, -1.1},
      {0.5, 0},
      {1.1, 1.1},
      {0, 0.5},
      {-1.1, 1.1},
      {-0.5, 0},
      {-1.1, -1.1}}},
};

static const double DASHES[INK_TONE_COUNT][2] = {{0, 0},      {0.5, 0.2}, {0.15, 0.18},
                                                 {1.0, 0.25}, {0.3, 0.3}, {0.7, 0.55}};

bool mark_is_bar(ChartMark mark) {
    return mark == MARK_BAR || mark == MARK_STACK;
}

double mark_radius(const Canvas *canvas, ChartMark mark) {
    return (mark == MARK_CLOUD ? CLOUD_RADIUS : DOT_RADIUS) * canvas->em;
}

Ink mark_ink(size_t tone) {
    return (Ink)(INK_TONE + tone % INK_TONE_COUNT);
}

static Ink tint_of(size_t tone) {
    return (Ink)(INK_TINT + tone % INK_TONE_COUNT);
}

/* When the colours come round again, they pair with other shapes and dashes. */
static size_t pattern_of(size_t tone) {
    return (tone + tone / INK_TONE_COUNT) % INK_TONE_COUNT;
}

static Shape dashed(const Canvas *canvas, Shape style, size_t pattern) {
    style.dash[0] = DASHES[pattern][0] * canvas->em;
    style.dash[1] = DASHES[pattern][1] * canvas->em;
    return style;
}

Shape mark_line_style(const Canvas *canvas, size_t tone) {
    Shape style = {.stroke = mark_ink(tone), .stroke_width = LINE_WIDTH * canvas->em};
    return dashed(canvas, style, pattern_of(tone));
}

Shape mark_rule_style(const Canvas *canvas, size_t index) {
    return dashed(canvas, canvas_hairline(canvas, INK_TEXT), 1 + index % (INK_TONE_COUNT - 1));
}

void mark_add_dot(Canvas *canvas, const ChartSeries *series, const ChartPoint *datum, Point at,
                  double radius) {
    bool is_faint = series->mark == MARK_CLOUD;
    Ink solid = is_faint ? tint_of(series->tone) : mark_ink(series->tone);
    Shape dot = {.kind = SHAPE_CIRCLE,
                 .fill = datum && datum->is_weak ? INK_PAPER : solid,
                 .stroke = mark_ink(series->tone),
                 .stroke_width = OUTLINE_WIDTH * canvas->em * (is_faint ? 0.4 : 1),
                 .at = at,
                 .radius = radius,
                 .datum = datum};
    const Outline *outline = &OUTLINES[pattern_of(series->tone)];
    if (outline->count == 0) {
        canvas_add(canvas, dot);
        return;
    }
    Point corners[MOST_CORNERS];
    for (size_t i = 0; i < outline->count; i++) {
        Point corner = outline->corners[i];
        corners[i] = (Point){at.x + corner.x * radius, at.y + corner.y * radius};
    }
    dot.is_closed = true;
    canvas_add_path(canvas, dot, corners, outline->count);
}

static void add_whisker_end(Canvas *canvas, Shape style, WhiskerEnd end, Point other, double cap) {
    Point at = end.at;
    bool is_upright = at.x == other.x && at.y != other.y;
    Point reach = is_upright ? (Point){cap, 0} : (Point){0, cap};
    if (!end.is_cut) {
        canvas_add_line(canvas, style, (Point){at.x - reach.x, at.y - reach.y},
                        (Point){at.x + reach.x, at.y + reach.y});
        return;
    }
    Point base = is_upright ? (Point){at.x, at.y + copysign(cap, other.y - at.y)}
                            : (Point){at.x + copysign(cap, other.x - at.x), at.y};
    const Point arrow[] = {
        {base.x - reach.x, base.y - reach.y}, at, {base.x + reach.x, base.y + reach.y}};
    canvas_add_path(canvas, style, arrow, COUNT_OF(arrow));
}

void mark_add_whisker(Canvas *canvas, Ink ink, WhiskerEnd from, WhiskerEnd to, double cap) {
    Shape style = canvas_hairline(canvas, ink);
    canvas_add_line(canvas, style, from.at, to.at);
    add_whisker_end(canvas, style, from, to.at, cap);
    add_whisker_end(canvas, style, to, from.at, cap);
}

/* Lines at 45 degrees, cut to the box here so that no back end needs to clip. */
static void add_hatching(Canvas *canvas, BarLook look, Box box) {
    double width = box.right - box.left;
    double height = box.bottom - box.top;
    double pitch = HATCH_PITCH * canvas->em;
    double base = look.hatch_slope > 0 ? box.bottom : box.top;
    for (int i = 1; i * pitch < width + height; i++) {
        double foot = i * pitch - height; /* where the line, uncut, meets the base */
        double from = fmax(foot, 0);
        double to = fmin(foot + height, width);
        canvas_add_line(canvas, canvas_hairline(canvas, mark_ink(look.tone)),
                        (Point){box.left + from, base - look.hatch_slope * (from - foot)},
                        (Point){box.left + to, base - look.hatch_slope * (to - foot)});
    }
}

void mark_add_bar(Canvas *canvas, BarLook look, const ChartPoint *datum, Box box) {
    bool is_hollow = look.hatch_slope != 0 || (datum && datum->is_weak);
    bool is_thin = box.bottom - box.top < THINNEST_HATCHED * canvas->em;
    Shape bar = {.fill = look.is_pale || is_hollow ? tint_of(look.tone) : mark_ink(look.tone)};
    if (is_hollow && !is_thin) {
        bar = canvas_hairline(canvas, mark_ink(look.tone));
        bar.fill = INK_PAPER;
    }
    bar.datum = datum;
    canvas_add_box(canvas, bar, box);
    if (look.hatch_slope != 0 && !is_thin) {
        add_hatching(canvas, look, box);
    }
}

static bool look_alike_in_grey(BarLook a, BarLook b) {
    return a.is_pale == b.is_pale && (a.is_pale || a.tone % 2 == b.tone % 2);
}

/* Bars have no shape to tell them apart, so every third tone is pale: a third shade of grey. A
 * segment of a stack changes shade if it would merge with its neighbour. */
const BarLook *mark_bar_looks(Arena *arena, const ChartSpec *spec) {
    BarLook *looks = ARENA_ARRAY(arena, BarLook, spec->series.count);
    const BarLook *neighbour = NULL;
    int slope = -1;
    for (size_t i = 0; i < spec->series.count; i++) {
        const ChartSeries *series = spec->series.items[i];
        looks[i].tone = series->tone;
        looks[i].is_pale = (series->tone % 3 == 2) != (series->tone / INK_TONE_COUNT % 2 == 1);
        if (series->is_hatched) {
            slope = -slope;
            looks[i].hatch_slope = slope;
        } else if (series->mark == MARK_STACK && neighbour && !neighbour->hatch_slope) {
            looks[i].is_pale ^= look_alike_in_grey(looks[i], *neighbour);
        }
        neighbour = series->mark == MARK_STACK ? &looks[i] : neighbour;
    }
    return looks;
}

void mark_add_band(Canvas *canvas, const Point *points, size_t count) {
    static const double BAND_RADIUS = 0.55;
    double radius = BAND_RADIUS * canvas->em;
    for (size_t i = 0; i < count; i++) {
        canvas_add(
            canvas,
            (Shape){.kind = SHAPE_CIRCLE, .fill = INK_GRID, .at = points[i], .radius = radius});
    }
    canvas_add_path(canvas, (Shape){.stroke = INK_GRID, .stroke_width = 2 * radius}, points, count);
}
