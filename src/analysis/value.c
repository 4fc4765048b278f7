/* Groups and values, and the binding of caveats to them. */
#include "analysis/analysis.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/statistics.h"

#include <math.h>
#include <string.h>

/* One caveat stands for its note's repeats, unless it limits other metrics. */
static void gather_caveat(Analysis *analysis, Group *group, const Caveat *caveat, Map *seen) {
    const Caveat *first = caveat->note->first;
    const char *key = text_equal(caveat->metrics, first->metrics) ? first->id : caveat->id;
    if (!map_get(seen, key)) {
        map_put(analysis->arena, seen, key, group);
        LIST_PUSH(analysis->arena, &group->caveats, caveat);
    }
}

static void gather_caveats(Analysis *analysis, Group *group, const CaveatList *caveats, Map *seen) {
    for (size_t i = 0; i < caveats->count; i++) {
        gather_caveat(analysis, group, caveats->items[i], seen);
    }
}

static const Setup *common_setup(const Campaign *campaign, PopulationList populations) {
    const Run *first = campaign_run(campaign, populations.items[0]);
    for (size_t i = 1; first && i < populations.count; i++) {
        const Run *run = campaign_run(campaign, populations.items[i]);
        if (!run || run->setup != first->setup) {
            return NULL;
        }
    }
    return first ? first->setup : NULL;
}

Group *group_new(Analysis *analysis, Labels labels, PopulationList populations) {
    Group *group = ARENA_NEW(analysis->arena, Group);
    group->labels = labels;
    group->id_key = campaign_id_key(analysis->arena, analysis->campaign, labels);
    if (analysis->campaign->former_keys.count > 0) {
        const char *key = labels_key(analysis->arena, labels);
        group->alias_key = text_equal(key, group->id_key) ? NULL : key;
    }
    group->setup = common_setup(analysis->campaign, populations);
    group->source = populations.items[0]->source;
    Map seen = {0};
    for (size_t i = 0; i < populations.count; i++) {
        LIST_PUSH(analysis->arena, &group->populations, populations.items[i]);
        for (const Population *part = populations.items[i]; part; part = part->summary) {
            gather_caveats(analysis, group, &part->source->caveats, &seen);
            gather_caveats(analysis, group, &part->caveats, &seen);
            if (analysis->doubts[part->index]) {
                gather_caveat(analysis, group, analysis->doubts[part->index], &seen);
            }
        }
    }
    return group;
}

Group *group_of(Analysis *analysis, Labels labels, Population *population) {
    return group_new(analysis, labels, (PopulationList){.items = &population, .count = 1});
}

/* Ids are typed into notes, so they keep to characters that Markdown leaves alone. */
static const char *spell_id(Arena *arena, const char *key, const Metric *metric, const char *stat) {
    Buffer id = buffer_new(arena);
    const char *joint = *key ? "@" : "";
    buffer_format(&id, "%s.%s%s%s", metric->key, stat, joint, key);
    for (char *at = id.data; *at != '\0'; at++) {
        bool is_ascii = (unsigned char)*at < 0x80;
        bool is_plain = ascii_is_letter(*at) || ascii_is_digit(*at) || strchr("._@=,/", *at);
        if (is_ascii && !is_plain) {
            *at = '-';
        }
    }
    return buffer_text(&id);
}

/* An alias gives way to the value whose own id it is. */
static bool is_taken(const Analysis *analysis, const char *id) {
    const Value *owner = analysis_find(analysis, id);
    return owner && text_equal(owner->id, id);
}

/* A value that keeps an id of release 1.0 also answers to the one that its labels give. */
static void give_id(Analysis *analysis, Value *value) {
    Arena *arena = analysis->arena;
    const Group *group = value->group;
    const char *plain = spell_id(arena, group->id_key, value->metric, value->stat);
    value->id = plain;
    while (is_taken(analysis, value->id)) {
        value->id = map_claim_name(arena, &analysis->repeated_ids, plain);
    }
    map_put(arena, &analysis->values_by_id, value->id, value);
    if (group->alias_key) {
        const char *alias = spell_id(arena, group->alias_key, value->metric, value->stat);
        if (!map_get(&analysis->values_by_id, alias)) {
            map_put(arena, &analysis->values_by_id, alias, value);
        }
    }
}

