/* Values that follow from other values. */
#include "analysis/derive.h"

#include <math.h>

Group *derive_group(Analysis *analysis, const Group *whole, const char *label, double number) {
    Labels labels = labels_with_number(analysis->arena, whole->labels, label, number);
    Group *part = group_new(analysis, labels, whole->populations);
    part->caveats = (CaveatList){0};
    for (size_t i = 0; i < whole->caveats.count; i++) {
        LIST_PUSH(analysis->arena, &part->caveats, whole->caveats.items[i]);
    }
    return part;
}

Value *derive_statistic(Analysis *analysis, Group *group, const Metric *metric, const char *stat,
                        double number, double n, const char *formula) {
    return isfinite(number) ? group_add(analysis, group, metric, stat, number, n, formula) : NULL;
}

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
