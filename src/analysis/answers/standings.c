/* From the rankings of all cells to a winner, and to what nobody expected. */
#include "analysis/answers/steps.h"
#include "base/text.h"

#include <math.h>

/* A lead in latency below this is no finding beside one in throughput. */
static const double NOTABLE_LEAD = 1.1;

static const char *leader_of(const Ranking *ranking) {
    return ranking->entrants.items[0].pool->setup->system;
}

static double lead_of(const Ranking *ranking) {
    return value_number(ranking->entrants.items[1].behind);
}

static RankingList rankings_by(Arena *arena, const Answers *answers, const Metric *metric,
                               const char *stat) {
    RankingList list = {0};
    for (size_t i = 0; metric && i < answers->rankings.count; i++) {
        const Ranking *ranking = answers->rankings.items[i];
        if (ranking->has_winner && metric_is(ranking->metric, metric) &&
            (!stat || text_equal(ranking->stat, stat))) {
            LIST_PUSH(arena, &list, ranking);
        }
    }
    return list;
}

/* By clear wins. Close ones, and the size of the leads, only break ties. */
static const char *most_winning(Arena *arena, const RankingList *list) {
    static const double CLOSE_WIN = 1e-3;
    Map scores = {0};
    const char *best = NULL;
    double most = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Ranking *ranking = list->items[i];
        double *score = map_get(&scores, leader_of(ranking));
        if (!score) {
            score = ARENA_NEW(arena, double);
            map_put(arena, &scores, leader_of(ranking), score);
        }
        *score += (ranking->is_close ? CLOSE_WIN : 1) * (1 + CLOSE_WIN * lead_of(ranking));
        best = *score > most ? leader_of(ranking) : best;
        most = fmax(most, *score);
    }
    return best;
}

static bool has_entered(const Ranking *ranking, const char *system) {
    for (size_t i = 0; i < ranking->entrants.count; i++) {
        if (text_equal(ranking->entrants.items[i].pool->setup->system, system)) {
            return true;
        }
    }
    return false;
}

/* For throughput: the highest in the fullest facet. For a latency: the widest gap. */
static bool is_better_example(const Ranking *ranking, const Ranking *best) {
    if (!best || ranking->is_close != best->is_close) {
        return !best || best->is_close;
    }
    if (ranking->metric->better == BETTER_LOWER) {
        return lead_of(ranking) > lead_of(best);
    }
    return ranking->facet == best->facet &&
           ranking->entrants.items[0].value->number > best->entrants.items[0].value->number;
}

static Standings *standings_of(Arena *arena, const RankingList *list, const char *winner) {
    Standings *standings = ARENA_NEW(arena, Standings);
    standings->cells = list->count;
    for (size_t i = 0; i < list->count; i++) {
        const Ranking *ranking = list->items[i];
        bool is_won = text_equal(leader_of(ranking), winner);
        standings->close += ranking->is_close;
        if (!has_entered(ranking, winner)) {
            continue;
        }
        standings->entered++;
        standings->won += is_won && !ranking->is_close;
        if (is_won && is_better_example(ranking, standings->example)) {
            standings->example = ranking;
        }
        bool is_wider = !standings->flip || lead_of(ranking) > lead_of(standings->flip);
        standings->flip = !is_won && is_wider ? ranking : standings->flip;
    }
    return standings;
}

/* The mean or median with the widest clear gap. NULL when there is none. */
static const Ranking *widest_latency_gap(const Answers *answers) {
    const Ranking *widest = NULL;
    for (size_t i = 0; i < answers->rankings.count; i++) {
        const Ranking *ranking = answers->rankings.items[i];
        if (ranking->has_winner && ranking->metric->better == BETTER_LOWER &&
            !text_equal(ranking->stat, "p99") && is_better_example(ranking, widest)) {
            widest = ranking;
        }
    }
    return widest;
}

