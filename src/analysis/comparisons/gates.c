/* Gates such as "ttft:p95:5%", which fail a comparison when the candidate is that much worse. */
#include "analysis/comparisons/steps.h"
#include "base/text.h"
#include "base/utf8.h"
#include "input/decimal.h"

#include <math.h>
#include <string.h>

/* A change that division left a few bits past the threshold is on it. */
static const double LAST_BITS = 1e-9;

const char *gate_result_name(GateResult result) {
    static const char *const NAMES[] = {[GATE_PASSED] = "passed",
                                        [GATE_WITHIN_NOISE] = "within-noise",
                                        [GATE_UNCHECKABLE] = "uncheckable",
                                        [GATE_EXCEEDED] = "exceeded"};
    return NAMES[result];
}

static _Noreturn void refuse(Arena *arena, const char *text, const char *at, const char *problem) {
    size_t column = 1 + utf8_length(text_copy_size(arena, text, (size_t)(at - text)));
    context_fail_at(arena_context(arena), INQUEST_ERROR_USAGE, (Place){.column = column},
                    "--fail-on, column %zu: %s\n  %s\n  %*s", column, problem, text, (int)column,
                    "^");
}

static const char *word_between(Arena *arena, const char *start, const char *end) {
    const char *word = text_copy_size(arena, start, (size_t)(end - start));
    return text_lower(arena, text_trimmed(arena, word));
}

static double parse_threshold(Arena *arena, const char *text, const char *start) {
    start += strspn(start, " +");
    Decimal threshold;
    const char *end = decimal_scan(start, start + strlen(start), &threshold);
    if (!end || end == start || !isfinite(threshold.value) || threshold.value < 0) {
        refuse(arena, text, start,
               "expected by how much the candidate may be worse, without a sign, such as 5%");
    }
    /* A bare 0.05 could mean either 5 % or a twentieth of one. */
    if (!text_equal(text_trimmed(arena, end), "%")) {
        refuse(arena, text, end,
               "expected % (for a share, it means points) and then the end: give each gate its own "
               "--fail-on");
    }
    return threshold.value;
}

static const char *parse_stat(Arena *arena, const char *text, const char *start, const char *end) {
    const char *stat = word_between(arena, start, end);
    Statistic statistic;
    if (text_equal(stat, "median")) {
        return "p50";
    }
    if (!text_equal(stat, "value") && !statistic_from_name(stat, &statistic)) {
        refuse(arena, text, start, "expected a statistic: mean, p50, p90, p95, p99, max or value");
    }
    return stat;
}

Gate gate_parse(Arena *arena, const char *text) {
    const char *first = strchr(text, ':');
    if (!first || first == text) {
        refuse(arena, text, first ? text : text + strlen(text),
               "expected METRIC:STATISTIC:THRESHOLD, such as ttft:p95:5%");
    }
    const char *second = strchr(first + 1, ':');
    Gate gate = {.text = text, .metric_key = word_between(arena, text, first)};
    gate.stat = second ? parse_stat(arena, text, first + 1, second) : "value";
    gate.threshold = parse_threshold(arena, text, (second ? second : first) + 1);
    return gate;
}

void gate_refuse(Arena *arena, const Gate *gate, const char *problem) {
    refuse(arena, gate->text, gate->text, problem);
}

void gates_parse(Analysis *analysis, Comparisons *comparisons) {
    const TextList *texts = &analysis->options->fail_on;
    for (size_t i = 0; i < texts->count; i++) {
        Gate gate = gate_parse(analysis->arena, texts->items[i]);
        LIST_PUSH(analysis->arena, &comparisons->gates, gate);
    }
}

static _Noreturn void refuse_figure(Arena *arena, const Comparisons *comparisons,
                                    const Gate *gate) {
    TextList metrics = {0};
    TextList stats = {0};
    for (size_t i = 0; i < comparisons->all.count; i++) {
        const Comparison *comparison = comparisons->all.items[i];
        text_list_add_once(arena, &metrics, comparison->metric->key);
        if (text_equal(comparison->metric->key, gate->metric_key)) {
            text_list_add_once(arena, &stats, comparison->stat);
        }
    }
    if (stats.count > 0) {
        refuse(arena, gate->text, strchr(gate->text, ':') + 1,
               text_format(arena, "expected a statistic that the files have of %s: %s",
                           gate->metric_key, text_list_join(arena, &stats, " or ")));
    }
    refuse(arena, gate->text, gate->text,
           text_format(arena, "expected a metric that the files have: %s",
                       text_list_join(arena, &metrics, " or ")));
}

/* How much worse the candidate is. From a base of zero, any step is without bound. */
static double harm_of(const Comparison *comparison) {
    double shift = comparison_shift(comparison)->number;
    if (isnan(shift)) {
        shift = value_number(comparison->candidate) * INFINITY;
    }
    return comparison->metric->better == BETTER_HIGHER ? -shift : shift;
}

/* Without a test, as with one run a side, the measured change alone decides. */
static GateResult result_of(const Gate *gate, const Comparison *comparison) {
    if (comparison->ruling == RULING_INCOMPARABLE) {
        return GATE_UNCHECKABLE;
    }
    if (!(harm_of(comparison) > gate->threshold + LAST_BITS)) {
        return GATE_PASSED;
    }
    double sign = comparison->metric->better == BETTER_HIGHER ? -1 : 1;
    bool is_past_in_every_run = sign * comparison->kindest_shift > gate->threshold;
    bool may_be_noise = comparison->ruling == RULING_UNCLEAR && !isnan(comparison->p_value) &&
                        !is_past_in_every_run;
    return may_be_noise ? GATE_WITHIN_NOISE : GATE_EXCEEDED;
}

static void consider(Gate *gate, const Comparison *comparison) {
    /* Only --fail-on-diagnosis lets a diagnosis change the exit status. */
    GateResult result =
        result_of(gate, comparison->as_measured ? comparison->as_measured : comparison);
    if (!gate->decider || result > gate->result ||
        (result == gate->result && harm_of(comparison) > harm_of(gate->decider))) {
        gate->result = result;
        gate->decider = comparison;
    }
}

/* A level that only the candidate has cannot have got worse. One that it dropped may have. */
static void decide(Gate *gate, const PairList *pairs) {
    const Comparison *without_base = NULL;
    for (size_t i = 0; i < pairs->count; i++) {
        const Comparison *comparison = pair_find(pairs->items[i], gate->metric_key, gate->stat);
        if (comparison && pairs->items[i]->base) {
            consider(gate, comparison);
        } else if (comparison) {
            without_base = comparison;
        }
    }
    if (!gate->decider && without_base) {
        consider(gate, without_base);
    }
}

void gates_decide(Analysis *analysis, Comparisons *comparisons) {
    for (size_t i = 0; i < comparisons->gates.count; i++) {
        Gate *gate = &comparisons->gates.items[i];
        decide(gate, &comparisons->pairs);
        if (!gate->decider) {
            refuse_figure(analysis->arena, comparisons, gate);
        }
        bool is_inconclusive = gate->result == GATE_WITHIN_NOISE;
        if (is_inconclusive) {
            gate->runs_needed =
                comparison_runs_needed(analysis, gate->decider, gate->decider->change->number);
        }
        gate->fails = gate->result >= GATE_UNCHECKABLE ||
                      (is_inconclusive && analysis->options->fails_unclear);
        analysis->gates_failed += gate->fails;
    }
}
