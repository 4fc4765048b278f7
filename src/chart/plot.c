/* Charts with two numeric axes. */
#include "chart/chart.h"

#include <math.h>

/* In ems. */
static const double LEAST_HEIGHT = 13;
static const double MOST_HEIGHT = 19;
static const double MOST_DIAGONAL_HEIGHT = 26;
static const double MOST_CROWDED_HEIGHT = 36;
static const double MOST_PANEL_HEIGHT = 11;
static const double TICK_LABEL_GAP = 0.5;
static const double NAME_GAP = 0.8;
static const double WHISKER_CAP = 0.25;
static const double LABEL_REACH = 0.65;
static const double SIDESTEP = 0.6;
static const double HOVER_PITCH = 1.6;

static const double ASPECT = 0.42;
static const double PANEL_ASPECT = 0.55;
static const double MOST_NAME_SHARE = 0.2; /* of the width */

enum {
    MOST_NAMED_LINES = 6,
    MOST_FULL_SIZE_DOTS = 40
};

typedef struct Extents {
    Extent x;
    Extent y;
    Extent intervals;
} Extents;

/* A series' name, to stand at the end of its line. */
typedef struct LineEnd {
    const char *name;
    const ChartPoint *point;
} LineEnd;

typedef struct LineEnds {
    LineEnd items[MOST_NAMED_LINES];
    size_t count;
    double width;
} LineEnds;

static void cover_series(const ChartSpec *spec, const ChartSeries *series, Extents *extents) {
    for (size_t i = 0; i < series->points.count; i++) {
        const ChartPoint *point = &series->points.items[i];
        if (!chart_point_is_drawn(spec, point)) {
            continue;
        }
        extent_add(&extents->x, point->x);
        extent_add(&extents->y, point->y);
        if (chart_point_has_interval(point)) {
            extent_add(&extents->intervals, point->low);
            extent_add(&extents->intervals, point->high);
        }
    }
}

static Extents extents_of(const Chart *chart) {
    const ChartSpec *spec = chart->spec;
    Extents extents = {0};
    for (size_t i = 0; i < spec->series.count; i++) {
        if (!chart->is_shown[i]) {
            continue;
        }
        cover_series(spec, spec->series.items[i], &extents);
        if (spec->series.items[i]->mark == MARK_STEPS && !chart->y_axis.is_log) {
            extent_add(&extents.y, 0);
        }
    }
    extents.y = extent_with_intervals(&chart->y_axis, extents.y, extents.intervals);
    extent_join(&extents.x, chart->sharing.x);
    extent_join(&extents.y, chart->sharing.y);
    chart_cover_rules(spec, false, &extents.x);
    chart_cover_rules(spec, true, &extents.y);
    if (spec->has_diagonal && extents.x.has_values) {
        extent_add(&extents.y, extents.x.low);
        extent_add(&extents.y, extents.x.high);
    }
    return extents;
}

static Point position_of(const Chart *chart, double x, double y) {
    return (Point){scale_position(&chart->x, x), scale_position(&chart->y, y)};
}

static bool is_clear_of(const Chart *chart, const LineEnds *ends, const ChartPoint *point) {
    for (size_t i = 0; i < ends->count; i++) {
        double distance = scale_position(&chart->y, ends->items[i].point->y) -
                          scale_position(&chart->y, point->y);
        if (fabs(distance) < chart->canvas.em * 1.1) {
            return false;
        }
    }
    return true;
}

/* Empty unless every named series is a line that ends at the right, apart from the others. */
static LineEnds line_ends(const Chart *chart, double last_x) {
    LineEnds ends = {0};
    for (size_t i = 0; i < chart->spec->series.count; i++) {
        const ChartSeries *series = chart->spec->series.items[i];
        if (!chart->is_shown[i] || !series->name || series->points.count == 0) {
            continue;
        }
        const ChartPoint *last = &series->points.items[series->points.count - 1];
        double width = canvas_text_width(&chart->canvas, series->name);
        if (series->mark != MARK_LINE || ends.count == MOST_NAMED_LINES || last->x != last_x ||
            !isfinite(last->y) || width > MOST_NAME_SHARE * chart->canvas.drawing.width ||
            !is_clear_of(chart, &ends, last)) {
            return (LineEnds){0};
        }
        ends.items[ends.count++] = (LineEnd){series->name, last};
        ends.width = fmax(ends.width, width + NAME_GAP * chart->canvas.em);
    }
    return ends;
}

