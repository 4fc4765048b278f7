/* Charts with a named row for each thing, and one numeric axis. */
#include "chart/lanes.h"

#include <math.h>

/* In ems. */
static const double STACK_LANE = 1.6;
static const double BAR_LANE = 1.25;
static const double DOT_LANE = 0.8;
static const double ROW_GAP = 0.75;
static const double NAME_GAP = 0.8;
static const double LEAST_BALANCED_WIDTH = 11;
static const double LABEL_GAP = 0.35;
static const double MOST_HEIGHT = 62; /* fits a PDF page with its caption and notes */
static const double NARROW_WIDTH = 40;
static const double MOST_NARROW_HEIGHT = 130; /* a phone scrolls */

static const double MOST_NAME_SHARE = 0.36; /* of the width */
static const double MOST_ELIDED_NAME_SHARE = 0.45;
static const double LEAST_FRAME_SHARE = 0.7; /* of its room, when labels want the rest */
static const double BAR_SHARE = 0.88;        /* of its lane */

enum {
    LABEL_STEPS = 6,
    MOST_LINES_BESIDE = 2,
    MOST_NAME_LINES = 3
};

typedef struct Rows {
    Chart *chart;
    Lanes lanes;
    double lane;        /* its height */
    double pitch;       /* from one row to the next */
    double name_width;  /* what names are wrapped to */
    size_t name_lines;  /* the most that one takes */
    size_t name_stride; /* every so many rows are named */
    double name_band;   /* above each row's marks; 0 when names stand beside them */
} Rows;

/* Returns the number of lines in all. */
static size_t wrap_names(Rows *rows, double most_width, size_t most_lines) {
    const Canvas *canvas = &rows->chart->canvas;
    const TextList *names = &rows->chart->spec->rows;
    rows->name_width = 0;
    rows->name_lines = 0;
    size_t total = 0;
    for (size_t i = 0; i < names->count; i += rows->name_stride) {
        TextList lines = canvas_wrap(canvas, names->items[i], most_width, most_lines);
        rows->name_lines = lines.count > rows->name_lines ? lines.count : rows->name_lines;
        for (size_t j = 0; j < lines.count; j++) {
            rows->name_width = fmax(rows->name_width, canvas_text_width(canvas, lines.items[j]));
        }
        total += lines.count;
    }
    return total;
}

/* Narrows the column while that costs no lines, which evens them out. */
static void balance_names(Rows *rows, size_t total) {
    double step = rows->chart->canvas.em;
    Rows narrower = *rows;
    while (rows->name_lines > 1 && rows->name_width > LEAST_BALANCED_WIDTH * step &&
           wrap_names(&narrower, rows->name_width - step, MOST_NAME_LINES) == total &&
           narrower.name_lines == rows->name_lines) {
        *rows = narrower;
    }
}

static double natural_lane(const Lanes *lanes) {
    if (lanes->has_stacks) {
        return STACK_LANE;
    }
    return lanes->has_bars || lanes->has_labels ? BAR_LANE : DOT_LANE;
}

/* Too many rows for the height: thinner marks, shorter names, and at last fewer names. */
static void squeeze(Rows *rows, double pitch) {
    const Canvas *canvas = &rows->chart->canvas;
    double line = CANVAS_LINE_HEIGHT * canvas->em;
    rows->pitch = pitch;
    rows->name_band = 0;
    rows->lane = fmin(rows->lane, pitch * BAR_SHARE / (double)rows->lanes.most);
    rows->name_stride = (size_t)ceil(line * BAR_SHARE / pitch);
    size_t lines = (size_t)fmax(1, fmin(pitch / line, MOST_NAME_LINES));
    wrap_names(rows, MOST_ELIDED_NAME_SHARE * canvas->drawing.width, lines);
}

/* Names stand beside the rows if they are short enough, and otherwise above them. */
static void measure(Rows *rows) {
    const Canvas *canvas = &rows->chart->canvas;
    double em = canvas->em;
    double width = canvas->drawing.width;
    double line = CANVAS_LINE_HEIGHT * em;
    double count = (double)rows->chart->spec->rows.count;
    double most_height = (width < NARROW_WIDTH * em ? MOST_NARROW_HEIGHT : MOST_HEIGHT) * em;
    rows->lane = natural_lane(&rows->lanes) * em;
    rows->name_stride = 1;
    double marks = rows->lane * (double)rows->lanes.most;
    if (count * (fmax(marks, line) + ROW_GAP * em) > most_height) {
        squeeze(rows, most_height / count);
        return;
    }
    size_t total = wrap_names(rows, MOST_NAME_SHARE * width, MOST_LINES_BESIDE + 1);
    rows->pitch = fmax(marks, (double)rows->name_lines * line) + ROW_GAP * em;
    if (rows->name_lines > MOST_LINES_BESIDE) {
        wrap_names(rows, width - em, MOST_NAME_LINES);
        rows->name_band = (double)rows->name_lines * line;
        rows->pitch = rows->name_band + marks + ROW_GAP * em;
    } else {
        balance_names(rows, total);
    }
    if (count * rows->pitch > most_height) {
        squeeze(rows, most_height / count);
    }
}

