/* What surrounds the marks: grid, ticks, titles and reference lines. */
#include "chart/chart.h"

#include <math.h>

/* In ems. */
static const double TICK_LENGTH = 0.3;
static const double LABEL_GAP = 0.5;
static const double TICK_LABEL_DROP = 1.15;
static const double TITLE_DROP = 2.6;
static const double HEADROOM = 0.7; /* for half a tick label, or half a marker */
static const double RULE_LABEL_OFFSET = 0.85;

enum {
    MOST_TITLE_LINES = 3
};

static NumberList levels_along(const Chart *chart, bool is_vertical) {
    NumberList levels = {0};
    for (size_t i = 0; i < chart->spec->series.count; i++) {
        const ChartSeries *series = chart->spec->series.items[i];
        for (size_t j = 0; chart->is_shown[i] && j < series->points.count; j++) {
            const ChartPoint *point = &series->points.items[j];
            if (chart_point_is_drawn(chart->spec, point)) {
                LIST_PUSH(chart->canvas.arena, &levels, is_vertical ? point->y : point->x);
            }
        }
    }
    return levels;
}

ScaleRequest axes_request(const Chart *chart, bool is_vertical, Extent extent, double length) {
    ScaleRequest request = {.axis = is_vertical ? chart->y_axis : chart->x_axis,
                            .extent = extent,
                            .is_vertical = is_vertical,
                            .length = length,
                            .lettering = canvas_lettering(&chart->canvas, FONT_REGULAR)};
    if (request.axis.ticks_at_data) {
        request.levels = levels_along(chart, is_vertical);
    }
    return request;
}

double axes_overhang(const Chart *chart) {
    double overhang = LABEL_GAP * chart->canvas.em;
    if (chart->x.ticks.count == 0) {
        return overhang;
    }
    Tick last = chart->x.ticks.items[chart->x.ticks.count - 1];
    double inset = chart->x.end - scale_position(&chart->x, last.value);
    return fmax(overhang, canvas_text_width(&chart->canvas, last.label) / 2 - inset);
}

static bool has_labels_on_top(const Chart *chart) {
    for (size_t i = 0; !chart->has_rules_in_legend && i < chart->spec->rules.count; i++) {
        const ChartRule *rule = &chart->spec->rules.items[i];
        if (!rule->is_horizontal && rule->label && isfinite(rule->at)) {
            return true;
        }
    }
    return false;
}

double axes_draw_heading(Chart *chart, double top) {
    Canvas *canvas = &chart->canvas;
    double line = CANVAS_LINE_HEIGHT * canvas->em;
    TextList title =
        canvas_wrap(canvas, chart->y_axis.title, canvas->drawing.width, MOST_TITLE_LINES);
    canvas_add_lines(canvas, (Label){.at = {0, top + line / 2}, .ink = INK_TEXT}, &title);
    top += (double)title.count * line;
    if (has_labels_on_top(chart)) {
        return top + (RULE_LABEL_OFFSET + HEADROOM) * canvas->em;
    }
    return top + HEADROOM * canvas->em * (chart->spec->kind == CHART_PLOT ? 1.3 : 0.3);
}

static void add_across(Chart *chart, Shape style, bool is_horizontal, double value) {
    Box frame = chart->frame;
    if (is_horizontal) {
        double y = scale_position(&chart->y, value);
        canvas_add_line(&chart->canvas, style, (Point){frame.left, y}, (Point){frame.right, y});
    } else {
        double x = scale_position(&chart->x, value);
        canvas_add_line(&chart->canvas, style, (Point){x, frame.top}, (Point){x, frame.bottom});
    }
}

static void draw_grid(Chart *chart) {
    Shape grid = canvas_hairline(&chart->canvas, INK_GRID);
    for (size_t i = 0; i < chart->y.ticks.count; i++) {
        add_across(chart, grid, true, chart->y.ticks.items[i].value);
    }
    for (size_t i = 0; i < chart->x.ticks.count; i++) {
        add_across(chart, grid, false, chart->x.ticks.items[i].value);
    }
}

static bool has_rule_at_zero(const ChartSpec *spec, bool is_horizontal) {
    for (size_t i = 0; i < spec->rules.count; i++) {
        if (spec->rules.items[i].is_horizontal == is_horizontal && spec->rules.items[i].at == 0) {
            return true;
        }
    }
    return false;
}

static void draw_axis_lines(Chart *chart) {
    Canvas *canvas = &chart->canvas;
    Shape style = canvas_hairline(canvas, INK_MUTED);
    Box frame = chart->frame;
    bool is_plot = chart->spec->kind == CHART_PLOT;
    canvas_add_line(canvas, style, (Point){frame.left, frame.bottom},
                    (Point){frame.right, frame.bottom});
    for (size_t i = 0; i < chart->x.ticks.count; i++) {
        double x = scale_position(&chart->x, chart->x.ticks.items[i].value);
        canvas_add_line(canvas, style, (Point){x, frame.bottom},
                        (Point){x, frame.bottom + TICK_LENGTH * canvas->em});
    }
    const Scale *values = is_plot ? &chart->y : &chart->x;
    bool has_zero = !values->is_log && values->low <= 0 && values->high >= 0;
    if (has_zero && !has_rule_at_zero(chart->spec, is_plot)) {
        add_across(chart, style, is_plot, 0);
    }
}