static void draw_line_ends(Chart *chart, const LineEnds *ends) {
    for (size_t i = 0; i < ends->count; i++) {
        Point at = position_of(chart, ends->items[i].point->x, ends->items[i].point->y);
        at.x += NAME_GAP * chart->canvas.em;
        Label name = {.text = ends->items[i].name, .at = at, .ink = INK_TEXT};
        canvas_add_backed_label(&chart->canvas, name);
    }
}

static double frame_height(const Chart *chart) {
    double em = chart->canvas.em;
    double width = chart->canvas.drawing.width;
    if (chart->spec->is_crowded) {
        return fmin(width * 2 * ASPECT, MOST_CROWDED_HEIGHT * em);
    }
    if (chart->spec->has_diagonal) {
        return fmin(width * 2 * ASPECT, MOST_DIAGONAL_HEIGHT * em);
    }
    if (chart->is_panel) {
        return fmin(width * PANEL_ASPECT, MOST_PANEL_HEIGHT * em);
    }
    return fmax(LEAST_HEIGHT * em, fmin(width * ASPECT, MOST_HEIGHT * em));
}

static void fit_x(Chart *chart, Extent extent, double name_width) {
    Canvas *canvas = &chart->canvas;
    double left = 0;
    for (size_t i = 0; i < chart->y.ticks.count; i++) {
        left = fmax(left, canvas_text_width(canvas, chart->y.ticks.items[i].label));
    }
    left = fmax(left + TICK_LABEL_GAP * canvas->em, chart->sharing.left);
    double length = canvas->drawing.width - left - fmax(name_width, canvas->em);
    if (chart->spec->has_diagonal) {
        chart->x = chart->y;
        chart->x.end = length;
    } else {
        ScaleRequest request = axes_request(chart, false, extent, length);
        chart->x = scale_fit(canvas->arena, &request);
    }
    chart->frame.left = left;
    chart->frame.right =
        canvas->drawing.width - fmax(fmax(name_width, chart->sharing.right), axes_overhang(chart));
    chart->x.start = chart->frame.left;
    chart->x.end = chart->frame.right;
}

/* A missing point breaks the line: nothing is known of the way across. */
static void draw_line(Chart *chart, const ChartSeries *series) {
    Shape style = mark_line_style(&chart->canvas, series->tone);
    Point *path = ARENA_ARRAY(chart->canvas.arena, Point, series->points.count);
    size_t count = 0;
    for (size_t i = 0; i < series->points.count; i++) {
        const ChartPoint *point = &series->points.items[i];
        if (chart_point_is_drawn(chart->spec, point)) {
            path[count++] = position_of(chart, point->x, point->y);
        } else {
            canvas_add_path(&chart->canvas, style, path, count);
            count = 0;
        }
    }
    canvas_add_path(&chart->canvas, style, path, count);
}

static void draw_steps(Chart *chart, const ChartSeries *series) {
    Point *path = ARENA_ARRAY(chart->canvas.arena, Point, 2 * series->points.count);
    size_t count = 0;
    double level = chart->frame.bottom;
    for (size_t i = 0; i < series->points.count; i++) {
        const ChartPoint *point = &series->points.items[i];
        if (chart_point_is_drawn(chart->spec, point)) {
            Point at = position_of(chart, point->x, point->y);
            path[count++] = (Point){at.x, level};
            path[count++] = at;
            level = at.y;
        }
    }
    canvas_add_path(&chart->canvas, mark_line_style(&chart->canvas, series->tone), path, count);
}

