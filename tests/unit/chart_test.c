/* The geometry of charts: what a ruler laid on the page would find. */
#include "support/unit.h"

#include "base/buffer.h"
#include "base/text.h"
#include "chart/drawing.h"

#include <math.h>

enum {
    FONT_SIZE = 12,
    RANDOM_CHARTS = 500
};

static Context context;
static Arena *arena;
static const Fonts *fonts;
static uint32_t seed;

#define ADD(series, ...) LIST_PUSH(arena, &(series)->points, (ChartPoint){__VA_ARGS__})
#define ASSERT_NEAR(a, b) assert_true(fabs((a) - (b)) < 1e-6)

static ChartSpec rows_named(size_t count, const char *name) {
    ChartSpec spec = {.kind = CHART_ROWS};
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(arena, &spec.rows, text_format(arena, "%s %zu", name, i));
    }
    return spec;
}

static Drawing draw(const ChartSpec *spec, ChartView view) {
    view.width = view.width > 0 ? view.width : 600;
    view.font_size = FONT_SIZE;
    return chart_layout(arena, fonts, spec, view);
}

static const Shape *mark_of(Drawing drawing, const ChartSeries *series, size_t index) {
    for (size_t i = 0; i < drawing.shapes.count; i++) {
        if (drawing.shapes.items[i].datum == &series->points.items[index]) {
            return &drawing.shapes.items[i];
        }
    }
    return NULL;
}

static const Shape *text_of(Drawing drawing, const char *text) {
    for (size_t i = 0; i < drawing.shapes.count; i++) {
        if (text_equal(drawing.shapes.items[i].text, text)) {
            return &drawing.shapes.items[i];
        }
    }
    return NULL;
}

static void bars_are_proportional_and_end_at_their_ticks(void **state) {
    (void)state;
    ChartSpec spec = rows_named(3, "row");
    spec.x.is_log = true;
    ChartSeries *bars = chart_add_series(arena, &spec, NULL, MARK_BAR, 0);
    ADD(bars, .x = 40, .y = 0);
    ADD(bars, .x = 10, .y = 1);
    ADD(bars, .x = -20, .y = 2);
    Drawing drawing = draw(&spec, (ChartView){0});
    ASSERT_NEAR(mark_of(drawing, bars, 0)->width, 4 * mark_of(drawing, bars, 1)->width);
    ASSERT_NEAR(mark_of(drawing, bars, 0)->at.x, text_of(drawing, "0")->at.x);
    ASSERT_NEAR(mark_of(drawing, bars, 2)->at.x, text_of(drawing, "\u221220")->at.x);
    assert_false(chart_can_flip_scale(&spec));
}

static void stacks_join_and_neighbours_differ_in_lightness(void **state) {
    (void)state;
    ChartSpec spec = rows_named(1, "row");
    ChartSeries *first = chart_add_series(arena, &spec, "first", MARK_STACK, 0);
    ChartSeries *second = chart_add_series(arena, &spec, "second", MARK_STACK, 4);
    ADD(first, .x = 3);
    ADD(second, .x = 5);
    Drawing drawing = draw(&spec, (ChartView){0});
    const Shape *a = mark_of(drawing, first, 0);
    const Shape *b = mark_of(drawing, second, 0);
    ASSERT_NEAR(a->at.x + a->width, b->at.x);
    ASSERT_NEAR(a->at.y, b->at.y);
    ASSERT_NEAR(b->at.x + b->width, text_of(drawing, "8")->at.x);
    int green_a = (int)(ink_rgb(a->fill) >> 8 & 0xFF);
    int green_b = (int)(ink_rgb(b->fill) >> 8 & 0xFF);
    assert_true(green_b - green_a > 80);
}