static bool limits(const Caveat *caveat, const Metric *metric) {
    return !caveat->metrics || text_is_one_of(metric->key, caveat->metrics);
}

static void mark_if_weak(Analysis *analysis, Value *value) {
    Statistic statistic;
    if (!statistic_from_name(value->stat, &statistic) || statistic.kind != STATISTIC_PERCENTILE) {
        return;
    }
    size_t needed = percentile_samples_needed(statistic.percent);
    value->is_weak = value_is_known(value) && value->n < (double)needed;
    if (!value->is_weak) {
        return;
    }
    const char *needs = "p50 needs 6, p90 needs 36, p95 needs 72 and p99 needs 368";
    if (!text_is_one_of(value->stat, "p50 p90 p95 p99")) {
        needs = text_format(analysis->arena, "%s needs %s", value->stat,
                            number_count(analysis->arena, needed));
    }
    Caveat caveat = {.type = &CAVEAT_WEAK_PERCENTILE, .arguments = {needs}};
    value_warn(analysis, value, caveat);
}

static uint16_t tag_of(const char *metric_key, const char *stat) {
    return (uint16_t)(map_hash(metric_key) - 3 * map_hash(stat));
}

Value *group_add(Analysis *analysis, Group *group, const Metric *metric, const char *stat,
                 double number, double n, const char *formula) {
    Value *value = ARENA_NEW(analysis->arena, Value);
    *value = (Value){.group = group,
                     .metric = metric,
                     .stat = stat,
                     .number = isfinite(number) ? number : NAN,
                     .missing = isfinite(number) ? NULL : "not recorded",
                     .n = n,
                     .interval = interval_none(),
                     .formula = formula};
    give_id(analysis, value);
    for (size_t i = 0; i < group->caveats.count; i++) {
        if (limits(group->caveats.items[i], metric)) {
            value_add_caveat(analysis, value, group->caveats.items[i]);
        }
    }
    mark_if_weak(analysis, value);
    LIST_PUSH(analysis->arena, &group->values, value);
    LIST_PUSH(analysis->arena, &group->tags, tag_of(metric->key, stat));
    LIST_PUSH(analysis->arena, &analysis->values, value);
    return value;
}

Value *group_add_reading(Analysis *analysis, Group *group, const Population *population,
                         const Reading *reading, double n) {
    Value *value =
        group_add(analysis, group, reading->metric, reading->stat, reading->value, n, NULL);
    value->pointer = reading->pointer;
    value->check = audit_find(&analysis->audit, population->source, reading->pointer);
    if (value->check && value->check->verdict == VERDICT_CONTRADICTED) {
        Caveat caveat = {.type = &CAVEAT_CONTRADICTED, .arguments = {reading->pointer}};
        caveat.pointer = reading->pointer;
        const Caveat *added = caveat_book_add(&analysis->caveats, population->source, caveat);
        value_spoil(analysis, value, (Spoiler){added, HARM_VOID});
    }
    return value;
}

static const char *formula_of(Statistic statistic, Method method) {
    switch (statistic.kind) {
    case STATISTIC_MEAN:
        return "mean of the samples";
    case STATISTIC_DEVIATION:
        return method.deviation == DEVIATION_SAMPLE ? "standard deviation, dividing by n − 1"
                                                    : "standard deviation, dividing by n";
    case STATISTIC_MIN:
        return "least sample";
    case STATISTIC_MAX:
        return "greatest sample";
    default:
        return method.percentile == PERCENTILE_NEAREST_RANK
                   ? "percentile of the samples, by nearest rank"
                   : "percentile of the samples, linear at (n − 1) p";
    }
}

