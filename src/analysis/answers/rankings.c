/* The order of the set-ups in each cell, by each figure. */
#include "analysis/answers/steps.h"
#include "analysis/diagnoses.h"
#include "base/sort.h"
#include "base/text.h"
#include "stats/change.h"

#include <math.h>

static const double ALPHA = 0.05;

static int compare_entrants(const void *a, const void *b) {
    const Entrant *one = a;
    const Entrant *other = b;
    int order = compare_numbers(one->value->number, other->value->number);
    if (!one->bar != !other->bar) {
        return one->bar ? 1 : -1;
    }
    return one->value->metric->better == BETTER_HIGHER ? -order : order;
}

static void set_bars(Arena *arena, Ranking *ranking) {
    double least_lost = 1;
    const Value *sound = ranking->entrants.items[0].value;
    for (size_t i = 0; i < ranking->entrants.count; i++) {
        const Entrant *entrant = &ranking->entrants.items[i];
        least_lost = fmin(least_lost, entrant->pool->lost_share);
        sound = value_spoiler(entrant->value) ? sound : entrant->value;
    }
    for (size_t i = 0; i < ranking->entrants.count; i++) {
        Entrant *entrant = &ranking->entrants.items[i];
        const Caveat *spoiler =
            value_spoiler(entrant->value) ? win_spoiler(entrant->value, sound) : NULL;
        if (value_is_discredited(entrant->value)) {
            entrant->bar = "its figure is contradicted";
        } else if (ranking->metric->better == BETTER_LOWER &&
                   entrant->pool->lost_share > least_lost + TOLERATED_LOSS) {
            entrant->bar = "it lost more requests";
        } else if (spoiler) {
            entrant->bar =
                text_format(arena, "its figure is spoiled (%s)", text_lower(arena, spoiler->label));
        }
    }
}

static Measurement measurement_of(Arena *arena, const Entrant *entrant) {
    NumberList runs = {0};
    for (size_t i = 0; i < entrant->pool->runs.count; i++) {
        const Value *own = group_find(entrant->pool->runs.items[i], entrant->value->metric->key,
                                      entrant->value->stat);
        if (value_is_known(own)) {
            LIST_PUSH(arena, &runs, own->number);
        }
    }
    return (Measurement){
        .estimate = entrant->value->number, .runs = runs.items, .count = runs.count};
}

static Decision decide(Arena *arena, const Ranking *ranking) {
    Measurement first = measurement_of(arena, &ranking->entrants.items[0]);
    Measurement second = measurement_of(arena, &ranking->entrants.items[1]);
    if (first.count < 2 || second.count < 2) {
        return DECISION_NO_REPEATS;
    }
    bool is_backed = ranking->has_winner && change_between(arena, second, first).p_value < ALPHA;
    return is_backed ? DECISION_BACKED : DECISION_WITHIN_NOISE;
}

static const Value *add_lead(Analysis *analysis, const Metric *lead, const Entrant *first,
                             const Entrant *other) {
    Labels labels =
        labels_with_text(analysis->arena, first->pool->labels, "against", other->pool->setup->id);
    Group *group = group_new(analysis, labels, first->pool->populations);
    bool is_rate = first->value->metric->better == BETTER_HIGHER;
    double ratio = first->value->number / other->value->number;
    Value *value = group_add(
        analysis, group, lead, first->value->stat, is_rate ? ratio : 1 / ratio, NAN,
        is_rate ? "this set-up’s figure / the other’s" : "the other set-up’s figure / this one’s");
    value_inherit(analysis, value, first->value);
    value_inherit(analysis, value, other->value);
    return value;
}

/* Throughput is set against every rival, and a latency against the next. */
static void add_leads(Analysis *analysis, Ranking *ranking) {
    Arena *arena = analysis->arena;
    Metric lead = {.key = text_format(arena, "%s_lead", ranking->metric->key),
                   .unit = "ratio",
                   .title = text_format(arena, "lead in %s", ranking->metric->title)};
    const Metric *kept = metric_new(arena, lead);
    size_t end = ranking->metric->better == BETTER_HIGHER ? ranking->entrants.count : 2;
    for (size_t i = 1; i < end && !ranking->entrants.items[i].bar; i++) {
        ranking->entrants.items[i].behind =
            add_lead(analysis, kept, &ranking->entrants.items[0], &ranking->entrants.items[i]);
    }
}