/* Steps have no dots, so their tips go on unpainted ones, spaced along the curve. */
static void draw_hover_spots(Chart *chart, const ChartSeries *series) {
    double pitch = HOVER_PITCH * chart->canvas.em;
    Point last = {-pitch, -pitch};
    for (size_t i = 0; i < series->points.count; i++) {
        const ChartPoint *point = &series->points.items[i];
        if (!point->tip || !chart_point_is_drawn(chart->spec, point)) {
            continue;
        }
        Point at = position_of(chart, point->x, point->y);
        if (fabs(at.x - last.x) + fabs(at.y - last.y) >= pitch || i + 1 == series->points.count) {
            Shape spot = {.kind = SHAPE_CIRCLE, .at = at, .radius = pitch / 2, .datum = point};
            canvas_add(&chart->canvas, spot);
            last = at;
        }
    }
}

static WhiskerEnd whisker_end(const Chart *chart, double x, double y) {
    return (WhiskerEnd){position_of(chart, x, y), !scale_covers(&chart->y, y)};
}

static void draw_whiskers(Chart *chart, const ChartSeries *series) {
    for (size_t i = 0; i < series->points.count; i++) {
        const ChartPoint *point = &series->points.items[i];
        if (chart_point_is_drawn(chart->spec, point) && chart_point_has_interval(point)) {
            mark_add_whisker(
                &chart->canvas, mark_ink(series->tone), whisker_end(chart, point->x, point->low),
                whisker_end(chart, point->x, point->high), WHISKER_CAP * chart->canvas.em);
        }
    }
}

/* At load levels, single runs stand just left of their summary, whose marker would hide them. */
static double sidestep_of(const Chart *chart, const ChartSeries *series) {
    bool can_step = series->mark == MARK_CLOUD && chart->x_axis.ticks_at_data;
    for (size_t i = 0; can_step && i < chart->spec->series.count; i++) {
        const ChartSeries *other = chart->spec->series.items[i];
        if (other->tone == series->tone && other->mark != MARK_CLOUD) {
            return SIDESTEP * chart->canvas.em;
        }
    }
    return 0;
}

static void draw_dots(Chart *chart, const ChartSeries *series) {
    bool is_crowded = series->points.count > MOST_FULL_SIZE_DOTS;
    double radius = mark_radius(&chart->canvas, is_crowded ? MARK_CLOUD : series->mark);
    double sidestep = sidestep_of(chart, series);
    for (size_t i = 0; i < series->points.count; i++) {
        const ChartPoint *point = &series->points.items[i];
        if (chart_point_is_drawn(chart->spec, point)) {
            Point at = position_of(chart, point->x, point->y);
            at.x = fmax(at.x - sidestep, chart->frame.left);
            mark_add_dot(&chart->canvas, series, point, at, radius);
        }
    }
}

static void draw_strokes(Chart *chart, const ChartSeries *series) {
    if (series->mark == MARK_LINE || series->mark == MARK_TRACE) {
        draw_line(chart, series);
    } else if (series->mark == MARK_STEPS) {
        draw_steps(chart, series);
    }
    draw_whiskers(chart, series);
}

static void draw_band(Chart *chart, const ChartSeries *series) {
    Point *path = ARENA_ARRAY(chart->canvas.arena, Point, series->points.count);
    for (size_t i = 0; series->mark == MARK_BAND && i < series->points.count; i++) {
        path[i] = position_of(chart, series->points.items[i].x, series->points.items[i].y);
    }
    mark_add_band(&chart->canvas, path, series->mark == MARK_BAND ? series->points.count : 0);
}

static void draw_cloud(Chart *chart, const ChartSeries *series) {
    if (series->mark == MARK_CLOUD) {
        draw_dots(chart, series);
    }
}

static void draw_markers(Chart *chart, const ChartSeries *series) {
    if (series->mark == MARK_STEPS || series->mark == MARK_TRACE) {
        draw_hover_spots(chart, series);
    } else if (series->mark != MARK_CLOUD && series->mark != MARK_BAND) {
        draw_dots(chart, series);
    }
}