static const ChartSeries *series_of(const Rows *rows, const RowMark *mark) {
    return rows->chart->spec->series.items[mark->series];
}

static double label_gap(const Rows *rows, const RowMark *mark) {
    const Canvas *canvas = &rows->chart->canvas;
    ChartMark kind = series_of(rows, mark)->mark;
    return LABEL_GAP * canvas->em + (mark_is_bar(kind) ? 0 : mark_radius(canvas, kind));
}

/* The longest frame that leaves room for the labels on the right of their marks. */
static double length_for_labels(const Rows *rows, double room) {
    double length = room;
    for (size_t i = 0; i < rows->lanes.marks.count; i++) {
        const RowMark *mark = &rows->lanes.marks.items[i];
        if (!mark->point->label || series_of(rows, mark)->mark == MARK_STACK) {
            continue;
        }
        double fraction = scale_fraction(&rows->chart->x, mark->reach.high);
        double width = canvas_text_width(&rows->chart->canvas, mark->point->label);
        double rest = room - width - 2 * label_gap(rows, mark);
        if (fraction * length > rest && rest > fraction * room * LEAST_FRAME_SHARE) {
            length = rest / fraction;
        }
    }
    return length;
}

static void fit_x(Rows *rows) {
    Chart *chart = rows->chart;
    double em = chart->canvas.em;
    double left = (rows->name_band > 0 ? 0 : rows->name_width) + NAME_GAP * em;
    left = fmax(left, chart->sharing.left);
    double room = chart->canvas.drawing.width - left;
    ScaleRequest request = axes_request(chart, false, rows->lanes.extent, room - em);
    chart->x = scale_fit(chart->canvas.arena, &request);
    request.length = fmin(request.length, length_for_labels(rows, room));
    chart->x = scale_fit(chart->canvas.arena, &request);
    chart->frame.left = left;
    chart->frame.right = left + fmin(room - axes_overhang(chart), length_for_labels(rows, room));
    chart->frame.right = fmin(chart->frame.right, left + room - chart->sharing.right);
    chart->covered_x = rows->lanes.extent;
    chart->x.start = chart->frame.left;
    chart->x.end = chart->frame.right;
}

static double row_middle(const Rows *rows, size_t row) {
    return rows->chart->frame.top + ((double)row + 0.5) * rows->pitch + rows->name_band / 2;
}

static double lane_middle(const Rows *rows, const RowMark *mark) {
    double offset = (double)mark->lane - (double)(rows->lanes.counts[mark->row] - 1) / 2;
    return row_middle(rows, mark->row) + offset * rows->lane;
}

static void draw_name_above(const Rows *rows, size_t row, const TextList *lines) {
    Canvas *canvas = &rows->chart->canvas;
    double line = CANVAS_LINE_HEIGHT * canvas->em;
    double foot = row_middle(rows, row) - rows->lane * (double)rows->lanes.most / 2;
    for (size_t i = 0; i < lines->count; i++) {
        Point at = {0, foot - ((double)(lines->count - i) - 0.5) * line};
        canvas_add_backed_label(canvas,
                                (Label){.text = lines->items[i], .at = at, .ink = INK_TEXT});
    }
}

static void draw_names(const Rows *rows) {
    Canvas *canvas = &rows->chart->canvas;
    const TextList *names = &rows->chart->spec->rows;
    double line = CANVAS_LINE_HEIGHT * canvas->em;
    for (size_t i = 0; i < names->count && rows->name_lines > 0; i += rows->name_stride) {
        TextList lines = canvas_wrap(canvas, names->items[i], rows->name_width, rows->name_lines);
        if (rows->name_band > 0) {
            draw_name_above(rows, i, &lines);
            continue;
        }
        Point at = {rows->name_width, row_middle(rows, i) - ((double)lines.count - 1) * line / 2};
        canvas_add_lines(canvas, (Label){.at = at, .anchor = ANCHOR_END, .ink = INK_TEXT}, &lines);
    }
}

/* Lines that lead the eye from a name to its dot, or that keep tall rows apart. */
static void draw_guides(const Rows *rows) {
    Chart *chart = rows->chart;
    bool separates = rows->lanes.most > 1 || rows->name_band > 0;
    if ((rows->lanes.has_bars && rows->name_band == 0) || rows->name_stride > 1) {
        return;
    }
    for (size_t i = separates ? 1 : 0; i < chart->spec->rows.count; i++) {
        double y = separates ? chart->frame.top + (double)i * rows->pitch : row_middle(rows, i);
        canvas_add_line(&chart->canvas, canvas_hairline(&chart->canvas, INK_GRID),
                        (Point){chart->frame.left, y}, (Point){chart->frame.right, y});
    }
}

static Box bar_box(const Rows *rows, const RowMark *mark) {
    double from = scale_position(&rows->chart->x, mark->base);
    double to = scale_position(&rows->chart->x, mark->base + mark->point->x);
    double y = lane_middle(rows, mark);
    double half = rows->lane * BAR_SHARE / 2;
    return (Box){fmin(from, to), y - half, fmax(from, to), y + half};
}