static void flipping_makes_equal_ratios_equal_distances(void **state) {
    (void)state;
    ChartSpec spec = {.y.title = "TTFT (ms)"};
    ChartSeries *dots = chart_add_series(arena, &spec, NULL, MARK_DOTS, 0);
    ADD(dots, .x = 1, .y = 3);
    ADD(dots, .x = 2, .y = 30);
    ADD(dots, .x = 3, .y = 300);
    for (int is_log = 0; is_log <= 1; is_log++) {
        Drawing drawing = draw(&spec, (ChartView){.flip_scale = is_log});
        double lower = mark_of(drawing, dots, 0)->at.y - mark_of(drawing, dots, 1)->at.y;
        double upper = mark_of(drawing, dots, 1)->at.y - mark_of(drawing, dots, 2)->at.y;
        assert_true(lower > 0);
        ASSERT_NEAR(upper / lower, is_log ? 1 : 10);
        assert_non_null(text_of(drawing, is_log ? "TTFT (ms), log scale" : "TTFT (ms)"));
    }
    ADD(dots, .x = 4, .y = 0);
    assert_false(chart_is_log(&spec, true));
}

static const char *x_ticks(ChartAxis axis, double low, double high) {
    ChartSpec spec = rows_named(1, "row");
    spec.x = axis;
    ChartSeries *dots = chart_add_series(arena, &spec, NULL, MARK_DOTS, 0);
    ADD(dots, .x = low);
    ADD(dots, .x = high);
    Drawing drawing = draw(&spec, (ChartView){0});
    Buffer labels = buffer_new(arena);
    for (size_t i = 0; i < drawing.shapes.count; i++) {
        const Shape *shape = &drawing.shapes.items[i];
        if (shape->kind == SHAPE_TEXT && shape->fill == INK_MUTED) {
            buffer_format(&labels, "%s%s", labels.size ? " " : "", shape->text);
        }
    }
    return buffer_text(&labels);
}

static void ticks_are_round_and_short(void **state) {
    (void)state;
    const ChartAxis plain = {0};
    assert_string_equal(x_ticks(plain, 3, 97), "0 20 40 60 80 100");
    assert_string_equal(x_ticks(plain, 0.1, 0.7), "0.1 0.2 0.3 0.4 0.5 0.6 0.7");
    assert_string_equal(x_ticks(plain, 0, 2.4e6), "0 500k 1M 1.5M 2M 2.5M");
    assert_string_equal(x_ticks(plain, 0, 0), "0 0.2 0.4 0.6 0.8 1.0");
    assert_string_equal(x_ticks((ChartAxis){.is_whole = true}, 1, 3), "1 2 3");
    assert_string_equal(x_ticks((ChartAxis){.from_zero = true}, 48, 50), "0 10 20 30 40 50");
    assert_string_equal(x_ticks((ChartAxis){.ticks_at_data = true}, 0.25, 12), "0.25 12");
    assert_string_equal(x_ticks((ChartAxis){.is_log = true}, 1, 100), "1 2 5 10 20 50 100");
}

static void a_hidden_series_takes_its_unnamed_mate_along(void **state) {
    (void)state;
    ChartSpec spec = {0};
    ChartSeries *line = chart_add_series(arena, &spec, "p50", MARK_LINE, 0);
    ChartSeries *runs = chart_add_series(arena, &spec, NULL, MARK_CLOUD, 0);
    ChartSeries *other = chart_add_series(arena, &spec, "p95", MARK_LINE, 1);
    ADD(line, .x = 1, .y = 1);
    ADD(runs, .x = 1, .y = 2);
    ADD(other, .x = 1, .y = 3, .is_weak = true);
    ADD(other, .x = NAN, .y = 3);
    Drawing drawing = draw(&spec, (ChartView){.hidden = 1});
    assert_null(mark_of(drawing, line, 0));
    assert_null(mark_of(drawing, runs, 0));
    assert_null(text_of(drawing, "p50"));
    assert_int_equal(mark_of(drawing, other, 0)->fill, INK_PAPER);
    assert_null(mark_of(drawing, other, 1));
}

