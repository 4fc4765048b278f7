/* Evaluating terms. */
#include "analysis/evaluate.h"

#include <math.h>

/* Floating-point error in whatever computed a stated number. It matters once a difference of two
 * nearly equal numbers magnifies it. */
static const double ARITHMETIC_ERROR = 1e-12;
static const double RANK_NUDGE = 1e-7; /* in percent */

static Estimate missing(const char *what) {
    return (Estimate){.value = NAN, .low = NAN, .high = NAN, .missing = what};
}

static Estimate around(double value, double rounding, bool from_samples) {
    if (isnan(value)) {
        return missing("a figure that the file does not give");
    }
    bool is_exact = rounding == 0 && value == floor(value);
    double slack = is_exact ? 0 : rounding + fabs(value) * ARITHMETIC_ERROR;
    return (Estimate){
        .value = value, .low = value - slack, .high = value + slack, .from_samples = from_samples};
}

static const char PARTIAL[] = "every request, and only some are listed";
static const char NO_RECORDS[] = "the per-request records";

static Method method_for(Method method, Variant variant) {
    if (variant == VARIANT_LINEAR) {
        method.percentile = PERCENTILE_LINEAR;
    } else if (variant == VARIANT_NEAREST_RANK) {
        method.percentile = PERCENTILE_NEAREST_RANK;
    } else if (variant == VARIANT_OTHER_DEVIATION) {
        bool is_sample = method.deviation == DEVIATION_SAMPLE;
        method.deviation = is_sample ? DEVIATION_POPULATION : DEVIATION_SAMPLE;
    }
    return method;
}

static double series_statistic(Arena *arena, const Term *term, Series *series, Variant variant) {
    Statistic statistic = term->statistic;
    if (!series->weights) {
        Sample *sample = series_sample(arena, term_records(term), series);
        return sample_statistic(sample, statistic, method_for(term->population->method, variant));
    }
    if (variant == VARIANT_RANK_BELOW || variant == VARIANT_RANK_ABOVE) {
        statistic.percent += variant == VARIANT_RANK_BELOW ? -RANK_NUDGE : RANK_NUDGE;
    }
    return weighted_statistic(arena, series->values, series->weights, series->count, statistic);
}

static double statistic_rounding(const Term *term, const Series *series) {
    switch (term->statistic.kind) {
    case STATISTIC_COUNT:
        return 0;
    case STATISTIC_DEVIATION:
        /* Its arithmetic errs in proportion to the samples, even where they are all equal. */
        return series->rounding + ARITHMETIC_ERROR * fmax(fabs(series->values[0]), 0);
    case STATISTIC_SUM:
        return series->rounding * (double)series->count;
    default:
        return series->rounding;
    }
}

static Estimate evaluate_statistic(Arena *arena, const Term *term, Variant variant) {
    const Population *records = term_records(term);
    Series *series = population_series(records, term->text);
    if (series && series->gap) {
        return missing(series->gap);
    }
    if (records->is_partial) {
        return missing(PARTIAL);
    }
    if (!series) {
        return missing(records->row_count > 0 ? "a field that the records lack" : NO_RECORDS);
    }
    double value = series_statistic(arena, term, series, variant);
    if (isnan(value)) {
        return missing("more successful requests than there are");
    }
    Estimate estimate = around(value, statistic_rounding(term, series), true);
    estimate.is_weighted = series->weights != NULL;
    estimate.has_open_rule = term->statistic.kind == STATISTIC_PERCENTILE &&
                             term->population->method.percentile == PERCENTILE_UNSTATED;
    return estimate;
}

static Estimate evaluate_rows(const Term *term) {
    const Population *records = term_records(term);
    if (!records->outcomes) {
        return missing(NO_RECORDS);
    }
    Counts counts = population_count_rows(records);
    const double by_outcome[] = {[OUTCOME_OK] = counts.ok,
                                 [OUTCOME_EMPTY] = counts.empty,
                                 [OUTCOME_FAILED] = counts.failed,
                                 [OUTCOME_INCOMPLETE] = counts.incomplete};
    return around(by_outcome[term->outcome], 0, true);
}

static double apply(TermKind kind, double a, double b) {
    switch (kind) {
    case TERM_SUM:
        return a + b;
    case TERM_PRODUCT:
        return a * b;
    case TERM_MIN:
        return a < b || isnan(a) ? a : b;
    case TERM_MAX:
        return a > b || isnan(a) ? a : b;
    case TERM_DIFFERENCE:
        return a - b;
    case TERM_RATIO:
        return a / b;
    case TERM_AT_LEAST:
        return a >= b;
    case TERM_DIFFERS:
        return a != b;
    default:
        return NAN;
    }
}

/* Each operation is monotonic in each operand, so its extremes lie at the corners. */
static void take_bounds(Estimate *result, TermKind kind, Estimate a, Estimate b) {
    const double corners[] = {apply(kind, a.low, b.low), apply(kind, a.low, b.high),
                              apply(kind, a.high, b.low), apply(kind, a.high, b.high)};
    result->low = fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3]));
    result->high = fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3]));
}

static Estimate combine(TermKind kind, Estimate a, Estimate b) {
    if (a.missing || b.missing) {
        return missing(a.missing ? a.missing : b.missing);
    }
    if (kind == TERM_RATIO && b.low <= 0 && b.high >= 0) {
        return missing("a divisor that is not zero");
    }
    Estimate result = {.value = apply(kind, a.value, b.value),
                       .from_samples = a.from_samples || b.from_samples,
                       .is_range = a.is_range || b.is_range || kind == TERM_BETWEEN,
                       .is_weighted = a.is_weighted || b.is_weighted,
                       .has_open_rule = a.has_open_rule || b.has_open_rule};
    if (kind == TERM_BETWEEN) {
        result.low = a.low;
        result.high = b.high;
    } else if (kind == TERM_AT_LEAST && a.value == b.value) {
        /* A rate that equals its target meets it: rounding leaves no doubt there. */
        result.low = 1;
        result.high = 1;
    } else {
        take_bounds(&result, kind, a, b);
    }
    return result;
}

static Estimate evaluate_operation(Arena *arena, const Term *term, Variant variant) {
    if (term->operands.count == 0) {
        return term->kind == TERM_SUM ? around(0, 0, false) : missing("a list that is not empty");
    }
    Estimate result = term_evaluate(arena, term->operands.items[0], variant);
    for (size_t i = 1; i < term->operands.count; i++) {
        Estimate next = term_evaluate(arena, term->operands.items[i], variant);
        result = combine(term->kind, result, next);
    }
    return result;
}

Estimate term_evaluate(Arena *arena, const Term *term, Variant variant) {
    switch (term->kind) {
    case TERM_NUMBER:
        return around(term->value, term->rounding, term->from_samples);
    case TERM_MISSING:
        return missing(term->text);
    case TERM_STATISTIC:
        return evaluate_statistic(arena, term, variant);
    case TERM_ROWS:
        return evaluate_rows(term);
    default:
        return evaluate_operation(arena, term, variant);
    }
}
