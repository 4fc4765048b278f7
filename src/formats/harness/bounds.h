/* What the statistics of one set of samples, none of them negative, imply about each other. */
#ifndef FORMATS_HARNESS_BOUNDS_H
#define FORMATS_HARNESS_BOUNDS_H

#include "formats/harness/stated.h"

typedef struct Bounds {
    double low;
    double high;
} Bounds;

/* The range in which `figure` must lie if the others in the list are true. */
Bounds bounds_of(FigureList figures, Figure figure);

#endif
