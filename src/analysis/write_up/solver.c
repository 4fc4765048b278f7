/* What the steps of the solver share. */
#include "analysis/write_up/solver.h"

#include "base/text.h"

enum {
    MOST_NEIGHBOURS = 64
};

Ruling ruling_of(const Match *match, QuoteVerdict verdict, Ground ground) {
    return (Ruling){.verdict = verdict,
                    .ground = ground,
                    .datum = match->datum,
                    .expected = match->datum->number * match->scale,
                    .closeness = match->closeness};
}

const Datum *solver_quoted(const Solver *solver, const Numeral *numeral) {
    const Ruling *ruling = &solver->rulings[numeral->index];
    return ruling->verdict == QUOTE_SUPPORTED && !ruling->base ? ruling->datum : NULL;
}

/* A figure as the file has it is cited before one by another rule, even if its digits were cut. */
static double merit(const Match *match) {
    bool is_other_rule = match->datum->standing == STANDING_OTHER_WAY && match->datum->remark;
    bool is_plain_cut = match->closeness == CLOSENESS_CUT && !is_other_rule;
    return (is_plain_cut ? CLOSENESS_ROUNDED - 0.1 : match->closeness) + match_preference(match);
}

Match subject_match(const Subject *subject, size_t metric, size_t stat, const Numeral *numeral) {
    Match best = {0};
    for (size_t i = 0; i < subject->data.count; i++) {
        const Datum *datum = subject->data.items[i];
        if (datum->measure->metric_index != metric || datum->measure->stat_index != stat) {
            continue;
        }
        Match match = match_of(numeral, datum);
        if (match.scale != 0 && (!best.datum || merit(&match) > merit(&best))) {
            best = match;
        }
    }
    return best;
}

/* Two ways to work out what an author would call by one name. */
static bool are_twins(const Measure *one, const Measure *other) {
    unsigned telling = TOPICS_OF_METRIC | TOPICS_OF_SIDE;
    bool is_same_kind = (one->topics & TOPICS_OF_METRIC) &&
                        (one->topics & telling) == (other->topics & telling) &&
                        unit_dimension(one->unit) == unit_dimension(other->unit);
    return one->stat_index == other->stat_index &&
           (one->metric_index == other->metric_index || is_same_kind);
}

static bool has_twin_near(const Subject *subject, const Measure *measure, const Numeral *numeral) {
    for (size_t i = 0; i < subject->data.count; i++) {
        const Datum *datum = subject->data.items[i];
        if (are_twins(measure, datum->measure) &&
            match_of(numeral, datum).closeness > CLOSENESS_FAR) {
            return true;
        }
    }
    return false;
}

bool is_excused(const Solver *solver, const Numeral *numeral, const Datum *datum) {
    const SubjectList *subjects = &solver->evidence->subjects;
    for (size_t i = 0; i < subjects->count; i++) {
        if (subjects->items[i]->family == datum->subject->family &&
            has_twin_near(subjects->items[i], datum->measure, numeral)) {
            return true;
        }
    }
    return false;
}

static bool may_be_result(const Numeral *numeral) {
    Dimension dimension = unit_dimension(numeral->unit);
    return unit_is_speed(numeral->unit) || dimension == DIMENSION_SHARE ||
           dimension == DIMENSION_FACTOR ||
           (!numeral->unit && (numeral->is_cell || numeral->amounts[0].decimals > 0));
}

/* A sentence may speak of several metrics. The unit tells which can be meant. */
static unsigned topics_for(const TextUnit *unit) {
    unsigned topics = TOPICS_OF_METRIC | TOPICS_OF_SIDE;
    if (unit_is_rate(unit)) {
        return topics & ~(unsigned)(TOPICS_OF_LATENCY | TOPIC_LATENCY);
    }
    return unit_is_speed(unit) ? topics & ~(unsigned)TOPIC_THROUGHPUT : topics;
}

Gist words_for_measure(Arena *arena, const Numeral *numeral) {
    const Gist *further[] = {numeral->said, numeral->scopes[SCOPE_SENTENCE],
                             numeral->scopes[SCOPE_LEAD], numeral->scopes[SCOPE_HEADING]};
    Gist gist = {0};
    gist_join(arena, &gist, numeral->scopes[SCOPE_CLAUSE]);
    for (size_t i = 0; i < COUNT_OF(further) && may_be_result(numeral); i++) {
        if (gist.topics & TOPICS_OF_METRIC) {
            break;
        }
        gist.topics |= further[i]->topics & topics_for(numeral->unit);
        gist.stats = gist.stats.count > 0 ? gist.stats : further[i]->stats;
    }
    if (numeral->is_spread) {
        gist.stats = (TextList){0};
    }
    return gist;
}

size_t count_alike(const NumeralList *list, const Numeral *numeral) {
    if (list->count > MOST_NEIGHBOURS) {
        return list->count;
    }
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Numeral *other = list->items[i];
        count += unit_dimension(other->unit) == unit_dimension(numeral->unit) &&
                 other->is_spread == numeral->is_spread;
    }
    return count;
}
