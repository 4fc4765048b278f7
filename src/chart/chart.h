/* What the parts of the layout share. Charts are laid out from the top down. */
#ifndef CHART_CHART_H
#define CHART_CHART_H

#include "chart/marks.h"
#include "chart/scale.h"

/* What a panel takes from the others. All zero asks for nothing. */
typedef struct Sharing {
    Extent x; /* to be covered */
    Extent y;
    double left; /* the least margins beside the frame */
    double right;
} Sharing;

typedef struct Chart {
    Canvas canvas;
    const ChartSpec *spec;
    ChartAxis x_axis; /* as drawn: is_log is settled, and the title says so */
    ChartAxis y_axis;
    const bool *is_shown; /* for each series */
    const BarLook *bar_looks;
    bool has_rules_in_legend;
    bool is_panel; /* small, and without a legend of its series */
    Sharing sharing;
    Extent covered_x; /* what the axes were asked to cover */
    Extent covered_y;
    Box frame; /* what the axes span */
    Scale x;
    Scale y;
} Chart;

/* A chart with its axes settled and nothing drawn, and a copy of one with everything drawn. */
Chart chart_prepare(Arena *arena, const Fonts *fonts, const ChartSpec *spec, ChartView view);
Chart chart_draw(const Chart *blank);

void panels_draw(Chart *whole, ChartView view);

bool chart_point_is_drawn(const ChartSpec *spec, const ChartPoint *point);
bool chart_point_has_interval(const ChartPoint *point);

/* Adds the rules that cross the axis. */
void chart_cover_rules(const ChartSpec *spec, bool is_vertical, Extent *extent);

/* plot.c and rows.c: each draws a whole chart. False if a rule's label found no room. */
bool plot_draw(Chart *chart);
bool rows_draw(Chart *chart);

/* legend.c: draws at the top, and returns the height taken. */
double legend_draw(Chart *chart, bool names_series);

/* axes.c */
ScaleRequest axes_request(const Chart *chart, bool is_vertical, Extent extent, double length);

/* The room to leave right of the frame for the last tick's label. */
double axes_overhang(const Chart *chart);

/* Draws above the frame, from `top`, and returns where the frame may begin. */
double axes_draw_heading(Chart *chart, double top);

/* Grid lines, tick labels and the x title, which settles the drawing's height. */
void axes_draw(Chart *chart);
void axes_draw_rules(Chart *chart);

/* Whether a vertical rule runs through the box. */
bool axes_rule_crosses(const Chart *chart, Box box);

/* False if one found no room. */
bool axes_label_rules(Chart *chart);

#endif