static Standings *latency_standings(Arena *arena, const Answers *answers,
                                    const RankingList *by_rate) {
    const Ranking *widest = widest_latency_gap(answers);
    if (!widest) {
        return NULL;
    }
    RankingList list = rankings_by(arena, answers, widest->metric, widest->stat);
    Standings *standings = standings_of(arena, &list, most_winning(arena, &list));
    for (size_t i = 0; i < by_rate->count; i++) {
        const Ranking *rate = by_rate->items[i];
        if (rate->is_close && rate->cell == standings->example->cell &&
            rate->facet == standings->example->facet) {
            standings->tie = rate;
        }
    }
    return standings;
}

static void seek_upset(Arena *arena, const Ranking *ranking, const Equipment *equipment,
                       Upset *best) {
    Map smallest = {0}; /* of those so far, which are faster: by the kind of GPU */
    for (size_t i = 0; i < ranking->entrants.count; i++) {
        const Entrant *entrant = &ranking->entrants.items[i];
        const Equipment *own = &equipment[entrant->pool->setup->index];
        if (!own->gpus || !own->kind || entrant->bar) {
            continue;
        }
        const Entrant *faster = map_get(&smallest, own->kind);
        if (!faster || own->gpus->number < equipment[faster->pool->setup->index].gpus->number) {
            map_put(arena, &smallest, own->kind, (void *)entrant);
            continue;
        }
        bool is_upset = own->gpus->number > equipment[faster->pool->setup->index].gpus->number &&
                        faster->value->number > CLOSE_LEAD * entrant->value->number;
        if (is_upset && (!best->fewer || faster->value->number > best->fewer->value->number)) {
            *best = (Upset){ranking, faster, entrant};
        }
    }
}

static void find_upset(Analysis *analysis, const RankingList *by_rate, const Equipment *equipment) {
    Upset *upset = ARENA_NEW(analysis->arena, Upset);
    for (size_t i = 0; i < by_rate->count; i++) {
        seek_upset(analysis->arena, by_rate->items[i], equipment, upset);
    }
    if (upset->ranking) {
        finding_add(analysis, "more-gpus-slower", RANK_MAIN, upset);
    }
}

/* Two runs that happen to share a cell do not make a folder of other tests a race. */
static bool is_mostly_ranked(const Analysis *analysis, const Answers *answers) {
    const PoolList *pools = &analysis->runs->pools;
    bool *is_ranked = ARENA_ARRAY(analysis->arena, bool, pools->count);
    size_t count = 0;
    for (size_t i = 0; i < answers->rankings.count; i++) {
        const Ranking *ranking = answers->rankings.items[i];
        for (size_t k = 0; k < ranking->entrants.count; k++) {
            size_t index = ranking->entrants.items[k].pool->index;
            count += !is_ranked[index];
            is_ranked[index] = true;
        }
    }
    return 3 * count >= pools->count;
}

/* At a fixed rate every sound server has the same throughput, and latency is what differs. */
void standings_find(Analysis *analysis, Answers *answers, const Equipment *equipment) {
    Arena *arena = analysis->arena;
    RankingList by_rate = rankings_by(arena, answers, answers->rate, NULL);
    const Standings *rate =
        by_rate.count > 0 ? standings_of(arena, &by_rate, most_winning(arena, &by_rate)) : NULL;
    const Standings *latency = latency_standings(arena, answers, &by_rate);
    bool has_gap =
        latency && !latency->example->is_close && lead_of(latency->example) >= NOTABLE_LEAD;
    bool is_tied = !rate || 2 * rate->close > rate->cells;
    const Standings *lead = latency && (!rate || (is_tied && has_gap)) ? latency : rate;
    if (!lead) {
        return;
    }
    if (!is_mostly_ranked(analysis, answers)) {
        finding_add(analysis, "winner", RANK_DETAIL, lead);
        return;
    }
    answers->lead = lead;
    finding_add(analysis, "winner", RANK_LEAD, lead);
    find_upset(analysis, &by_rate, equipment);
    if (lead == rate && has_gap) {
        finding_add(analysis, "latency-winner", RANK_MAIN, latency);
    } else if (lead != rate && rate) {
        finding_add(analysis, "throughput-winner", RANK_MAIN, rate);
    }
}