static bool share_definition(const Ranking *ranking) {
    const char *known = NULL;
    for (size_t i = 0; i < ranking->entrants.count; i++) {
        const char *own =
            source_definition(ranking->entrants.items[i].pool->first->source, ranking->metric->key);
        if (own && known && !text_equal(own, known)) {
            return false;
        }
        known = own ? own : known;
    }
    return true;
}

static void rank(Analysis *analysis, Answers *answers, Ranking ranking, const PoolList *pools) {
    Arena *arena = analysis->arena;
    for (size_t i = 0; i < pools->count; i++) {
        const Value *value = ranking.stat
                                 ? pool_figure(pools->items[i], ranking.metric, ranking.stat)
                                 : pool_rate(pools->items[i], ranking.metric);
        if (value_is_known(value)) {
            LIST_PUSH(arena, &ranking.entrants, (Entrant){.pool = pools->items[i], .value = value});
        }
    }
    if (ranking.entrants.count < 2 || !share_definition(&ranking)) {
        return;
    }
    set_bars(arena, &ranking);
    sort_stable(arena, ranking.entrants.items, ranking.entrants.count, sizeof(Entrant),
                compare_entrants);
    ranking.stat = ranking.entrants.items[0].value->stat;
    add_leads(analysis, &ranking);
    double lead = value_number(ranking.entrants.items[1].behind);
    ranking.has_winner = !isnan(lead);
    ranking.decision = decide(arena, &ranking);
    ranking.is_close = ranking.has_winner && (ranking.decision == DECISION_NO_REPEATS
                                                  ? lead < CLOSE_LEAD
                                                  : ranking.decision == DECISION_WITHIN_NOISE);
    LIST_PUSH(arena, &answers->rankings, arena_copy(arena, &ranking, 1, sizeof ranking));
}

static void rank_cell(Analysis *analysis, Answers *answers, const Facet *facet,
                      const PoolList *pools) {
    static const Metric *const LATENCIES[] = {&METRIC_TTFT, &METRIC_TPOT, &METRIC_E2E};
    static const char *const STATS[] = {"mean", "p50", "p99"};
    const Pool *first = pools->items[0];
    Ranking ranking = {.facet = facet, .cell = first->cell, .metric = answers->rate};
    if (analysis->campaign->ranks_by_model) {
        ranking.labels =
            labels_with_text(analysis->arena, ranking.labels, FIELD_MODEL, first->setup->model);
    }
    ranking.labels = labels_joined(analysis->arena, ranking.labels, first->cell->workload->labels);
    ranking.labels = labels_joined(analysis->arena, ranking.labels, first->cell->load);
    if (answers->rate) {
        rank(analysis, answers, ranking, pools);
    }
    for (size_t i = 0; i < COUNT_OF(LATENCIES) * COUNT_OF(STATS); i++) {
        ranking.metric = LATENCIES[i / COUNT_OF(STATS)];
        ranking.stat = STATS[i % COUNT_OF(STATS)];
        rank(analysis, answers, ranking, pools);
    }
}

static void rank_facet(Analysis *analysis, Answers *answers, const Facet *facet) {
    Arena *arena = analysis->arena;
    LIST(PoolList *) cells = {0};
    Map by_cell = {0};
    for (size_t i = 0; i < facet->pools.count; i++) {
        Pool *pool = facet->pools.items[i];
        const char *key = text_format(arena, "%zu", pool->cell->index);
        PoolList *rivals = map_get(&by_cell, key);
        if (!rivals) {
            rivals = ARENA_NEW(arena, PoolList);
            map_put(arena, &by_cell, key, rivals);
            LIST_PUSH(arena, &cells, rivals);
        }
        LIST_PUSH(arena, rivals, pool);
    }
    for (size_t i = 0; i < cells.count; i++) {
        if (cells.items[i]->count > 1) {
            rank_cell(analysis, answers, facet, cells.items[i]);
        }
    }
}

void rankings_find(Analysis *analysis, Answers *answers) {
    for (size_t i = 0; i < analysis->runs->facets.count; i++) {
        rank_facet(analysis, answers, analysis->runs->facets.items[i]);
    }
}
