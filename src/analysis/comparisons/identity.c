/* What differs between the sides, and whether their figures may be compared at all. */
#include "analysis/comparisons/steps.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/comparisons.h"

#include <math.h>

/* Mean lengths differ when they are this share apart, and more than chance would put them. */
static const double INPUT_MARGIN = 0.10;
static const double OUTPUT_MARGIN = 0.05;
static const double STANDARD_ERRORS = 3;

static const double LIKE_LOAD_FACTOR = 1.5;

typedef struct Identities {
    Analysis *analysis;
    Arena *arena;
    Comparisons *comparisons;
    Pair *pair;
    TextList unlike;     /* the names of what keeps the pair from being compared */
    TextList unrecorded; /* by one side or both */
    bool shares_workload;
} Identities;

static void add_difference(Identities *identities, Difference difference) {
    Comparisons *comparisons = identities->comparisons;
    if (difference.bearing == BEARING_ON_ALL) {
        LIST_PUSH(identities->arena, &identities->unlike, difference.name);
    } else if (difference.bearing == BEARING_UNKNOWN) {
        LIST_PUSH(identities->arena, &identities->unrecorded, difference.name);
    }
    for (size_t i = 0; i < comparisons->differences.count; i++) {
        const Difference *known = &comparisons->differences.items[i];
        if (text_equal(known->name, difference.name) && text_equal(known->base, difference.base) &&
            text_equal(known->candidate, difference.candidate)) {
            return;
        }
    }
    LIST_PUSH(identities->arena, &comparisons->differences, difference);
}

/* `bearing` is that of a difference between two recorded values. */
static void compare_texts(Identities *identities, const char *name, const char *base,
                          const char *candidate, Bearing bearing) {
    if (!text_equal(base, candidate)) {
        add_difference(identities, (Difference){name, base, candidate,
                                                base && candidate ? bearing : BEARING_UNKNOWN});
    }
}

static const char *factor_text(Arena *arena, const Factor *factor) {
    if (!factor) {
        return NULL;
    }
    return text_equal(factor->text, "inf") ? "unlimited"
                                           : origin_remark(arena, factor->text, factor->origin);
}

/* A harness that states one limit and not the other had no other, and a manner of sending that is
 * not stated is the usual one. */
static const char *load_text(Arena *arena, const Pool *pool, const char *name) {
    const Factor *factor = run_factor(pool->run, name);
    if (factor || pool->cell->load.count == 0 || text_equal(name, FACTOR_DEPTH)) {
        return factor_text(arena, factor);
    }
    return text_is_one_of(name, LOAD_AXES " concurrency_cap") ? "unlimited" : "the default";
}

static void warn_of_replicas(const Identities *identities, const Disparity *disparity) {
    bool is_replicas = text_is_one_of(disparity->name, "dp_size data_parallel");
    if (!is_replicas || !disparity->one || !disparity->other) {
        return;
    }
    double ratio = disparity->other->number / disparity->one->number;
    Caveat caveat = {.type = &CAVEAT_REPLICAS_DIFFER};
    caveat.arguments[0] = ratio > 1 ? "candidate" : "base";
    caveat.arguments[1] = number_setting(identities->arena, fmax(ratio, 1 / ratio));
    pair_warn(identities->analysis, identities->pair, caveat);
}

static void note_disparity(Identities *identities, const Disparity *disparity) {
    Arena *arena = identities->arena;
    const Pair *pair = identities->pair;
    const Factor *either = disparity->one ? disparity->one : disparity->other;
    bool is_stray_detail = either->is_detail && either->weight <= WEIGHT_SETTING &&
                           !(disparity->one && disparity->other);
    const char *name = text_spaced(arena, disparity->name);
    if (disparity->role == ROLE_LOAD) {
        compare_texts(identities, name, load_text(arena, pair->base, disparity->name),
                      load_text(arena, pair->candidate, disparity->name), BEARING_ON_ALL);
    } else if (!is_stray_detail &&
               !text_is_one_of(disparity->name, FACTOR_SIDE " " FACTOR_FORMAT " " FACTOR_CLOCK)) {
        compare_texts(identities, name, factor_text(arena, disparity->one),
                      factor_text(arena, disparity->other),
                      disparity->role == ROLE_WORKLOAD ? BEARING_ON_ALL : BEARING_UNDER_TEST);
        warn_of_replicas(identities, disparity);
    }
}

