/* Descriptive statistics. Sums run in the values' own order, so every platform agrees. */
#include "stats/sample.h"

#include "base/text.h"
#include "stats/portable_math.h"
#include "stats/selection.h"

#include <math.h>
#include <stdint.h>

/* A product such as 0.95 x 20 may land just past the whole number that it stands for. */
static const double RANK_SLACK = 1e-9;
static const double TAIL_CHANCE = 0.025;

enum {
    SUM_BLOCK = 256
};

struct Sample {
    Arena *arena;
    const double *values;
    size_t count;
    double sum;
    double min;
    double max;
    double squares;       /* of the distances from the mean: NAN until the first deviation */
    Selection *selection; /* made for the first percentile */
};

static PER_PART void take_block(Sample *sample, const double *values, size_t count) {
    double sum = 0;
    double min = INFINITY;
    double max = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        min = values[i] < min ? values[i] : min;
        max = values[i] > max ? values[i] : max;
    }
    sample->sum += sum;
    sample->min = min < sample->min ? min : sample->min;
    sample->max = max > sample->max ? max : sample->max;
}

/* Summing in blocks keeps the rounding error of millions of values near that of thousands. */
static void take_sum_and_range(Sample *sample) {
    sample->min = INFINITY;
    sample->max = -INFINITY;
    for (size_t start = 0; start < sample->count; start += SUM_BLOCK) {
        size_t left = sample->count - start;
        take_block(sample, sample->values + start, left < SUM_BLOCK ? left : SUM_BLOCK);
    }
}

Sample *sample_new(Arena *arena, const double *values, size_t count) {
    Sample *sample = ARENA_NEW(arena, Sample);
    *sample = (Sample){.arena = arena, .values = values, .count = count, .squares = NAN};
    take_sum_and_range(sample);
    return sample;
}

size_t sample_count(const Sample *sample) {
    return sample->count;
}

const double *sample_values(const Sample *sample) {
    return sample->values;
}

double sample_mean(const Sample *sample) {
    if (sample->count == 0) {
        return NAN;
    }
    return sample->min == sample->max ? sample->min : sample->sum / (double)sample->count;
}

double sample_at_rank(Sample *sample, size_t rank) {
    if (!sample->selection) {
        sample->selection = selection_new(sample->arena, sample->values, sample->count);
    }
    return selection_at(sample->selection, rank);
}

double sample_percentile(Sample *sample, double percent, PercentileRule rule) {
    if (sample->count == 0 || !(percent >= 0 && percent <= 100)) {
        return NAN;
    }
    if (rule == PERCENTILE_NEAREST_RANK) {
        double item = ceil((double)sample->count * percent / 100 - RANK_SLACK);
        return sample_at_rank(sample, item < 1 ? 0 : (size_t)item - 1);
    }
    double position = (double)(sample->count - 1) * percent / 100;
    size_t rank = (size_t)position;
    double below = sample_at_rank(sample, rank);
    if (position == (double)rank) {
        return below;
    }
    double above = sample_at_rank(sample, rank + 1);
    return below + (above - below) * (position - (double)rank);
}

static double sum_of_squares(const Sample *sample) {
    double mean = sample_mean(sample);
    double squares = 0;
    for (size_t i = 0; i < sample->count; i++) {
        squares += (sample->values[i] - mean) * (sample->values[i] - mean);
    }
    return squares;
}

static double deviation(Sample *sample, DeviationRule rule) {
    if (isnan(sample->squares)) {
        sample->squares = sum_of_squares(sample);
    }
    size_t lost = rule == DEVIATION_SAMPLE ? 1 : 0;
    return sample->count > lost ? sqrt(sample->squares / (double)(sample->count - lost)) : NAN;
}

double sample_statistic(Sample *sample, Statistic statistic, Method method) {
    switch (statistic.kind) {
    case STATISTIC_COUNT:
        return (double)sample->count;
    case STATISTIC_SUM:
        return sample->sum;
    case STATISTIC_MEAN:
        return sample_mean(sample);
    case STATISTIC_DEVIATION:
        return deviation(sample, method.deviation);
    case STATISTIC_MIN:
        return sample->count > 0 ? sample->min : NAN;
    case STATISTIC_MAX:
        return sample->count > 0 ? sample->max : NAN;
    case STATISTIC_PERCENTILE:
        return sample_percentile(sample, statistic.percent, method.percentile);
    }
    return NAN;
}

/* Digits with at most one point, such as "99.9". NAN for anything else. */
static double read_percent(const char *text) {
    double digits = 0;
    double scale = 0;
    for (const char *cursor = text; *cursor != '\0'; cursor++) {
        if (*cursor == '.' && scale == 0) {
            scale = 1;
        } else if (ascii_is_digit(*cursor)) {
            digits = digits * 10 + (*cursor - '0');
            scale *= 10;
        } else {
            return NAN;
        }
    }
    return ascii_is_digit(*text) ? digits / fmax(scale, 1) : NAN;
}

bool statistic_from_name(const char *name, Statistic *statistic) {
    static const char *const NAMES[] = {
        [STATISTIC_COUNT] = "count",   [STATISTIC_SUM] = "sum", [STATISTIC_MEAN] = "mean",
        [STATISTIC_DEVIATION] = "std", [STATISTIC_MIN] = "min", [STATISTIC_MAX] = "max"};
    for (size_t kind = 0; kind < COUNT_OF(NAMES); kind++) {
        if (text_equal(name, NAMES[kind])) {
            *statistic = (Statistic){(StatisticKind)kind, 0};
            return true;
        }
    }
    *statistic = (Statistic){STATISTIC_PERCENTILE, name[0] == 'p' ? read_percent(name + 1) : NAN};
    return statistic->percent <= 100;
}

/* The extreme sample bounds the percentile only if all n falling short of it has a chance, p^n,
 * of at most 2.5 %. */
size_t percentile_samples_needed(double percent) {
    double share = fmax(percent, 100 - percent) / 100;
    if (share >= 1) {
        return 0;
    }
    double needed = ceil(portable_log(TAIL_CHANCE) / portable_log(share));
    return (size_t)fmin(needed, UINT32_MAX);
}