void group_add_summary(Analysis *analysis, Group *group, const Metric *metric, Sample *sample,
                       Method method) {
    static const char *const STATS[] = {"mean", "std", "min", "p50", "p90", "p95", "p99", "max"};
    size_t count = sample_count(sample);
    for (size_t i = 0; i < COUNT_OF(STATS); i++) {
        Statistic statistic;
        statistic_from_name(STATS[i], &statistic);
        double number = sample_statistic(sample, statistic, method);
        Value *value = group_add(analysis, group, metric, STATS[i], number, (double)count,
                                 formula_of(statistic, method));
        if (group->populations.count == 1) {
            value->pointer = group->populations.items[0]->pointer;
        }
        if (!value_is_known(value)) {
            value->missing = count == 0 ? "no successful request has it" : "too few samples";
        }
    }
}

/* The tags lie together. In a large campaign, each value that is looked at misses the cache. */
Value *group_find(const Group *group, const char *metric_key, const char *stat) {
    if (!group || !metric_key || !stat) {
        return NULL;
    }
    uint16_t tag = tag_of(metric_key, stat);
    for (size_t i = 0; i < group->tags.count; i++) {
        if (group->tags.items[i] != tag) {
            continue;
        }
        Value *value = group->values.items[i];
        if (text_equal(value->stat, stat) && text_equal(value->metric->key, metric_key)) {
            return value;
        }
    }
    return NULL;
}

double value_number(const Value *value) {
    return value ? value->number : NAN;
}

bool value_is_known(const Value *value) {
    return !isnan(value_number(value));
}

bool value_numbers_agree(double then, double now) {
    const double relative_tolerance = 1e-9;
    return isnan(then) ? isnan(now) : fabs(then - now) <= relative_tolerance * fabs(now);
}

void span_add(Span *span, const Value *value) {
    if (!value_is_known(value)) {
        return;
    }
    if (!span->least || value->number < span->least->number) {
        span->least = value;
    }
    if (!span->greatest || value->number > span->greatest->number) {
        span->greatest = value;
    }
}

void value_add_caveat(Analysis *analysis, Value *value, const Caveat *caveat) {
    for (size_t i = 0; i < value->caveats.count; i++) {
        if (value->caveats.items[i]->note == caveat->note) {
            return;
        }
    }
    LIST_PUSH(analysis->arena, &value->caveats, caveat);
}

void value_spoil(Analysis *analysis, Value *value, Spoiler spoiler) {
    value_add_caveat(analysis, value, spoiler.caveat);
    for (size_t i = 0; i < value->spoilers.count; i++) {
        const Spoiler *own = &value->spoilers.items[i];
        if (own->harm >= spoiler.harm && text_equal(own->caveat->code, spoiler.caveat->code)) {
            return;
        }
    }
    if (spoiler.harm != HARM_NONE) {
        LIST_PUSH(analysis->arena, &value->spoilers, spoiler);
    }
}

void value_warn(Analysis *analysis, Value *value, Caveat caveat) {
    value_add_caveat(analysis, value,
                     caveat_book_add(&analysis->caveats, value->group->source, caveat));
}

void value_inherit(Analysis *analysis, Value *value, const Value *input) {
    if (!input) {
        return;
    }
    value->is_weak = value->is_weak || input->is_weak;
    for (size_t i = 0; i < input->caveats.count; i++) {
        value_add_caveat(analysis, value, input->caveats.items[i]);
    }
    for (size_t i = 0; i < input->spoilers.count; i++) {
        value_spoil(analysis, value, input->spoilers.items[i]);
    }
}

const Caveat *group_warn(Analysis *analysis, Group *group, Caveat caveat) {
    const Caveat *added = caveat_book_add(&analysis->caveats, group->source, caveat);
    LIST_PUSH(analysis->arena, &group->caveats, added);
    for (size_t i = 0; i < group->values.count; i++) {
        if (limits(added, group->values.items[i]->metric)) {
            value_add_caveat(analysis, group->values.items[i], added);
        }
    }
    return added;
}

bool value_is_discredited(const Value *value) {
    for (size_t i = 0; value && i < value->spoilers.count; i++) {
        if (caveat_is(value->spoilers.items[i].caveat, &CAVEAT_CONTRADICTED)) {
            return true;
        }
    }
    return value && value->number < 0 && value->metric->better != BETTER_NEITHER &&
           !value->metric->is_signed;
}