static void compare_factors(Identities *identities) {
    Arena *arena = identities->arena;
    const Run *base = identities->pair->base->run;
    const Run *candidate = identities->pair->candidate->run;
    for (size_t i = 0; identity_field_at(i); i++) {
        const char *field = identity_field_at(i);
        if (!text_equal(field, FIELD_DATE) && !run_factor(base, field) &&
            !run_factor(candidate, field)) {
            LIST_PUSH(arena, &identities->unrecorded, text_spaced(arena, field));
            text_list_add_once(arena, &identities->comparisons->unrecorded,
                               text_spaced(arena, field));
        }
    }
    DisparityList disparities = runs_differ(arena, base, candidate);
    for (size_t i = 0; i < disparities.count; i++) {
        note_disparity(identities, &disparities.items[i]);
    }
    identities->shares_workload =
        run_factor(base, FIELD_WORKLOAD) && run_factor(candidate, FIELD_WORKLOAD);
}

static bool are_far_apart(double a, double b) {
    return fmax(a / b, b / a) > LIKE_LOAD_FACTOR;
}

static const char *rate_text(Arena *arena, double rate) {
    return text_format(arena, "%s requests/s", number_significant(arena, rate, 3));
}

/* A fixed rate keeps the arrivals alike, and a fixed concurrency the requests in flight. */
static void compare_arrivals(Identities *identities) {
    const Pair *pair = identities->pair;
    double base = population_arrival_rate(pair->base->first);
    double candidate = population_arrival_rate(pair->candidate->first);
    double base_time = value_number(group_find(pair->base->pooled, METRIC_E2E.key, "mean"));
    double time = value_number(group_find(pair->candidate->pooled, METRIC_E2E.key, "mean"));
    bool is_stated = pair->base->cell->load.count > 0;
    if (!is_stated && are_far_apart(base, candidate) &&
        are_far_apart(base * base_time, candidate * time)) {
        compare_texts(identities, "arrival rate", rate_text(identities->arena, base),
                      rate_text(identities->arena, candidate), BEARING_ON_ALL);
    }
}

static void warn_of_run_sizes(Identities *identities) {
    const Pair *pair = identities->pair;
    double base = pair->base_losses.sent / (double)pair->base->runs.count;
    double candidate = pair->candidate_losses.sent / (double)pair->candidate->runs.count;
    base = isnan(base) ? (double)pair->base->first->row_count : base;
    candidate = isnan(candidate) ? (double)pair->candidate->first->row_count : candidate;
    if (base > 0 && candidate > 0 && are_far_apart(base, candidate)) {
        Arena *arena = identities->arena;
        compare_texts(identities, "requests a run", number_fixed(arena, base, 0),
                      number_fixed(arena, candidate, 0), BEARING_UNDER_TEST);
        pair_warn(identities->analysis, pair, (Caveat){.type = &CAVEAT_RUN_SIZES_DIFFER});
    }
}

static double mean_length(const Pool *pool, const Metric *metric) {
    return value_number(group_find(pool->pooled, metric->key, "mean"));
}

static double variance_of_mean(const Pool *pool, const Metric *metric) {
    const Value *deviation = group_find(pool->pooled, metric->key, "std");
    return deviation ? fmax(deviation->number * deviation->number / deviation->n, 0) : 0;
}

static bool lengths_differ(const Pair *pair, const Metric *metric, double margin) {
    double base = mean_length(pair->base, metric);
    double gap = fabs(mean_length(pair->candidate, metric) - base);
    double error =
        sqrt(variance_of_mean(pair->base, metric) + variance_of_mean(pair->candidate, metric));
    return gap > margin * base && gap > STANDARD_ERRORS * error;
}

static const char *length_text(Arena *arena, const Pool *pool, const Metric *metric) {
    return text_format(arena, "%s tokens", number_fixed(arena, mean_length(pool, metric), 0));
}

static void warn_of_lengths(Identities *identities, const Metric *metric) {
    Arena *arena = identities->arena;
    const Pair *pair = identities->pair;
    Caveat caveat = {.type = &CAVEAT_LENGTHS_DIFFER,
                     .arguments = {metric->title, length_text(arena, pair->base, metric),
                                   length_text(arena, pair->candidate, metric)}};
    pair_warn(identities->analysis, pair, caveat);
}

