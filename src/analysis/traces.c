/* Splits each traced request's time, and takes the extremes over the requests. */
#include "analysis/traces.h"

#include "analysis/derive.h"
#include "base/text.h"
#include "caveats/investigations.h"
#include "metrics/trace.h"

#include <math.h>

static const Metric TRACED = {
    .key = "traced",
    .title = "traced time",
    .unit = "ms",
    .definition = "The sum of the four phases.",
};
static const Metric UNTRACED_FIRST = {
    .key = "untraced_to_first_output",
    .title = "untraced time to first output",
    .unit = "ms",
    .definition = "The time to first output, less the traced time.",
};
static const Metric UNTRACED_VISIBLE = {
    .key = "untraced_to_visible_output",
    .title = "untraced time to visible output",
    .unit = "ms",
    .definition = "Visible TTFT, less the time to first output.",
};
static const Metric REFILL_SHARE = {
    .key = "refill_share", .title = "refill’s share of visible TTFT", .unit = "%"};
static const Metric REFILL_RATIO = {
    .key = "refill_ratio", .title = "refill over batched prefill", .unit = "ratio"};
static const Metric REFILL_PER_SLOT = {
    .key = "refill_per_slot",
    .title = "refill per slot",
    .unit = "ms",
    .definition = "Refill over the slots lent: an average, not the latency of any device.",
};
static const Metric PREFILL_RATE = {
    .key = "batched_prefill_rate",
    .title = "batched prefill rate",
    .unit = "tokens/s",
    .definition = "Batched tokens over the time of batched prefill alone.",
    .better = BETTER_HIGHER,
};
static const Metric REFILL_LONGER = {
    .key = "refill_longer",
    .title = "requests with refill longer than batched prefill",
    .unit = "",
    .is_count = true,
};

static const Metric *const METRICS[TRACE_MEASURE_COUNT] = {
    [TRACE_LEND] = &METRIC_LEND,
    [TRACE_BATCHED] = &METRIC_BATCHED_PREFILL,
    [TRACE_REFILL] = &METRIC_REFILL,
    [TRACE_WINDOW] = &METRIC_WINDOW,
    [TRACE_FIRST_OUTPUT] = &METRIC_FIRST_OUTPUT,
    [TRACE_TTFT] = &METRIC_TTFT,
    [TRACE_E2E] = &METRIC_E2E,
    [TRACE_PROMPT_TOKENS] = &METRIC_INPUT_TOKENS,
    [TRACE_BATCHED_TOKENS] = &METRIC_BATCHED_TOKENS,
    [TRACE_SLOTS] = &METRIC_LOAN_SLOTS,
    [TRACE_STAGING] = &METRIC_HOST_STAGING,
    [TRACE_TRACED] = &TRACED,
    [TRACE_UNTRACED_FIRST] = &UNTRACED_FIRST,
    [TRACE_UNTRACED_VISIBLE] = &UNTRACED_VISIBLE,
    [TRACE_REFILL_SHARE] = &REFILL_SHARE,
    [TRACE_REFILL_RATIO] = &REFILL_RATIO,
    [TRACE_REFILL_PER_SLOT] = &REFILL_PER_SLOT,
    [TRACE_PREFILL_RATE] = &PREFILL_RATE,
};

/* A measure that is `left` less `right`, or with a scale, that many times `left` over `right`. */
typedef struct Derivation {
    TraceMeasure result;
    TraceMeasure left;
    TraceMeasure right;
    double scale;
    const char *formula;
} Derivation;