static void many_rows_keep_every_mark_and_fit_a_page(void **state) {
    (void)state;
    ChartSpec spec = rows_named(500, "run");
    ChartSeries *bars = chart_add_series(arena, &spec, NULL, MARK_BAR, 0);
    for (int i = 0; i < 500; i++) {
        ADD(bars, .x = i, .y = i);
    }
    Drawing drawing = chart_layout(arena, fonts, &spec, (ChartView){.width = 460, .font_size = 8});
    assert_true(drawing.height < 560);
    assert_true(mark_of(drawing, bars, 499)->at.y > mark_of(drawing, bars, 498)->at.y);
    assert_non_null(text_of(drawing, "run 0"));
}

static ChartSeries *add_bar_panel(ChartSpec *whole, const char *row, double length) {
    ChartSpec *panel = chart_add_panel(arena, whole, row);
    LIST_PUSH(arena, &panel->rows, row);
    ChartSeries *bars = chart_add_series(arena, panel, "shared name", MARK_BAR, 0);
    ADD(bars, .x = length);
    return bars;
}

static void panels_share_a_scale_and_a_legend(void **state) {
    (void)state;
    ChartSpec whole = {.kind = CHART_ROWS, .shares_x = true, .x.from_zero = true};
    ChartSeries *small = add_bar_panel(&whole, "a", 30);
    ChartSeries *large = add_bar_panel(&whole, "a much longer name", 120);
    chart_gather_legend(arena, &whole);
    Drawing drawing = draw(&whole, (ChartView){.width = 760});
    assert_int_equal(whole.series.count, 1);
    ASSERT_NEAR(mark_of(drawing, large, 0)->width, 4 * mark_of(drawing, small, 0)->width);
    assert_null(mark_of(draw(&whole, (ChartView){.hidden = 1}), large, 0));
}

static void a_wide_whisker_does_not_flatten_the_data(void **state) {
    (void)state;
    ChartSpec spec = {.y = {.from_zero = true, .clips_intervals = true}};
    ChartSeries *line = chart_add_series(arena, &spec, NULL, MARK_LINE, 0);
    ADD(line, .x = 1, .y = 10);
    ADD(line, .x = 2, .y = 100, .has_interval = true, .low = -5000, .high = 5000);
    Drawing drawing = draw(&spec, (ChartView){0});
    assert_true(mark_of(drawing, line, 0)->at.y - mark_of(drawing, line, 1)->at.y >
                drawing.height / 3);
}

static void dates_are_ticked_by_the_calendar(void **state) {
    (void)state;
    ChartSpec spec = {.x.is_date = true};
    ChartSeries *line = chart_add_series(arena, &spec, NULL, MARK_LINE, 0);
    ADD(line, .x = 20454, .y = 1); /* 2026-01-01 */
    ADD(line, .x = 20620, .y = 2); /* 2026-06-16 */
    assert_non_null(text_of(draw(&spec, (ChartView){0}), "Mar 2026"));
}

static size_t pick(size_t count) {
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) % count;
}

static const char *random_name(void) {
    static const char *const NAMES[] = {
        NULL,
        "",
        "p50",
        "51 needed",
        "TPOT over requests of two or more output tokens",
        "results/llama-70b/tensor-parallel-8/2026-01-01/run-0001.json",
        "中文\nname",
        "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"};
    return NAMES[pick(pick(2) ? 4 : COUNT_OF(NAMES))];
}

typedef struct Spread {
    double base;
    double unit;
} Spread;

static Spread random_spread(void) {
    static const Spread SPREADS[] = {
        {0, 1},     {1, 1},       {-500, 1},        {0, 0},     {7, 0},      {-3, 0},
        {1e9, 0.1}, {1e9, 100},   {1e-12, 1e-12},   {1, 1e305}, {1e20, 1e3}, {-1e308, 1e305},
        {0, 1e-3},  {1, 12345.6}, {1e-320, 1e-320}, {1e-200, 1}};
    return SPREADS[pick(COUNT_OF(SPREADS))];
}

