/* Small multiples: a grid of charts under one legend, on shared scales where the spec says so. */
#include "chart/chart.h"

#include "base/text.h"

#include <limits.h>
#include <math.h>

/* In ems. */
static const double LEAST_PLOT_WIDTH = 16;
static const double LEAST_DATED_WIDTH = 12; /* a history has many, and their shape is what counts */
static const double LEAST_ROWS_WIDTH = 24;
static const double COLUMN_GAP = 1.6;
static const double ROW_GAP = 0.8;

enum {
    MOST_COLUMNS = 4,
    MOST_TITLE_LINES = 2,
    /* One pass finds the common ranges, and the next the margins that those take. */
    SETTLING_PASSES = 2
};

typedef struct Grid {
    Chart *whole;
    Chart *panels;
    size_t count;
    size_t columns;
    double width; /* of a panel */
} Grid;

/* As few as give the fewest rows, so that four panels stand two by two and not three and one. */
static size_t count_columns(const Chart *whole) {
    double em = whole->canvas.em;
    double least = whole->spec->kind == CHART_ROWS ? LEAST_ROWS_WIDTH : LEAST_PLOT_WIDTH;
    least = whole->spec->x.is_date && whole->spec->y.title ? LEAST_DATED_WIDTH : least;
    double fitting = (whole->canvas.drawing.width / em + COLUMN_GAP) / (least + COLUMN_GAP);
    size_t most = (size_t)fmax(1, fmin(fitting, MOST_COLUMNS));
    size_t count = whole->spec->panels.count;
    size_t rows = (count + most - 1) / most;
    return (count + rows - 1) / rows;
}

/* The view hides entries of the legend. A panel hides its series of those names. */
static unsigned hidden_in(const Chart *whole, const ChartSpec *panel) {
    unsigned hidden = 0;
    for (size_t i = 0; i < panel->series.count && i < sizeof hidden * CHAR_BIT; i++) {
        for (size_t k = 0; k < whole->spec->series.count; k++) {
            if (!whole->is_shown[k] &&
                text_equal(whole->spec->series.items[k]->name, panel->series.items[i]->name)) {
                hidden |= 1U << i;
            }
        }
    }
    return hidden;
}

/* The whole's title stands once, round the grid. */
static void inherit_axis(ChartAxis *axis, const ChartAxis *own, const ChartAxis *whole) {
    if (!own->title) {
        *axis = *whole;
        axis->title = NULL;
    }
}

static Chart prepare_panel(const Grid *grid, const ChartSpec *spec, ChartView view) {
    const Chart *whole = grid->whole;
    view.hidden = hidden_in(whole, spec);
    Chart panel = chart_prepare(whole->canvas.arena, whole->canvas.fonts, spec, view);
    panel.canvas.drawing.width = grid->width;
    panel.is_panel = true;
    inherit_axis(&panel.x_axis, &spec->x, &whole->x_axis);
    inherit_axis(&panel.y_axis, &spec->y, &whole->y_axis);
    return panel;
}

static void share_scales(const Grid *grid, bool with_margins) {
    const ChartSpec *spec = grid->whole->spec;
    Sharing sharing = {0};
    for (size_t i = 0; i < grid->count; i++) {
        Chart drawn = chart_draw(&grid->panels[i]);
        if (spec->shares_x) {
            extent_join(&sharing.x, drawn.covered_x);
        }
        if (spec->shares_y) {
            extent_join(&sharing.y, drawn.covered_y);
        }
        if (spec->shares_x && with_margins) {
            sharing.left = fmax(sharing.left, drawn.frame.left);
            sharing.right = fmax(sharing.right, grid->width - drawn.frame.right);
        }
    }
    for (size_t i = 0; i < grid->count; i++) {
        grid->panels[i].sharing = sharing;
    }
}

static Point moved(Point point, Point by) {
    return (Point){point.x + by.x, point.y + by.y};
}