static const Derivation DERIVATIONS[] = {
    {TRACE_UNTRACED_FIRST, TRACE_FIRST_OUTPUT, TRACE_TRACED, 0, "first output - traced time"},
    {TRACE_UNTRACED_VISIBLE, TRACE_TTFT, TRACE_FIRST_OUTPUT, 0, "visible TTFT - first output"},
    {TRACE_REFILL_SHARE, TRACE_REFILL, TRACE_TTFT, 100, "100 refill / visible TTFT"},
    {TRACE_REFILL_RATIO, TRACE_REFILL, TRACE_BATCHED, 1, "refill / batched prefill"},
    {TRACE_REFILL_PER_SLOT, TRACE_REFILL, TRACE_SLOTS, 1, "refill / slots lent"},
    {TRACE_PREFILL_RATE, TRACE_BATCHED_TOKENS, TRACE_BATCHED, 1000,
     "batched tokens / batched prefill"},
};

/* One request, while its values are made. */
typedef struct Row {
    Analysis *analysis;
    Group *group;
    const char *pointer;
    Value *values[TRACE_MEASURE_COUNT];
} Row;

static void add_traced_time(Row *row) {
    double sum = 0;
    for (TraceMeasure phase = 0; phase < TRACE_PHASE_COUNT; phase++) {
        sum += value_number(row->values[phase]);
    }
    row->values[TRACE_TRACED] =
        derive_value(row->analysis, row->group, &TRACED, sum, "lend + batched + refill + window",
                     row->values[TRACE_REFILL], row->values[TRACE_BATCHED]);
}

static void add_derived(Row *row, const Derivation *rule) {
    const Value *left = row->values[rule->left];
    const Value *right = row->values[rule->right];
    double number = rule->scale == 0 ? value_number(left) - value_number(right)
                                     : rule->scale * value_number(left) / value_number(right);
    row->values[rule->result] = derive_value(row->analysis, row->group, METRICS[rule->result],
                                             number, rule->formula, left, right);
}

/* Phases are written to a tenth of a millisecond, so their sum may overshoot by a little. */
static void warn_of_impossible_times(const Row *row) {
    const double slack_ms = 1;
    bool is_negative = false;
    for (TraceMeasure measure = 0; measure < TRACE_MEASURE_COUNT; measure++) {
        is_negative |= value_number(row->values[measure]) < -slack_ms;
    }
    if (is_negative) {
        group_warn(row->analysis, row->group,
                   (Caveat){.type = &CAVEAT_IMPOSSIBLE_TIMES, .pointer = row->pointer});
    }
}

static TracedRequest trace_request(Analysis *analysis, Population *population, size_t position) {
    Arena *arena = analysis->arena;
    double index = series_at(population_series(population, METRIC_REQUEST_INDEX.key), position);
    TracedRequest request = {.index = isnan(index) ? (double)position : index};
    Labels labels = labels_with_number(arena, population->labels, "request", request.index);
    Row row = {analysis,
               group_of(analysis, labels, population),
               text_format(arena, "%s/%zu", population->pointer, position),
               {0}};
    for (TraceMeasure measure = 0; measure < TRACE_RECORDED_COUNT; measure++) {
        double number = series_at(population_series(population, METRICS[measure]->key), position);
        if (isfinite(number)) {
            row.values[measure] =
                group_add(analysis, row.group, METRICS[measure], "value", number, 1, NULL);
            row.values[measure]->pointer = row.pointer;
        }
    }
    add_traced_time(&row);
    for (size_t i = 0; i < COUNT_OF(DERIVATIONS); i++) {
        add_derived(&row, &DERIVATIONS[i]);
    }
    warn_of_impossible_times(&row);
    for (TraceMeasure measure = 0; measure < TRACE_MEASURE_COUNT; measure++) {
        request.values[measure] = row.values[measure];
    }
    return request;
}

static const Value *add_extreme(Analysis *analysis, Group *group, const char *stat,
                                const Value *extreme, size_t count) {
    Value *value = group_add(analysis, group, extreme->metric, stat, extreme->number, (double)count,
                             text_format(analysis->arena, "%s over the requests", stat));
    value_inherit(analysis, value, extreme);
    return value;
}

