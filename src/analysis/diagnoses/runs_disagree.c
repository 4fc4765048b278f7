/* One repeat that stands far from the others. Distances are ratios. */
#include "analysis/diagnoses/symptom.h"
#include "base/text.h"
#include "caveats/diagnoses.h"
#include "stats/portable_math.h"

#include <math.h>
#include <string.h>

static const double SPREADS = 4;        /* its distance, over the range of the others */
static const double TWO_RUNS_POWER = 2; /* of the least ratio, with no third run to side with one */
static const double CLOSED_CHANCE = 3;  /* over the root of the requests */
static const double OPEN_CHANCE = 4;
static const double CACHE_RATIO = 3;

typedef struct Yardstick {
    const Metric *metric;
    const char *stat;
    double least_ratio;
    const char *spoiled;
} Yardstick;

static const Metric TOKEN_RATE = {.key = "token_rate", .title = "rate", .unit = "tokens/s"};

static const Yardstick YARDSTICKS[] = {
    {&METRIC_TTFT, "p50", 2.5, "ttft first_output e2e " FIGURES_RATE},
    {&METRIC_OUTPUT_THROUGHPUT, "value", 1.3, FIGURES_RATE},
    {&METRIC_REQUEST_THROUGHPUT, "value", 1.3, FIGURES_RATE},
    {&TOKEN_RATE, "mean", 1.3, "token_rate"},
    {&METRIC_TPOT, "p50", 1.75, "tpot itl e2e " FIGURES_RATE},
    {&METRIC_E2E, "p50", 2, "e2e"},
};

typedef struct Standout {
    size_t index;
    double figure;
    double low; /* the range of the others */
    double high;
    double ratio; /* to the nearest of them */
} Standout;

static const Value *value_of(const Pool *pool, size_t index, const Yardstick *yardstick) {
    return group_find(pool->runs.items[index], yardstick->metric->key, yardstick->stat);
}

static Standout without(const Pool *pool, const Yardstick *yardstick, size_t index) {
    Standout one = {index, value_number(value_of(pool, index, yardstick)), INFINITY, 0, 0};
    for (size_t i = 0; i < pool->runs.count; i++) {
        if (i != index) {
            one.low = fmin(one.low, value_number(value_of(pool, i, yardstick)));
            one.high = fmax(one.high, value_number(value_of(pool, i, yardstick)));
        }
    }
    one.ratio = fmax(one.figure / one.high, one.low / one.figure);
    return one;
}

/* The least or the greatest run, whichever is farther out. A ratio of NAN if one lacks the figure.
 */
static Standout standout_of(const Pool *pool, const Yardstick *yardstick) {
    size_t least = 0;
    size_t greatest = 0;
    for (size_t i = 0; i < pool->runs.count; i++) {
        double figure = value_number(value_of(pool, i, yardstick));
        if (!(figure > 0)) {
            return (Standout){.ratio = NAN};
        }
        least = figure < value_of(pool, least, yardstick)->number ? i : least;
        greatest = figure > value_of(pool, greatest, yardstick)->number ? i : greatest;
    }
    Standout low = without(pool, yardstick, least);
    Standout high = without(pool, yardstick, greatest);
    bool is_better_high = yardstick->metric->better != BETTER_LOWER;
    return low.ratio > high.ratio || (low.ratio == high.ratio && is_better_high) ? low : high;
}

/* Few requests, or arrivals at random, move a run's figure by chance. */
static bool stands_apart(const Pool *pool, const Yardstick *yardstick, Standout one) {
    double requests = value_number(group_find(pool->runs.items[one.index], "requests", "ok"));
    double distance = portable_log(one.ratio);
    double least = portable_log(yardstick->least_ratio);
    const Label *rate = labels_find(pool->labels, "request_rate");
    bool is_closed = rate ? isnan(rate->number) : labels_find(pool->labels, "concurrency") != NULL;
    double chance = (is_closed ? CLOSED_CHANCE : OPEN_CHANCE) / sqrt(requests);
    chance = yardstick->metric == &TOKEN_RATE ? 0 : chance;
    least = fmax(least, chance) * (pool->runs.count == 2 ? TWO_RUNS_POWER : 1);
    return distance > least && distance > SPREADS * portable_log(one.high / one.low);
}

static bool may_be_first(const Pool *pool, size_t index) {
    const Fact *own = population_fact(pool->populations.items[index], FIELD_DATE);
    for (size_t i = 0; own && i < pool->populations.count; i++) {
        const Fact *other = population_fact(pool->populations.items[i], FIELD_DATE);
        if (other && strcmp(other->value, own->value) < 0) {
            return false;
        }
    }
    return true;
}

static void describe(const Pool *pool, Symptom *symptom, const Yardstick *yardstick, Standout one) {
    Arena *arena = symptom->arena;
    const Metric *metric = yardstick->metric;
    const char **arguments = symptom->caveat.arguments;
    bool is_cache = metric == &METRIC_TTFT && one.figure > CACHE_RATIO * one.high &&
                    may_be_first(pool, one.index);
    const char *title = text_equal(yardstick->stat, "p50")
                            ? text_format(arena, "median %s", metric->title)
                            : metric->title;
    symptom->caveat.type = is_cache ? &CAVEAT_CACHED_REPEATS : &CAVEAT_RUNS_DISAGREE;
    arguments[0] = title;
    arguments[1] = symptom_cite(symptom, "outlying_run", "the run apart", metric->unit, one.figure);
    arguments[2] = repeat_name(arena, pool, one.index);
    const char *low = symptom_cite(symptom, "others_low", "least other", metric->unit, one.low);
    const char *high =
        symptom_cite(symptom, "others_high", "greatest other", metric->unit, one.high);
    arguments[3] = text_equal(low, high) ? low : text_format(arena, "%s to %s", low, high);
    arguments[4] =
        pool->runs.count == 2 ? "other" : text_format(arena, "other %zu", pool->runs.count - 1);
    for (size_t i = 0; i < pool->runs.count; i++) {
        symptom_plot(symptom, (double)i + 1, value_of(pool, i, yardstick)->number, i == one.index);
    }
    symptom->exhibit.x_title = "Run";
    symptom->exhibit.y_title =
        text_format(arena, "%s (%s)", text_capitalised(arena, title), metric->unit);
    symptom->exhibit.caption = "Each repeat’s own figure.";
    symptom->gravity = one.ratio;
    symptom->spoiled = yardstick->spoiled;
    symptom->harm = HARM_NO_WIN;
    symptom->marked = FIGURES_LATENCY;
}

Sighting detect_runs_disagree(const Pool *pool, Symptom *symptom, size_t *outlier) {
    Sighting sighting = SIGHTING_CANNOT_TELL;
    for (size_t i = 0; pool->runs.count > 1 && i < COUNT_OF(YARDSTICKS); i++) {
        Standout one = standout_of(pool, &YARDSTICKS[i]);
        sighting = isnan(one.ratio) ? sighting : SIGHTING_CLEAR;
        if (one.ratio > 1 && stands_apart(pool, &YARDSTICKS[i], one)) {
            describe(pool, symptom, &YARDSTICKS[i], one);
            *outlier = one.index;
            return SIGHTING_FOUND;
        }
    }
    return sighting;
}