/* Under one named workload, lengths are the system's doing: another tokeniser, a terser model. */
static void compare_lengths(Identities *identities) {
    Arena *arena = identities->arena;
    const Pair *pair = identities->pair;
    const Metric *input = &METRIC_INPUT_TOKENS;
    bool inputs_differ = lengths_differ(pair, input, INPUT_MARGIN);
    if (inputs_differ && !identities->shares_workload && !pair->shedder) {
        compare_texts(identities, "mean input length", length_text(arena, pair->base, input),
                      length_text(arena, pair->candidate, input), BEARING_ON_ALL);
        return;
    }
    if (inputs_differ) {
        warn_of_lengths(identities, input);
    }
    if (lengths_differ(pair, &METRIC_OUTPUT_TOKENS, OUTPUT_MARGIN)) {
        warn_of_lengths(identities, &METRIC_OUTPUT_TOKENS);
    }
}

static const char *definition_of(const Pool *pool, const Metric *metric) {
    const Population *run = pool->first;
    const char *own = source_definition(run->source, metric->key);
    return own || !run->summary ? own : source_definition(run->summary->source, metric->key);
}

static bool definitions_differ(const Pair *pair, const Metric *metric) {
    const char *base = definition_of(pair->base, metric);
    const char *candidate = definition_of(pair->candidate, metric);
    return base && candidate && !text_equal(base, candidate);
}

static void compare_harnesses(Identities *identities) {
    const Pair *pair = identities->pair;
    const char *base = pair->base->first->source->format->title;
    const char *candidate = pair->candidate->first->source->format->title;
    compare_texts(identities, "format", base, candidate, BEARING_UNDER_TEST);
    if (!text_equal(base, candidate)) {
        pair_warn(identities->analysis, pair, (Caveat){.type = &CAVEAT_HARNESSES_DIFFER});
    }
    for (size_t i = 0; latency_at(i); i++) {
        const Metric *metric = latency_at(i);
        if (definitions_differ(pair, metric)) {
            compare_texts(identities,
                          text_format(identities->arena, "definition of %s", metric->title),
                          definition_of(pair->base, metric), definition_of(pair->candidate, metric),
                          BEARING_ON_METRIC);
        }
    }
}

static void warn_of_shared_files(Identities *identities) {
    const Pair *pair = identities->pair;
    for (size_t i = 0; i < pair->base->populations.count; i++) {
        const Source *base = pair->base->populations.items[i]->source;
        for (size_t k = 0; k < pair->candidate->populations.count; k++) {
            if (text_equal(base->sha256.hex,
                           pair->candidate->populations.items[k]->source->sha256.hex)) {
                pair_warn(identities->analysis, pair, (Caveat){.type = &CAVEAT_FILE_ON_BOTH_SIDES});
                return;
            }
        }
    }
}

static void warn_of_unrecorded(Identities *identities) {
    Caveat caveat = {.type = &CAVEAT_IDENTITY_NOT_RECORDED};
    caveat.arguments[0] = text_list_join(identities->arena, &identities->unrecorded, " or ");
    pair_warn(identities->analysis, identities->pair, caveat);
}

void pair_compare_identity(Analysis *analysis, Comparisons *comparisons, Pair *pair) {
    Arena *arena = analysis->arena;
    Identities identities = {
        .analysis = analysis, .arena = arena, .comparisons = comparisons, .pair = pair};
    compare_factors(&identities);
    compare_arrivals(&identities);
    warn_of_run_sizes(&identities);
    if (identities.unlike.count == 0) {
        compare_lengths(&identities);
    }
    compare_harnesses(&identities);
    warn_of_shared_files(&identities);
    if (identities.unrecorded.count > 0) {
        warn_of_unrecorded(&identities);
    }
    if (identities.unlike.count > 0) {
        pair->obstacle = text_format(arena, "the sides differ in %s",
                                     text_list_join(arena, &identities.unlike, " and "));
    }
}

const Metric *pair_unlike_metric(const Pair *pair, const Metric *metric) {
    if (definitions_differ(pair, metric)) {
        return metric;
    }
    if (metric_is(metric, &METRIC_TPOT) && definitions_differ(pair, &METRIC_TTFT)) {
        return &METRIC_TTFT;
    }
    bool rests_on_e2e = metric_is(metric, &METRIC_TPOT) && definitions_differ(pair, &METRIC_E2E);
    return rests_on_e2e ? &METRIC_E2E : NULL;
}

bool pair_defines_once(const Pair *pair, const Metric *metric) {
    return !definition_of(pair->base, metric) != !definition_of(pair->candidate, metric);
}