/* A label that the scale could not make room for is left out. */
static void draw_tick_labels(Chart *chart) {
    Canvas *canvas = &chart->canvas;
    double em = canvas->em;
    for (size_t i = 0; i < chart->y.ticks.count; i++) {
        Tick tick = chart->y.ticks.items[i];
        Point at = {chart->frame.left - LABEL_GAP * em, scale_position(&chart->y, tick.value)};
        canvas_add_label(canvas, (Label){tick.label, at, ANCHOR_END, INK_MUTED, FONT_REGULAR});
    }
    double free_from = 0;
    for (size_t i = 0; i < chart->x.ticks.count; i++) {
        Tick tick = chart->x.ticks.items[i];
        double half = canvas_text_width(canvas, tick.label) / 2;
        double x = scale_position(&chart->x, tick.value);
        Point at = {fmax(half, fmin(x, canvas->drawing.width - half)),
                    chart->frame.bottom + TICK_LABEL_DROP * em};
        if (at.x - half >= free_from) {
            canvas_add_label(canvas,
                             (Label){tick.label, at, ANCHOR_MIDDLE, INK_MUTED, FONT_REGULAR});
            free_from = at.x + half + TICK_LENGTH * em;
        }
    }
}

static void draw_x_title(Chart *chart) {
    Canvas *canvas = &chart->canvas;
    double width = canvas->drawing.width;
    double line = CANVAS_LINE_HEIGHT * canvas->em;
    TextList title = canvas_wrap(canvas, chart->x_axis.title, width, MOST_TITLE_LINES);
    double half = fmin(canvas_text_width(canvas, chart->x_axis.title), width) / 2;
    double middle = (chart->frame.left + chart->frame.right) / 2;
    Point at = {fmax(half, fmin(middle, width - half)),
                chart->frame.bottom + TITLE_DROP * canvas->em};
    canvas_add_lines(canvas, (Label){.at = at, .anchor = ANCHOR_MIDDLE, .ink = INK_TEXT}, &title);
    canvas->drawing.height = ceil(at.y + ((double)title.count - 0.4) * line);
}

void axes_draw(Chart *chart) {
    draw_grid(chart);
    draw_axis_lines(chart);
    draw_tick_labels(chart);
    draw_x_title(chart);
}

void axes_draw_rules(Chart *chart) {
    for (size_t i = 0; i < chart->spec->rules.count; i++) {
        const ChartRule *rule = &chart->spec->rules.items[i];
        Shape style = mark_rule_style(&chart->canvas, chart->has_rules_in_legend ? i : 0);
        if (isfinite(rule->at)) {
            add_across(chart, style, rule->is_horizontal, rule->at);
        }
    }
}

bool axes_rule_crosses(const Chart *chart, Box box) {
    for (size_t i = 0; i < chart->spec->rules.count; i++) {
        const ChartRule *rule = &chart->spec->rules.items[i];
        double x = scale_position(&chart->x, rule->at);
        if (!rule->is_horizontal && x >= box.left && x <= box.right) {
            return true;
        }
    }
    return false;
}

/* Centred over the line, or else to one side of it; never over another rule. */
static bool label_vertical_rule(Chart *chart, const ChartRule *rule) {
    Canvas *canvas = &chart->canvas;
    double width = canvas->drawing.width;
    double x = scale_position(&chart->x, rule->at);
    double y = chart->frame.top - RULE_LABEL_OFFSET * canvas->em;
    double half = canvas_text_width(canvas, rule->label) / 2 + CANVAS_HAIRLINE * canvas->em;
    Point centred = {fmax(half, fmin(x, width - half)), y};
    double inset = TICK_LENGTH * canvas->em;
    const Label candidates[] = {{rule->label, centred, ANCHOR_MIDDLE, INK_TEXT, FONT_REGULAR},
                                {rule->label, {x - inset, y}, ANCHOR_START, INK_TEXT, FONT_REGULAR},
                                {rule->label, {x + inset, y}, ANCHOR_END, INK_TEXT, FONT_REGULAR}};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        Box box = canvas_label_box(canvas, candidates[i]);
        Box before = {.left = box.left - canvas->em, .right = x - inset};
        Box after = {.left = x + inset, .right = box.right + canvas->em};
        if (!axes_rule_crosses(chart, before) && !axes_rule_crosses(chart, after) &&
            canvas_place_label(canvas, &candidates[i], 1, (Box){0, 0, width, chart->frame.top})) {
            return true;
        }
    }
    return false;
}

/* At either end or in the middle, above the line or else below it. */
static bool label_horizontal_rule(Chart *chart, const ChartRule *rule) {
    Canvas *canvas = &chart->canvas;
    Box frame = chart->frame;
    double inset = TICK_LENGTH * canvas->em;
    const double xs[] = {[ANCHOR_START] = frame.left + inset,
                         [ANCHOR_MIDDLE] = (frame.left + frame.right) / 2,
                         [ANCHOR_END] = frame.right - inset};
    static const Anchor ORDER[] = {ANCHOR_START, ANCHOR_END, ANCHOR_MIDDLE};
    Label candidates[2 * COUNT_OF(ORDER)];
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        Anchor anchor = ORDER[i % COUNT_OF(ORDER)];
        double offset = RULE_LABEL_OFFSET * canvas->em * (i < COUNT_OF(ORDER) ? -1 : 1);
        Point at = {xs[anchor], scale_position(&chart->y, rule->at) + offset};
        candidates[i] = (Label){rule->label, at, anchor, INK_TEXT, FONT_REGULAR};
    }
    return canvas_place_label(canvas, candidates, COUNT_OF(candidates), frame);
}

bool axes_label_rules(Chart *chart) {
    for (size_t i = 0; !chart->has_rules_in_legend && i < chart->spec->rules.count; i++) {
        const ChartRule *rule = &chart->spec->rules.items[i];
        if (!rule->label || !isfinite(rule->at)) {
            continue;
        }
        if (!(rule->is_horizontal ? label_horizontal_rule : label_vertical_rule)(chart, rule)) {
            return false;
        }
    }
    return true;
}