static WhiskerEnd whisker_end(const Chart *chart, double x, double y) {
    return (WhiskerEnd){{scale_position(&chart->x, x), y}, !scale_covers(&chart->x, x)};
}

static void draw_mark(const Rows *rows, const RowMark *mark) {
    Chart *chart = rows->chart;
    Canvas *canvas = &chart->canvas;
    const ChartSeries *series = series_of(rows, mark);
    const ChartPoint *point = mark->point;
    bool is_bar = mark_is_bar(series->mark);
    double y = lane_middle(rows, mark);
    double radius =
        fmin(mark_radius(canvas, series->mark), fmax(rows->lane / 2, CANVAS_HAIRLINE * canvas->em));
    if (is_bar) {
        mark_add_bar(canvas, chart->bar_looks[mark->series], point, bar_box(rows, mark));
    }
    if (chart_point_has_interval(point)) {
        mark_add_whisker(canvas, is_bar ? INK_TEXT : mark_ink(series->tone),
                         whisker_end(chart, mark->base + point->low, y),
                         whisker_end(chart, mark->base + point->high, y), radius);
    }
    if (!is_bar) {
        Point at = {scale_position(&chart->x, point->x), y};
        mark_add_dot(canvas, series, point, at, radius);
    }
}

static bool label_within(const Rows *rows, const RowMark *mark) {
    Canvas *canvas = &rows->chart->canvas;
    BarLook look = rows->chart->bar_looks[mark->series];
    Box bar = bar_box(rows, mark);
    bool is_light = look.is_pale || look.hatch_slope != 0 || mark->point->is_weak;
    Label label = {mark->point->label, box_centre(bar), ANCHOR_MIDDLE,
                   is_light ? INK_TEXT : INK_PAPER, is_light ? FONT_REGULAR : FONT_BOLD};
    Box box = canvas_label_box(canvas, label);
    double margin = LABEL_GAP * canvas->em * (look.hatch_slope != 0 ? 2 : 0.5);
    if (box.left < bar.left + margin || box.top < bar.top ||
        chart_point_has_interval(mark->point) || axes_rule_crosses(rows->chart, box)) {
        return false;
    }
    (look.hatch_slope != 0 ? canvas_add_backed_label : canvas_add_label)(canvas, label);
    return true;
}

/* `side` is 1 for the right and -1 for the left. The label may step over a line in its way. */
static bool label_beside(const Rows *rows, const RowMark *mark, int side) {
    Chart *chart = rows->chart;
    double edge = scale_position(&chart->x, side > 0 ? mark->reach.high : mark->reach.low);
    Label candidates[LABEL_STEPS];
    for (int i = 0; i < LABEL_STEPS; i++) {
        double gap = label_gap(rows, mark) + i * LABEL_GAP * chart->canvas.em;
        candidates[i] = (Label){.text = mark->point->label,
                                .at = {edge + side * gap, lane_middle(rows, mark)},
                                .anchor = side > 0 ? ANCHOR_START : ANCHOR_END,
                                .ink = INK_TEXT};
    }
    Box bounds = chart->frame;
    bounds.right = chart->canvas.drawing.width;
    return canvas_place_label(&chart->canvas, candidates, LABEL_STEPS, bounds);
}

/* A segment's label stays within it: past the end, it would read as the stack's total. */
static bool label_mark(const Rows *rows, const RowMark *mark) {
    ChartMark kind = series_of(rows, mark)->mark;
    int outwards = mark->point->x < 0 ? -1 : 1;
    if (kind == MARK_STACK) {
        return label_within(rows, mark);
    }
    return label_beside(rows, mark, outwards) || (kind == MARK_BAR && label_within(rows, mark)) ||
           label_beside(rows, mark, -outwards);
}

static void draw_labels(const Rows *rows) {
    for (size_t i = 0; rows->lane >= rows->chart->canvas.em && i < rows->lanes.marks.count; i++) {
        if (rows->lanes.marks.items[i].point->label) {
            label_mark(rows, &rows->lanes.marks.items[i]);
        }
    }
}

bool rows_draw(Chart *chart) {
    Rows rows = {.chart = chart, .lanes = lanes_assign(chart)};
    measure(&rows);
    fit_x(&rows);
    double count = fmax(1, (double)chart->spec->rows.count);
    Box *frame = &chart->frame;
    frame->top = axes_draw_heading(chart, legend_draw(chart, true));
    frame->top += fmax(0, chart->canvas.em - rows.pitch) / 2;
    frame->bottom = frame->top + count * rows.pitch;
    chart->y = (Scale){.low = -0.5, .high = count - 0.5, .start = frame->top, .end = frame->bottom};

    draw_guides(&rows);
    axes_draw(chart);
    for (size_t i = 0; i < rows.lanes.marks.count; i++) {
        draw_mark(&rows, &rows.lanes.marks.items[i]);
    }
    axes_draw_rules(chart);
    draw_names(&rows);
    draw_labels(&rows);
    return axes_label_rules(chart);
}
