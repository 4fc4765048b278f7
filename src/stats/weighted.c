/* Statistics in which each value has a weight. */
#include "base/sort.h"
#include "stats/sample.h"

#include <math.h>

typedef struct Weighted {
    double value;
    double weight;
} Weighted;

static int compare_by_value(const void *a, const void *b) {
    return compare_numbers(((const Weighted *)a)->value, ((const Weighted *)b)->value);
}

static double nearest_rank(Arena *arena, const double *values, const double *weights, size_t count,
                           double wanted_weight) {
    Arena *scratch = arena_child(arena);
    Weighted *items = ARENA_ARRAY(scratch, Weighted, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = (Weighted){values[i], weights[i]};
    }
    sort_stable(scratch, items, count, sizeof *items, compare_by_value);
    size_t rank = 0;
    double reached = items[0].weight;
    while (reached < wanted_weight && rank + 1 < count) {
        rank++;
        reached += items[rank].weight;
    }
    double value = items[rank].value;
    arena_release(scratch);
    return value;
}

static double squares_about(double mean, const double *values, const double *weights,
                            size_t count) {
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += weights[i] * (values[i] - mean) * (values[i] - mean);
    }
    return squares;
}

double weighted_statistic(Arena *arena, const double *values, const double *weights, size_t count,
                          Statistic statistic) {
    double total = 0;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        total += weights[i];
        sum += weights[i] * values[i];
    }
    if (statistic.kind == STATISTIC_COUNT || statistic.kind == STATISTIC_SUM) {
        return statistic.kind == STATISTIC_COUNT ? total : sum;
    }
    if (!(total > 0)) {
        return NAN;
    }
    switch (statistic.kind) {
    case STATISTIC_MEAN:
        return sum / total;
    case STATISTIC_DEVIATION:
        return sqrt(squares_about(sum / total, values, weights, count) / total);
    case STATISTIC_MIN:
        return nearest_rank(arena, values, weights, count, 0);
    case STATISTIC_MAX:
        return nearest_rank(arena, values, weights, count, INFINITY);
    default:
        return nearest_rank(arena, values, weights, count, total * statistic.percent / 100);
    }
}
