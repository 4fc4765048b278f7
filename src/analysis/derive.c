/* Values that follow from other values. */
#include "analysis/derive.h"

#include <math.h>

Value *derive_value(Analysis *analysis, Group *group, const Metric *metric, double number,
                    const char *formula, const Value *first, const Value *second) {
    if (!isfinite(number)) {
        return NULL;
    }
    Value *value =
        group_add(analysis, group, metric, "value", number, first ? first->n : NAN, formula);
    value_inherit(analysis, value, first);
    value_inherit(analysis, value, second);
    return value;
}

Value *derive_from_reading(Analysis *analysis, Group *group, const Population *population,
                           const Metric *metric) {
    const Reading *reading = population_reading(population, metric->key, "value");
    return reading ? group_add_reading(analysis, group, population, reading, NAN) : NULL;
}