static Span extent_of(Analysis *analysis, Group *group, const Trace *trace, TraceMeasure measure) {
    Span found = {0};
    size_t count = 0;
    for (size_t i = 0; i < trace->request_count; i++) {
        span_add(&found, trace->requests[i].values[measure]);
        count += trace->requests[i].values[measure] != NULL;
    }
    if (count > 0) {
        found.least = add_extreme(analysis, group, "min", found.least, count);
        found.greatest = add_extreme(analysis, group, "max", found.greatest, count);
    }
    return found;
}

static const Value *median_refill(Analysis *analysis, Group *group, Population *population) {
    const double median = 50;
    Series *refills = population_series(population, METRIC_REFILL.key);
    Sample *sample = refills ? series_sample(analysis->arena, population, refills) : NULL;
    if (!sample || sample_count(sample) < percentile_samples_needed(median)) {
        return NULL;
    }
    return derive_statistic(analysis, group, &METRIC_REFILL, "p50",
                            sample_percentile(sample, median, PERCENTILE_LINEAR),
                            (double)sample_count(sample), "median of the requests");
}

static void count_longer_refills(Analysis *analysis, Group *group, Trace *trace) {
    size_t longer = 0;
    for (size_t i = 0; i < trace->request_count; i++) {
        const Value *refill = trace->requests[i].values[TRACE_REFILL];
        const Value *batched = trace->requests[i].values[TRACE_BATCHED];
        trace->paired += refill && batched;
        longer += value_number(refill) > value_number(batched);
    }
    if (trace->paired > 0) {
        trace->refill_longer =
            group_add(analysis, group, &REFILL_LONGER, "value", (double)longer,
                      (double)trace->paired, "requests in which refill > batched prefill");
    }
}

static TraceMeasure longest_phase(const TracedRequest *request) {
    TraceMeasure longest = 0;
    for (TraceMeasure phase = 1; phase < TRACE_PHASE_COUNT; phase++) {
        if (request->values[phase]->number > request->values[longest]->number) {
            longest = phase;
        }
    }
    return longest;
}

static void find_longest_phase(Trace *trace) {
    size_t wins[TRACE_PHASE_COUNT] = {0};
    for (size_t i = 0; i < trace->request_count; i++) {
        if (trace->requests[i].values[TRACE_TRACED]) {
            TraceMeasure phase = longest_phase(&trace->requests[i]);
            trace->complete++;
            if (++wins[phase] > trace->longest_count) {
                trace->longest = phase;
                trace->longest_count = wins[phase];
            }
        }
    }
}

static Trace analyse_trace(Analysis *analysis, Population *population) {
    Trace trace = {.source = population->source, .request_count = population->row_count};
    trace.requests = ARENA_ARRAY(analysis->arena, TracedRequest, trace.request_count);
    for (size_t i = 0; i < trace.request_count; i++) {
        trace.requests[i] = trace_request(analysis, population, i);
    }
    Group *all = group_of(analysis, population->labels, population);
    for (TraceMeasure measure = 0; measure < TRACE_MEASURE_COUNT; measure++) {
        if (measure != TRACE_STAGING) {
            trace.extents[measure] = extent_of(analysis, all, &trace, measure);
        }
    }
    trace.median_refill = median_refill(analysis, all, population);
    count_longer_refills(analysis, all, &trace);
    find_longest_phase(&trace);
    return trace;
}

void traces_analyse(Analysis *analysis) {
    Arena *arena = analysis->arena;
    const PopulationList *populations = &analysis->model->populations;
    for (size_t i = 0; i < populations->count; i++) {
        Population *population = populations->items[i];
        if (population->kind != POPULATION_TRACE) {
            continue;
        }
        if (!analysis->traces) {
            analysis->traces = ARENA_NEW(arena, Traces);
        }
        if (population->row_count > 0) {
            LIST_PUSH(arena, &analysis->traces->traces, analyse_trace(analysis, population));
        } else {
            LIST_PUSH(arena, &analysis->traces->memories, memory_use_of(analysis, population));
        }
    }
}
