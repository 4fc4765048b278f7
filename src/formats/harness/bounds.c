/* What the statistics of one set of samples, none of them negative, imply about each other. */
#include "formats/harness/bounds.h"

#include <math.h>

/* Cantelli's inequality is for true quantiles; interpolation in a small sample can go further. */
#define INTERPOLATION_MARGIN 2.0
#define ARITHMETIC_ERROR 1e-9

static double least(Figure figure) {
    return figure.value - figure.rounding;
}

static double most(Figure figure) {
    return figure.value + figure.rounding;
}

/* fmax and fmin pass over NAN, so an absent figure bounds nothing. */
static void narrow(Bounds *bounds, double low, double high) {
    bounds->low = fmax(bounds->low, low);
    bounds->high = fmin(bounds->high, high);
}

/* The share of the samples below a figure: 0 for the minimum. NAN for a mean or a deviation. */
static double share_below(Figure figure) {
    Statistic statistic;
    if (!figure.stat || !statistic_from_name(figure.stat, &statistic)) {
        return NAN;
    }
    switch (statistic.kind) {
    case STATISTIC_MIN:
        return 0;
    case STATISTIC_MAX:
        return 1;
    case STATISTIC_PERCENTILE:
        return statistic.percent / 100;
    default:
        return NAN;
    }
}

/* Only neighbours in rank bound a figure, so that one wrong figure does not condemn the rest. */
static void narrow_by_order(Bounds *bounds, FigureList figures, double share) {
    Figure below = {.value = NAN};
    Figure above = {.value = NAN};
    for (size_t i = 0; i < figures.count; i++) {
        double other = share_below(figures.items[i]);
        if (other < share && !(other <= share_below(below))) {
            below = figures.items[i];
        }
        if (other > share && !(other >= share_below(above))) {
            above = figures.items[i];
        }
    }
    narrow(bounds, least(below), most(above));
}

/* A median lies within one deviation of the mean; other quantiles within Cantelli's bounds. */
static void narrow_by_spread(Bounds *bounds, FigureList figures, double share) {
    Figure mean = figures_find(figures, "mean");
    double deviation = most(figures_find(figures, "std"));
    if (share == 0.5) {
        narrow(bounds, least(mean) - deviation, most(mean) + deviation);
        narrow(bounds, 0, 2 * most(mean));
    } else if (share > 0 && share < 1) {
        double reach = INTERPOLATION_MARGIN * deviation;
        narrow(bounds, least(mean) - reach * sqrt((1 - share) / share),
               most(mean) + reach * sqrt(share / (1 - share)));
    }
}

Bounds bounds_of(FigureList figures, Figure figure) {
    Bounds bounds = {0, INFINITY};
    Figure min = figures_find(figures, "min");
    Figure max = figures_find(figures, "max");
    Statistic statistic = {STATISTIC_COUNT, 0};
    statistic_from_name(figure.stat, &statistic);
    if (statistic.kind == STATISTIC_MEAN) {
        Figure median = figures_find(figures, "p50");
        double deviation = most(figures_find(figures, "std"));
        narrow(&bounds, least(min), most(max));
        narrow(&bounds, least(median) - deviation, most(median) + deviation);
        narrow(&bounds, least(median) / 2, INFINITY);
    } else if (statistic.kind == STATISTIC_DEVIATION) {
        narrow(&bounds, 0, fabs(most(max) - least(min)) + ARITHMETIC_ERROR * fabs(max.value));
    } else {
        narrow_by_order(&bounds, figures, share_below(figure));
        narrow_by_spread(&bounds, figures, share_below(figure));
    }
    return bounds;
}
