/* A comparison, step by step, and the headline over all its figures. */
#include "analysis/comparisons/steps.h"
#include "analysis/derive.h"
#include "base/number.h"
#include "base/text.h"
#include "stats/change.h"
#include "stats/portable_math.h"

#include <math.h>

static const double ALPHA = 0.05;

static const Metric METRIC_DRIFT = {
    .key = "drift",
    .title = "drift between runs",
    .unit = "%",
    .definition = "The standard deviation of a figure's logarithm from run to run.",
};
static const Metric METRIC_RUNS_NEEDED = {
    .key = "runs_needed",
    .title = "runs needed",
    .unit = "runs",
    .definition = "The runs a side that find a change of a given size four times in five.",
    .is_count = true,
};

const char *ruling_name(Ruling ruling) {
    static const char *const NAMES[] = {[RULING_BETTER] = "better",
                                        [RULING_WORSE] = "worse",
                                        [RULING_UNCLEAR] = "unclear",
                                        [RULING_INCOMPARABLE] = "incomparable",
                                        [RULING_MIXED] = "mixed"};
    return NAMES[ruling];
}

/* A shared note names no one file as its source. */
void pair_warn(Analysis *analysis, const Pair *pair, Caveat caveat) {
    group_warn(analysis, pair->group, caveat)->note->is_shared = true;
}

void comparison_warn(Analysis *analysis, const Comparison *comparison, Caveat caveat) {
    const Caveat *added =
        caveat_book_add(&analysis->caveats, comparison->pair->group->source, caveat);
    added->note->is_shared = true;
    value_add_caveat(analysis, comparison->change, added);
    if (comparison->difference) {
        value_add_caveat(analysis, comparison->difference, added);
    }
}

static void compare_pair(Analysis *analysis, Comparisons *comparisons, Pair *pair) {
    if (pair->base && pair->candidate) {
        pair_count_losses(analysis, pair);
        pair_compare_identity(analysis, comparisons, pair);
    }
    pair_compare_figures(analysis, comparisons, pair);
    for (size_t i = 0; i < pair->comparisons.count; i++) {
        LIST_PUSH(analysis->arena, &comparisons->all, pair->comparisons.items[i]);
    }
}

static void allow_for_many_tests(Arena *arena, Comparisons *comparisons) {
    ComparisonList tested = {0};
    NumberList p_values = {0};
    for (size_t i = 0; i < comparisons->all.count; i++) {
        Comparison *comparison = comparisons->all.items[i];
        comparisons->counts[comparison->ruling]++;
        if (!isnan(comparison->p_value)) {
            LIST_PUSH(arena, &tested, comparison);
            LIST_PUSH(arena, &p_values, comparison->p_value);
        }
    }
    p_values_adjust(arena, p_values.items, p_values.count);
    for (size_t i = 0; i < tested.count; i++) {
        Comparison *comparison = tested.items[i];
        comparison->adjusted_p_value = p_values.items[i];
        comparison->stands = p_values.items[i] < ALPHA;
        comparisons->standing[comparison->ruling] += comparison->stands;
    }
    comparisons->tests = tested.count;
}

static bool candidate_sheds(const PairList *pairs) {
    for (size_t i = 0; i < pairs->count; i++) {
        const Pair *pair = pairs->items[i];
        if (!pair->obstacle && pair->shedder == pair->candidate) {
            return true;
        }
    }
    return false;
}

/* A gain at one level does not make up for requests lost at another. */
static Ruling headline_of(const Comparisons *comparisons) {
    bool is_worse = comparisons->standing[RULING_WORSE] > 0;
    if (comparisons->standing[RULING_BETTER] > 0) {
        return is_worse || candidate_sheds(&comparisons->pairs) ? RULING_MIXED : RULING_BETTER;
    }
    if (is_worse) {
        return RULING_WORSE;
    }
    bool has_none = comparisons->counts[RULING_INCOMPARABLE] == comparisons->all.count;
    return has_none ? RULING_INCOMPARABLE : RULING_UNCLEAR;
}

/* On a log scale, so that halving is as large as doubling. A share's change is in points. */
static double size_of(const Comparison *comparison) {
    if (comparison->difference) {
        return fabs(comparison->difference->number) / 100;
    }
    return fabs(portable_log(comparison->candidate->number / comparison->base->number));
}

