/* The legend: keys and names that flow from left to right above the chart. */
#include "chart/chart.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>

/* In ems. */
static const double LINE_KEY_WIDTH = 2.2;
static const double KEY_WIDTH = 0.9;
static const double KEY_GAP = 0.4;
static const double ENTRY_GAP = 1.1;
static const double ROW_GAP = 0.15;
static const double SPACE_BELOW = 0.75;
static const double MOST_HEIGHT = 16; /* past it, series are only counted */

enum {
    MOST_NAME_LINES = 3
};

typedef struct Legend {
    Canvas *canvas;
    Point next; /* the top left of the next entry */
    double bottom;
} Legend;

/* Writes the name, and returns the box left free for its key. */
static Box add_entry(Legend *legend, const char *name, double key_width) {
    Canvas *canvas = legend->canvas;
    double em = canvas->em;
    double line = CANVAS_LINE_HEIGHT * em;
    double indent = key_width > 0 ? (key_width + KEY_GAP) * em : 0;
    double width = indent + canvas_text_width(canvas, name);
    double margin = CANVAS_HAIRLINE * em;
    if (legend->next.x > 0 && legend->next.x + width + margin > canvas->drawing.width) {
        legend->next = (Point){0, legend->bottom + ROW_GAP * em};
    }
    Point at = {legend->next.x + margin, legend->next.y + line / 2};
    TextList lines =
        canvas_wrap(canvas, name, canvas->drawing.width - indent - margin, MOST_NAME_LINES);
    canvas_add_lines(canvas, (Label){.at = {at.x + indent, at.y}, .ink = INK_TEXT}, &lines);
    legend->bottom = fmax(legend->bottom, legend->next.y + (double)lines.count * line);
    legend->next.x += width + ENTRY_GAP * em;
    return (Box){at.x, at.y - KEY_WIDTH * em / 2, at.x + key_width * em, at.y + KEY_WIDTH * em / 2};
}

static void add_line_key(Canvas *canvas, Shape style, Box key) {
    double middle = box_centre(key).y;
    canvas_add_line(canvas, style, (Point){key.left, middle}, (Point){key.right, middle});
}

static void add_series(Legend *legend, const Chart *chart, size_t index) {
    Canvas *canvas = legend->canvas;
    const ChartSeries *series = chart->spec->series.items[index];
    bool is_plot = chart->spec->kind == CHART_PLOT;
    bool is_bare = series->mark == MARK_STEPS || series->mark == MARK_TRACE;
    bool has_line = is_plot && (series->mark == MARK_LINE || is_bare);
    Box key = add_entry(legend, series->name, has_line ? LINE_KEY_WIDTH : KEY_WIDTH);
    if (series->mark == MARK_BAND) {
        mark_add_band(canvas, (Point[]){box_centre(key)}, 1);
        return;
    }
    if (has_line) {
        add_line_key(canvas, mark_line_style(canvas, series->tone), key);
    }
    if (!is_plot && mark_is_bar(series->mark)) {
        mark_add_bar(canvas, chart->bar_looks[index], NULL, key);
    } else if (!is_plot || !is_bare) {
        mark_add_dot(canvas, series, NULL, box_centre(key), mark_radius(canvas, series->mark));
    }
}

/* A series without marks needs no key, unless it stands for those of panels. */
static bool is_keyed(const ChartSpec *spec, const ChartSeries *series) {
    for (size_t i = 0; i < series->points.count; i++) {
        if (chart_point_is_drawn(spec, &series->points.items[i])) {
            return true;
        }
    }
    return spec->panels.count > 0;
}

static void add_all_series(Legend *legend, const Chart *chart) {
    size_t unlisted = 0;
    for (size_t i = 0; i < chart->spec->series.count; i++) {
        const ChartSeries *series = chart->spec->series.items[i];
        if (!chart->is_shown[i] || text_is_blank(series->name) || !is_keyed(chart->spec, series)) {
            continue;
        }
        if (legend->bottom < MOST_HEIGHT * legend->canvas->em) {
            add_series(legend, chart, i);
        } else {
            unlisted++;
        }
    }
    if (unlisted > 0) {
        Arena *arena = legend->canvas->arena;
        add_entry(legend, text_format(arena, "and %s more", number_count(arena, unlisted)), 0);
    }
}

static const ChartSeries *first_with_weak_mark(const ChartSpec *spec, const bool *is_shown) {
    for (size_t i = 0; i < spec->series.count; i++) {
        const ChartSeries *series = spec->series.items[i];
        for (size_t j = 0; (!is_shown || is_shown[i]) && j < series->points.count; j++) {
            const ChartPoint *point = &series->points.items[j];
            if (point->is_weak && chart_point_is_drawn(spec, point)) {
                return series;
            }
        }
    }
    return NULL;
}

static void explain_hollow_marks(Legend *legend, const ChartSeries *example) {
    Canvas *canvas = legend->canvas;
    Box key = add_entry(legend, "Hollow: too few samples", KEY_WIDTH);
    Shape hollow = canvas_hairline(canvas, INK_MUTED);
    hollow.fill = INK_PAPER;
    if (mark_is_bar(example->mark)) {
        canvas_add_box(canvas, hollow, key);
        return;
    }
    hollow.kind = SHAPE_CIRCLE;
    hollow.at = box_centre(key);
    hollow.radius = mark_radius(canvas, MARK_DOTS);
    canvas_add(canvas, hollow);
}

double legend_draw(Chart *chart, bool names_series) {
    Legend legend = {.canvas = &chart->canvas};
    if (names_series && !chart->is_panel) {
        add_all_series(&legend, chart);
    }
    for (size_t i = 0; chart->has_rules_in_legend && i < chart->spec->rules.count; i++) {
        const ChartRule *rule = &chart->spec->rules.items[i];
        if (rule->label && isfinite(rule->at)) {
            Box key = add_entry(&legend, rule->label, LINE_KEY_WIDTH);
            add_line_key(legend.canvas, mark_rule_style(legend.canvas, i), key);
        }
    }
    const ChartSeries *weak = first_with_weak_mark(chart->spec, chart->is_shown);
    for (size_t i = 0; !weak && i < chart->spec->panels.count; i++) {
        weak = first_with_weak_mark(chart->spec->panels.items[i], NULL);
    }
    if (weak && !chart->is_panel) {
        explain_hollow_marks(&legend, weak);
    }
    return legend.bottom > 0 ? legend.bottom + SPACE_BELOW * chart->canvas.em : 0;
}
