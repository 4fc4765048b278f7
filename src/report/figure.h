/* Figures. One carries the caveats of the values that its points name, and of any that
 * compose_cite adds to it. Its alternative text is its section's finding and its caption. */
#ifndef REPORT_FIGURE_H
#define REPORT_FIGURE_H

#include "analysis/curve.h"
#include "report/compose.h"

ChartSpec *figure_new_chart(Composer *composer, ChartKind kind);

/* Adds the finished chart, whose long times it turns to seconds. The caption is plain text; prose
 * can add more to the node's first child. */
Node *figure_add(Composer *composer, Node *section, const char *id, ChartSpec *chart,
                 const char *caption);

/* Each adds a value to a series, with its interval, weakness, tip and id, and returns the point
 * (valid until the next is added). A missing value gives a point that is not drawn. */
ChartPoint *figure_plot_value(Composer *composer, ChartSeries *series, double x, const Value *y);
ChartPoint *figure_row_value(Composer *composer, ChartSeries *series, size_t row, const Value *x);

/* Adds a curve's points, each with a tip in the axes' terms. Set the axis titles first. */
void figure_plot_curve(Composer *composer, const ChartSpec *chart, ChartSeries *series,
                       const Curve *curve);

/* A row's value that is printed beside its mark. */
void figure_bar_value(Composer *composer, ChartSeries *series, size_t row, const Value *x);

#endif
