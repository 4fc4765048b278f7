/* Long times on a chart's axes. */
#ifndef REPORT_TIME_AXES_H
#define REPORT_TIME_AXES_H

#include "chart/spec.h"

/* Turns each axis whose title ends in "(ms)" to seconds, if its values are long. */
void time_axes_choose_unit(Arena *arena, ChartSpec *chart);

#endif