static bool label_point(Chart *chart, const ChartPoint *point, const char *text, FontFace face) {
    static const struct {
        Point offset;
        Anchor anchor;
    } SIDES[] = {{{0, -1.7}, ANCHOR_MIDDLE},  {{1, 0}, ANCHOR_START},
                 {{-1, 0}, ANCHOR_END},       {{0, 1.7}, ANCHOR_MIDDLE},
                 {{-0.8, -1.4}, ANCHOR_END},  {{0.8, 1.4}, ANCHOR_START},
                 {{0.8, -1.4}, ANCHOR_START}, {{-0.8, 1.4}, ANCHOR_END},
                 {{0, -2}, ANCHOR_START},     {{0, 2}, ANCHOR_END}};
    Canvas *canvas = &chart->canvas;
    double reach = LABEL_REACH * canvas->em;
    Point centre = position_of(chart, point->x, point->y);
    Label candidates[COUNT_OF(SIDES)];
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        Point at = {centre.x + SIDES[i].offset.x * reach, centre.y + SIDES[i].offset.y * reach};
        candidates[i] = (Label){text, at, SIDES[i].anchor, INK_TEXT, face};
    }
    Box bounds = {chart->frame.left, fmax(0, chart->frame.top - canvas->em), canvas->drawing.width,
                  chart->frame.bottom};
    return canvas_place_label(canvas, candidates, COUNT_OF(candidates), bounds);
}

/* Beside the last point at which there is room. */
static void draw_name(Chart *chart, const ChartSeries *series) {
    bool is_done = !series->is_named_beside;
    for (size_t i = series->points.count; i > 0 && !is_done; i--) {
        const ChartPoint *point = &series->points.items[i - 1];
        is_done = chart_point_is_drawn(chart->spec, point) &&
                  label_point(chart, point, series->name, FONT_BOLD);
    }
}

static void draw_labels(Chart *chart, const ChartSeries *series) {
    for (size_t i = 0; i < series->points.count; i++) {
        const ChartPoint *point = &series->points.items[i];
        if (point->label && chart_point_is_drawn(chart->spec, point)) {
            label_point(chart, point, point->label, FONT_REGULAR);
        }
    }
}

static void draw_layer(Chart *chart, void (*draw)(Chart *, const ChartSeries *)) {
    for (size_t i = 0; i < chart->spec->series.count; i++) {
        if (chart->is_shown[i]) {
            draw(chart, chart->spec->series.items[i]);
        }
    }
}

bool plot_draw(Chart *chart) {
    Extents extents = extents_of(chart);
    chart->covered_x = extents.x;
    chart->covered_y = extents.y;
    ScaleRequest request = axes_request(chart, true, extents.y, frame_height(chart));
    chart->y = scale_fit(chart->canvas.arena, &request);
    LineEnds ends = chart->is_panel ? (LineEnds){0} : line_ends(chart, extents.x.high);
    fit_x(chart, extents.x, ends.width);
    Box *frame = &chart->frame;
    frame->top = axes_draw_heading(chart, legend_draw(chart, ends.count == 0));
    frame->bottom = frame->top + request.length;
    chart->y.start = frame->bottom;
    chart->y.end = frame->top;

    axes_draw(chart);
    if (chart->spec->has_diagonal) {
        canvas_add_line(&chart->canvas, canvas_hairline(&chart->canvas, INK_MUTED),
                        (Point){frame->left, frame->bottom}, (Point){frame->right, frame->top});
    }
    axes_draw_rules(chart);
    draw_line_ends(chart, &ends);
    draw_layer(chart, draw_band);
    draw_layer(chart, draw_cloud);
    draw_layer(chart, draw_strokes);
    draw_layer(chart, draw_markers);
    bool has_all_rule_labels = axes_label_rules(chart);
    draw_layer(chart, draw_name);
    draw_layer(chart, draw_labels);
    return has_all_rule_labels;
}