/* A tail moves most by chance, so it leads only where nothing else can. */
static bool is_larger(const Comparison *comparison, const Comparison *best) {
    bool is_tail = text_starts_with(comparison->stat, "p9");
    if (!best || is_tail != text_starts_with(best->stat, "p9")) {
        return !best || !is_tail;
    }
    return size_of(comparison) > size_of(best);
}

/* The largest change that holds, else the largest that was measured. */
static void choose_leads(Comparisons *comparisons) {
    const Comparison *largest = NULL;
    for (size_t i = 0; i < comparisons->all.count; i++) {
        const Comparison *comparison = comparisons->all.items[i];
        const Comparison **best =
            comparison->ruling == RULING_BETTER ? &comparisons->gain : &comparisons->loss;
        if (comparison->stands && is_larger(comparison, *best)) {
            *best = comparison;
        }
        if (comparison->ruling != RULING_INCOMPARABLE && is_larger(comparison, largest)) {
            largest = comparison;
        }
    }
    const Comparison *gain = comparisons->gain;
    const Comparison *held = gain && is_larger(gain, comparisons->loss) ? gain : comparisons->loss;
    comparisons->lead = held ? held : largest;
}

const Value *comparison_runs_needed(Analysis *analysis, const Comparison *comparison,
                                    double percent) {
    const char *formula = text_format(analysis->arena, "for a change of %s %%",
                                      number_significant(analysis->arena, fabs(percent), 2));
    double runs = runs_to_find(percent, comparison->drift);
    return derive_value(analysis, comparison->pair->group, &METRIC_RUNS_NEEDED, runs, formula,
                        comparison->change, NULL);
}

static void add_findings(Analysis *analysis, const Comparisons *comparisons) {
    finding_add(analysis, "differences", RANK_LEAD, comparisons);
    finding_add(analysis, "verdict", RANK_LEAD, comparisons);
    for (size_t i = 0; i < comparisons->pairs.count; i++) {
        if (comparisons->pairs.items[i]->shedder) {
            finding_add(analysis, "side-lost-requests", RANK_LEAD, comparisons->pairs.items[i]);
            break;
        }
    }
    if (comparisons->gates.count > 0) {
        finding_add(analysis, "gates", RANK_LEAD, comparisons);
    }
    if (comparisons->lead) {
        finding_add(analysis, "largest-change", RANK_LEAD, comparisons);
    }
}

/* The first median that was compared, else the first of any figure. */
static const Comparison *usual_figure(const ComparisonList *all) {
    const Comparison *first = NULL;
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i]->ruling == RULING_INCOMPARABLE) {
            continue;
        }
        if (text_equal(all->items[i]->stat, "p50")) {
            return all->items[i];
        }
        first = first ? first : all->items[i];
    }
    return first;
}

static void add_runs_needed(Analysis *analysis, Comparisons *comparisons) {
    const Comparison *lead = usual_figure(&comparisons->all);
    comparisons->drifting = lead;
    if (comparisons->headline != RULING_UNCLEAR || !(lead->drift > 0)) {
        return;
    }
    const char *formula = text_format(analysis->arena, "of %s %s", lead->stat, lead->metric->key);
    comparisons->drift = derive_value(analysis, lead->pair->group, &METRIC_DRIFT, 100 * lead->drift,
                                      formula, lead->change, NULL);
    comparisons->runs_needed = comparison_runs_needed(analysis, lead, SMALL_CHANGE_PERCENT);
}

void comparisons_analyse(Analysis *analysis) {
    if (analysis->options->task != TASK_COMPARE) {
        return;
    }
    Comparisons *comparisons = ARENA_NEW(analysis->arena, Comparisons);
    analysis->comparisons = comparisons;
    gates_parse(analysis, comparisons);
    comparisons->pairs = pairs_match(analysis);
    for (size_t i = 0; i < comparisons->pairs.count; i++) {
        context_progress(arena_context(analysis->arena), "Comparing", i, comparisons->pairs.count);
        compare_pair(analysis, comparisons, comparisons->pairs.items[i]);
    }
    allow_for_many_tests(analysis->arena, comparisons);
    comparisons->headline = headline_of(comparisons);
    choose_leads(comparisons);
    add_runs_needed(analysis, comparisons);
    gates_decide(analysis, comparisons);
    add_findings(analysis, comparisons);
}