static double random_value(Spread spread) {
    return pick(40) ? spread.base + spread.unit * (double)pick(1000) : NAN;
}

static ChartAxis random_axis(void) {
    ChartAxis axis = {.title = random_name()};
    axis.is_log = !pick(3);
    axis.from_zero = !pick(3);
    axis.is_whole = !pick(4);
    axis.ticks_at_data = !pick(4);
    axis.clips_intervals = !pick(3);
    return axis;
}

static void add_random_series(ChartSpec *spec, Spread x, Spread y) {
    static const ChartMark MARKS[][4] = {
        [CHART_PLOT] = {MARK_DOTS, MARK_CLOUD, MARK_LINE, MARK_STEPS},
        [CHART_ROWS] = {MARK_DOTS, MARK_CLOUD, MARK_BAR, MARK_STACK}};
    bool is_plot = spec->kind == CHART_PLOT;
    ChartMark mark = MARKS[spec->kind][pick(4)];
    ChartSeries *series = chart_add_series(arena, spec, random_name(), mark, spec->series.count);
    series->is_hatched = !pick(5);
    for (size_t i = is_plot ? pick(8) : spec->rows.count; i > 0; i--) {
        ChartPoint point = {.x = random_value(x)};
        point.y = is_plot ? random_value(y) : (double)(i - 1);
        point.has_interval = !pick(4);
        point.low = random_value(is_plot ? y : x);
        point.high = random_value(is_plot ? y : x);
        point.label = random_name();
        LIST_PUSH(arena, &series->points, point);
    }
}

static ChartSpec random_chart(void) {
    ChartSpec spec = {.kind = pick(2) ? CHART_PLOT : CHART_ROWS};
    spec.x = random_axis();
    spec.y = random_axis();
    spec.has_diagonal = !pick(6);
    Spread x = random_spread();
    Spread y = random_spread();
    for (size_t i = pick(pick(5) ? 6 : 90); spec.kind == CHART_ROWS && i > 0; i--) {
        LIST_PUSH(arena, &spec.rows, random_name());
    }
    for (size_t i = pick(pick(5) ? 4 : 14); i > 0; i--) {
        add_random_series(&spec, x, y);
    }
    for (size_t i = pick(3); i > 0; i--) {
        ChartRule rule = {.is_horizontal = spec.kind == CHART_PLOT && pick(2)};
        rule.at = random_value(rule.is_horizontal ? y : x);
        rule.label = random_name();
        LIST_PUSH(arena, &spec.rules, rule);
    }
    return spec;
}

static ChartSpec random_panels(void) {
    ChartSpec whole = random_chart();
    whole.series.count = 0;
    whole.rules.count = 0;
    whole.has_diagonal = false;
    whole.shares_x = pick(2);
    whole.shares_y = pick(2);
    while (whole.panels.count < 2 || pick(2)) {
        ChartSpec panel = random_chart();
        panel.title = random_name();
        if (panel.kind == whole.kind && !panel.has_diagonal) {
            *chart_add_panel(arena, &whole, NULL) = panel;
        }
    }
    chart_gather_legend(arena, &whole);
    return whole;
}

typedef struct Bounds {
    Point least;
    Point most;
} Bounds;

static Bounds bounds_of(const Shape *shape) {
    Point at = shape->at;
    if (shape->kind == SHAPE_TEXT) {
        double width = font_text_width(fonts->faces[shape->face], shape->text, FONT_SIZE);
        double left = at.x - width * shape->anchor / 2;
        return (Bounds){{left, at.y - 0.75 * FONT_SIZE}, {left + width, at.y + 0.15 * FONT_SIZE}};
    }
    if (shape->kind != SHAPE_PATH) {
        double radius = shape->kind == SHAPE_CIRCLE ? shape->radius : 0;
        return (Bounds){{at.x - radius, at.y - radius},
                        {at.x + radius + shape->width, at.y + radius + shape->height}};
    }
    Bounds bounds = {shape->points[0], shape->points[0]};
    for (size_t i = 0; i < shape->point_count; i++) {
        at = shape->points[i];
        assert_true(isfinite(at.x) && isfinite(at.y));
        bounds.least = (Point){fmin(bounds.least.x, at.x), fmin(bounds.least.y, at.y)};
        bounds.most = (Point){fmax(bounds.most.x, at.x), fmax(bounds.most.y, at.y)};
    }
    return bounds;
}

