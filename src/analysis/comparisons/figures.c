/* Which figures of a pair are compared. */
#include "analysis/comparisons/steps.h"
#include "analysis/objectives.h"
#include "base/text.h"
#include "metrics/slo.h"

static const char *const LATENCY_STATS[] = {"mean", "p50", "p95", "p99"};

typedef struct Choosing {
    Analysis *analysis;
    Pair *pair;
    Figures base;
    Figures candidate;
} Choosing;

static Figures figures_of_pool(const Pool *pool) {
    return pool ? (Figures){pool->pooled, pool->runs} : (Figures){0};
}

static Figures figures_of_objectives(const Analysis *analysis, const Pool *pool) {
    const Attainment *attainment = attainment_of(analysis->objectives, pool);
    return attainment ? (Figures){attainment->pooled, attainment->runs} : (Figures){0};
}

/* From any run that has it. */
static const Value *find_known(Figures figures, const char *metric_key, const char *stat) {
    for (size_t i = 0; i < figures.runs.count; i++) {
        const Value *value = group_find(figures.runs.items[i], metric_key, stat);
        if (value_is_known(value)) {
            return value;
        }
    }
    return NULL;
}

/* Adds the figure if either side has it, and less or more of it is better. */
static void add_figure(const Choosing *choosing, const char *metric_key, const char *stat) {
    const Value *like = find_known(choosing->base, metric_key, stat);
    like = like ? like : find_known(choosing->candidate, metric_key, stat);
    if (like && like->metric->better != BETTER_NEITHER &&
        !pair_find(choosing->pair, metric_key, stat)) {
        Comparison *comparison = comparison_make(choosing->analysis, choosing->pair, like->metric,
                                                 like->stat, choosing->base, choosing->candidate);
        LIST_PUSH(choosing->analysis->arena, &choosing->pair->comparisons, comparison);
    }
}

/* A benchmark without requests, such as llama-bench, has only rates of its own. */
static void add_own_metrics(const Choosing *choosing) {
    const Pool *pool = choosing->pair->base ? choosing->pair->base : choosing->pair->candidate;
    for (size_t i = 0; i < pool->metrics.count; i++) {
        add_figure(choosing, pool->metrics.items[i]->key, "mean");
    }
}

void pair_compare_figures(Analysis *analysis, const Comparisons *comparisons, Pair *pair) {
    Choosing choosing = {analysis, pair, figures_of_pool(pair->base),
                         figures_of_pool(pair->candidate)};
    for (size_t i = 0; latency_at(i); i++) {
        for (size_t k = 0; k < COUNT_OF(LATENCY_STATS); k++) {
            add_figure(&choosing, latency_at(i)->key, LATENCY_STATS[k]);
        }
    }
    if (pair->comparisons.count == 0) {
        add_own_metrics(&choosing);
    }
    add_figure(&choosing, METRIC_OUTPUT_THROUGHPUT.key, "value");
    add_figure(&choosing, METRIC_REQUEST_THROUGHPUT.key, "value");
    add_figure(&choosing, METRIC_FAILURE_RATE.key, "value");
    for (size_t i = 0; i < comparisons->gates.count; i++) {
        add_figure(&choosing, comparisons->gates.items[i].metric_key,
                   comparisons->gates.items[i].stat);
    }
    choosing.base = figures_of_objectives(analysis, pair->base);
    choosing.candidate = figures_of_objectives(analysis, pair->candidate);
    add_figure(&choosing, METRIC_SLO_PASS_RATE.key, "value");
    add_figure(&choosing, METRIC_GOODPUT.key, "value");
}

const Comparison *pair_find(const Pair *pair, const char *metric_key, const char *stat) {
    for (size_t i = 0; i < pair->comparisons.count; i++) {
        const Comparison *comparison = pair->comparisons.items[i];
        if (text_equal(comparison->metric->key, metric_key) && text_equal(comparison->stat, stat)) {
            return comparison;
        }
    }
    return NULL;
}
