/* Figures that stand alone, never pooled or compared: observations, and the listings of a file of
 * no known format. */
#ifndef ANALYSIS_OBSERVATIONS_H
#define ANALYSIS_OBSERVATIONS_H

#include "analysis/analysis.h"
#include "analysis/curve.h"
#include "model/listing.h"

typedef struct ObservedSeries {
    const Metric *metric;
    Group *summary;
    Curve cumulative;
} ObservedSeries;

typedef struct ListedValues {
    const Listing *listing;
    const Value **cells; /* row after row; NULL where a cell is not a number */
} ListedValues;

typedef struct Observation {
    const Population *population;
    Group *readings;
    LIST(ListedValues) listings;
    LIST(ObservedSeries) series;
} Observation;

typedef struct Observations {
    LIST(Observation) observations;
} Observations;

void observations_analyse(Analysis *analysis);

#endif