static bool holds(Bounds outer, Bounds inner) {
    const double rounding = 1e-6;
    return inner.least.x >= outer.least.x - rounding && inner.least.y >= outer.least.y - rounding &&
           inner.most.x <= outer.most.x + rounding && inner.most.y <= outer.most.y + rounding;
}

static bool overlap(Bounds a, Bounds b) {
    return a.least.x < b.most.x && b.least.x < a.most.x && a.least.y < b.most.y &&
           b.least.y < a.most.y;
}

/* The only mark that a text may cover is the bar that it labels. */
static void check_text_is_clear(Drawing drawing, const Shape *text, int chart) {
    Bounds bounds = bounds_of(text);
    for (size_t i = 0; i < drawing.shapes.count; i++) {
        const Shape *other = &drawing.shapes.items[i];
        bool is_solid = other->kind == SHAPE_TEXT || (other->datum && other->fill != INK_NONE);
        if (other == text || !is_solid || !overlap(bounds, bounds_of(other))) {
            continue;
        }
        if (other->kind != SHAPE_RECTANGLE || other->datum->label != text->text ||
            !holds(bounds_of(other), bounds)) {
            fail_msg("chart %d: \"%s\" covers %s", chart, text->text,
                     other->text ? other->text : "a mark");
        }
    }
}

static void nothing_overlaps_or_leaves_a_random_chart(void **state) {
    (void)state;
    for (int chart = 0; chart < RANDOM_CHARTS; chart++) {
        ChartSpec spec = pick(8) ? random_chart() : random_panels();
        Drawing drawing = draw(&spec, (ChartView){.width = 300 + (double)pick(421)});
        Bounds page = {{0, 0}, {drawing.width, drawing.height}};
        size_t ticks = 0;
        for (size_t i = 0; i < drawing.shapes.count; i++) {
            const Shape *shape = &drawing.shapes.items[i];
            if (!holds(page, bounds_of(shape))) {
                fail_msg("chart %d: %s is clipped", chart, shape->text ? shape->text : "a shape");
            }
            if (shape->kind == SHAPE_TEXT) {
                check_text_is_clear(drawing, shape, chart);
                ticks += shape->fill == INK_MUTED;
            }
        }
        if (ticks < (spec.kind == CHART_PLOT ? 2 : 1)) {
            fail_msg("chart %d: an axis has no labels", chart);
        }
    }
}

static void test_all(void *failures) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bars_are_proportional_and_end_at_their_ticks),
        cmocka_unit_test(stacks_join_and_neighbours_differ_in_lightness),
        cmocka_unit_test(flipping_makes_equal_ratios_equal_distances),
        cmocka_unit_test(ticks_are_round_and_short),
        cmocka_unit_test(a_hidden_series_takes_its_unnamed_mate_along),
        cmocka_unit_test(many_rows_keep_every_mark_and_fit_a_page),
        cmocka_unit_test(panels_share_a_scale_and_a_legend),
        cmocka_unit_test(a_wide_whisker_does_not_flatten_the_data),
        cmocka_unit_test(dates_are_ticked_by_the_calendar),
        cmocka_unit_test(nothing_overlaps_or_leaves_a_random_chart),
    };
    arena = arena_new(&context);
    fonts = fonts_built_in(arena);
    *(int *)failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_release(arena);
}

int main(void) {
    int failures = 0;
    return !context_try(&context, test_all, &failures) || failures > 0;
}