static void paste(Canvas *canvas, const Drawing *drawing, Point at) {
    for (size_t i = 0; i < drawing->shapes.count; i++) {
        Shape shape = drawing->shapes.items[i];
        Point *points = ARENA_ARRAY(canvas->arena, Point, shape.point_count);
        for (size_t k = 0; k < shape.point_count; k++) {
            points[k] = moved(shape.points[k], at);
        }
        shape.at = moved(shape.at, at);
        shape.points = points;
        canvas_add(canvas, shape);
    }
}

static double left_of(const Grid *grid, size_t index) {
    return (double)(index % grid->columns) * (grid->width + COLUMN_GAP * grid->whole->canvas.em);
}

/* Returns the row's bottom. */
static double draw_row(const Grid *grid, size_t first, double top) {
    static const double BOLD_SHARE = 0.9; /* titles are wrapped by the regular face's widths */
    Canvas *canvas = &grid->whole->canvas;
    double line = CANVAS_LINE_HEIGHT * canvas->em;
    size_t end = first + grid->columns < grid->count ? first + grid->columns : grid->count;
    double body = top;
    for (size_t i = first; i < end; i++) {
        TextList title = canvas_wrap(canvas, grid->panels[i].spec->title, BOLD_SHARE * grid->width,
                                     MOST_TITLE_LINES);
        Label label = {
            .at = {left_of(grid, i), top + line / 2}, .ink = INK_TEXT, .face = FONT_BOLD};
        canvas_add_lines(canvas, label, &title);
        body = fmax(body, top + (double)title.count * line);
    }
    double bottom = body;
    for (size_t i = first; i < end; i++) {
        Drawing drawing = chart_draw(&grid->panels[i]).canvas.drawing;
        paste(canvas, &drawing, (Point){left_of(grid, i), body});
        bottom = fmax(bottom, body + drawing.height);
    }
    return bottom;
}

/* Returns its bottom. */
static double draw_axis_title(Canvas *canvas, const char *title, double top, Anchor anchor) {
    double line = CANVAS_LINE_HEIGHT * canvas->em;
    TextList lines = canvas_wrap(canvas, title, canvas->drawing.width, MOST_TITLE_LINES);
    Point at = {anchor == ANCHOR_MIDDLE ? canvas->drawing.width / 2 : 0, top + line / 2};
    canvas_add_lines(canvas, (Label){.at = at, .anchor = anchor, .ink = INK_TEXT}, &lines);
    return top + (double)lines.count * line;
}

void panels_draw(Chart *whole, ChartView view) {
    const ChartSpec *spec = whole->spec;
    Canvas *canvas = &whole->canvas;
    Grid grid = {whole, ARENA_ARRAY(canvas->arena, Chart, spec->panels.count), spec->panels.count,
                 count_columns(whole), 0};
    double gap = COLUMN_GAP * canvas->em;
    grid.width = (canvas->drawing.width + gap) / (double)grid.columns - gap;
    for (size_t i = 0; i < grid.count; i++) {
        grid.panels[i] = prepare_panel(&grid, spec->panels.items[i], view);
    }
    for (int pass = 0; pass < SETTLING_PASSES && (spec->shares_x || spec->shares_y); pass++) {
        share_scales(&grid, pass > 0);
    }
    double top = legend_draw(whole, true);
    if (spec->y.title) {
        top = draw_axis_title(canvas, whole->y_axis.title, top, ANCHOR_START);
        top += ROW_GAP * canvas->em / 2;
    }
    for (size_t first = 0; first < grid.count; first += grid.columns) {
        top = draw_row(&grid, first, top + (first > 0 ? ROW_GAP * canvas->em : 0));
    }
    top = draw_axis_title(canvas, spec->x.title ? whole->x_axis.title : NULL, top, ANCHOR_MIDDLE);
    canvas->drawing.height = ceil(top + CANVAS_HAIRLINE * canvas->em);
}
