/* The two sides' distributions of each latency, one over the other. */
#include "base/text.h"
#include "report/comparisons/parts.h"
#include "report/runs/block.h"

/* The levels at which both sides have samples of the metric, and may be compared in it. */
static ComparisonList levels_with(Arena *arena, const Comparisons *comparisons,
                                  const Metric *metric) {
    ComparisonList medians = {0};
    for (size_t i = 0; i < comparisons->all.count; i++) {
        Comparison *comparison = comparisons->all.items[i];
        if (metric_is(comparison->metric, metric) && text_equal(comparison->stat, "p50") &&
            value_is_known(comparison->change) &&
            pool_distribution(comparison->pair->base, metric->key) &&
            pool_distribution(comparison->pair->candidate, metric->key)) {
            LIST_PUSH(arena, &medians, comparison);
        }
    }
    return medians;
}

static void add_pair(Block *block, const Pair *pair) {
    LIST_PUSH(block->composer->arena, &block->pools, pair->base);
    LIST_PUSH(block->composer->arena, &block->pools, pair->candidate);
}

/* More than two levels cannot be told apart in one chart, so it shows the first and the last. */
static void add_section(Composer *composer, const Metric *metric, const ComparisonList *medians) {
    const Comparison *last = medians->items[medians->count - 1];
    Block ends = {.composer = composer, .title = ""};
    Block all = ends;
    for (size_t i = 0; i < medians->count; i++) {
        add_pair(&all, medians->items[i]->pair);
        if (i == 0 || medians->items[i] == last) {
            add_pair(&ends, medians->items[i]->pair);
        }
    }
    Node *section = block_section(&all, metric->key);
    prose(composer, section->first, "{text} is {value} for the base and {value} for the candidate",
          text_capitalised(composer->arena, comparison_name(composer->arena, last)), last->base,
          last->candidate);
    compose_cite(composer, latency_add_distributions(&ends, section, metric), last->change);
    latency_add_table(&all, section, metric);
}

void overlays_compose(Composer *composer, const Comparisons *comparisons) {
    for (size_t i = 0; latency_at(i); i++) {
        ComparisonList medians = levels_with(composer->arena, comparisons, latency_at(i));
        if (medians.count > 0) {
            add_section(composer, latency_at(i), &medians);
        }
    }
}
